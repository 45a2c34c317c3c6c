import type { Color } from "../../../draw/palette.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import type { CarObservation, OptimizerTrace } from "../../../engine/index.js";
import { getGoalPriorLabel } from "./messages.js";
import { ACT_PHASE, getSlidePhase, getSweepDirection, OBSERVE_PHASE } from "./phases.js";

const FORCE_ROW_Y_PX = 30;
const STATE_ROW_Y_PX = 72;
const OBSERVATION_ROW_Y_PX = 114;
const NODE_RADIUS_PX = 12;

export interface ChainView {
  observation: CarObservation;
  optimizerTrace: OptimizerTrace;
  phase: number;
}

interface ChainNode {
  symbol: string;
  color: Color;
  /** Whether the variable has a fixed value or a goal prior. Such a node is filled. */
  isObserved?: boolean;
  isHighlighted?: boolean;
  alpha?: number;
}

function drawNode(
  surface: DrawingSurface,
  x: number,
  y: number,
  { symbol, color, isObserved, isHighlighted, alpha = 1 }: ChainNode,
): void {
  if (isHighlighted) surface.drawCircle(x, y, NODE_RADIUS_PX + 7, color, { alpha: 0.25 });
  surface.drawCircle(x, y, NODE_RADIUS_PX, "paper");
  surface.drawCircle(x, y, NODE_RADIUS_PX, color, isObserved ? { alpha } : { width: 1.5, alpha });
  surface.drawText(symbol, x, y, isObserved ? "paper" : color, { align: "center", bold: true, size: 13 });
}

/** Draws the force and observation nodes of `step`, which is relative to the current step. */
function drawForceAndObservation(
  surface: DrawingSurface,
  x: number,
  step: number,
  { observation, optimizerTrace, phase }: ChainView,
  isAppendedStep: boolean,
): void {
  const captionStyle = { align: "center", bold: true } as const;
  surface.drawSegment(x, FORCE_ROW_Y_PX, 0, OBSERVATION_ROW_Y_PX - FORCE_ROW_Y_PX, "ink", { alpha: 0.6 });
  if (step === 0) {
    drawNode(surface, x, FORCE_ROW_Y_PX, {
      symbol: "u",
      color: "action",
      isObserved: true,
      isHighlighted: phase === ACT_PHASE,
    });
    drawNode(surface, x, OBSERVATION_ROW_Y_PX, {
      symbol: "o",
      color: "ink",
      isObserved: true,
      isHighlighted: phase === OBSERVE_PHASE,
    });
    surface.drawText(surface.intl.formatMessage("car.chain.sensor"), x, OBSERVATION_ROW_Y_PX + 26, "ink", captionStyle);
    return;
  }
  const hasGoalPrior = step >= observation.deadline;
  const isHighlighted = isAppendedStep || (hasGoalPrior && getSweepDirection(phase, optimizerTrace) === "backward");
  drawNode(surface, x, FORCE_ROW_Y_PX, {
    symbol: "u",
    color: "action",
    isHighlighted: getSweepDirection(phase, optimizerTrace) === "forward",
  });
  drawNode(surface, x, OBSERVATION_ROW_Y_PX, {
    symbol: "o",
    color: hasGoalPrior ? "goal" : "muted",
    isObserved: hasGoalPrior,
    isHighlighted,
  });
  if (hasGoalPrior)
    surface.drawLabel(getGoalPriorLabel(surface, observation), x, OBSERVATION_ROW_Y_PX + 26, "goal", captionStyle);
}

function drawSweepArrow(
  surface: DrawingSurface,
  centerX: number,
  length: number,
  direction: "backward" | "forward",
): void {
  if (direction === "forward")
    surface.drawArrow(centerX - length / 2, STATE_ROW_Y_PX - 10, 0, length, "belief", { width: 3 });
  else surface.drawArrow(centerX + length / 2, STATE_ROW_Y_PX + 10, Math.PI, length, "goal", { width: 3 });
}

/** Paints the generative model: a state, a force and an observation node for each step. */
export function paintChain(surface: DrawingSurface, view: ChainView): void {
  const { observation, phase, optimizerTrace } = view;
  const horizon = observation.predicted.length;
  const isSliding = phase === getSlidePhase(optimizerTrace);
  const direction = getSweepDirection(phase, optimizerTrace);
  const isWide = surface.width > 420;
  // Only the steps near the current one, the deadline and the horizon are drawn.
  const nearSteps = surface.width > 560 ? [-1, 0, 1, 2, 3] : [-1, 0, 1];
  const steps = [...new Set([...nearSteps, observation.deadline, horizon])]
    .filter((step) => step <= horizon)
    .sort((a, b) => a - b);
  const { formatMessage } = surface.intl;
  const rowLabels = (["force", "state", isWide ? "observation" : "observationShort"] as const).map((row) =>
    formatMessage(`car.chain.row.${row}`),
  );
  const left = Math.max(...rowLabels.map((label) => surface.measureText(label))) + (isWide ? 40 : 24);
  const nodeSpacing = (surface.width - left - 30) / (steps.length - 1);
  for (const [row, y] of [FORCE_ROW_Y_PX, STATE_ROW_Y_PX, OBSERVATION_ROW_Y_PX].entries())
    surface.drawText(rowLabels[row], 0, y);

  steps.forEach((step, index) => {
    const x = left + index * nodeSpacing;
    const alpha = step < 0 && isSliding ? 0.2 : 1;
    const isAppendedStep = isSliding && step === horizon;
    if (step < horizon) {
      surface.drawSegment(x, STATE_ROW_Y_PX, nodeSpacing, 0, "ink", {
        alpha: 0.6 * alpha,
        dash: steps[index + 1] === step + 1 ? [] : [1, 5],
        width: 1.5,
      });
      if (step >= 0 && direction)
        drawSweepArrow(surface, x + nodeSpacing / 2, Math.min(40, nodeSpacing - 28), direction);
    }
    if (step >= 0) drawForceAndObservation(surface, x, step, view, isAppendedStep);
    drawNode(surface, x, STATE_ROW_Y_PX, { symbol: "s", color: "belief", isHighlighted: isAppendedStep, alpha });
    surface.drawText(formatMessage("car.chain.step", { step }), x, 7, isAppendedStep ? "belief" : "muted", {
      align: "center",
      bold: !step || isAppendedStep,
    });
  });
}
