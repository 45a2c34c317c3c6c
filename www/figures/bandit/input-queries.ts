// Queries on the input log: whether the reader or an agent selects the arms.

import type { Bandit } from "../../engine/index.js";
import type { RunStore } from "../../player/run-store.js";

export interface AgentTurn {
  /** The value of the setting `agent` at the last pull. */
  agent: string;
  /** The number of steps since the last manual pull. */
  pullCount: number;
}

type Run = RunStore<Bandit>;

const findLastInputBefore = (run: Run, input: string, step: number) =>
  run.inputs.findLast(([inputStep, name]) => name === input && inputStep < step);

/** The step after the last `pull` input before `step`, or 0 if there is none. */
export const getManualEndStep = (run: Run, step = Infinity): number =>
  (findLastInputBefore(run, "pull", step)?.[0] ?? -1) + 1;

/** Whether `agent` is `manual` after the last input. */
export const isManual = (run: Run): boolean => run.finalSettings.agent === "manual";

export function getAgentTurn(run: Run): AgentTurn {
  const { step } = run.observation;
  // An `agent` input at the current step affects only the next pull.
  const agent = findLastInputBefore(run, "agent", step)?.[2] ?? run.savedRun.settings.agent;
  return { agent: String(agent), pullCount: step - getManualEndStep(run, step) };
}
