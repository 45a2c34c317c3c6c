// The return of `CarAgent` in Gymnasium's MountainCarContinuous-v0, compared with two baseline policies.

import { logStep } from "../scripts/shell.mjs";
import { printTable } from "./measure.mjs";
import { installPeers, installPythonPackage, runPeer } from "./peers/index.mjs";

const SEED_COUNT = 100;

export function benchmarkGymnasium() {
  installPeers("examples/gymnasium/requirements.txt");
  installPythonPackage();
  logStep("Driving Gymnasium's mountain car");
  const rows = runPeer("python_gymnasium.py", { seedCount: SEED_COUNT });
  printTable([`MountainCarContinuous-v0, ${SEED_COUNT} seeds`, "Mean", "Worst", "Arrived"], rows);
}
