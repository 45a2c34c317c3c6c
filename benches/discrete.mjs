// The time of one decision by `DiscreteAgent`, compared with pymdp's agent under jax.jit.

import { DiscreteAgent, init } from "../dist/engine.js";
import { exitWithError, logStep } from "../scripts/shell.mjs";
import { formatDuration, measureMedianMs, printTable } from "./measure.mjs";
import { installPeers, installPythonPackage, runPeer } from "./peers/index.mjs";

/** Decisions are timed in batches, since one can be shorter than the timer's resolution. */
const BATCH_SIZE = 20;

/** Both agents infer the states from the first observation and evaluate every policy. Their posteriors must match. */
export async function benchmarkDiscreteAgent() {
  await init();
  installPeers();
  installPythonPackage();
  logStep("Timing discrete models");
  const rows = runPeer("discrete.py", {}).map(({ name, model, outcomes, probabilities, milliseconds }) => {
    const agent = new DiscreteAgent(model);
    const decide = () => {
      agent.reset();
      agent.observe(outcomes);
      return agent.plan().probability;
    };
    const maxDifference = Math.max(
      ...decide().map((probability, policy) => Math.abs(probability - probabilities[policy])),
    );
    if (!(maxDifference < 1e-4))
      exitWithError(`pymdp and Freewheel differ by ${maxDifference} on a policy's probability, in "${name}".`);
    const ownMs = measureMedianMs(() => Array.from({ length: BATCH_SIZE }, decide)) / BATCH_SIZE;
    agent.free();
    return [
      name,
      probabilities.length,
      formatDuration(ownMs),
      formatDuration(milliseconds),
      `${(milliseconds / ownMs).toFixed(1)}×`,
    ];
  });
  printTable(["One decision", "Policies", "Freewheel, in JS", "pymdp", "Its time ÷ ours"], rows);
}
