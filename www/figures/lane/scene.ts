import { clamp, lerp, type Point } from "../../draw/geometry.js";
import { drawLabelRow, type Label } from "../../draw/label-layout.js";
import { drawSpring } from "../../draw/spring.js";
import { DASHED, type DrawingSurface } from "../../draw/surface.js";
import type { LaneTypes, Observation } from "../../engine/index.js";
import type { Trace } from "../../player/history-loader.js";
import { computeRoadLayout, LABEL_MARGIN_PX, type RoadLayout } from "./layout.js";
import { CAR_HALF_LENGTH_UNITS, drawBelievedCar, drawRealCar } from "./sprites.js";

const GUST_FADE_STEPS = 10;
const STEERING_LIMIT = 0.1;
/** Beyond this offset the y axis is too compressed to read, so the car's label states the distance. */
const MIN_LABELED_OFFSET = 2;
/** From this width on, labels are larger and the center line is labeled. */
const MIN_WIDE_LAYOUT_PX = 560;
/** Includes the gaps around the button and between the labels. */
const GUST_BUTTON_WIDTH_PX = 96;

export interface LaneSceneView {
  observation: Observation<LaneTypes>;
  previousObservation: Observation<LaneTypes>;
  phase: number;
  trace: Trace<LaneTypes>;
  /** The precision that the agent assigns to its sensor, as a multiple of the true precision. */
  precision: number;
}

/** The fields that are interpolated between two steps. */
type InterpolatedState = Pick<Observation<LaneTypes>, "offset" | "belief" | "reading" | "steering">;

function interpolateState({ observation, previousObservation, phase }: LaneSceneView): InterpolatedState {
  const interpolateField = (name: keyof InterpolatedState): number =>
    lerp(previousObservation[name], observation[name], phase);
  return {
    offset: interpolateField("offset"),
    belief: interpolateField("belief"),
    reading: interpolateField("reading"),
    steering: interpolateField("steering"),
  };
}

/** Draws the past readings, belief (± 2 standard deviations) and true path, and the predicted path. */
function drawTrajectories(
  surface: DrawingSurface,
  layout: RoadLayout,
  { trace, observation }: LaneSceneView,
  state: InterpolatedState,
): void {
  const { x, y, currentX, time, pixelsPerStep } = layout;
  const pastRows = [...trace.step.keys()].filter(
    (row) => trace.step[row] < time && x(trace.step[row]) > -pixelsPerStep,
  );
  const getPath = (getOffset: (row: number) => number, currentOffset: number): Point[] => [
    ...pastRows.map((row): Point => [x(trace.step[row]), y(getOffset(row))]),
    [currentX, y(currentOffset)],
  ];
  const getBeliefPath = (deviationCount: number): Point[] =>
    getPath(
      (row) => trace.belief[row] + deviationCount * trace.spread[row],
      state.belief + deviationCount * observation.spread,
    );
  const truePath = getPath((row) => trace.offset[row], state.offset);
  const predictedPath = Array.from(
    observation.predicted,
    (offset, index): Point => [x(observation.step + 1 + index), y(offset)],
  );

  surface.drawPolygon([...getBeliefPath(2), ...getBeliefPath(-2).reverse()], "belief", {
    alpha: clamp(0.1 / observation.spread, 0.07, 0.14),
  });
  for (const row of pastRows) surface.drawCircle(x(trace.step[row]), y(trace.reading[row]), 2, "ink", { alpha: 0.4 });
  surface.drawLine(truePath, "ink", { width: 1.5 });
  surface.drawLine(getBeliefPath(0), "belief");
  surface.drawLine([[currentX, y(state.belief)], ...predictedPath], "belief", { ...DASHED, alpha: 0.6 });
}

/** The canvas angle of a lateral `force`: up if it is positive. */
const getLateralAngle = (force: number): number => (-Math.sign(force) * Math.PI) / 2;

function drawGust(
  surface: DrawingSurface,
  { time, spriteScale }: RoadLayout,
  { gust }: Observation<LaneTypes>,
  [x, y]: Point,
): void {
  if (!gust || time >= gust.step + GUST_FADE_STEPS) return;
  const alpha = Math.min(1, 1 - (time - gust.step) / GUST_FADE_STEPS);
  for (const shift of [-14, 0, 14]) {
    const tailY = y + Math.sign(gust.push) * 46 * spriteScale;
    surface.drawArrow(x + shift * spriteScale, tailY, getLateralAngle(gust.push), 26 * spriteScale, "ink", {
      width: 2,
      alpha,
    });
  }
}

/** Draws `labels` in a fixed row in the margin, each with a leader line to its subject. */
function drawMarginLabels(surface: DrawingSurface, side: "top" | "bottom", labels: (Label & { y: number })[]): void {
  const [rowY, leaderY] =
    side === "top" ? [13, LABEL_MARGIN_PX - 2] : [surface.height - 12, surface.height - LABEL_MARGIN_PX + 2];
  const labelCenters = drawLabelRow(surface, labels, rowY, { size: surface.width < MIN_WIDE_LAYOUT_PX ? 12 : 14 });
  for (const [index, { x, y, color }] of labels.entries()) {
    surface.drawSegment(labelCenters[index], leaderY, x - labelCenters[index], y - leaderY, color, { alpha: 0.4 });
  }
}

/** The labels of the prediction error and of the real car, shortened if they do not fit beside the gust button. */
function selectTopLabels(surface: DrawingSurface, offset: number): string[] {
  const { formatMessage, formatFixed } = surface.intl;
  const lanes = Math.abs(offset) > MIN_LABELED_OFFSET ? formatFixed(Math.abs(offset) / 2, 1) : undefined;
  const labels = [
    formatMessage("lane.label.predictionError"),
    lanes ? formatMessage("lane.label.distantCar", { lanes }) : formatMessage("lane.label.realCar"),
  ];
  if (surface.measureText(labels.join(), { bold: true }) < surface.width - GUST_BUTTON_WIDTH_PX) return labels;
  return [
    formatMessage("lane.label.predictionErrorShort"),
    lanes ? formatMessage("lane.label.distantCarShort", { lanes }) : labels[1],
  ];
}

export function paintLaneScene(surface: DrawingSurface, view: LaneSceneView): void {
  const { observation, phase, precision } = view;
  const layout = computeRoadLayout(surface, Math.max(0, observation.step - 1 + phase));
  const { y, currentX, spriteScale, pixelsPerOffset } = layout;
  const state = interpolateState(view);
  const [trueY, beliefY, readingY] = [state.offset, state.belief, state.reading].map(y);
  const carX = currentX + (CAR_HALF_LENGTH_UNITS + 17) * spriteScale;
  const arrowX = carX + (CAR_HALF_LENGTH_UNITS + 14) * spriteScale;
  drawTrajectories(surface, layout, view, state);

  surface.drawSegment(currentX, beliefY, 13 * spriteScale, 0, "belief", { width: 2 });
  surface.withTransform(carX, beliefY, 0, spriteScale, () => drawBelievedCar(surface));
  surface.withTransform(carX, trueY, clamp(-observation.speed * 2.5, -0.5, 0.5), spriteScale, () =>
    drawRealCar(surface),
  );
  const springStyle = {
    stiffness: precision ** 0.25,
    radius: 7 * spriteScale,
    turns: 3,
    alpha: observation.verdict.sensing ? 1 : 0.45,
  };
  drawSpring(surface, [currentX, beliefY], [currentX, readingY], springStyle);
  surface.drawCircle(currentX, readingY, 4, "ink");
  const arrowLength = 0.75 * pixelsPerOffset * Math.sqrt(Math.abs(state.steering) / STEERING_LIMIT);
  surface.drawArrow(arrowX, trueY, getLateralAngle(state.steering), arrowLength, "action", {
    width: 3.5 * spriteScale,
  });
  drawGust(surface, layout, observation, [carX, trueY]);

  const { formatMessage } = surface.intl;
  const [errorLabel, carLabel] = selectTopLabels(surface, observation.offset);
  drawMarginLabels(surface, "top", [
    { text: errorLabel, x: currentX, y: Math.min(beliefY, readingY) - 6, color: "error" },
    { text: carLabel, x: carX, y: trueY - 13 * spriteScale, color: "ink" },
    ...(surface.width < MIN_WIDE_LAYOUT_PX
      ? []
      : [{ text: formatMessage("lane.label.center"), x: surface.width - 40, y: y(0) - 3, color: "goal" } as const]),
  ]);
  drawMarginLabels(surface, "bottom", [
    { text: formatMessage("lane.label.reading"), x: currentX - 4, y: readingY + 4, color: "ink" },
    { text: formatMessage("lane.label.belief"), x: carX, y: beliefY + 13 * spriteScale, color: "belief" },
    ...(observation.verdict.habit === "coasting"
      ? []
      : [{ text: formatMessage("lane.label.steering"), x: arrowX, y: trueY, color: "action" } as const]),
  ]);
}
