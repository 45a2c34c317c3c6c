// Installs the npm packages and Rust's wasm target. This module imports no installed package.

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { captureOutput, exitWithError, logStep, NPM_COMMAND, ROOT_DIRECTORY, runCommand } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

/** Holds downloads that are too large to keep in each checkout. */
export const CACHE_DIRECTORY = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "freewheel");

function readLockedPackages(lockfile) {
  const path = join(ROOT_DIRECTORY, lockfile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/** Runs `npm ci` unless node_modules already matches the lockfile. */
export function installPackages() {
  const installed = readLockedPackages("node_modules/.package-lock.json");
  const isSatisfied = ([path, { version, optional }]) => !path || optional || installed[path]?.version === version;
  if (Object.entries(readLockedPackages("package-lock.json")).every(isSatisfied)) return;
  logStep("Installing the npm packages");
  runCommand([...NPM_COMMAND, "ci", "--ignore-scripts", "--include=dev", "--dry-run=false"]);
}

function hasWasmTarget() {
  return existsSync(captureOutput(["rustc", "--print", "target-libdir", "--target", WASM_TARGET]) ?? "");
}

export function installWasmTarget() {
  if (hasWasmTarget()) return;
  logStep(`Adding Rust's ${WASM_TARGET} target`);
  captureOutput(["rustup", "target", "add", WASM_TARGET], { stdio: ["ignore", 2, 2] });
  if (!hasWasmTarget()) {
    exitWithError(
      `Freewheel needs Rust 1.100 or later with the ${WASM_TARGET} target. ` +
        `Install rustup from https://rustup.rs, then run: rustup target add ${WASM_TARGET}`,
    );
  }
}
