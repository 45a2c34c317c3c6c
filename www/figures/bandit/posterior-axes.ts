import type { Range } from "../../draw/geometry.js";
import { Plot, type PlotExtent } from "../../draw/plot.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { getDecimals } from "../../i18n/number-formats.js";
import { drawScoreKey, getScoreLabels } from "./arm-scores.js";
import { layOutRows } from "./row-layout.js";

/** From this canvas width, labels use the larger font and their long form. */
export const WIDE_LAYOUT_MIN_PX = 420;

/** The part of the plot that is the same at every step. */
export interface PosteriorAxesView {
  armCount: number;
  minRate: number;
  maxRate: number;
  isTest: boolean;
  /** The agent whose score bars are displayed, or "". */
  scoringAgent: string;
}

export const getPlotExtent = (x: Range): PlotExtent => ({ x, left: 2, right: 2 });

/** Draws the title, the rate axis and an empty row for each arm. */
export function paintPosteriorAxes(surface: DrawingSurface, view: PosteriorAxesView): void {
  const { armCount, minRate, maxRate, isTest, scoringAgent } = view;
  const { formatMessage, formatPercent } = surface.intl;
  const isNarrow = surface.width < WIDE_LAYOUT_MIN_PX;
  const scoreLabels = getScoreLabels(surface.intl, scoringAgent, isNarrow);
  const titleWidth =
    surface.width - (scoreLabels ? surface.measureText(scoreLabels.join(" "), { bold: true }) + 20 : 0);
  const titles = [formatMessage("bandit.beliefs.title"), formatMessage("bandit.beliefs.titleShort"), ""];
  const decimals = getDecimals((100 * (maxRate - minRate)) / 25);
  const { area } = new Plot(surface, {
    ...getPlotExtent([minRate, maxRate]),
    title: surface.selectFittingText(titles, titleWidth, { bold: true }),
    xLabel: formatMessage(isNarrow ? "bandit.beliefs.axisShort" : "bandit.beliefs.axis"),
    format: (rate) => formatPercent(rate, decimals),
    // An A/B test has a data-dependent x range, which needs denser ticks.
    tickSpacing: isTest ? 60 : 100,
  });
  if (scoreLabels) drawScoreKey(surface, area, scoreLabels);
  const width = area.right - area.left;
  for (const { top, baseline } of layOutRows([area.top, area.bottom], armCount)) {
    surface.drawRect(area.left, top, width, baseline - top, "ink", { alpha: 0.04, isDecorative: true }, 4);
    surface.drawSegment(area.left, baseline, width, 0, "ink", { alpha: 0.25, isDecorative: true });
  }
}
