import type { ModelDocument, NestedArray } from "../generated/observations.js";

type DeepReadonly<T> = NestedArray extends T ? T : { readonly [Key in keyof T]: DeepReadonly<T[Key]> };

/** A generative model with pymdp's names, and the options for planning with it. It is plain JSON. */
export type DiscreteModel = DeepReadonly<ModelDocument>;

/** Values for some of a model's parameters, by name. */
export type ParameterValues = Readonly<Record<string, number>>;

/** An agent's current counts. An item is `null` if its array has no counts, and a list if none of its arrays has. */
export interface DirichletCounts {
  pA: (NestedArray | null)[] | null;
  pB: (NestedArray | null)[] | null;
  pD: (NestedArray | null)[] | null;
}

/** Each item takes at least 2 bytes, so more than this exceeds the 200 MB limit on a model's JSON. */
const MAX_ITEMS = 100_000_000;
/** Bounds the recursion for a circular value. */
const MAX_RANK = 100;

const createFieldError = (field: string, reason: string): Error =>
  Object.assign(new Error(`${field} ${reason}`), { field });

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** Estimates the number of items in nested lists from the first list on each axis. */
function estimateItemCount(value: unknown, rank = 0): number {
  return isList(value) && value.length && rank < MAX_RANK ? value.length * estimateItemCount(value[0], rank + 1) : 1;
}

/** Serializes the argument `field` to JSON. A string is returned unchanged. */
export function toJson(argument: object | string, field = "model"): string {
  if (typeof argument === "string") return argument;
  let itemCount = 0;
  // `JSON.stringify` writes a typed array as an object, and has no limit on size. A replacer would slow it severalfold.
  const normalize = (value: unknown, depth: number, isListItem: boolean): unknown => {
    // JSON would write `null`, which means "omitted". As text, the parser rejects it with its path.
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (typeof value !== "object" || value === null) return value;
    if (depth > MAX_RANK) throw new Error(`it is circular, or has more than ${MAX_RANK} levels`);
    if (!Array.isArray(value) && "toJSON" in value) return normalize((value as Date).toJSON(), depth + 1, isListItem);
    const length = isList(value) ? value.length : 1;
    // The arrays in a list such as A differ in size, so only an item of a list is estimated.
    if (itemCount + (isListItem ? estimateItemCount(value) : length) > MAX_ITEMS) {
      throw createFieldError(field, "must be at most 200 MB of JSON; use smaller arrays");
    }
    itemCount += length;
    if (isList(value)) {
      return (Array.isArray(value) ? value : Array.from(value)).map((item) => normalize(item, depth + 1, true));
    }
    const copy: Record<string, unknown> = { ...value };
    for (const key of Object.keys(copy)) copy[key] = normalize(copy[key], depth + 1, false);
    return copy;
  };
  try {
    return JSON.stringify(normalize(argument, 0, false));
  } catch (error) {
    throw (error as { field?: string }).field
      ? error
      : createFieldError(field, `must be plain data: ${(error as Error).message}`);
  }
}
