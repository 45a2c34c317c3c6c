import type { ValueSchema } from "../generated/observations.js";
import type { Value } from "./declaration.js";
import { callWasm } from "./handle.js";
import { getLoadedBindings } from "./load.js";

/**
 * Parses typed or pasted `text`, and validates it against `shape`, which may be a field of a declaration. An
 * error has `name` as its `field`, and states what is accepted or why `text` is ambiguous.
 */
export function readValue(name: string, shape: ValueSchema, text: string): Value {
  return callWasm(() => getLoadedBindings().readValue(name, shape, text)) as Value;
}

/** Returns a seed from the system's random number generator. */
export function newSeed(): number {
  return callWasm(() => getLoadedBindings().newSeed());
}
