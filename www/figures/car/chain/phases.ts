// The phases of one step of the agent: act, observe, the optimizer's iterations, and the slide of its window.

import type { CarObservation, OptimizerTrace } from "../../../engine/index.js";

/** After the initial guess, each iteration has a backward and a forward phase. The slide phase comes last. */
export const ACT_PHASE = 0;
export const OBSERVE_PHASE = 1;
export const INITIAL_GUESS_PHASE = 2;

export const getSlidePhase = ({ passes }: OptimizerTrace): number => INITIAL_GUESS_PHASE + 2 * passes.length - 1;

/** A car that was just placed has applied no force, so it has no act phase. */
export const getFirstPhase = ({ velocity, force }: CarObservation): number =>
  velocity || force ? ACT_PHASE : OBSERVE_PHASE;

/** The direction of message passing in `phase`, if any. The initial guess counts as a forward rollout. */
export function getSweepDirection(phase: number, optimizerTrace: OptimizerTrace): "backward" | "forward" | undefined {
  if (phase < INITIAL_GUESS_PHASE || phase >= getSlidePhase(optimizerTrace)) return;
  return (phase - INITIAL_GUESS_PHASE) % 2 ? "backward" : "forward";
}

/** The number of plans rolled out up to and including `phase`, counting the initial guess. */
export const countRollouts = (phase: number): number =>
  phase < INITIAL_GUESS_PHASE ? 0 : 1 + Math.floor((phase - INITIAL_GUESS_PHASE) / 2);
