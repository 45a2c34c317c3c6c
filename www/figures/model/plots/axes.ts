// Tick labels and titles for plots with arbitrary scales.

import type { Scale } from "../../../draw/geometry.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import { BOLD, CENTERED, drawVerticalText, fitText, RIGHT_ALIGNED } from "../text-layout.js";

export interface PlotBox {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface AxisView {
  label: string;
  scale: Scale;
  /** In ascending order. One whose label would overlap the previous one is omitted. */
  ticks: number[];
  /** What the ends of the axis mean. They are drawn if they fit. */
  lowLabel?: string;
  highLabel?: string;
}

/** The space that `drawBottomAxis` needs below the box, and `drawLeftAxis` to its left. */
export const BOTTOM_AXIS_HEIGHT_PX = 38;
export const LEFT_AXIS_WIDTH_PX = 52;
const AXIS_STYLE = { alpha: 0.4 };

/** Lays out the title and the end labels along `length` pixels. Returns each text with the offset of its start. */
function layOutTitles(surface: DrawingSurface, axis: AxisView, length: number) {
  const { lowLabel = "", highLabel = "" } = axis;
  const title = fitText(surface, axis.label, length, BOLD);
  const titleOffset = (length - surface.measureText(title, BOLD)) / 2;
  const [lowWidth, highWidth] = [lowLabel, highLabel].map((text) => surface.measureText(text));
  const showsEnds = lowLabel !== "" && Math.max(lowWidth, highWidth) + 8 <= titleOffset;
  const ends = [
    { text: lowLabel, offset: 0 },
    { text: highLabel, offset: length - highWidth },
  ];
  return { title, titleOffset, ends: showsEnds ? ends : [] };
}

export function drawBottomAxis(surface: DrawingSurface, { left, right, bottom }: PlotBox, axis: AxisView): void {
  surface.drawSegment(left, bottom, right - left, 0, "ink", AXIS_STYLE);
  let previousRight = -Infinity;
  for (const tick of axis.ticks) {
    const [text, x] = [surface.intl.formatSignificant(tick), axis.scale(tick)];
    const halfWidth = surface.measureText(text) / 2;
    if (x - halfWidth < previousRight + 8) continue;
    surface.drawSegment(x, bottom, 0, 4, "ink", AXIS_STYLE);
    surface.drawText(text, x, bottom + 13, "muted", CENTERED);
    previousRight = Math.max(x, halfWidth) + halfWidth;
  }
  const { title, titleOffset, ends } = layOutTitles(surface, axis, right - left);
  surface.drawText(title, left + titleOffset, bottom + 30, "ink", BOLD);
  for (const { text, offset } of ends) surface.drawText(text, left + offset, bottom + 30);
}

export function drawLeftAxis(surface: DrawingSurface, { left, top, bottom }: PlotBox, axis: AxisView): void {
  surface.drawSegment(left, top, 0, bottom - top, "ink", AXIS_STYLE);
  let previousY = Infinity;
  for (const tick of axis.ticks) {
    const y = axis.scale(tick);
    if (y > previousY - 16) continue;
    surface.drawSegment(left, y, -4, 0, "ink", AXIS_STYLE);
    surface.drawText(surface.intl.formatSignificant(tick), left - 7, y, "muted", RIGHT_ALIGNED);
    previousY = y;
  }
  const x = left - LEFT_AXIS_WIDTH_PX + 8;
  const { title, titleOffset, ends } = layOutTitles(surface, axis, bottom - top);
  drawVerticalText(surface, title, x, bottom - titleOffset, "ink", BOLD);
  for (const { text, offset } of ends) drawVerticalText(surface, text, x, bottom - offset, "muted");
}
