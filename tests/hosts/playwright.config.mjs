// Tests in JupyterLab, marimo and Quarto, which are too large for `npm test` to install.

import { defineConfig } from "@playwright/test";
import baseConfig from "../../playwright.config.mjs";

export default defineConfig(baseConfig, {
  testDir: ".",
  outputDir: "../../test-results",
  globalSetup: "./install.mjs",
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
});
