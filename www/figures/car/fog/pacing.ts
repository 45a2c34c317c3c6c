// The playback rate in fog. It drops when the summary changes, so that each sentence can be read.

import type { CarObservation } from "../../../engine/index.js";

/** The steps per second in each of the first steps of a behavior. Three steps take 3 s. */
const RATES_BY_AGE = [0.7, 1.1, 1.6, 2.2, 3, 4, 5];
/** The mean rate of a typical run, for a step whose behavior is not known. */
export const MEAN_STEPS_PER_SECOND = 2;
/** How long the last sentence of a run stays before playback loops. */
export const END_HOLD_SECONDS = 3;

/** The maximum rate for the step that ends at `observation`. */
export function getMaxStepsPerSecond({
  step,
  behaviorSince,
}: Pick<CarObservation, "behaviorSince"> & { step: number }): number {
  // No step ends at step 0, so a behavior that begins there is first played in step 1.
  return behaviorSince === null ? Infinity : (RATES_BY_AGE[Math.max(0, step - Math.max(1, behaviorSince))] ?? Infinity);
}
