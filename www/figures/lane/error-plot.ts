import { Plot } from "../../draw/plot.js";
import type { DrawingSurface } from "../../draw/surface.js";
import type { LaneTypes } from "../../engine/index.js";
import type { Trace } from "../../player/history-loader.js";

/** The number of past steps in the plots. */
export const HISTORY_STEPS = 100;

const PLOTS_BY_MECHANISM = {
  perception: {
    total: { column: "sensoryError", color: "error" },
    removed: { column: "removedByPerception", color: "belief" },
  },
  action: {
    total: { column: "goalError", color: "goal" },
    removed: { column: "removedByAction", color: "action" },
  },
} as const;

export interface ErrorPlotView {
  trace: Trace<LaneTypes>;
  step: number;
  mechanism: keyof typeof PLOTS_BY_MECHANISM;
  isEnabled: boolean;
}

/** Plots the error that `mechanism` minimizes over time, and the part of it that `mechanism` removed. */
export function paintErrorPlot(surface: DrawingSurface, { trace, step, mechanism, isEnabled }: ErrorPlotView): void {
  const { formatMessage } = surface.intl;
  const { total, removed } = PLOTS_BY_MECHANISM[mechanism];
  const selectRecent = (values: number[]): number[] =>
    values.filter((_, row) => trace.step[row] <= step).slice(-HISTORY_STEPS);
  const steps = selectRecent(trace.step);
  const totals = selectRecent(trace[total.column]);
  const lastStep = Math.max(HISTORY_STEPS, step);
  // The maximum is a power of two, so that the axis rarely changes.
  const axisMax = 2 ** Math.ceil(Math.log2(1.3 * Math.max(1, ...totals)));
  const plot = new Plot(surface, {
    title: [formatMessage(`lane.plot.${mechanism}.title`), formatMessage(`lane.plot.${mechanism}.titleShort`)],
    xLabel: formatMessage("lane.plot.step"),
    x: [lastStep - HISTORY_STEPS, lastStep],
    y: [0, axisMax],
  });
  plot.drawBand(steps, totals, total.color, 0.14);
  plot.drawLine(steps, totals, total.color, { width: 1.2 });
  plot.drawBand(steps, selectRecent(trace[removed.column]), removed.color, 0.65);
  const { left, right, top } = plot.area;
  surface.drawLabel(formatMessage(`lane.plot.${mechanism}.total`), left + 4, top, total.color);
  const removedLabel = formatMessage(`lane.plot.${mechanism}.${isEnabled ? "removed" : "off"}`);
  surface.drawLabel(removedLabel, right, top, removed.color, { align: "right" });
}
