// Tests of the site and of embedding in host pages, which are too slow for `npm test`.

import { defineConfig } from "@playwright/test";
import baseConfig from "../../playwright.config.mjs";

export default defineConfig(baseConfig, { testDir: ".", outputDir: "../../test-results" });
