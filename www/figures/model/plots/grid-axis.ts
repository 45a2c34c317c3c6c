// An axis on which a grid's values are equally spaced, whatever their numeric spacing.

import { bisectRight, range, sort, ticks } from "d3-array";
import { clamp, createScale, type Range, type Scale } from "../../../draw/geometry.js";
import { roundSignificant } from "../../../i18n/number-formats.js";

export interface GridAxis {
  /** Maps a value to pixels. It interpolates between grid values, and clamps to the outermost ones. */
  scale: Scale;
  /** The signed distance between adjacent grid values, in pixels. */
  spacing: number;
  /** The indices of the grid's values, in ascending order of value. */
  order: number[];
  /** Round values within the grid, in ascending order. They may be too dense to label. */
  ticks: number[];
}

/** The values 1, 2 and 5 in each power of ten from `min` to `max`, which must be positive. */
export function getLogarithmicTicks(min: number, max: number): number[] {
  return range(Math.floor(Math.log10(min)), Math.log10(max) + 1)
    .flatMap((exponent) => [1, 2, 5].map((mantissa) => roundSignificant(mantissa * 10 ** exponent, 1)))
    .filter((tick) => tick >= min && tick <= max);
}

function getTicks(sorted: number[], tickCount: number): number[] {
  if (sorted.length <= tickCount) return sorted;
  const [min, max] = [sorted[0], sorted[sorted.length - 1]];
  const isLogarithmic = min > 0 && max >= 10 * min && max - sorted[sorted.length - 2] > 3 * (sorted[1] - min);
  return isLogarithmic ? getLogarithmicTicks(min, max) : ticks(min, max, tickCount);
}

/** Each of `values` is at the center of a cell, and the cells fill `pixelRange`. */
export function createGridAxis(values: number[], pixelRange: Range, tickSpacing: number): GridAxis {
  const order = sort(values.keys(), (index) => values[index]);
  const sorted = order.map((index) => values[index]);
  const rankScale = createScale([-0.5, values.length - 0.5], pixelRange);
  const scale = (value: number): number => {
    const rank = clamp(bisectRight(sorted, value) - 1, 0, sorted.length - 1);
    const gap = sorted[rank + 1] - sorted[rank];
    return rankScale(rank + (gap > 0 ? Math.max(0, value - sorted[rank]) / gap : 0));
  };
  const tickCount = Math.max(2, Math.abs(pixelRange[1] - pixelRange[0]) / tickSpacing);
  return { scale, spacing: rankScale(1) - rankScale(0), order, ticks: getTicks(sorted, tickCount) };
}
