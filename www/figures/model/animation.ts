// The timing of the transition between two steps.

import { clamp, createScale } from "../../draw/geometry.js";
import type { WorldObservation } from "./definition.js";

/**
 * Keyed by the source of the step's action. `getProgress` maps the player's phase to the transition's progress.
 * The agent's step starts with a pause, in which its decision is displayed.
 */
const STEP_TIMINGS = {
  agent: { stepsPerSecond: 0.6, getProgress: createScale([0.25, 0.6], [0, 1]) },
  manual: { stepsPerSecond: 1.5, getProgress: createScale([0, 0.5], [0, 1]) },
};

/** The display state of one frame of the transition. */
export interface AnimationFrame {
  from: WorldObservation;
  /** The next step, or the trial's terminal state if the action was the last of its trial. */
  to: Pick<WorldObservation, "states" | "outcomes" | "beliefs"> & Partial<WorldObservation>;
  /** 0 at `from` and 1 at `to`. */
  progress: number;
  /** The observation of the step whose decision is displayed. */
  decision: WorldObservation;
}

export const getStepTiming = ({ mover }: WorldObservation): (typeof STEP_TIMINGS)["agent"] =>
  STEP_TIMINGS[mover === "reader" ? "manual" : "agent"];

function createStaticFrame(observation: WorldObservation): AnimationFrame {
  return { from: observation, to: observation, progress: 1, decision: observation };
}

export function getAnimationFrame(
  current: WorldObservation,
  previous: WorldObservation,
  phase: number,
): AnimationFrame {
  if (phase >= 1 || previous === current) return createStaticFrame(current);
  const progress = clamp(getStepTiming(previous).getProgress(phase), 0, 1);
  if (progress === 0) return createStaticFrame(previous);
  return {
    from: previous,
    to: current.ending ?? current,
    progress,
    decision: progress < 1 || current.ending ? previous : current,
  };
}
