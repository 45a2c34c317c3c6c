import { clamp, type Point, type Range, type Size } from "../../../draw/geometry.js";
import { getPlotArea, Plot, type PlotExtent } from "../../../draw/plot.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import type { OutcomeGrid } from "../../../engine/index.js";

const MIN_CELLS_FOR_LABEL = 6;
/** A smaller region would be covered by its label, which is then placed below it with a leader line. */
const MIN_CELLS_FOR_INNER_LABEL = 48;
const LEADER_LENGTH_PX = 20;
/** Gaps between smaller cells would alias. */
const MIN_CELL_SIZE_FOR_GAP_PX = 6;

const LABEL_STYLE = { align: "center", bold: true } as const;

/** Indexed by a cell's outcome code. Regions differ in lightness and are labeled, so color is not the only cue. */
export const OUTCOME_REGIONS = [
  { name: "neverArrived", color: "ink", alpha: 0.05 },
  { name: "didNotStay", color: "goal", alpha: 0.2 },
  { name: "parked", color: "goal", alpha: 0.66 },
  { name: "stoppedElsewhere", color: "goal", alpha: 0.4 },
  { name: "endedEarly", color: "ink", alpha: 0.35 },
] as const;

export interface MapView {
  grid?: OutcomeGrid;
  horizon: number;
  engineLimit: number;
}

/** From half a cell before the first of `values` to half a cell after the last. */
function getAxisRange(values: Float64Array): Range {
  const lastIndex = values.length - 1;
  const halfWidth = (values[lastIndex] - values[0]) / lastIndex / 2;
  return [values[0] - halfWidth, values[lastIndex] + halfWidth];
}

const getPlotExtent = ({ horizons, engineLimits }: OutcomeGrid): PlotExtent => ({
  x: getAxisRange(horizons),
  y: getAxisRange(engineLimits),
  left: 38,
});

/** The column and the row at a pixel. They may be out of range. */
export function getCellAt(size: Size, grid: OutcomeGrid, [x, y]: Point): Point {
  const { left, right, top, bottom } = getPlotArea(size, getPlotExtent(grid));
  return [
    Math.floor(((x - left) / (right - left)) * grid.horizons.length),
    Math.floor(((bottom - y) / (bottom - top)) * grid.engineLimits.length),
  ];
}

/** Paints the outcome of one episode for each horizon and engine limit. */
export function paintMap(surface: DrawingSurface, { grid, horizon, engineLimit }: MapView): void {
  if (!grid) return;
  const { cells, horizons, engineLimits } = grid;
  const { formatMessage } = surface.intl;
  const { x, y, left, right, top, bottom } = new Plot(surface, {
    title: [formatMessage("car.map.title"), formatMessage("car.map.titleShort")],
    titleValue:
      surface.width > 460 ? [formatMessage("car.map.episodeCount", { count: grid.episodes }), "muted"] : undefined,
    xLabel: formatMessage("car.map.horizon"),
    ...getPlotExtent(grid),
  }).area;
  const cellWidth = (right - left) / horizons.length;
  const cellHeight = (bottom - top) / engineLimits.length;
  const getRow = (cell: number): number => Math.floor(cell / horizons.length);
  const getCellCorner = (cell: number): Point => [
    left + (cell % horizons.length) * cellWidth,
    bottom - (getRow(cell) + 1) * cellHeight,
  ];
  const regions = OUTCOME_REGIONS.map((region, outcome) => ({
    ...region,
    cellIndices: [...cells.keys()].filter((cell) => cells[cell] === outcome),
  }));

  const gap = Math.min(cellWidth, cellHeight) < MIN_CELL_SIZE_FOR_GAP_PX ? 0 : 1;
  for (const { cellIndices, color, alpha } of regions) {
    const path = new Path2D();
    for (const [cornerX, cornerY] of cellIndices.map(getCellCorner)) {
      const [cellX, cellY] = [cornerX, cornerY].map(Math.round);
      path.rect(
        cellX,
        cellY,
        Math.round(cornerX + cellWidth) - cellX - gap,
        Math.round(cornerY + cellHeight) - cellY - gap,
      );
    }
    surface.drawShape(path, color, { alpha, isDecorative: alpha < 0.1 });
  }
  const marker: Point = [clamp(x(horizon), left, right), clamp(y(engineLimit), top, bottom)];
  surface.drawCircle(...marker, 6, "paper", { width: 5 });
  surface.drawCircle(...marker, 6, "ink", { width: 2.5 });
  surface.reserveArea(...marker, 16, 16);
  for (const { name, cellIndices } of regions.filter((region) => region.cellIndices.length >= MIN_CELLS_FOR_LABEL)) {
    // The median cell of the median row is inside the region, unlike the centroid.
    const row = cellIndices.filter((cell) => getRow(cell) === getRow(cellIndices[cellIndices.length >> 1]));
    const [cornerX, cornerY] = getCellCorner(row[row.length >> 1]);
    const leaderLength = cellIndices.length < MIN_CELLS_FOR_INNER_LABEL ? LEADER_LENGTH_PX : 0;
    if (leaderLength)
      surface.drawSegment(cornerX + cellWidth / 2, cornerY + cellHeight / 2, 0, leaderLength - 8, "ink");
    const label = formatMessage(`car.map.region.${name}`);
    const halfWidth = surface.measureText(label, LABEL_STYLE) / 2 + 4;
    surface.drawLabel(
      label,
      clamp(cornerX, left + halfWidth, right - halfWidth),
      cornerY + cellHeight / 2 + leaderLength,
      "ink",
      LABEL_STYLE,
    );
  }
  const isLabelOnLeft = marker[0] > right - 90;
  surface.drawLabel(formatMessage("car.map.currentRun"), marker[0] + (isLabelOnLeft ? -12 : 12), marker[1] - 8, "ink", {
    align: isLabelOnLeft ? "right" : "left",
  });
}
