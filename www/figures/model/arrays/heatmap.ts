// A heatmap with labeled rows and columns, which make transposed axes apparent.

import { clamp, type Point, type Size } from "../../../draw/geometry.js";
import type { Color } from "../../../draw/palette.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import type { CellAddress } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { getMaxLabelLength } from "../labels.js";
import { BOLD, CENTERED, drawVerticalText, estimateTextWidth, fitText, RIGHT_ALIGNED } from "../text-layout.js";

const LINE_HEIGHT_PX = 15;
/** The maximum space reserved for row or column labels. */
const MAX_LABEL_LENGTH_PX = 190;
/** In a narrow panel, the row labels get at most this fraction of its width. */
const MAX_ROW_LABEL_FRACTION = 0.45;
/** The maximum total width to which columns are widened so that their labels can be horizontal. */
const MAX_HORIZONTAL_LABELS_WIDTH_PX = 270;

export interface Axis {
  title: string;
  labels: string[];
  /** Whether each label covers a range of indices. */
  isPooled?: boolean;
}

export type Cell = [row: number, column: number];

export interface Heatmap {
  title: string;
  /** The titles of the adjacent heatmaps, from which an abbreviation must differ. */
  siblingTitles?: string[];
  rows: Axis;
  columns: Axis;
  /** In row-major order. */
  values: ArrayLike<number>;
  /** Dirichlet counts, which are printed in the cells instead of `values`. */
  counts?: ArrayLike<number>;
  /** The absolute value that is drawn at full alpha. */
  maxMagnitude: number;
  color: Color;
  /** The entry of the model that `cell` displays. Undefined if cells are pooled. */
  getAddress?(cell: Cell): CellAddress;
}

export interface HeatmapView {
  heatmap: Heatmap;
  /** The selected column, which is outlined. */
  column?: number;
  /** If given, only this row's cell of `column` is outlined. */
  row?: number;
}

const estimateLabelWidth = ({ labels }: Axis): number => Math.min(MAX_LABEL_LENGTH_PX, estimateTextWidth(labels));

/** Column labels are rotated if they are wider than a cell and longer than three characters. */
const needsVerticalLabels = (columns: Axis, cellWidth: number): boolean =>
  estimateLabelWidth(columns) > cellWidth + 2 && getMaxLabelLength(columns.labels) > 3;

const getRowLabelWidth = ({ rows }: Heatmap, panelWidth: number): number =>
  Math.min(estimateLabelWidth(rows), MAX_ROW_LABEL_FRACTION * panelWidth);

const getCellsHeight = ({ rows: { labels } }: Heatmap): number =>
  Math.max(60, labels.length * clamp(220 / labels.length, 2, 26));

export function getPreferredSize(heatmap: Heatmap): Size {
  const columnCount = heatmap.columns.labels.length;
  const minColumnWidth = Math.max(48, estimateLabelWidth(heatmap.columns));
  const width =
    columnCount *
    (columnCount * minColumnWidth <= MAX_HORIZONTAL_LABELS_WIDTH_PX ? minColumnWidth : clamp(250 / columnCount, 2, 38));
  const columnLabelHeight = needsVerticalLabels(heatmap.columns, width / columnCount)
    ? estimateLabelWidth(heatmap.columns)
    : LINE_HEIGHT_PX;
  const labelWidth = estimateLabelWidth(heatmap.rows);
  const panelWidth = Math.max(170, LINE_HEIGHT_PX + labelWidth + 5 + width, labelWidth / MAX_ROW_LABEL_FRACTION);
  return { width: panelWidth, height: 2 * LINE_HEIGHT_PX + 8 + columnLabelHeight + getCellsHeight(heatmap) };
}

function computeHeatmapLayout(
  heatmap: Heatmap,
  { width, height }: Size,
): { origin: Point; cellSize: Size; hasVerticalLabels: boolean } {
  const left = LINE_HEIGHT_PX + getRowLabelWidth(heatmap, width) + 5;
  const cellWidth = (width - left - 1) / heatmap.columns.labels.length;
  const hasVerticalLabels = needsVerticalLabels(heatmap.columns, cellWidth);
  // In a panel narrower than its preferred size, labels may be rotated without the height having been reserved.
  const verticalLabelHeight = Math.min(
    estimateLabelWidth(heatmap.columns),
    height - 2 * LINE_HEIGHT_PX - 8 - getCellsHeight(heatmap),
  );
  const top =
    2 * LINE_HEIGHT_PX + 6 + (hasVerticalLabels ? Math.max(LINE_HEIGHT_PX, verticalLabelHeight) : LINE_HEIGHT_PX);
  const cellSize = { width: cellWidth, height: Math.min(34, (height - top - 2) / heatmap.rows.labels.length) };
  return { origin: [left, top], cellSize, hasVerticalLabels };
}

export function findCellAt(heatmap: Heatmap, size: Size, [x, y]: Point): Cell {
  const { origin, cellSize } = computeHeatmapLayout(heatmap, size);
  return [
    clamp(Math.floor((y - origin[1]) / cellSize.height), 0, heatmap.rows.labels.length - 1),
    clamp(Math.floor((x - origin[0]) / cellSize.width), 0, heatmap.columns.labels.length - 1),
  ];
}

/** Calls `visit` with each label and its center, skipping some to keep them `labelExtent` pixels apart. */
function forEachVisibleLabel(
  { labels }: Axis,
  cellExtent: number,
  labelExtent: number,
  visit: (label: string, center: number) => void,
): void {
  const stride = Math.ceil(labelExtent / cellExtent);
  for (let index = 0; index < labels.length; index += stride) visit(labels[index], (index + 0.5) * cellExtent);
}

function drawLabels(surface: DrawingSurface, heatmap: Heatmap): void {
  const { origin, cellSize, hasVerticalLabels } = computeHeatmapLayout(heatmap, surface);
  const { rows, columns } = heatmap;
  const [left, top] = origin;
  const height = rows.labels.length * cellSize.height;
  surface.drawText(fitText(surface, heatmap.title, surface.width, BOLD, heatmap.siblingTitles), 0, 7, "ink", BOLD);
  surface.drawText(
    fitText(surface, columns.title, surface.width - LINE_HEIGHT_PX),
    (left + surface.width) / 2,
    LINE_HEIGHT_PX + 9,
    "muted",
    CENTERED,
  );
  const rowTitle = fitText(surface, rows.title, top + height - LINE_HEIGHT_PX - 4);
  drawVerticalText(surface, rowTitle, 7, top + Math.min(height, (height + surface.measureText(rowTitle)) / 2), "muted");
  forEachVisibleLabel(rows, cellSize.height, 13, (label, y) =>
    surface.drawText(
      fitText(surface, label, getRowLabelWidth(heatmap, surface.width) + 2, {}, rows.labels),
      left - 4,
      top + y,
      "ink",
      RIGHT_ALIGNED,
    ),
  );
  forEachVisibleLabel(columns, cellSize.width, hasVerticalLabels ? 13 : estimateLabelWidth(columns) - 2, (label, x) => {
    const maxWidth = hasVerticalLabels
      ? top - 2 * LINE_HEIGHT_PX - 6
      : Math.max(cellSize.width, estimateLabelWidth(columns));
    const text = fitText(surface, label, maxWidth, {}, columns.labels);
    if (hasVerticalLabels) drawVerticalText(surface, text, left + x, top - 2, "ink");
    else surface.drawText(text, left + x, top - 9, "ink", CENTERED);
  });
}

const formatCellValue = ({ formatFixed, formatSignificant }: Localizer, value: number): string =>
  Math.abs(value) < 0.005 ? "≈0" : Math.abs(value) < 1 ? formatFixed(value) : formatSignificant(value);

export function paintHeatmap(surface: DrawingSurface, { heatmap, column, row }: HeatmapView): void {
  const { origin, cellSize } = computeHeatmapLayout(heatmap, surface);
  const [rowCount, columnCount] = [heatmap.rows.labels.length, heatmap.columns.labels.length];
  const gap = Math.min(cellSize.width, cellSize.height) > 12 ? 1.5 : 0;
  const showsValues = cellSize.width >= 28 && cellSize.height >= 14;
  drawLabels(surface, heatmap);
  surface.drawRect(...origin, columnCount * cellSize.width - gap, rowCount * cellSize.height - gap, "ink", {
    alpha: 0.05,
    isDecorative: true,
  });
  for (let index = 0; index < rowCount * columnCount; index++) {
    const value = heatmap.values[index];
    if (!value) continue;
    const x = origin[0] + (index % columnCount) * cellSize.width;
    const y = origin[1] + Math.floor(index / columnCount) * cellSize.height;
    // The alpha is halved under text, to keep the text legible.
    const alpha = (0.06 + 0.94 * Math.min(1, Math.abs(value) / heatmap.maxMagnitude)) * (showsValues ? 0.5 : 1);
    surface.drawRect(
      x,
      y,
      cellSize.width - gap,
      cellSize.height - gap,
      value < 0 ? "muted" : heatmap.color,
      { alpha },
      gap,
    );
    const text = showsValues ? formatCellValue(surface.intl, heatmap.counts?.[index] || value) : "";
    if (text && surface.measureText(text) < cellSize.width) {
      surface.drawText(text, x + (cellSize.width - gap) / 2, y + (cellSize.height - gap) / 2, "ink", CENTERED);
    }
  }
  if (column === undefined) return;
  const [left, width] = [origin[0] + column * cellSize.width, cellSize.width - gap];
  const columnStyle = { width: gap || 0.75, alpha: row === undefined ? 1 : 0.25 };
  surface.drawRect(left, origin[1], width, rowCount * cellSize.height - gap, "ink", columnStyle);
  if (row !== undefined)
    surface.drawRect(left, origin[1] + row * cellSize.height, width, cellSize.height - gap, "ink", { width: 2 });
}
