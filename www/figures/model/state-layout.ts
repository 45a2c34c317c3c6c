// The grid of cells in which a factor's states are drawn.

import type { Point, Size } from "../../draw/geometry.js";
import type { Factor } from "./labels.js";

/** The space above the cells, for the factor's name and the legend. */
export const HEADER_HEIGHT_PX = 22;
/** A factor with at most this many states, and no `grid`, has a single row. */
const MAX_SINGLE_ROW_STATE_COUNT = 8;
/** The maximum ratio of width to height for the cells of a factor with a `grid`. */
const MAX_CELL_ASPECT_RATIO = 1.5;

export interface StateLayout {
  cellSize: Size;
  getCellCenter(state: number): Point;
}

/** The factor's `grid`, or else a shape with up to about six times as many columns as rows. */
export function getGridShape({ grid, states: { length } }: Factor): [rowCount: number, columnCount: number] {
  if (grid) return grid;
  const rowCount = Math.ceil(length / Math.max(MAX_SINGLE_ROW_STATE_COUNT, Math.sqrt(6 * length)));
  return [rowCount, Math.ceil(length / rowCount)];
}

export function computeStateLayout(factor: Factor, { width, height }: Size): StateLayout {
  const [rowCount, columnCount] = getGridShape(factor);
  const [maxWidth, maxHeight] = [width / columnCount, (height - HEADER_HEIGHT_PX) / rowCount];
  const cellSize = factor.grid
    ? { width: Math.min(maxWidth, maxHeight * MAX_CELL_ASPECT_RATIO), height: Math.min(maxHeight, maxWidth) }
    : { width: maxWidth, height: maxHeight };
  const left = (width - columnCount * cellSize.width) / 2;
  const getCellCenter = (state: number): Point => [
    left + ((state % columnCount) + 0.5) * cellSize.width,
    HEADER_HEIGHT_PX + (Math.floor(state / columnCount) + 0.5) * cellSize.height,
  ];
  return { cellSize, getCellCenter };
}

/** The rectangle of the cell of `state`, inset to leave a gap of up to 3 px between cells. */
export function getCellRect(layout: StateLayout, state: number): [x: number, y: number, width: number, height: number] {
  const { width, height } = layout.cellSize;
  const gap = Math.min(3, Math.min(width, height) / 10);
  const [x, y] = layout.getCellCenter(state);
  return [x - (width - gap) / 2, y - (height - gap) / 2, width - gap, height - gap];
}
