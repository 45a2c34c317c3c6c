import type { Color } from "./palette.js";
import type { DrawingSurface, TextStyle } from "./surface.js";

/** The minimum distance between two labels, and between a label and the edge of the canvas. */
const MIN_GAP_PX = 12;
const MARGIN_PX = 6;

/** Text whose preferred center is `x`. */
export interface Label {
  text: string;
  x: number;
  color: Color;
}

/**
 * Draws `labels` in one row at `y`. Overlapping labels are shifted horizontally, so that they move continuously
 * with their targets and never change row. Returns the center x of each.
 */
export function drawLabelRow(surface: DrawingSurface, labels: Label[], y: number, { size }: TextStyle = {}): number[] {
  const textStyle = { size, bold: true, align: "center" } as const;
  const positioned = labels.map((label) => ({ ...label, halfWidth: surface.measureText(label.text, textStyle) / 2 }));
  const sorted = positioned.toSorted((a, b) => a.x - b.x);
  sorted.slice(1).forEach((right, index) => {
    const left = sorted[index];
    const overlap = Math.max(0, left.x + left.halfWidth + MIN_GAP_PX + right.halfWidth - right.x);
    left.x -= overlap / 2;
    right.x += overlap / 2;
  });
  let edge = MARGIN_PX;
  for (const label of sorted) {
    label.x = Math.max(label.x, edge + label.halfWidth);
    edge = label.x + label.halfWidth + MIN_GAP_PX;
  }
  edge = surface.width - MARGIN_PX;
  for (const label of sorted.toReversed()) {
    label.x = Math.min(label.x, edge - label.halfWidth);
    edge = label.x - label.halfWidth - MIN_GAP_PX;
  }
  for (const { text, x, color } of positioned) surface.drawText(text, x, y, color, textStyle);
  return positioned.map(({ x }) => x);
}
