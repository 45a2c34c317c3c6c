import { maxIndex, range } from "d3-array";
import { clamp, type Point } from "../../../draw/geometry.js";
import type { Color } from "../../../draw/palette.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import { CENTERED } from "../text-layout.js";

const LABEL_OFFSET_PX = 10;

export interface LabeledLine {
  /** In pixels, with the same x for each index in all lines. */
  points: Point[];
  color: Color;
  label?: string;
}

/** Labels `lines` where they are furthest apart: the highest above itself, and the others below. */
export function drawLineLabels(surface: DrawingSurface, lines: LabeledLine[], top: number, bottom: number): void {
  const labeledLines = lines.filter(({ label, points }) => label && points.length);
  const pointCount = Math.min(...labeledLines.map(({ points }) => points.length));
  if (!labeledLines.length) return;
  const getYs = (index: number): number[] => labeledLines.map(({ points }) => points[index][1]);
  // The first columns are excluded, since a label there would overlap the axis.
  const candidates = range(Math.floor(pointCount / 6), pointCount).reverse();
  const anchor = candidates[maxIndex(candidates, (index) => Math.max(...getYs(index)) - Math.min(...getYs(index)))];
  const highestLine = getYs(anchor).indexOf(Math.min(...getYs(anchor)));
  labeledLines.forEach(({ points, color, label = "" }, line) => {
    const [x, y] = points[anchor];
    const labelY = clamp(y + (line === highestLine ? -LABEL_OFFSET_PX : LABEL_OFFSET_PX), top + 4, bottom - 6);
    surface.drawLabel(label, x, labelY, color, CENTERED);
  });
}
