// Fitting, wrapping and multicolored runs of canvas text. A model's labels can have any length.

import { least, max } from "d3-array";
import type { Color } from "../../draw/palette.js";
import type { DrawingSurface, TextStyle } from "../../draw/surface.js";
import { abbreviate } from "./abbreviate.js";

export const BOLD = { bold: true };
export const CENTERED = { align: "center" } as const;
export const RIGHT_ALIGNED = { align: "right" } as const;
export const TITLE_STYLE = { bold: true, size: 13 };

const MEAN_CHARACTER_WIDTH_PX = 6.6;

/** The width of the longest of `texts`, for a layout that hit testing shares and so has no canvas to measure on. */
export const estimateTextWidth = (texts: readonly string[]): number =>
  MEAN_CHARACTER_WIDTH_PX * (max(texts, ({ length }) => length) ?? 0) + 4;

export type TextSpan = [text: string, color: Color];

/** Abbreviates `text` to at most `maxWidth` pixels, keeping it distinct from the other `labels`. May return "". */
export function fitText(
  surface: DrawingSurface,
  text: string,
  maxWidth: number,
  style?: TextStyle,
  labels: readonly string[] = [],
): string {
  return abbreviate(text, labels, (candidate) => surface.measureText(candidate, style) <= maxWidth);
}

/** As `fitText`, in one or two lines. The break is at the space, underscore or ellipsis nearest the middle. */
export function wrapText(surface: DrawingSurface, text: string, maxWidth: number, labels: readonly string[]): string[] {
  const fitsMaxWidth = (line: string): boolean => surface.measureText(line) <= maxWidth;
  const splitLine = (line: string): string[] => {
    const breakIndices = [...line.matchAll(/[ _…](?=.)/g)].map(({ index }) => index + 1);
    const breakIndex = least(breakIndices, (index) => Math.abs(2 * index - line.length));
    return breakIndex && !fitsMaxWidth(line) ? [line.slice(0, breakIndex).trimEnd(), line.slice(breakIndex)] : [line];
  };
  return splitLine(abbreviate(text, labels, (candidate) => splitLine(candidate).every(fitsMaxWidth)));
}

export const measureSpans = (surface: DrawingSurface, spans: TextSpan[], style?: TextStyle): number =>
  surface.measureText(spans.map(([text]) => text).join(""), style);

/** Draws `spans` from left to right, starting at `x`. */
export function drawSpans(surface: DrawingSurface, spans: TextSpan[], x: number, y: number, style?: TextStyle): void {
  let left = x;
  for (const [text, color] of spans) {
    surface.drawText(text, left, y, color, style);
    left += surface.measureText(text, style);
  }
}

/** Draws `text` rotated 90° counterclockwise, starting at (`x`, `y`). */
export function drawVerticalText(
  surface: DrawingSurface,
  text: string,
  x: number,
  y: number,
  color: Color,
  style?: TextStyle,
): void {
  // Sets the font before `withTransform`, whose `restore` would leave the surface's cached font stale.
  surface.measureText(text, style);
  surface.withTransform(x, y, -Math.PI / 2, 1, () => surface.drawText(text, 0, 0, color, style));
}
