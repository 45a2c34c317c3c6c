// `npm test`: builds, then runs the linters and the tests.

import { mkdirSync, openSync, readFileSync } from "node:fs";
import { logStep, runCommandAsync } from "./shell.mjs";

await import("./build.mjs");
const { installBrowser } = await import("./browser.mjs");
installBrowser();

const LOG_DIRECTORY = "target/test-logs";
const node = process.execPath;
const CLIPPY_OPTIONS = ["--locked", "--all-targets", "--all-features", "--", "-D", "warnings"];

// Cargo commands lock the target directory, so they run in sequence, concurrently with the other checks.
const CARGO_CHECKS = {
  rustfmt: ["cargo", "fmt", "--all", "--check"],
  "Rust tests": ["cargo", "test", "--locked"],
  // `npm run test:python` lints the Python bindings, whose build script looks for an interpreter.
  clippy: ["cargo", "clippy", "--workspace", "--exclude", "freewheel-python", ...CLIPPY_OPTIONS],
  // One of these runs cargo, to compare native runs with those in wasm.
  "Node tests": [node, "--test", "--test-concurrency=2", "--test-reporter=spec", "tests/js/*.test.mjs"],
};
const WEB_CHECKS = {
  Biome: [node, "node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings"],
  TypeScript: [node, "node_modules/typescript/bin/tsc"],
  "Bundle size": [node, "scripts/size.mjs"],
  "Generated docs": [node, "scripts/reference.mjs", "--check"],
  "Browser tests": [node, "node_modules/@playwright/test/cli.js", "test"],
};

const failures = [];

/** Each check's output is printed when it ends, so that concurrent output does not interleave. */
async function runChecks(checks) {
  for (const [name, command] of Object.entries(checks)) {
    if (failures.length) return;
    logStep(name);
    const logPath = `${LOG_DIRECTORY}/${name}.log`;
    const logFile = openSync(logPath, "w");
    const startMs = performance.now();
    await runCommandAsync(command, { stdio: ["ignore", logFile, logFile] }).catch(({ message }) =>
      failures.push(message),
    );
    console.log(`${readFileSync(logPath, "utf8")}${name} took ${((performance.now() - startMs) / 1000).toFixed(1)} s`);
  }
}

mkdirSync(LOG_DIRECTORY, { recursive: true });
await Promise.all([CARGO_CHECKS, WEB_CHECKS].map(runChecks));
if (failures.length) {
  console.error(failures.join("\n"));
  process.exitCode = 1;
}
