// The mean of a probability over many runs, with a band for its spread, for each trial or step.

import type { Point } from "../../../draw/geometry.js";
import type { Color } from "../../../draw/palette.js";
import { Plot } from "../../../draw/plot.js";
import { DASHED, type DrawingSurface } from "../../../draw/surface.js";
import { drawLineLabels } from "./line-labels.js";

export interface BandSeries {
  /** Each has a value from 0 to 1 for each column. */
  band: Record<"mean" | "low" | "high", ArrayLike<number>>;
  color: Color;
  isDashed?: boolean;
  label?: string;
}

export interface BandPlotView {
  title: string | string[];
  xLabel: string;
  /** The x of column 0. */
  firstNumber: number;
  series: BandSeries[];
}

export function paintBandPlot(surface: DrawingSurface, { title, xLabel, firstNumber, series }: BandPlotView): void {
  const columnCount = Math.max(2, ...series.map(({ band }) => band.mean.length));
  const xs = Array.from({ length: columnCount }, (_, column) => firstNumber + column);
  const format = (tick: number): string => (Number.isInteger(tick) ? surface.intl.formatCount(tick) : "");
  const plot = new Plot(surface, {
    title,
    xLabel,
    format,
    x: [firstNumber, firstNumber + columnCount - 1],
    y: [0, 1],
    tickSpacing: 60,
  });
  for (const { band, color, isDashed } of series) plot.drawBand(xs, band.high, color, isDashed ? 0.11 : 0.18, band.low);
  for (const { band, color, isDashed } of series) {
    plot.drawLine(xs, band.mean, color, isDashed ? { ...DASHED, width: 2 } : {});
    if (band.mean.length === 1) plot.drawPoints(xs, band.mean, 3, color);
  }
  const { x, y, top, bottom } = plot.area;
  const lines = series.map((line) => ({
    ...line,
    points: Array.from(line.band.mean, (mean, column): Point => [x(xs[column]), y(mean)]),
  }));
  drawLineLabels(surface, lines, top, bottom);
}
