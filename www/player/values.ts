import type { SavedRun, Value } from "../engine/index.js";

/** Settings or options, by name. */
export type Values = Record<string, Value>;
export type AnySavedRun = SavedRun<Values>;

export const isJsonEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function pickValues(values: Values, predicate: (name: string, value: Value) => boolean): Values {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => predicate(name, value)));
}

/** The entries of `values` that differ from `baseline`. */
export const getChangedValues = (values: Values, baseline: Values): Values =>
  pickValues(values, (name, value) => !isJsonEqual(value, baseline[name]));
