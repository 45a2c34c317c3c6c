import type { MountainCar, MountainCarSettings, TimedInput } from "../../engine/index.js";

/**
 * Rewinds `car` to step 0 with `changes`, and keeps the edits that are on screen: the current
 * settings become the initial ones, and the car starts where it was last dragged to.
 */
export function rewindWithEdits(car: MountainCar, changes: Partial<MountainCarSettings>): void {
  const { inputs, step } = car.save();
  const settings = { ...car.settings, ...changes };
  const position = inputs.findLast(([inputStep, name]) => inputStep <= step && name === "position")?.[2];
  const initialInputs: TimedInput[] =
    position === undefined || position === settings.start ? [] : [[0, "position", position]];
  const laterInputs = inputs.filter(([inputStep, name]) => inputStep > step && !(name in changes));
  car.configure(settings);
  car.restore({ inputs: [...initialInputs, ...laterInputs], step: 0 });
}
