// The Python package beside pymdp, in one Python process.

import { logStep } from "../scripts/shell.mjs";
import { formatDuration, printTable } from "./measure.mjs";
import { installPeers, installPythonPackage, runPeer } from "./peers/index.mjs";

export function benchmarkPython() {
  installPeers();
  installPythonPackage();
  logStep("Timing the Python package");
  const rows = runPeer("python_package.py", {}).map(({ name, ownMs, peerMs }) => [
    name,
    formatDuration(ownMs),
    formatDuration(peerMs),
    `${(peerMs / ownMs).toFixed(1)}×`,
  ]);
  printTable(["From Python", "Freewheel", "pymdp, compiled", "Its time ÷ ours"], rows);
}
