import { Plot } from "../../draw/plot.js";
import type { DrawingSurface } from "../../draw/surface.js";
import type { BanditTypes, Observation } from "../../engine/index.js";
import type { Trace } from "../../player/history-loader.js";

const COLUMN_STYLES = {
  reward: { titles: ["bandit.plot.reward", "bandit.role.clicks"], color: "goal", minYRange: 5 },
  regret: { titles: ["bandit.plot.regret"], color: "ink", minYRange: 1 },
} as const;

export interface CumulativePlotView {
  column: keyof typeof COLUMN_STYLES;
  observation: Observation<BanditTypes>;
  trace: Trace<BanditTypes>;
  endStep: number;
  /** Whether to hide the values. During manual play, regret would reveal the best arm. */
  isHidden: boolean;
}

/** Plots cumulative reward or regret up to the current step. */
export function paintCumulativePlot(
  surface: DrawingSurface,
  { column, observation, trace, endStep, isHidden }: CumulativePlotView,
): void {
  const { formatMessage, formatCount, formatFixed } = surface.intl;
  const { titles, color, minYRange } = COLUMN_STYLES[column];
  const total = isHidden ? 0 : observation[column];
  const plot = new Plot(surface, {
    title: titles.map((key) => formatMessage(key)),
    titleValue: isHidden ? undefined : [column === "reward" ? formatCount(total) : formatFixed(total, 1), color],
    xLabel: formatMessage("bandit.plot.trials"),
    x: [0, Math.min(endStep, Math.max(10, observation.step * 1.25))],
    y: [0, Math.max(minYRange, total * 1.15)],
  });
  const { left, right, y } = plot.area;
  if (isHidden) {
    surface.drawText(formatMessage("bandit.plot.hidden"), (left + right) / 2, y(0.7), "muted", { align: "center" });
    return;
  }
  const pastSteps = trace.step.filter((step) => step < observation.step);
  plot.drawLine([...pastSteps, observation.step], [...trace[column].slice(0, pastSteps.length), total], color);
}
