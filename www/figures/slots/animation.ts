// Maps the player's phase to what is displayed during one trial.

import { clamp, createScale } from "../../draw/geometry.js";
import type { SlotsObservation } from "./definition.js";
import { type MachinesView, RESULT_PROGRESS } from "./scene.js";

/** The fraction of an agent's step in which it opens the envelope, before it plays. */
const HINT_PHASE = 0.3;

export interface AnimationFrame {
  observation: SlotsObservation;
  previousObservation: SlotsObservation;
  phase: number;
  /** The player at the machines. The subject has opened the envelope before the step, and not during it. */
  player: "subject" | "agent";
}

function getPlayProgress({ observation, previousObservation, phase, player }: AnimationFrame): number {
  if (observation === previousObservation) return 1;
  const hintPhase = player === "agent" && observation.agent.trials.at(-1)?.hint ? HINT_PHASE : 0;
  return clamp(createScale([hintPhase, 1], [0, 1])(phase), 0, 1);
}

/** The observation whose totals are displayed: the previous one until the reels have stopped. */
export const getRevealedObservation = (frame: AnimationFrame): SlotsObservation =>
  getPlayProgress(frame) < RESULT_PROGRESS ? frame.previousObservation : frame.observation;

export function getMachinesView(frame: AnimationFrame): MachinesView {
  const { observation, phase, player } = frame;
  const { trials } = observation[player];
  const progress = getPlayProgress(frame);
  const { coins } = getRevealedObservation(frame)[player];
  const createView = (trial: MachinesView["trial"], hint: MachinesView["hint"], opening: number): MachinesView => ({
    trial,
    trialIndex: trials.length - 1,
    progress,
    hint,
    opening: hint ? opening : 0,
    prize: hint ? observation.hintedWinCoins : observation.winCoins,
    coins,
  });
  const trial = trials.at(-1);
  if (player === "agent") return createView(trial, trial?.hint ?? null, Math.min(1, phase / HINT_PHASE));
  // After the subject's play, the envelope is sealed again for the next trial.
  if (progress < 1) return createView(trial, trial?.hint ?? null, 1);
  return createView(observation.openHint ? undefined : trial, observation.openHint, 1);
}
