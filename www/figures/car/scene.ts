import { drawCar, drawCarOutline, FLAG_HEIGHT, WHEEL_RADIUS } from "../../draw/car.js";
import { getExtent, lerp, type Point } from "../../draw/geometry.js";
import type { Color } from "../../draw/palette.js";
import type { DrawingSurface, TextStyle } from "../../draw/surface.js";
import type { MountainCarTypes, Observation } from "../../engine/index.js";
import type { Trace } from "../../player/history-loader.js";
import type { BackgroundView } from "./background.js";
import { formatSpeed } from "./drive-messages.js";
import { getDriverName, type NamedDriver } from "./drivers.js";
import { getGoalLabel } from "./goal-name.js";
import { computeSceneLayout, type SceneLayout } from "./layout.js";
import { computeMinY, drawTrajectory, getTrajectoryPoints } from "./trajectory.js";

/** A plan whose positions span less than this is not drawn. */
const MIN_DRAWN_PLAN_EXTENT = 0.03;
/** The force arrow's length for each unit of force, and its maximum, in sprite units. */
const ARROW_UNITS_PER_FORCE = 800;
const MAX_ARROW_LENGTH_UNITS = 60;
const DRAWN_READING_COUNT = 5;

export interface SceneView extends BackgroundView {
  observation: Observation<MountainCarTypes>;
  previousObservation: Observation<MountainCarTypes>;
  phase: number;
  /** The run's history, if its sensor is noisy. */
  noisyTrace?: Trace<MountainCarTypes>;
  comparisonPosition?: number;
  comparisonDriver?: NamedDriver;
  /** The car's driver, if a comparison car is drawn. */
  driver?: NamedDriver;
  showsSpeed?: boolean;
  hint?: "dragHint" | "terrainHint";
}

/** The car's position at the fraction `phase` of the step, with a continuous velocity across steps. */
export function interpolatePosition(
  observation: Observation<MountainCarTypes>,
  previousObservation: Observation<MountainCarTypes>,
  phase: number,
): number {
  const startPosition =
    previousObservation === observation ? observation.position - observation.velocity : previousObservation.position;
  const displacement = observation.position - startPosition;
  const previousDisplacement = previousObservation === observation ? displacement : previousObservation.velocity;
  const nextDisplacement = observation.deadline ? observation.future[0] - observation.belief : displacement;
  // A cubic Hermite segment whose slope at each end is the mean of the two adjacent displacements.
  const curvature = lerp(previousDisplacement - displacement, displacement - nextDisplacement, phase) / 2;
  return lerp(startPosition, observation.position, phase) + phase * (1 - phase) * curvature;
}

/** Whether no mark moves during the step, so that its frames are equal. */
export const isStationary = ({ observation, previousObservation }: SceneView): boolean =>
  [previousObservation, observation].every(
    ({ velocity, force, predictionError, future, belief }) =>
      !velocity && !force && !predictionError && future.every((position) => position === belief),
  );

/** The centers of the drag handles of the car and the goal. */
export function getHandlePoints(
  { getPointAbove, getGroundPoint, spriteScale }: SceneLayout,
  position: number,
  goal: number,
): { car: Point; goal: Point } {
  const [x, y] = getGroundPoint(goal);
  return { car: getPointAbove(position, 14), goal: [x + 6 * spriteScale, y - 0.65 * FLAG_HEIGHT * spriteScale] };
}

export function drawOnGround(
  surface: DrawingSurface,
  { getGroundPoint, getTilt, spriteScale }: SceneLayout,
  position: number,
  draw: () => void,
): void {
  surface.withTransform(...getGroundPoint(position), getTilt(position), spriteScale, draw);
}

export const getLabelStyle = ({ spriteScale }: SceneLayout): TextStyle => ({
  align: "center",
  size: spriteScale > 1.2 ? 14 : 12,
  omitsBackground: true,
});

/** Draws `label` below the ground at `position`, where no sprite overlaps it. */
export function drawLabelBelow(
  surface: DrawingSurface,
  layout: SceneLayout,
  position: number,
  label: string,
  color: Color,
): void {
  const [x, y] = layout.getGroundPoint(position);
  const clearance = Math.abs(Math.tan(layout.getTilt(position))) * surface.measureText(label) * 0.6;
  surface.drawLabel(label, x, y + 16 + Math.min(clearance, 30), color, { ...getLabelStyle(layout), staysBelow: true });
}

/** The planned positions up to the deadline or, if that has passed, until the plan is stationary. */
function getPlannedPath({ future, deadline }: Observation<MountainCarTypes>): Float64Array {
  if (deadline > 1) return future.slice(0, deadline);
  const endPosition = future[future.length - 1];
  return future.slice(
    0,
    future.findLastIndex((position) => Math.abs(position - endPosition) > MIN_DRAWN_PLAN_EXTENT / 10) + 2,
  );
}

/** Draws the plan. Returns the point for its label, if it is wide enough for one. */
export function drawPlan(
  surface: DrawingSurface,
  layout: SceneLayout,
  { observation, phase }: SceneView,
  position: number,
): Point | undefined {
  const plannedPositions = getPlannedPath(observation);
  const path = phase < 1 ? [observation.position, ...plannedPositions] : [...plannedPositions];
  const [low, high] = getExtent(position, ...path);
  if (high - low < MIN_DRAWN_PLAN_EXTENT) return;
  const points = getTrajectoryPoints(layout, position, path, phase < 1 ? 1 - phase : 1);
  drawTrajectory(surface, points, layout.spriteScale, "belief");
  const centerX = layout.x((low + high) / 2);
  const minY = computeMinY(points, centerX - 50, centerX + 50);
  return high - low > 0.25
    ? [centerX, Math.min(minY, layout.getGroundPoint((low + high) / 2)[1] - 44 * layout.spriteScale) - 16]
    : undefined;
}

/** Draws the most recent sensor readings below the ground, and an outline of the car at the belief's mean. */
export function drawSensorReadings(
  surface: DrawingSurface,
  layout: SceneLayout,
  view: SceneView,
  trace: Trace<MountainCarTypes>,
): void {
  const { observation, previousObservation, phase } = view;
  const recentReadings = trace.reading
    .filter((_, row) => trace.step[row] < observation.step)
    .slice(1 - DRAWN_READING_COUNT);
  const getReadingPoint = (position: number): Point => layout.getPointAbove(position, -8 / layout.spriteScale);
  for (const [age, reading] of [...recentReadings, observation.reading].reverse().entries()) {
    surface.drawCircle(...getReadingPoint(reading), age ? 2.2 : 3.5, "ink", { alpha: 1 - age / DRAWN_READING_COUNT });
  }
  surface.reserveArea(...getReadingPoint(observation.reading), 8, 8);
  drawLabelBelow(surface, layout, observation.reading, surface.intl.formatMessage("car.scene.readings"), "ink");
  if (!observation.beliefSpread) return;
  const belief = lerp(previousObservation.belief, observation.belief, phase);
  drawOnGround(surface, layout, belief, () =>
    surface.withTransform(0, 1.5, 0, 1.2, () => drawCarOutline(surface, "belief", { alpha: 0 })),
  );
  drawLabelBelow(surface, layout, belief, surface.intl.formatMessage("car.scene.belief"), "belief");
}

/** Draws the engine force as an arrow. Returns the position of its center, or undefined if it is too short. */
export function drawForceArrow(
  surface: DrawingSurface,
  layout: SceneLayout,
  { observation, phase }: SceneView,
  position: number,
): number | undefined {
  // Between steps this is the applied force; at a whole step it is the next planned force.
  const force = phase < 1 ? observation.force : observation.planned[0];
  const length = Math.min(Math.abs(force) * ARROW_UNITS_PER_FORCE, MAX_ARROW_LENGTH_UNITS);
  if (length < 3) return;
  const side = Math.sign(force);
  drawOnGround(surface, layout, position, () =>
    surface.drawArrow(side * 28, -16, side < 0 ? Math.PI : 0, length, "action", { width: 3.6 }),
  );
  const { spriteScale, perPixel, getPointAbove, getTilt } = layout;
  const [carX, carY] = getPointAbove(position, 16);
  const [offsetPx, tilt] = [side * (28 + length / 2) * spriteScale, getTilt(position)];
  const [width, height] = [Math.cos(tilt), Math.sin(tilt)].map((part) => (Math.abs(part) * length + 6) * spriteScale);
  surface.reserveArea(carX + offsetPx * Math.cos(tilt), carY + offsetPx * Math.sin(tilt), width, height);
  return position + offsetPx * perPixel;
}

export function drawHint(surface: DrawingSurface, { hint }: SceneView): void {
  if (!hint) return;
  const { formatMessage } = surface.intl;
  const variants = [formatMessage(`car.scene.${hint}`), formatMessage(`car.scene.${hint}Short`)];
  const label = surface.selectFittingText(variants, surface.width * 0.5);
  surface.drawLabel(label, surface.width - 12, surface.height - 13, "ink", {
    align: "right",
    bold: false,
    omitsBackground: true,
  });
}

/** Names the driver of each car, if there are two. */
export function drawDriverLabels(
  surface: DrawingSurface,
  layout: SceneLayout,
  view: SceneView,
  position: number,
): void {
  const { driver, comparisonDriver, comparisonPosition } = view;
  if (!driver || !comparisonDriver || comparisonPosition === undefined) return;
  drawLabelBelow(surface, layout, position, getDriverName(surface.intl, driver), "ink");
  drawLabelBelow(surface, layout, comparisonPosition, getDriverName(surface.intl, comparisonDriver), "muted");
}

export function drawPlanLabel(surface: DrawingSurface, layout: SceneLayout, { driver }: SceneView, point: Point): void {
  const label = surface.intl.formatMessage("car.scene.plan", { driver: driver ?? "only" });
  surface.drawLabel(label, ...point, "belief", getLabelStyle(layout));
}

/** Draws the car's speed, in the goal's color if it is low enough to park. */
export function drawSpeed(surface: DrawingSurface, { observation, showsSpeed }: SceneView): void {
  if (!showsSpeed) return;
  const { intl } = surface;
  const label = intl.formatMessage("car.scene.speed", { speed: formatSpeed(intl, Math.abs(observation.velocity)) });
  surface.drawText(label, 12, 18, observation.still ? "goal" : "ink", { bold: true, size: 14 });
}

export function paintScene(surface: DrawingSurface, view: SceneView): void {
  const { observation, previousObservation, phase, goal, comparisonPosition } = view;
  const layout = computeSceneLayout(surface, view.terrain);
  const { spriteScale } = layout;
  const position = interpolatePosition(observation, previousObservation, phase);
  const endPosition = getPlannedPath(observation).at(-1) ?? position;
  if (observation.deadline && Math.abs(endPosition - position) > MIN_DRAWN_PLAN_EXTENT)
    drawOnGround(surface, layout, endPosition, () => drawCarOutline(surface, "belief"));
  const planLabelPoint = observation.deadline ? drawPlan(surface, layout, view, position) : undefined;
  if (comparisonPosition !== undefined)
    drawOnGround(surface, layout, comparisonPosition, () => drawCarOutline(surface, "muted", { alpha: 0.3 }));
  drawOnGround(surface, layout, position, () => drawCar(surface, layout.x(position) / WHEEL_RADIUS / spriteScale));
  const arrowPosition = drawForceArrow(surface, layout, view, position);

  const handles = getHandlePoints(layout, position, goal);
  surface.reserveArea(...handles.car, 40 * spriteScale, 22 * spriteScale);
  surface.reserveArea(
    handles.goal[0] + 4 * spriteScale,
    handles.goal[1] - 12 * spriteScale,
    20 * spriteScale,
    14 * spriteScale,
  );
  drawHint(surface, view);
  drawSpeed(surface, view);
  drawLabelBelow(surface, layout, goal, getGoalLabel(surface), "goal");
  if (view.noisyTrace) drawSensorReadings(surface, layout, view, view.noisyTrace);
  if (arrowPosition !== undefined)
    drawLabelBelow(surface, layout, arrowPosition, surface.intl.formatMessage("car.scene.engine"), "action");
  drawDriverLabels(surface, layout, view, position);
  if (planLabelPoint) drawPlanLabel(surface, layout, view, planLabelPoint);
}
