/**
 * Caches the result for the most recent arguments, so that an unchanged view keeps its identity and is not
 * repainted.
 */
export function memoize<Arguments extends unknown[], Result>(
  compute: (...args: Arguments) => Result,
): (...args: Arguments) => Result {
  let cache: { args: Arguments; result: Result } | undefined;
  return (...args) => {
    if (!cache?.args.every((value, index) => Object.is(value, args[index]))) {
      cache = { args, result: compute(...args) };
    }
    return cache.result;
  };
}

/** Creates a function that returns its previous result if `value` is similar to it, and otherwise `value`. */
export function createSimilarityCache<Value>(isSimilar: (a: Value, b: Value) => boolean): (value: Value) => Value {
  let cached: Value | undefined;
  return (value) => {
    if (cached === undefined || !isSimilar(value, cached)) cached = value;
    return cached;
  };
}
