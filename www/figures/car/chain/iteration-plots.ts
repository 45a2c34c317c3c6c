// Plots of the plan's positions, forces and cost at each iteration of the optimizer.

import { getExtent } from "../../../draw/geometry.js";
import { Plot } from "../../../draw/plot.js";
import { DASHED, type DrawingSurface } from "../../../draw/surface.js";
import type { CarObservation, OptimizerTrace } from "../../../engine/index.js";
import { formatCost, getGoalPriorLabel } from "./messages.js";
import { countRollouts, getSweepDirection } from "./phases.js";

const FAINT_LINE_STYLE = { width: 1, alpha: 0.3 };
/** The opacity of the initial guess before its phase. */
const PREVIEW_ALPHA = 0.15;
/** A shorter correction is drawn as a horizontal tick. */
const MIN_ARROW_LENGTH_PX = 3;

export interface IterationView {
  observation: CarObservation;
  optimizerTrace: OptimizerTrace;
  phase: number;
  goal: number;
  engineLimit: number;
}

/** The steps from 0 to just past the deadline, relative to the current step. */
function getPlottedSteps({ predicted, deadline }: CarObservation): number[] {
  const lastStep = Math.min(predicted.length, Math.max(12, deadline + 4));
  return Array.from({ length: lastStep + 1 }, (_, step) => step);
}

export function paintPositions(
  surface: DrawingSurface,
  { observation, optimizerTrace: { passes }, phase, goal }: IterationView,
): void {
  const { formatMessage } = surface.intl;
  const steps = getPlottedSteps(observation);
  const lastStep = steps.length - 1;
  const [low, high] = getExtent(
    goal,
    observation.belief,
    ...passes.flatMap(({ positions }) => getExtent(...positions.slice(0, lastStep))),
  );
  const plot = new Plot(surface, {
    title: formatMessage("car.chain.positions"),
    xLabel: formatMessage("car.chain.stepsAhead"),
    x: [0, lastStep],
    y: [low - 0.15, high + 0.25],
  });
  const { x, y, left, right } = plot.area;
  const rollouts = passes.slice(0, countRollouts(phase)).map(({ positions }) => [observation.belief, ...positions]);
  plot.drawLine([0, lastStep], [goal, goal], "goal", { ...DASHED, width: 1 });
  plot.drawPoints([observation.deadline], [goal], 6, "goal", { width: 2.5 });
  if (!rollouts.length) plot.drawLine(steps, [observation.belief, ...passes[0].positions], "belief", FAINT_LINE_STYLE);
  for (const positions of rollouts.slice(0, -1)) plot.drawLine(steps, positions, "belief", FAINT_LINE_STYLE);
  for (const positions of rollouts.slice(-1)) {
    plot.drawLine(steps, positions, "belief");
    if (lastStep <= 40) plot.drawPoints(steps, positions, 2.3, "belief");
  }
  plot.drawPoints([0], [observation.belief], 4.5, "ink");
  surface.drawLabel(
    getGoalPriorLabel(surface, observation),
    Math.min(x(observation.deadline) - 10, right - 10),
    y(goal) - 10,
    "goal",
    { align: "right" },
  );
  surface.drawLabel(formatMessage("car.chain.step", { step: 0 }), left + 6, y(observation.belief) - 13, "ink");
}

export function paintForces(
  surface: DrawingSurface,
  { observation, optimizerTrace, phase, engineLimit }: IterationView,
): void {
  const { formatMessage } = surface.intl;
  const steps = getPlottedSteps(observation).slice(1);
  const isBackward = getSweepDirection(phase, optimizerTrace) === "backward";
  const plot = new Plot(surface, {
    title: [formatMessage("car.chain.forces"), formatMessage("car.plot.forceShort")],
    titleValue: isBackward ? [formatMessage("car.chain.corrections"), "goal"] : undefined,
    xLabel: formatMessage("car.chain.stepsAhead"),
    x: [0, steps.length + 0.5],
    y: [-1.15 * engineLimit, 1.15 * engineLimit],
  });
  const { x, y } = plot.area;
  const rolloutCount = countRollouts(phase);
  const barWidth = Math.max(1, 0.7 * (x(1) - x(0)));
  for (const bound of [-engineLimit, engineLimit])
    plot.drawLine([0, steps.length + 0.5], [bound, bound], "muted", { ...DASHED, ...FAINT_LINE_STYLE });
  const alpha = rolloutCount ? (isBackward ? 0.35 : 0.9) : PREVIEW_ALPHA;
  for (const step of steps) {
    const force = optimizerTrace.passes[Math.max(0, rolloutCount - 1)].forces[step - 1];
    surface.drawRect(x(step) - barWidth / 2, y(0), barWidth, y(force) - y(0), "action", { alpha }, 1);
    if (!isBackward) continue;
    const correctionPx = y(force) - y(force + optimizerTrace.passes[rolloutCount].corrections[step - 1]);
    if (Math.abs(correctionPx) < MIN_ARROW_LENGTH_PX)
      surface.drawSegment(x(step) - barWidth / 2, y(force) - correctionPx, barWidth, 0, "goal");
    else
      surface.drawArrow(x(step), y(force), (-Math.sign(correctionPx) * Math.PI) / 2, Math.abs(correctionPx), "goal", {
        width: 2.2,
      });
  }
}

export function paintCosts(surface: DrawingSurface, { optimizerTrace: { passes }, phase }: IterationView): void {
  const rollouts = passes.slice(0, countRollouts(phase));
  const { intl } = surface;
  const lastRollout = rollouts.at(-1);
  const { x, y } = new Plot(surface, {
    title: intl.formatMessage("car.plot.costShort"),
    titleValue: lastRollout && [formatCost(intl, lastRollout.cost), "ink"],
    xLabel: intl.formatMessage("car.chain.iteration"),
    format: (iteration) => (Number.isInteger(iteration) ? intl.formatCount(iteration) : ""),
    x: [-0.6, Math.max(4, passes.length) + 0.6],
    y: [0, 1.05 * passes[0].cost || 1],
  }).area;
  const barWidth = 0.7 * (x(1) - x(0));
  if (!lastRollout)
    surface.drawRect(x(0) - barWidth / 2, y(0), barWidth, y(passes[0].cost) - y(0), "ink", { alpha: PREVIEW_ALPHA }, 1);
  rollouts.forEach((rollout, index) => {
    surface.drawRect(
      x(index) - barWidth / 2,
      y(0),
      barWidth,
      y(rollout.cost) - y(0),
      "ink",
      { alpha: rollout === lastRollout ? 0.85 : 0.25 },
      1,
    );
  });
}
