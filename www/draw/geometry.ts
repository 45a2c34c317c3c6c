// Points, ranges, interpolation and linear scales.

export type Point = [x: number, y: number];
export type Range = readonly [low: number, high: number];
export type Scale = (value: number) => number;

export interface Size {
  width: number;
  height: number;
}

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export const lerp = (from: number, to: number, fraction: number): number => from + (to - from) * fraction;

/** The minimum and maximum of `values`. */
export const getExtent = (...values: number[]): Range => [Math.min(...values), Math.max(...values)];

/** Creates the linear map from the domain `[from, to]` to the range `[start, end]`. */
export function createScale([from, to]: Range, [start, end]: Range): Scale {
  return (value) => lerp(start, end, (value - from) / (to - from || 1));
}

/** Interpolates `values` linearly at a fractional `index`, which is clamped to the array's bounds. */
export function interpolateAt(values: ArrayLike<number>, index: number): number {
  const clampedIndex = clamp(index, 0, values.length - 1);
  return lerp(values[Math.floor(clampedIndex)], values[Math.ceil(clampedIndex)], clampedIndex % 1);
}
