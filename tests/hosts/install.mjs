// Installs JupyterLab, marimo and Quarto on first use, outside the checkout.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { CACHE_DIRECTORY } from "../../scripts/setup.mjs";
import { captureOutput, exitWithError, logStep, runCommand } from "../../scripts/shell.mjs";
import { installWheel, installWithPip } from "../../scripts/wheel.mjs";

const QUARTO_VERSION = "1.9.38";
const JUPYTER_DIRECTORY = join(CACHE_DIRECTORY, "jupyter");
const QUARTO_DIRECTORY = join(CACHE_DIRECTORY, "quarto");

/** The interpreter of the virtual environment with JupyterLab, pymdp and the last build of the Python package. */
export const PYTHON_PATH = join(JUPYTER_DIRECTORY, process.platform === "win32" ? "Scripts" : "bin", "python");

/** conda-forge's Quarto works only inside its environment. */
export const getQuartoCommand = () =>
  existsSync(QUARTO_DIRECTORY) ? ["micromamba", "run", "-p", QUARTO_DIRECTORY, "quarto"] : ["quarto"];

export function installPython() {
  if (!captureOutput([PYTHON_PATH, "-m", "pip", "--version"])) {
    logStep(`Installing JupyterLab and pymdp in ${JUPYTER_DIRECTORY}`);
    runCommand(["python3", "-m", "venv", JUPYTER_DIRECTORY]);
  }
  installWithPip(PYTHON_PATH, "--requirement", "tests/hosts/requirements.txt");
  installWheel(PYTHON_PATH);
}

function installQuarto() {
  if (captureOutput([...getQuartoCommand(), "--version"])) return;
  if (!captureOutput(["micromamba", "--version"]))
    exitWithError("Install Quarto (https://quarto.org) or micromamba, and try again.");
  logStep(`Installing Quarto in ${QUARTO_DIRECTORY}`);
  runCommand(["micromamba", "create", "-y", "-p", QUARTO_DIRECTORY, "-c", "conda-forge", `quarto=${QUARTO_VERSION}`]);
}

export default function installHosts() {
  installPython();
  installQuarto();
}
