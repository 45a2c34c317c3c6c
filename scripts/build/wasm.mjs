// Compiles the crate to the wasm files in dist, and writes its bindings and declarations to www/generated.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { WASM_TARGET } from "../setup.mjs";
import { logStep, runCommandAsync } from "../shell.mjs";

/** The output file of each part. The crate's feature `js-<part>` selects a part. */
export const WASM_FILES = { car: "freewheel.wasm", more: "freewheel-more.wasm" };

const OUTPUT_DIRECTORY = `target/${WASM_TARGET}/wasm`;
const XTASK = "target/debug/xtask";
const WASM_OPT = "node_modules/binaryen/bin/wasm-opt";
const WASM_OPT_FLAGS = ["-Os"];
/** Dense discrete models multiply with SIMD. Every supported browser has it. */
const SIMD_FLAG = "-Ctarget-feature=+simd128";

/** `--target-dir` overrides `CARGO_TARGET_DIR`, so that the paths above are valid. */
const runCargo = (args, options) => runCommandAsync(["cargo", ...args, "--locked", "--target-dir", "target"], options);

/** Returns the path of the compiled wasm. The parts share a target directory, and so their dependencies. */
async function compilePart(part) {
  logStep(`Compiling ${WASM_FILES[part]}`);
  // Panic messages would otherwise contain the path of the builder's home directory.
  const remapFlag = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`;
  const args = ["rustc", "--lib", "--crate-type", "cdylib", "--profile", "wasm", "--target", WASM_TARGET];
  await runCargo([...args, "--features", `js-${part}`], {
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: [remapFlag, SIMD_FLAG].join("\x1f") },
  });
  // The next part is written to the same path.
  const path = `${OUTPUT_DIRECTORY}/${part}.wasm`;
  copyFileSync(`${OUTPUT_DIRECTORY}/freewheel.wasm`, path);
  return path;
}

/** Returns the path of the output of wasm-opt, which is cached by a hash of its input and flags. */
async function optimizeWasm(inputPath) {
  const hash = createHash("sha256").update(readFileSync(inputPath)).update(WASM_OPT_FLAGS.join()).digest("hex");
  const outputPath = `${OUTPUT_DIRECTORY}/${hash.slice(0, 16)}.wasm`;
  if (!existsSync(outputPath)) {
    await runCommandAsync([process.execPath, WASM_OPT, inputPath, ...WASM_OPT_FLAGS, "--output", outputPath]);
  }
  return outputPath;
}

async function bindAndOptimizePart(part, wasmPath) {
  await runCommandAsync([XTASK, `www/generated/${part}`, wasmPath]);
  copyFileSync(await optimizeWasm(`www/generated/${part}/bindings_bg.wasm`), `dist/${WASM_FILES[part]}`);
}

/** Link-time optimization and wasm-opt use one core each, so every step starts as soon as its inputs exist. */
export async function buildWasm() {
  mkdirSync("www/generated", { recursive: true });
  const xtaskBuild = runCargo(["build", "--package", "xtask"]);
  const steps = [xtaskBuild.then(() => runCommandAsync([XTASK, "www/generated"]))];
  let compilation = Promise.resolve();
  for (const part of Object.keys(WASM_FILES)) {
    compilation = compilation.then(() => compilePart(part));
    steps.push(Promise.all([compilation, xtaskBuild]).then(([wasmPath]) => bindAndOptimizePart(part, wasmPath)));
  }
  await Promise.all(steps);
}
