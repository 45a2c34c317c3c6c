import type { TimedInput } from "../../engine/index.js";

/** Whether an input sets the engine force of the `manual` driver: a pedal, or an explicit force. */
export const isDrivingInput = ([, name]: TimedInput): boolean => name === "pedal" || name === "force";
