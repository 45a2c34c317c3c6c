import type { Point, Size } from "../../draw/geometry.js";
import { getCoordinates } from "./solution.js";

const MAX_CELL_SIZE_PX = 120;
const LEGEND_HEIGHT_PX = 24;
/** The minimum cell size at which each kind of detail is drawn. */
export const MIN_CELL_SIZE_PX = { text: 44, tiles: 18, arrows: 12 };

/** The map's rectangle on its canvas, in CSS pixels. Painting and hit testing share it. */
export interface GridLayout extends Size {
  left: number;
  top: number;
  cellSize: number;
  getCellCenter(cell: number): Point;
  /** The [column, row] under `point`, which may be outside the map. */
  toCoordinates(point: Point): Point;
}

/** `mapSize` is in cells. */
export function computeLayout({ width, height }: Size, mapSize: Size): GridLayout {
  const margin = width > 560 ? 14 : 6;
  const fittedSize = Math.min(
    (width - 2 * margin) / mapSize.width,
    (height - LEGEND_HEIGHT_PX - 2 * margin) / mapSize.height,
    MAX_CELL_SIZE_PX,
  );
  const cellSize = fittedSize > 4 ? Math.floor(fittedSize) : Math.max(fittedSize, 0.01);
  const size = { width: cellSize * mapSize.width, height: cellSize * mapSize.height };
  const left = Math.round((width - size.width) / 2);
  const top = Math.round((height - LEGEND_HEIGHT_PX - size.height + margin / 2) / 2);
  const getCellCenter = (cell: number): Point => {
    const [column, row] = getCoordinates(mapSize, cell);
    return [left + (column + 0.5) * cellSize, top + (row + 0.5) * cellSize];
  };
  const toCoordinates = ([x, y]: Point): Point => [Math.floor((x - left) / cellSize), Math.floor((y - top) / cellSize)];
  return { ...size, left, top, cellSize, getCellCenter, toCoordinates };
}

/** One path for all of `cells`: rounded tiles with gaps, or adjoining squares below `MIN_CELL_SIZE_PX.tiles`. */
export function createTilePath({ cellSize, getCellCenter }: GridLayout, cells: Iterable<number>): Path2D {
  const path = new Path2D();
  const isRounded = cellSize >= MIN_CELL_SIZE_PX.tiles;
  const size = isRounded ? cellSize - Math.max(1.5, cellSize / 22) : cellSize;
  for (const cell of cells) {
    const [x, y] = getCellCenter(cell);
    if (isRounded) path.roundRect(x - size / 2, y - size / 2, size, size, cellSize / 9);
    else path.rect(x - size / 2, y - size / 2, size, size);
  }
  return path;
}
