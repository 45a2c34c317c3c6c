import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.mjs";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "dot",
  use: { launchOptions: { executablePath: findBrowser() }, viewport: { width: 1100, height: 1000 } },
});
