// The view and the geometry of a strip: rows of cells and lines, with one column for each trial or step.

import { clamp, createScale, type Scale } from "../../../draw/geometry.js";
import type { Color } from "../../../draw/palette.js";
import type { ShapeStyle } from "../../../draw/surface.js";
import { estimateTextWidth } from "../text-layout.js";

const TITLE_HEIGHT_PX = 18;
const DEFAULT_SECTION_GAP_PX = 8;
/** The space above a row that starts a group, unless it is the first of its section. */
const GROUP_GAP_PX = 6;
const AXIS_HEIGHT_PX = 19;
const DEFAULT_ROW_HEIGHT_PX = 14;
const DEFAULT_LINE_ROW_HEIGHT_PX = 56;
/** The row labels get at most this fraction of the width. */
const MAX_LABEL_FRACTION = 0.28;
export const LABEL_GAP_PX = 6;

export interface StripMark {
  shape: "dot" | "cross";
  color: Color;
}

export interface CellRow {
  kind: "cells";
  label: string;
  /** The name of the group of rows that this one starts. */
  tag?: string;
  color: Color;
  /** For each column, an intensity from 0 to 1 for each vertical slice of its cell. */
  shades?: number[][];
  /** Whether each slice has an outline, which keeps one of low intensity visible. */
  isOutlined?: boolean;
  marks?: (StripMark | undefined)[];
}

export interface LineSeries {
  /** From 0 to 1, for each column from the first. */
  values: ArrayLike<number>;
  color: Color;
  style?: ShapeStyle;
  label?: string;
}

export interface LineRow {
  kind: "line";
  /** The labels of the values 1 and 0. */
  highLabel: string;
  lowLabel: string;
  series: LineSeries[];
  height?: number;
}

export type StripRow = CellRow | LineRow;

export interface StripSection {
  title: string;
  /** Replaces a title that does not fit. */
  shortTitle?: string;
  /** Drawn to the right of the title, if it fits. */
  note?: string;
  rows: StripRow[];
}

export interface StripView {
  columnCount: number;
  /** The tick label of column 0. */
  firstNumber: number;
  axisLabel: string;
  sections: StripSection[];
  /** Each is drawn as a dashed line before its column. */
  boundaries?: { column: number; label?: string }[];
  rowHeight?: number;
  sectionGap?: number;
}

export interface RowBox {
  row: StripRow;
  top: number;
  height: number;
}

export interface SectionBox {
  section: StripSection;
  titleY: number;
  rows: RowBox[];
  /** The vertical extent of the rows. */
  top: number;
  bottom: number;
}

export interface StripLayout {
  sections: SectionBox[];
  /** Maps a column's index to its left edge. */
  x: Scale;
  columnWidth: number;
  tagWidth: number;
  /** The y of the axis. */
  bottom: number;
}

export const getRowLabels = (row: StripRow): string[] =>
  row.kind === "cells" ? [row.label] : [row.highLabel, row.lowLabel];

function stackSections({
  sections,
  rowHeight = DEFAULT_ROW_HEIGHT_PX,
  sectionGap = DEFAULT_SECTION_GAP_PX,
}: StripView): SectionBox[] {
  let y = -sectionGap;
  return sections.map((section) => {
    const top = y + sectionGap + TITLE_HEIGHT_PX;
    y = top;
    const rows = section.rows.map((row, index): RowBox => {
      const height = row.kind === "line" ? (row.height ?? DEFAULT_LINE_ROW_HEIGHT_PX) : rowHeight;
      y += height + (index > 0 && (row.kind === "line" || row.tag) ? GROUP_GAP_PX : 0);
      return { row, top: y - height, height };
    });
    return { section, titleY: top - TITLE_HEIGHT_PX / 2 - 1, rows, top, bottom: y };
  });
}

export const getStripHeight = (view: StripView): number => (stackSections(view).at(-1)?.bottom ?? 0) + AXIS_HEIGHT_PX;

export function computeStripLayout(view: StripView, width: number): StripLayout {
  const rows = view.sections.flatMap((section) => section.rows);
  const tags = rows.flatMap((row) => (row.kind === "cells" && row.tag) || []);
  const tagWidth = tags.length ? estimateTextWidth(tags) + 4 : 0;
  const labelWidth = estimateTextWidth([view.axisLabel, ...rows.flatMap(getRowLabels)]);
  const left = tagWidth + Math.min(labelWidth, MAX_LABEL_FRACTION * width) + LABEL_GAP_PX;
  const x = createScale([0, view.columnCount], [left, width - 2]);
  const sections = stackSections(view);
  return { sections, x, columnWidth: x(1) - x(0), tagWidth, bottom: sections.at(-1)?.bottom ?? 0 };
}

/** The column nearest to the horizontal position `pointX` in a panel of `width`. */
export function findStripColumn(view: StripView, width: number, pointX: number): number {
  const { x, columnWidth } = computeStripLayout(view, width);
  return clamp(Math.floor((pointX - x(0)) / columnWidth), 0, view.columnCount - 1);
}
