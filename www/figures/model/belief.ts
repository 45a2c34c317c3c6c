// The panel `beliefs` for one factor: the marginal belief, the true state and, for a log, the exact marginal.

import { maxIndex } from "d3-array";
import { clamp, lerp, type Point } from "../../draw/geometry.js";
import type { Color } from "../../draw/palette.js";
import type { DrawingSurface } from "../../draw/surface.js";
import type { Localizer } from "../../i18n/localizer.js";
import type { Factor } from "./labels.js";
import { formatProbabilityPair } from "./probability-format.js";
import { computeStateLayout, getCellRect, type StateLayout } from "./state-layout.js";
import { CENTERED, drawSpans, fitText, measureSpans, type TextSpan, TITLE_STYLE, wrapText } from "./text-layout.js";

/** The alpha of a cell with probability 1. It is low enough for text on the cell to be legible. */
const MAX_BELIEF_ALPHA = 0.45;
const GAUGE_WIDTH_PX = 5;

export interface BeliefView {
  factor: Factor;
  belief: number[];
  /** The exact marginal, if `belief` is recorded and differs from it. */
  exact?: number[];
  /** Undefined for a log, which has no true state. */
  trueState?: number;
  /** The values at the start of the animated transition. */
  previousBelief: number[];
  previousTrueState?: number;
  /** The completed fraction of the transition, from 0 to 1. */
  progress: number;
  /** The most probable state after each action of the chosen policy. */
  path?: number[];
  /** The states with the highest expected utility. */
  goals: number[];
}

export function describeBelief(
  intl: Localizer,
  { factor: { name, states }, belief, exact, trueState }: BeliefView,
): string {
  const mostProbableState = maxIndex(belief);
  const [probability, exactText] = formatProbabilityPair(intl, belief[mostProbableState], exact?.[mostProbableState]);
  const values = { factor: name, probability, state: states[mostProbableState] };
  if (exact) return intl.formatMessage("model.belief.descriptionWithExact", { ...values, exact: exactText });
  if (trueState === undefined) return intl.formatMessage("model.belief.description", values);
  return intl.formatMessage("model.belief.descriptionWithTruth", { ...values, trueState: states[trueState] });
}

const formatExactValue = ({ intl }: DrawingSurface, probability: string): string =>
  intl.formatMessage("model.exact.value", { probability });

function drawHeader(
  surface: DrawingSurface,
  { factor, belief, exact, trueState, goals }: BeliefView,
  showsProbabilities: boolean,
): void {
  const name = fitText(surface, factor.name, surface.width - 60, TITLE_STYLE);
  const availableWidth = surface.width - surface.measureText(name, TITLE_STYLE) - 12;
  const mostProbableState = maxIndex(belief);
  const fitStateLabel = (index: number): string =>
    fitText(surface, factor.states[index], availableWidth / 3, {}, factor.states);
  const [believedText, exactText] = formatProbabilityPair(
    surface.intl,
    belief[mostProbableState],
    exact?.[mostProbableState],
  );
  const { formatMessage } = surface.intl;
  const beliefLegend: TextSpan = [`■ ${formatMessage("model.belief.legend")}`, "belief"];
  const beliefValue = formatMessage("model.belief.legendValue", {
    probability: believedText,
    state: fitStateLabel(mostProbableState),
  });
  const beliefSpan: TextSpan = showsProbabilities ? beliefLegend : [`■ ${beliefValue}`, "belief"];
  const exactLegend: TextSpan = [`   ▮ ${formatMessage("model.exact.label")}`, "ink"];
  const truthLegend = `● ${formatMessage("model.belief.truth")}`;
  const logLegends: TextSpan[][] = exact
    ? [
        [
          beliefSpan,
          showsProbabilities
            ? exactLegend
            : [`   ▮ ${formatMessage("model.exact.legendValue", { probability: exactText })}`, "ink"],
        ],
        [beliefLegend, exactLegend],
        [exactLegend],
      ]
    : [[beliefSpan], [beliefLegend]];
  const legends: TextSpan[][] =
    trueState === undefined
      ? logLegends
      : [
          [
            [`● ${formatMessage("model.belief.truthValue", { state: fitStateLabel(trueState) })}   `, "ink"],
            beliefSpan,
          ],
          [[`${truthLegend}   `, "ink"], beliefSpan],
          [[`${truthLegend}   `, "ink"], beliefLegend],
          [[truthLegend, "ink"]],
        ];
  const goalLegend: TextSpan[] = goals.length ? [[`□ ${formatMessage("model.belief.goal")}   `, "goal"]] : [];
  const legendsWithGoal = legends.slice(0, exact ? 1 : 3).map((legend) => [...goalLegend, ...legend]);
  const spans =
    [...legendsWithGoal, ...legends].find((legend) => measureSpans(surface, legend) <= availableWidth) ?? [];
  surface.drawText(name, 0, 9, "ink", TITLE_STYLE);
  drawSpans(surface, spans, surface.width - measureSpans(surface, spans) - 1, 9);
}

/** Probability is drawn as alpha in grid cells and short cells, and otherwise as the height of a bar. */
function drawCells(
  surface: DrawingSurface,
  layout: StateLayout,
  { factor, belief, previousBelief, progress }: BeliefView,
): void {
  const usesAlphaEncoding = factor.grid !== null || layout.cellSize.height < 24;
  const radius = Math.min(6, layout.cellSize.height / 6);
  const probabilities = belief.map((probability, state) => lerp(previousBelief[state], probability, progress));
  const maxProbability = Math.max(...probabilities);
  probabilities.forEach((probability, state) => {
    const [x, y, width, height] = getCellRect(layout, state);
    const isWall = factor.grid && !factor.reachable[state] && !factor.explicitStateLabels[state];
    if (!isWall) surface.drawRect(x, y, width, height, "ink", { alpha: 0.06, isDecorative: true }, radius);
    if (probability < maxProbability / 1000) return;
    // Partly normalized by the maximum, so that a diffuse belief is visible.
    const intensity = lerp(probability, probability / maxProbability, 0.3);
    if (usesAlphaEncoding)
      surface.drawRect(x, y, width, height, "belief", { alpha: MAX_BELIEF_ALPHA * Math.sqrt(intensity) }, radius);
    else {
      surface.withClip(x, y + height * (1 - probability), width, height * probability, () =>
        surface.drawRect(x, y, width, height, "belief", { alpha: MAX_BELIEF_ALPHA }, radius),
      );
    }
  });
}

/** A gauge along the right edge of each cell, filled to the state's exact probability. */
function drawExactGauges(surface: DrawingSurface, layout: StateLayout, exact: number[]): void {
  exact.forEach((probability, state) => {
    const [x, y, width, height] = getCellRect(layout, state);
    const [gaugeWidth, gaugeHeight] = [Math.min(GAUGE_WIDTH_PX, width / 3), height * probability];
    if (gaugeHeight < 0.1) return;
    surface.drawRect(x + width - gaugeWidth, y + height - gaugeHeight, gaugeWidth, gaugeHeight, "ink");
  });
}

function drawPath(
  surface: DrawingSurface,
  { getCellCenter, cellSize }: StateLayout,
  { belief, path = [] }: BeliefView,
  offsetY: number,
): void {
  const states = [maxIndex(belief), ...path].filter((state, step, sequence) => state !== sequence[step - 1]);
  const points = states.map((state): Point => [getCellCenter(state)[0], getCellCenter(state)[1] + offsetY]);
  if (points.length < 2) return;
  surface.drawLine(points, "belief", { width: 2.5 });
  for (const point of points.slice(1)) surface.drawCircle(...point, Math.min(4, cellSize.height / 4), "belief");
  const [x, y] = points[points.length - 1];
  if (cellSize.height >= 34) drawLabel(surface, surface.intl.formatMessage("model.belief.plan"), x, y + 14, "belief");
}

function drawTrueStateMarker(
  surface: DrawingSurface,
  layout: StateLayout,
  view: BeliefView,
  radius: number,
  offset: Point,
): void {
  const { trueState, previousTrueState = trueState, progress } = view;
  if (trueState === undefined || previousTrueState === undefined) return;
  const [from, to] = [previousTrueState, trueState].map(layout.getCellCenter);
  const [x, y] = [0, 1].map((axis) => lerp(from[axis], to[axis], progress) + offset[axis]);
  surface.drawCircle(x, y, radius + 1.5, "paper");
  surface.drawCircle(x, y, radius, "ink");
}

/** An outline, with a flag if the cell is large enough. */
function drawGoal(surface: DrawingSurface, layout: StateLayout, state: number): void {
  const [x, y, width, height] = getCellRect(layout, state);
  surface.drawRect(x + 1, y + 1, width - 2, height - 2, "goal", { width: 2 }, Math.min(5, height / 6));
  if (width < 30 || height < 22) return;
  surface.withTransform(x + 6, y + height - 5, 0, Math.min(1, height / 40), () =>
    surface.drawShape("M0 0V-17l11 4.5L1.5 -8.5V0z", "goal"),
  );
}

/** Text on a backing rectangle, which keeps it legible over the path and the shading. */
function drawLabel(surface: DrawingSurface, text: string, x: number, y: number, color: Color = "ink"): void {
  const width = surface.measureText(text) + 6;
  surface.drawRect(x - width / 2, y - 7.5, width, 15, "paper", { alpha: 0.9, isDecorative: true }, 5);
  surface.drawText(text, x, y, color, CENTERED);
}

function drawGridOverlay(surface: DrawingSurface, layout: StateLayout, view: BeliefView): void {
  const { width, height } = layout.cellSize;
  const showsLabels = width >= 30 && height >= 28 && view.factor.explicitStateLabels.some(Boolean);
  const offsetY = showsLabels ? clamp(22 - height * 0.4, 0, 7) : 0;
  for (const goal of view.goals) drawGoal(surface, layout, goal);
  if (view.progress === 1) drawPath(surface, layout, view, offsetY);
  view.factor.explicitStateLabels.forEach((name, state) => {
    const [x, y] = layout.getCellCenter(state);
    if (showsLabels && name)
      drawLabel(
        surface,
        fitText(surface, name, width - 3, {}, view.factor.explicitStateLabels),
        x,
        y - height / 2 + 11,
      );
    const probability = view.belief[state];
    const exact = view.exact?.[state];
    const [believedText, exactText] = formatProbabilityPair(surface.intl, probability, exact);
    const showsProbability =
      (probability >= 0.01 && probability < 0.995) || Math.abs(probability - (exact ?? probability)) >= 0.01;
    if (!showsProbability || height < 56) return;
    const bottom = y + height / 2 - 11;
    if (exact === undefined || surface.measureText(formatExactValue(surface, exactText)) > width - 3 * GAUGE_WIDTH_PX) {
      surface.drawText(believedText, x, bottom, "ink", CENTERED);
    } else {
      drawLabel(surface, believedText, x, bottom - 15, "belief");
      drawLabel(surface, formatExactValue(surface, exactText), x, bottom);
    }
  });
  drawTrueStateMarker(surface, layout, view, clamp(Math.min(width, height) * 0.17, 3, 13), [0, offsetY]);
}

function drawRowOverlay(
  surface: DrawingSurface,
  layout: StateLayout,
  view: BeliefView,
  showsProbabilities: boolean,
): void {
  const { width, height } = layout.cellSize;
  view.factor.states.forEach((name, state) => {
    const [x, y] = layout.getCellCenter(state);
    if (!showsProbabilities) return;
    const [believedText, exactText] = formatProbabilityPair(surface.intl, view.belief[state], view.exact?.[state]);
    const exactLines =
      view.exact && height >= 48
        ? [surface.selectFittingText([formatExactValue(surface, exactText), exactText], width - 14)]
        : [];
    const canWrap = height >= 50 + 15 * exactLines.length;
    const labelLines = canWrap
      ? wrapText(surface, name, width - 8, view.factor.states)
      : [fitText(surface, name, width - 8, {}, view.factor.states)];
    [...labelLines, believedText, ...exactLines].forEach((text, line, { length }) => {
      const bold = line === labelLines.length;
      surface.drawText(text, x, y + 15 * (line - (length - 1) / 2), "ink", { ...CENTERED, bold });
    });
  });
  if (view.trueState !== undefined && view.progress === 1 && showsProbabilities) {
    const [x, y, rectWidth, rectHeight] = getCellRect(layout, view.trueState);
    surface.drawRect(x + 0.5, y + 0.5, rectWidth - 1, rectHeight - 1, "ink", { width: 1.5 }, 6);
  }
  const radius = clamp(Math.min(width, height) * 0.2, 2, 4.5);
  drawTrueStateMarker(surface, layout, view, radius, [0, showsProbabilities ? 1 - height / 2 : 0]);
}

export function paintBelief(surface: DrawingSurface, view: BeliefView): void {
  const layout = computeStateLayout(view.factor, surface);
  const showsProbabilities = !view.factor.grid && layout.cellSize.width >= 36 && layout.cellSize.height >= 32;
  drawHeader(surface, view, showsProbabilities);
  drawCells(surface, layout, view);
  if (view.exact) drawExactGauges(surface, layout, view.exact);
  if (view.factor.grid) drawGridOverlay(surface, layout, view);
  else drawRowOverlay(surface, layout, view, showsProbabilities);
}
