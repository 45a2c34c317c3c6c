// The panel `plans`: the best policy that starts with each action, with its terms and probabilities.

import { sum } from "d3-array";
import { createScale, getExtent, type Range } from "../../draw/geometry.js";
import type { Color } from "../../draw/palette.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { drawValueBar } from "../../draw/value-bars.js";
import type { ModelObservation, PolicySummary } from "../../engine/index.js";
import { formatPolicy, type LabeledModel } from "./labels.js";
import { formatProbabilityPair } from "./probability-format.js";
import { BOLD, drawSpans, fitText, measureSpans, RIGHT_ALIGNED, type TextSpan, TITLE_STYLE } from "./text-layout.js";

const HEADER_HEIGHT_PX = 40;
const MIN_ROW_HEIGHT_PX = 34;
const MAX_ROW_PADDING_PX = 12;
const LINE_HEIGHT_PX = 14;
const PADDING_PX = 7;
const PROBABILITY_WIDTH_PX = 46;
/** The maximum length of `verdict.plans`. */
const MAX_ROW_COUNT = 5;

export interface PoliciesView {
  model: LabeledModel;
  decision: ModelObservation;
}

/** Rows reserve a line for the exact probabilities if the log's are compared with them. */
function getMinRowHeight({ recordedAgent }: LabeledModel): number {
  const isCompared = recordedAgent?.hasPolicyProbabilities && recordedAgent.planner === null;
  return MIN_ROW_HEIGHT_PX + (isCompared ? LINE_HEIGHT_PX : 0);
}

export function getMinPoliciesHeight(model: LabeledModel): number {
  return HEADER_HEIGHT_PX + getMinRowHeight(model) * Math.min(MAX_ROW_COUNT, model.jointActions.length);
}

/** A term of the negative expected free energy. */
interface Term {
  key: "utility" | "informationGain" | "novelty" | "inductive";
  color: Color;
  isEnabled: boolean;
}

function getTerms({ model, decision: { options } }: PoliciesView): Term[] {
  const terms: Term[] = [
    { key: "utility", color: "goal", isEnabled: true },
    { key: "inductive", color: "goal", isEnabled: true },
    { key: "informationGain", color: "belief", isEnabled: options.curiosity },
    { key: "novelty", color: "belief", isEnabled: options.novelty },
  ];
  // Novelty is 0 without Dirichlet counts, and the inductive term without H.
  return terms.filter(
    ({ key }) => (key !== "novelty" || model.hasCounts) && (key !== "inductive" || model.hasInduction),
  );
}

/** The terms joined by "+". Disabled terms are in parentheses. */
function createSumSpans(terms: Term[], formatTerm: (term: Term) => string): TextSpan[] {
  return terms.flatMap((term, index): TextSpan[] => [
    [index === 0 ? "" : term.isEnabled ? " + " : " ", "muted"],
    term.isEnabled ? [formatTerm(term), term.color] : [`(${formatTerm(term)})`, "muted"],
  ]);
}

/** A range that contains 0 and `values`. Its bounds are powers of two, so it rarely changes while a slider moves. */
function getAxisRange(values: number[]): Range {
  const [min, max] = getExtent(0, ...values);
  const roundUpToPowerOfTwo = (value: number): number =>
    value > 1e-9 ? 2 ** Math.max(-3, Math.ceil(Math.log2(value))) : 0;
  return [-roundUpToPowerOfTwo(-min), roundUpToPowerOfTwo(max) || (roundUpToPowerOfTwo(-min) ? 0 : 1)];
}

function drawHeader(surface: DrawingSurface, { verdict, comparison }: ModelObservation, terms: Term[]): void {
  const right = surface.width - PADDING_PX;
  const isMultistep = verdict.plans[0].moves.length > 1;
  const { formatMessage } = surface.intl;
  const title = fitText(
    surface,
    formatMessage(isMultistep ? "model.plans.title" : "model.plans.titleMoves"),
    right,
    TITLE_STYLE,
  );
  const captionKeys = comparison?.hasRecordedPolicies
    ? (["recordedProbability", "recorded"] as const)
    : (["probability", "probabilityShort"] as const);
  const captionWidth = right - surface.measureText(title, TITLE_STYLE) - 10;
  const caption = captionKeys
    .map((key) => formatMessage(`model.plans.${key}`))
    .find((text) => surface.measureText(text) <= captionWidth);
  surface.drawText(title, 0, 9, "ink", TITLE_STYLE);
  if (caption) surface.drawText(caption, right, 9, "muted", RIGHT_ALIGNED);
  if (isMultistep) {
    surface.drawText(formatMessage("model.plans.planColumn"), right - PROBABILITY_WIDTH_PX, 27, "muted", RIGHT_ALIGNED);
    surface.drawText(formatMessage("model.plans.moveColumn"), right, 27, "muted", RIGHT_ALIGNED);
  }
  const availableWidth = right - (isMultistep ? PROBABILITY_WIDTH_PX + 40 : 0);
  if (verdict.motive === "recorded") {
    surface.drawText(
      fitText(surface, formatMessage("model.plans.moveProbability"), availableWidth, BOLD),
      0,
      27,
      "action",
      BOLD,
    );
    return;
  }
  const getName = ({ key }: Term): string => formatMessage(`model.plans.${key}`);
  const getShortName = ({ key }: Term): string => formatMessage(`model.plans.${key}Short`);
  const formatters: ((term: Term) => string)[] = [
    (term) => (term.isEnabled ? getName(term) : formatMessage("model.plans.ignoredTerm", { term: getName(term) })),
    getName,
    getShortName,
    (term) => fitText(surface, getShortName(term), availableWidth / terms.length - 12, BOLD),
  ];
  const legends = formatters.map((formatTerm) => createSumSpans(terms, formatTerm));
  const legend = legends.find((spans) => measureSpans(surface, spans, BOLD) <= availableWidth) ?? legends[3];
  drawSpans(surface, legend, 0, 27, BOLD);
}

/** The width of the exact probabilities and their label, which share a line with the bar. */
const getExactWidth = ({ exact, moves }: PolicySummary): number =>
  exact ? PROBABILITY_WIDTH_PX * (moves.length > 1 ? 3 : 2) - 12 : 0;

/** Draws one policy's bar, centered on `y`. */
type BarPainter = (policy: PolicySummary, y: number) => void;

/** Bars and sums of the policies' terms, on a shared scale. */
function createTermBarPainter(surface: DrawingSurface, policies: PolicySummary[], terms: Term[]): BarPainter {
  const sumTerms = (policy: PolicySummary, color: Color): number =>
    sum(terms, (term) => (term.isEnabled && term.color === color ? policy[term.key] : 0));
  const getBarValues = (policy: PolicySummary) => ({
    utility: sumTerms(policy, "goal"),
    informationGain: sumTerms(policy, "belief"),
  });
  const formatSum = (policy: PolicySummary): TextSpan[] =>
    createSumSpans(terms, ({ key }) => surface.intl.formatFixed(policy[key], Math.abs(policy[key]) < 100 ? 2 : 0));
  const right = surface.width - PADDING_PX;
  const sumWidth = Math.max(
    ...policies.map((policy) => measureSpans(surface, formatSum(policy))),
    44 * terms.length,
    getExactWidth(policies[0]),
  );
  const axisRange = getAxisRange(
    policies.map(getBarValues).flatMap(({ utility, informationGain }) => [utility, utility + informationGain]),
  );
  const x = createScale(axisRange, [PADDING_PX + 2, right - sumWidth - 10]);
  return (policy, y) => {
    const spans = formatSum(policy);
    surface.drawSegment(x(axisRange[0]), y, x(axisRange[1]) - x(axisRange[0]), 0, "ink", {
      alpha: 0.12,
      isDecorative: true,
    });
    drawValueBar(surface, getBarValues(policy), x, y, 8);
    drawSpans(surface, spans, right - measureSpans(surface, spans), policy.exact ? y + LINE_HEIGHT_PX : y);
  };
}

/** Action probability bars, for recorded policies that the terms do not reproduce. A tick marks the exact value. */
function createProbabilityBarPainter(surface: DrawingSurface, policies: PolicySummary[]): BarPainter {
  const x = createScale([0, 1], [PADDING_PX, surface.width - 2 * PADDING_PX - getExactWidth(policies[0])]);
  return ({ moveProbability, exact }, y) => {
    surface.drawSegment(x(0), y, x(1) - x(0), 0, "ink", { alpha: 0.12, isDecorative: true });
    surface.drawRect(x(0), y - 4, x(moveProbability) - x(0), 8, "action");
    if (exact) surface.drawSegment(x(exact.moveProbability), y - 6, 0, 12, "ink", { width: 2.5 });
  };
}

/** Draws a policy's label and probabilities at `y`, and any exact probabilities on the line below. */
function drawProbabilities(
  surface: DrawingSurface,
  { model, decision }: PoliciesView,
  policy: PolicySummary,
  y: number,
  isChosen: boolean,
): void {
  const columns =
    policy.moves.length > 1 ? (["moveProbability", "probability"] as const) : (["moveProbability"] as const);
  const color = isChosen ? "action" : "ink";
  const right = surface.width - PADDING_PX;
  const labelRight = right - PROBABILITY_WIDTH_PX * columns.length;
  const policyLabels = decision.verdict.plans.map(({ moves }) => formatPolicy(surface.intl, model, moves));
  surface.drawText(
    fitText(surface, formatPolicy(surface.intl, model, policy.moves), labelRight - PADDING_PX, BOLD, policyLabels),
    PADDING_PX,
    y,
    color,
    BOLD,
  );
  if (policy.exact)
    surface.drawText(
      surface.intl.formatMessage("model.exact.label"),
      labelRight,
      y + LINE_HEIGHT_PX,
      "ink",
      RIGHT_ALIGNED,
    );
  columns.forEach((key, column) => {
    const [text, exactText] = formatProbabilityPair(surface.intl, policy[key], policy.exact?.[key]);
    surface.drawText(text, right - PROBABILITY_WIDTH_PX * column, y, color, { ...RIGHT_ALIGNED, bold: isChosen });
    if (policy.exact)
      surface.drawText(exactText, right - PROBABILITY_WIDTH_PX * column, y + LINE_HEIGHT_PX, "ink", RIGHT_ALIGNED);
  });
}

export function paintPolicies(surface: DrawingSurface, view: PoliciesView): void {
  const { plans: policies, chosen, motive } = view.decision.verdict;
  const terms = getTerms(view);
  const drawBar =
    motive === "recorded"
      ? createProbabilityBarPainter(surface, policies)
      : createTermBarPainter(surface, policies, terms);
  const rowHeight = Math.min(
    getMinRowHeight(view.model) + MAX_ROW_PADDING_PX,
    (surface.height - HEADER_HEIGHT_PX) / policies.length,
  );

  drawHeader(surface, view.decision, terms);
  policies.forEach((policy, row) => {
    const y = HEADER_HEIGHT_PX + rowHeight * (row + 0.5);
    const lineCount = policy.exact && motive !== "recorded" ? 3 : 2;
    const firstLineY = y - (LINE_HEIGHT_PX * (lineCount - 1)) / 2;
    if (row === chosen)
      surface.drawRect(1, y - rowHeight / 2 + 0.5, surface.width - 2, rowHeight - 1.5, "action", { width: 1.5 }, 7);
    drawProbabilities(surface, view, policy, firstLineY, row === chosen);
    drawBar(policy, firstLineY + LINE_HEIGHT_PX);
  });
}
