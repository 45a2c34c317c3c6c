import type { ValueSchema } from "../generated/observations.js";

/** The value of a setting or an input. */
export type Value = boolean | number | string | Value[];

/** One setting or input, as declared in Rust. */
export interface Field extends ValueSchema {
  /** A label of one or two words. */
  label: string;
  /** Its one-sentence documentation. */
  meaning: string;
  /** A description of the accepted values: "a number from 0 to 1". */
  accepts: string;
  /** Whether `act` accepts it. True for every input. */
  live: boolean;
  /** Present for a setting, and absent for an input. */
  default?: Value;
  /** The slider's `[min, max, step]`. A step of 0 makes it logarithmic. */
  slider?: [number, number, number];
  /** The labels of the slider's minimum and maximum. */
  ends?: [string, string];
}

/** One simulation, as declared in Rust. */
export interface Declaration {
  /** The name of its class. */
  name: string;
  /** Its settings, of which the last is `seed`. */
  settings: Record<string, Field & { default: Value }>;
  /** The inputs that `act` accepts, in addition to the live settings. */
  inputs: Record<string, Field>;
  /** The fields of its observation, besides `step` and `finished`. */
  fields: string[];
  /** The columns of its history, after `step`. */
  columns: string[];
  /** The last step of any run. */
  maxSteps: number;
}

/** The TypeScript types that correspond to a `Declaration`. */
export interface SimulationTypes {
  settings: object;
  input: object;
  observation: object;
  /** The names of its columns, as keys. */
  columns: object;
}
