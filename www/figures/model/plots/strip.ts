// Paints a strip, and the cursor that marks its current column.

import { group, ticks } from "d3-array";
import { clamp, createScale, lerp, type Point } from "../../../draw/geometry.js";
import { DASHED, type DrawingSurface } from "../../../draw/surface.js";
import { fitVariants } from "../../../draw/truncate-text.js";
import { BOLD, CENTERED, fitText, RIGHT_ALIGNED } from "../text-layout.js";
import { drawLineLabels } from "./line-labels.js";
import { ShadeBatch } from "./shade-batch.js";
import {
  type CellRow,
  computeStripLayout,
  getRowLabels,
  LABEL_GAP_PX,
  type LineRow,
  type RowBox,
  type SectionBox,
  type StripLayout,
  type StripMark,
  type StripView,
} from "./strip-layout.js";

const TICK_SPACING_PX = 56;
/** Narrower columns have no gaps between them and no outlines. */
const MIN_SEPARATED_WIDTH_PX = 4;
const TRACK_STYLE = { alpha: 0.045, isDecorative: true };

function drawShades(surface: DrawingSurface, layout: StripLayout, row: CellRow, { top, height }: RowBox): void {
  const { x, columnWidth } = layout;
  const fills = new ShadeBatch();
  const outlines = new Path2D();
  row.shades?.forEach((shades, column) => {
    const sliceWidth = columnWidth / shades.length;
    const gap = sliceWidth < MIN_SEPARATED_WIDTH_PX ? 0 : sliceWidth < 12 ? 1 : 2;
    shades.forEach((shade, slice) => {
      const left = x(column) + slice * sliceWidth + gap / 2;
      const isOutlined = row.isOutlined && gap > 0;
      const intensity = row.isOutlined && !isOutlined ? lerp(0.25, 1, shade) : shade;
      fills.getPath(intensity)?.roundRect(left, top + 1, sliceWidth - gap, height - 2, gap);
      if (isOutlined) outlines.roundRect(left + 0.5, top + 1.5, sliceWidth - gap - 1, height - 3, gap);
    });
  });
  fills.draw(surface, row.color);
  if (row.isOutlined) surface.drawShape(outlines, row.color, { width: 1 });
}

function drawMarks(surface: DrawingSurface, layout: StripLayout, { marks = [] }: CellRow, box: RowBox): void {
  const y = box.top + box.height / 2;
  const radius = clamp(Math.min(layout.columnWidth * 0.36, box.height * 0.26), 1, 6);
  const markedColumns = [...marks.keys()].filter((column) => marks[column]);
  const getStyleKey = (column: number): string => `${marks[column]?.shape} ${marks[column]?.color}`;
  for (const columns of group(markedColumns, getStyleKey).values()) {
    const { shape, color } = marks[columns[0]] as StripMark;
    const path = new Path2D();
    for (const x of columns.map((column) => layout.x(column + 0.5))) {
      if (shape === "dot") {
        path.moveTo(x + radius, y);
        path.arc(x, y, radius, 0, 2 * Math.PI);
      } else {
        for (const dy of [-0.8 * radius, 0.8 * radius]) {
          path.moveTo(x - 0.8 * radius, y - dy);
          path.lineTo(x + 0.8 * radius, y + dy);
        }
      }
    }
    surface.drawShape(path, color, shape === "dot" ? {} : { width: 1.5 });
  }
}

function drawLines(surface: DrawingSurface, { x }: StripLayout, { series }: LineRow, { top, height }: RowBox): void {
  const y = createScale([0, 1], [top + height - 3, top + 3]);
  const lines = series.map((line) => ({
    ...line,
    points: Array.from(line.values, (value, column): Point => [x(column + 0.5), y(value)]),
  }));
  for (const { points, color, style } of lines) {
    surface.drawLine(points, color, style);
    if (points.length === 1) surface.drawCircle(...points[0], 2.5, color);
  }
  drawLineLabels(surface, lines, top, top + height);
}

function drawRow(surface: DrawingSurface, layout: StripLayout, box: RowBox, siblingLabels: string[]): void {
  const { row, top, height } = box;
  const left = layout.x(0);
  const drawRowLabel = (label: string, y: number): void => {
    const text = fitText(surface, label, left - layout.tagWidth - LABEL_GAP_PX + 2, {}, siblingLabels);
    surface.drawText(text, left - LABEL_GAP_PX, y, "muted", RIGHT_ALIGNED);
  };
  surface.drawRect(left, top + 1, surface.width - 2 - left, height - 2, "ink", TRACK_STYLE);
  if (row.kind === "line") {
    drawRowLabel(row.highLabel, top + 7);
    drawRowLabel(row.lowLabel, top + height - 7);
    surface.drawSegment(left, top + height / 2, surface.width - 2 - left, 0, "ink", { alpha: 0.1, isDecorative: true });
    drawLines(surface, layout, row, box);
    return;
  }
  if (row.tag) surface.drawText(row.tag, 0, top + height / 2, "ink", BOLD);
  drawRowLabel(row.label, top + height / 2);
  drawShades(surface, layout, row, box);
  drawMarks(surface, layout, row, box);
}

function drawSection(surface: DrawingSurface, layout: StripLayout, { section, titleY, rows }: SectionBox): void {
  const { note = "" } = section;
  const title = fitVariants(surface, [section.title, section.shortTitle ?? section.title], surface.width - 2, BOLD);
  surface.drawText(title, 0, titleY, "ink", BOLD);
  if (note && surface.measureText(title, BOLD) + surface.measureText(note) + 14 < surface.width) {
    surface.drawText(note, surface.width - 2, titleY, "muted", RIGHT_ALIGNED);
  }
  const labels = section.rows.flatMap(getRowLabels);
  for (const box of rows) drawRow(surface, layout, box, labels);
}

function drawAxis(surface: DrawingSurface, { x, bottom }: StripLayout, view: StripView): void {
  const { firstNumber, columnCount } = view;
  const y = bottom + 11;
  const axisLabel = fitText(surface, view.axisLabel, x(0) - LABEL_GAP_PX + 2);
  surface.drawText(axisLabel, x(0) - LABEL_GAP_PX, y, "muted", RIGHT_ALIGNED);
  const tickCount = Math.max(2, (x(columnCount) - x(0)) / TICK_SPACING_PX);
  const numbers = ticks(firstNumber, firstNumber + columnCount - 1, tickCount).filter(Number.isInteger);
  let previousRight = x(0) - LABEL_GAP_PX;
  for (const number of new Set([firstNumber, ...numbers])) {
    const text = surface.intl.formatCount(number);
    const halfWidth = surface.measureText(text) / 2;
    const center = clamp(x(number - firstNumber + 0.5), x(0) + halfWidth, surface.width - 1 - halfWidth);
    if (center - halfWidth < previousRight + 5) continue;
    surface.drawText(text, center, y, "muted", CENTERED);
    previousRight = center + halfWidth;
  }
}

export function paintStrip(surface: DrawingSurface, view: StripView): void {
  const layout = computeStripLayout(view, surface.width);
  for (const section of layout.sections) drawSection(surface, layout, section);
  drawAxis(surface, layout, view);
  for (const { column, label } of view.boundaries ?? []) {
    for (const { top, bottom } of layout.sections) {
      surface.drawSegment(layout.x(column), top, 0, bottom - top, "ink", { ...DASHED, width: 1, alpha: 0.55 });
    }
    if (label) surface.drawLabel(label, layout.x(column), layout.sections[0].titleY, "muted", CENTERED);
  }
}

export interface StripCursorView {
  strip: StripView;
  column: number;
}

/** It has its own layer, so that playback does not repaint the strip. */
export function paintStripCursor(surface: DrawingSurface, { strip, column }: StripCursorView): void {
  const { sections, x, columnWidth } = computeStripLayout(strip, surface.width);
  const width = Math.max(columnWidth, 3);
  for (const { top, bottom } of sections) {
    const box = [x(column + 0.5) - width / 2, top - 1, width, bottom - top + 2] as const;
    surface.drawRect(...box, "ink", { alpha: 0.1, isDecorative: true }, 3);
    surface.drawRect(...box, "ink", { width: 1, alpha: 0.7 }, 3);
  }
}
