// `npm run test:python`: lints, type-checks and tests the installed Python package against pymdp.

import { logStep, runCommand } from "../../scripts/shell.mjs";
import { installPython, PYTHON_PATH } from "./install.mjs";

installPython();
logStep("clippy");
const env = { ...process.env, PYO3_PYTHON: PYTHON_PATH };
runCommand(["cargo", "clippy", "--locked", "--package", "freewheel-python", "--", "-D", "warnings"], { env });

const RUFF_PATHS = [".", "../examples", "../benches/peers"];
const checks = [
  ["ruff", "check", ...RUFF_PATHS],
  ["ruff", "format", "--check", ...RUFF_PATHS],
  ["mypy"],
  ["mypy.stubtest", "--mypy-config-file", "pyproject.toml", "freewheel._native"],
  ["pytest", "--quiet"],
];
for (const args of checks) {
  logStep(args.join(" "));
  runCommand([PYTHON_PATH, "-m", ...args], { cwd: "python" });
}
