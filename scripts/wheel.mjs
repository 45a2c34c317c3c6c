// Builds the Python package's wheel from the output of `npm run build`, which `pip install ./python` would repeat.

import { globSync, rmSync } from "node:fs";
import { join } from "node:path";
import { logStep, ROOT_DIRECTORY, runCommand } from "./shell.mjs";

const WHEEL_DIRECTORY = join(ROOT_DIRECTORY, "target/wheels");
const MATURIN_REQUIREMENT = "maturin==1.17.3";

export const findWheel = () => join(WHEEL_DIRECTORY, globSync("*.whl", { cwd: WHEEL_DIRECTORY })[0]);

export const installWithPip = (pythonPath, ...args) =>
  runCommand([pythonPath, "-m", "pip", "install", "--quiet", ...args]);

/** Builds the wheel, and installs it for the interpreter of a virtual environment. Cargo reuses unchanged output. */
export function installWheel(pythonPath) {
  logStep("Building the Python package");
  installWithPip(pythonPath, MATURIN_REQUIREMENT);
  runCommand([process.execPath, "scripts/package-python.mjs"]);
  rmSync(WHEEL_DIRECTORY, { recursive: true, force: true });
  const env = { ...process.env, MATURIN_NO_MISSING_BUILD_BACKEND_WARNING: "1" };
  runCommand([pythonPath, "-m", "maturin", "build", "--release", "--out", WHEEL_DIRECTORY], { cwd: "python", env });
  installWithPip(pythonPath, "--force-reinstall", "--no-deps", findWheel());
}
