// Runs a peer, which is another implementation of a case. Python peers are installed on first use, outside the checkout.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CACHE_DIRECTORY } from "../../scripts/setup.mjs";
import { captureOutput, exitWithError, logStep, ROOT_DIRECTORY, runCommand } from "../../scripts/shell.mjs";
import { installWheel, installWithPip } from "../../scripts/wheel.mjs";
import { JAVASCRIPT_PEERS } from "./javascript.mjs";

const VENV_DIRECTORY = join(CACHE_DIRECTORY, "peers");
export const PYTHON_PATH = join(VENV_DIRECTORY, process.platform === "win32" ? "Scripts" : "bin", "python");

export function installPeers(requirementsPath = "benches/peers/requirements.txt") {
  logStep("Installing the Python peers (this needs Python 3.11 or later, and a C compiler)");
  mkdirSync(CACHE_DIRECTORY, { recursive: true });
  if (!captureOutput([PYTHON_PATH, "--version"])) runCommand(["python3", "-m", "venv", VENV_DIRECTORY]);
  installWithPip(PYTHON_PATH, "--requirement", requirementsPath);
}

/** Builds the checkout's Python package, and installs it beside the peers. */
export const installPythonPackage = () => installWheel(PYTHON_PATH);

export function runPeer(peer, benchCase) {
  if (peer in JAVASCRIPT_PEERS) return JAVASCRIPT_PEERS[peer](benchCase);
  const options = {
    cwd: VENV_DIRECTORY,
    input: JSON.stringify(benchCase),
    stdio: ["pipe", "pipe", 2],
    maxBuffer: Infinity,
  };
  const output =
    captureOutput([PYTHON_PATH, join(ROOT_DIRECTORY, "benches/peers", peer)], options) ??
    exitWithError(`${peer} failed.`);
  return JSON.parse(output.split("\n").at(-1));
}
