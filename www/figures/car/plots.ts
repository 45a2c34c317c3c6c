import { interpolateAt, type Range } from "../../draw/geometry.js";
import type { Color } from "../../draw/palette.js";
import { type Axes, Plot } from "../../draw/plot.js";
import { DASHED, DOTTED, DrawingSurface } from "../../draw/surface.js";
import type { MountainCarTypes, Observation } from "../../engine/index.js";
import type { Trace } from "../../player/history-loader.js";
import { getDriverName, type NamedDriver } from "./drivers.js";
import { getGoalLabel } from "./goal-name.js";

/** A lower bound on the error axis, so that rounding errors are not magnified. */
const MIN_ERROR_AXIS_EXTENT = 0.02;
const PLOT_GAP_PX = 16;
/** In a narrower plot the value would overlap the title. */
const MIN_WIDTH_FOR_TITLE_VALUE_PX = 175;

export interface PlotView {
  observation: Observation<MountainCarTypes>;
  trace: Trace<MountainCarTypes>;
  /** The plotted step range. */
  from: number;
  to: number;
  /** False if the final driver is `manual`. */
  isFutureKnown: boolean;
}

export interface PositionView extends PlotView {
  /** The plotted position range. */
  left: number;
  right: number;
  hasSensorNoise: boolean;
  comparisonTrace?: Trace<MountainCarTypes>;
  comparisonDriver?: NamedDriver;
}

function createTimePlot(
  surface: DrawingSurface,
  { observation, from, to }: PlotView,
  y: Range,
  heading: Pick<Axes, "title" | "titleValue">,
): Plot {
  const plot = new Plot(surface, { ...heading, xLabel: surface.intl.formatMessage("car.plot.step"), x: [from, to], y });
  plot.drawLine([observation.step, observation.step], y, "ink", { width: 1, alpha: 0.25 });
  return plot;
}

/** Draws `values` solid up to the playhead, and dotted over the whole run if the future is known. */
function drawSeries(
  plot: Plot,
  { observation, trace, isFutureKnown }: PlotView,
  values: number[],
  currentValue: number,
  color: Color,
): void {
  const playedSteps = trace.step.filter((step) => step < observation.step);
  if (isFutureKnown) plot.drawLine(trace.step, values, color, { ...DOTTED, alpha: 0.6 });
  plot.drawLine([...playedSteps, observation.step], [...values.slice(0, playedSteps.length), currentValue], color);
  plot.drawPoints([observation.step], [currentValue], 3.5, color);
}

const getStepIndices = (firstStep: number, values: ArrayLike<number>): number[] =>
  Array.from(values, (_, index) => firstStep + index);

export function paintPosition(surface: DrawingSurface, view: PositionView): void {
  const { observation, trace, comparisonTrace, comparisonDriver } = view;
  const { formatMessage } = surface.intl;
  const plot = createTimePlot(surface, view, [view.left, view.right], { title: formatMessage("car.plot.position") });
  const { x, y, left } = plot.area;
  const plan = [observation.belief, ...observation.future];
  plot.drawLine(trace.step, trace.goal, "goal", DASHED);
  if (observation.deadline) {
    const standardDeviations = [observation.beliefSpread, ...observation.spread.slice(-observation.future.length)];
    plot.drawDeviationBand(getStepIndices(observation.step, plan), plan, standardDeviations, 2, "belief", 0.16);
    plot.drawLine(getStepIndices(observation.step, plan), plan, "belief");
  }
  const playedSteps = trace.step.filter((step) => step <= observation.step);
  // In a manual run the comparison is drawn only up to the playhead.
  const comparisonSteps = comparisonTrace?.step.filter((step) => view.isFutureKnown || step <= observation.step) ?? [];
  if (comparisonTrace) plot.drawLine(comparisonSteps, comparisonTrace.position, "muted", { width: 1.2 });
  if (view.hasSensorNoise) plot.drawPoints(playedSteps, trace.reading, 1.8, "ink", { alpha: 0.55 });
  drawSeries(plot, view, trace.position, observation.position, "ink");

  if (trace.goal.length) surface.drawLabel(getGoalLabel(surface), left + 4, y(trace.goal[0]) - 9, "goal");
  const labelOffset = Math.min(
    observation.future.length,
    Math.max(8, observation.deadline * 0.6),
    view.to - observation.step - 3,
  );
  if (observation.deadline && labelOffset > 1)
    surface.drawLabel(
      formatMessage("car.plot.planBand"),
      x(observation.step + labelOffset) + 8,
      y(interpolateAt(plan, labelOffset)) + 14,
      "belief",
    );
  if (comparisonTrace && comparisonDriver && comparisonSteps.length) {
    const lastIndex = comparisonSteps.length - 1;
    surface.drawLabel(
      getDriverName(surface.intl, comparisonDriver),
      x(comparisonSteps[lastIndex]),
      y(comparisonTrace.position[lastIndex]) + 11,
      "muted",
      { align: "right" },
    );
  }
}

export function paintForce(surface: DrawingSurface, view: PlotView): void {
  const { observation, trace, to } = view;
  const { formatMessage } = surface.intl;
  const axisMax = 1.25 * Math.max(0.05, ...trace.engineLimit);
  const plot = createTimePlot(surface, view, [-axisMax, axisMax], {
    title: [formatMessage("car.plot.force"), formatMessage("car.plot.forceShort")],
  });
  const { y, right } = plot.area;
  for (const side of [1, -1]) {
    const limits = trace.engineLimit.map((limit) => side * limit);
    plot.drawLine(trace.step, limits, "muted", { ...DASHED, width: 1 });
  }
  if (observation.deadline)
    plot.drawLine(getStepIndices(observation.step + 1, observation.planned), observation.planned, "belief", {
      width: 1.5,
    });
  drawSeries(plot, view, trace.force, observation.force, "action");
  surface.drawLabel(formatMessage("car.plot.forceLimit"), right, y(-(trace.engineLimit.at(-1) ?? 0)) - 8, "muted", {
    align: "right",
    bold: false,
  });
  if (observation.deadline && observation.step < to - 4) {
    surface.drawLabel(
      formatMessage("car.plot.plannedForce"),
      right,
      y(interpolateAt(observation.planned, to - observation.step - 2)) + 11,
      "belief",
      { align: "right" },
    );
  }
}

function paintPredictionError(surface: DrawingSurface, view: PlotView): void {
  const { observation, trace } = view;
  const { formatMessage, formatFixed } = surface.intl;
  const axisMax = 1.3 * Math.max(MIN_ERROR_AXIS_EXTENT, ...trace.error.map(Math.abs));
  const plot = createTimePlot(surface, view, [-axisMax, axisMax], {
    title: [formatMessage("car.plot.error"), formatMessage("car.plot.errorShort")],
    titleValue:
      surface.width > MIN_WIDTH_FOR_TITLE_VALUE_PX ? [formatFixed(observation.predictionError, 3), "error"] : undefined,
  });
  drawSeries(plot, view, trace.error, observation.predictionError, "error");
}

function paintCost(surface: DrawingSurface, view: PlotView): void {
  const { observation, trace } = view;
  const { formatMessage, formatSignificant } = surface.intl;
  const plot = createTimePlot(surface, view, [0, 1.3 * Math.max(1, ...trace.cost)], {
    title: [formatMessage("car.plot.cost"), formatMessage("car.plot.costShort")],
    titleValue: [
      observation.deadline ? formatSignificant(observation.planCost) : formatMessage("car.plot.noPlan"),
      "belief",
    ],
  });
  if (observation.deadline) drawSeries(plot, view, trace.cost, observation.planCost, "belief");
}

/** Paints the prediction error and the plan's cost in separate plots, since their units differ. */
export function paintError(surface: DrawingSurface, view: PlotView): void {
  const { context, height, palette } = surface;
  const width = (surface.width - PLOT_GAP_PX) / 2;
  for (const [column, paint] of [paintPredictionError, paintCost].entries()) {
    surface.withTransform(column * (width + PLOT_GAP_PX), 0, 0, 1, () =>
      paint(new DrawingSurface(context, { width, height }, palette, surface.intl), view),
    );
  }
}
