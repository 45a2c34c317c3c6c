// The requested fields are passed to the wasm as a bit mask, since decoding their names would cost more than a step.

import type { CarRun } from "../generated/car/bindings.js";

const ALL_FIELDS_MASK = -1;

function throwFieldsError(reason: string, declaredFields: readonly string[]): never {
  const message = `fields ${reason}; use ${["step", "finished", ...declaredFields].join(", ")}`;
  throw Object.assign(new Error(message), { field: "fields" });
}

function toFieldMask(fields: readonly PropertyKey[], declaredFields: readonly string[]): number {
  if (!Array.isArray(fields)) throwFieldsError(`must be a list of names, not “${String(fields)}”`, declaredFields);
  let mask = 0;
  for (const name of fields) {
    const index = declaredFields.indexOf(name);
    if (index >= 0) mask |= 1 << index;
    else if (name !== "step" && name !== "finished") throwFieldsError(`has no “${String(name)}”`, declaredFields);
  }
  return mask;
}

/** Returns `fields` of the run's observation, or by default all of `declaredFields`. */
export function observe(
  run: Pick<CarRun, "observe" | "step" | "finished">,
  declaredFields: readonly string[],
  fields?: readonly PropertyKey[],
): object {
  const mask = fields === undefined ? ALL_FIELDS_MASK : toFieldMask(fields, declaredFields);
  const values = run.observe(mask);
  const observation: Record<string, unknown> = { step: run.step() };
  for (let index = 0, valueIndex = 0; valueIndex < values.length; index++) {
    if (mask & (1 << index)) observation[declaredFields[index]] = values[valueIndex++];
  }
  if (!fields || fields.includes("finished")) observation.finished = run.finished();
  return observation;
}
