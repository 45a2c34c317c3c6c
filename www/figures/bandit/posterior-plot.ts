import { interpolateAt, lerp, type Point } from "../../draw/geometry.js";
import { getPlotArea, type PlotArea } from "../../draw/plot.js";
import { DASHED, DOTTED, type DrawingSurface } from "../../draw/surface.js";
import { truncateMiddle } from "../../draw/truncate-text.js";
import type { BanditObservation, BanditSettings, Curve, Posteriors } from "../../engine/index.js";
import { drawScoreBars, drawScoreMarkers, hasBonus } from "./arm-scores.js";
import { getPlotExtent, WIDE_LAYOUT_MIN_PX } from "./posterior-axes.js";
import { layOutRows, type RowLayout } from "./row-layout.js";

/** The minimum y range of a row, as a multiple of the uniform density. */
const MIN_Y_RANGE_FACTOR = 2.6;
/** A long name is shortened to leave room for the counts, but not below this width. */
const MIN_NAME_WIDTH_PX = 60;
const MAX_RATE_DECIMALS = 6;
const MAX_PULLS_WITHOUT_SNAPSHOTS = 20;

export interface PosteriorPlotView {
  observation: BanditObservation;
  posteriors: Posteriors;
  settings: BanditSettings;
  /** The name of each arm. */
  names: string[];
  /** The value of the setting `agent` at the last pull. */
  agent: string;
  /** The arm whose densities are omitted, because `paintTransition` draws them. */
  animatedArm?: number;
  /** Whether playback is slow enough for per-pull labels to be legible. */
  showsPullLabels: boolean;
  showsTrueRates: boolean;
}

export interface TransitionView extends Pick<PosteriorPlotView, "observation" | "posteriors"> {
  arm: number;
  /** Progress of the transition from the arm's previous density to its current one, from 0 to 1. */
  phase: number;
}

/** Interpolates from `from` to `to` by `progress`. The curves may have different point counts. */
function interpolateCurves(from: Curve, to: Curve, progress: number): Curve {
  const indexScale = (from.x.length - 1) / (to.x.length - 1);
  const interpolateAxis = (axis: keyof Curve): Float64Array =>
    to[axis].map((value, index) => lerp(interpolateAt(from[axis], index * indexScale), value, progress));
  return { x: interpolateAxis("x"), y: interpolateAxis("y") };
}

function drawDensities(
  surface: DrawingSurface,
  area: PlotArea,
  { baseline, plotHeight }: RowLayout,
  { observation, posteriors, arm, phase }: TransitionView,
): void {
  const { buttons: arms, span: rateRange } = posteriors;
  const { curve, earlier: earlierCurves, before: previousCurve } = arms[arm];
  const easedPhase = 1 - (1 - phase) ** 3;
  const displayedCurve = previousCurve && easedPhase < 1 ? interpolateCurves(previousCurve, curve, easedPhase) : curve;
  // Each row has its own y scale, since one narrow posterior would flatten all the others.
  const getYMax = ({ y }: Curve): number =>
    Math.max(MIN_Y_RANGE_FACTOR / (rateRange[1] - rateRange[0]), ...y, ...displayedCurve.y);
  const projectDensity = ({ x, y }: Curve, yMax = getYMax({ x, y })): Point[] =>
    Array.from(x, (rate, index) => [area.x(rate), baseline - (plotHeight * y[index]) / yMax]);

  // After few pulls, a snapshot could be mistaken for the density before the last pull.
  const snapshots = observation.pulls[arm] > MAX_PULLS_WITHOUT_SNAPSHOTS ? earlierCurves : [];
  for (const snapshot of snapshots) surface.drawLine(projectDensity(snapshot), "belief", { width: 1, alpha: 0.25 });
  if (previousCurve) surface.drawLine(projectDensity(previousCurve), "belief", { ...DASHED, alpha: 0.55 });
  const points = projectDensity(displayedCurve);
  surface.drawPolygon([...points, [area.right, baseline], [area.left, baseline]], "belief", {
    alpha: 0.2,
  });
  surface.drawLine(points, "belief", { width: 2.5 });
}

function drawRowHeading(
  surface: DrawingSurface,
  { left }: PlotArea,
  { headingY }: RowLayout,
  { observation, settings, names }: PosteriorPlotView,
  arm: number,
): void {
  const [views, clicks] = [observation.pulls[arm], observation.clicks[arm]];
  const size = surface.width < WIDE_LAYOUT_MIN_PX ? 12 : 14;
  const hasScore = observation.visit?.bonus.some(Boolean);
  const { formatMessage } = surface.intl;
  const values = { count: clicks, total: views, isTest: settings.counts.length > 0 };
  const isExcluded = !observation.takesPart[arm] && observation.takesPart.includes(true);
  const candidates = (["", "Short"] as const).map((variant) =>
    formatMessage(`bandit.beliefs.${views ? "counts" : "empty"}${variant}`, values),
  );
  const right = (hasScore ? 0.55 : 1) * surface.width - 5;
  const countWidth = views && !hasScore ? surface.measureText(candidates[1], { size }) + 4 : 0;
  const nameWidth = Math.max(MIN_NAME_WIDTH_PX, right - left - 12 - countWidth);
  const name = truncateMiddle(surface, names[arm], nameWidth, { bold: true, size });
  surface.drawText(name, left + 7, headingY, "ink", { bold: true, size });
  const countLeft = left + 14 + surface.measureText(name, { bold: true, size });
  const text = surface.selectFittingText(
    [...(isExcluded ? [formatMessage("bandit.results.excluded")] : candidates), ""],
    right - countLeft,
    {
      size,
    },
  );
  surface.drawText(text, countLeft, headingY, "muted", { size });
}

function drawTrueRate(
  surface: DrawingSurface,
  { x }: PlotArea,
  { baseline, plotHeight }: RowLayout,
  rate: number,
): void {
  const { formatMessage, formatPercent } = surface.intl;
  const decimals =
    Number((100 * rate).toFixed(MAX_RATE_DECIMALS))
      .toString()
      .split(".")[1]?.length ?? 0;
  const label = formatMessage("bandit.beliefs.trueRate", { rate: formatPercent(rate, decimals) });
  const isLabelLeft = x(rate) + surface.measureText(label, { bold: true }) + 10 > surface.width;
  surface.drawSegment(x(rate), baseline, 0, -plotHeight, "ink", { ...DOTTED, width: 2.5 });
  surface.drawLabel(label, x(rate) + (isLabelLeft ? -7 : 7), baseline - plotHeight + 7, "ink", {
    align: isLabelLeft ? "right" : "left",
  });
}

export function paintTransition(surface: DrawingSurface, view: TransitionView): void {
  const { span, buttons: arms } = view.posteriors;
  const area = getPlotArea(surface, getPlotExtent(span));
  drawDensities(surface, area, layOutRows([area.top, area.bottom], arms.length)[view.arm], view);
}

/** Fills each arm's row with its current and earlier posterior densities, and the agent's last scores. */
export function paintPosteriors(surface: DrawingSurface, view: PosteriorPlotView): void {
  const { observation, settings, posteriors, agent } = view;
  const { formatMessage } = surface.intl;
  const agentPull = observation.visit?.byHand === false ? observation.visit : undefined;
  const area = getPlotArea(surface, getPlotExtent(posteriors.span));
  const rows = layOutRows([area.top, area.bottom], posteriors.buttons.length);
  // If no arm has counts, all rows show their priors.
  const hasNoCounts = !observation.takesPart.includes(true);

  rows.forEach((row, arm) => {
    if (arm !== view.animatedArm && (observation.takesPart[arm] || hasNoCounts))
      drawDensities(surface, area, row, { observation, posteriors, arm, phase: 1 });
    drawRowHeading(surface, area, row, view, arm);
  });
  if (view.showsTrueRates)
    for (const [arm, row] of rows.entries()) drawTrueRate(surface, area, row, settings.rates[arm]);
  if (agentPull && hasBonus(agent)) drawScoreBars(surface, area, rows, agentPull);
  else if (agentPull) {
    const selectionLabel = formatMessage(
      agent === "thompson" ? "bandit.beliefs.highestDraw" : "bandit.beliefs.bestEstimate",
    );
    drawScoreMarkers(surface, area, rows, agentPull, view.showsPullLabels ? selectionLabel : "");
  }
}
