// Finds a Chromium for the tests and benchmarks, and installs one if there is none.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { captureOutput, exitWithError, logStep, runCommand } from "./shell.mjs";

// In order of preference. The headless shell opens a page about three times as fast as a full browser.
const EXECUTABLE_NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

/** Returns the path of the first of `names` that is on PATH, or `undefined`. */
export function findOnPath(...names) {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}

export function findBrowser() {
  return process.env.CHROMIUM ?? findOnPath(...EXECUTABLE_NAMES) ?? [chromium.executablePath()].find(existsSync);
}

/** Returns the browser's path. */
export function installBrowser() {
  if (findBrowser()) return findBrowser();
  logStep("Installing Chromium");
  if (process.getuid?.() === 0 && findOnPath("apt-get")) {
    runCommand(["apt-get", "update"]);
    captureOutput(["apt-get", "install", "-y", "chromium-headless-shell"], { stdio: ["ignore", 2, 2] });
  }
  if (!findBrowser()) runCommand([process.execPath, "node_modules/@playwright/test/cli.js", "install", "chromium"]);
  return findBrowser() ?? exitWithError("No Chromium was found. Install one on PATH, or set CHROMIUM to its path.");
}
