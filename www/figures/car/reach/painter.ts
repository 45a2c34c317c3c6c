import { extent, mean } from "d3-array";
import { drawCar, drawCarOutline, FLAG_HEIGHT } from "../../../draw/car.js";
import { lerp, type Point } from "../../../draw/geometry.js";
import { createDotsPath, DOTTED, type DrawingSurface } from "../../../draw/surface.js";
import type { ReachableSet } from "../../../engine/index.js";
import { getGoalLabel } from "../goal-name.js";
import { drawTrajectory } from "../trajectory.js";
import { drawHorizonScale } from "./horizon-scale.js";
import { computePhasePlaneLayout, type PhasePlane, type PhasePlaneLayout } from "./layout.js";
import { drawGrowingFrontier } from "./search-tree.js";

const GOAL_LABEL_STYLE = { omitsBackground: true, bold: true, size: 13 };

export interface SearchOverlayView {
  plane: PhasePlane;
  reachableSet: ReachableSet;
  goal: number;
  horizon: number;
  /** The animated search depth. Its fractional part is the progress of the next frontier. */
  depth: number;
  /** The drawn fractions of the search's path and of the plan. */
  pathProgress: number;
  planProgress: number;
}

/** Draws the car at its start, and outlines at the minimum and maximum positions reached within `depth` steps. */
function drawCars(
  surface: DrawingSurface,
  { getGroundPoint, getTilt, spriteScale, y }: PhasePlaneLayout,
  { reachableSet, depth }: SearchOverlayView,
): void {
  const [start] = reachableSet.plan.positions;
  const getReachedRange = (frontierCount: number): number[] =>
    extent([
      start,
      ...reachableSet.rings.slice(0, frontierCount).flatMap(({ to }) => extent(to.positions) as number[]),
    ]) as number[];
  const [innerRange, outerRange] = [Math.floor(depth), Math.ceil(depth)].map(getReachedRange);
  for (const side of [0, 1]) {
    const position = lerp(innerRange[side], outerRange[side], depth % 1);
    const [x, groundY] = getGroundPoint(position);
    surface.drawSegment(x, y(0), 0, groundY - 32 * spriteScale - y(0), "belief", { ...DOTTED, alpha: 0.6 });
    surface.withTransform(x, groundY, getTilt(position), spriteScale, () => drawCarOutline(surface, "belief"));
  }
  surface.withTransform(...getGroundPoint(start), getTilt(start), spriteScale, () => drawCar(surface));
}

/** Marks the goal state: position `goal`, velocity 0. */
function drawGoalState(
  surface: DrawingSurface,
  { x, y, getGroundPoint, spriteScale }: PhasePlaneLayout,
  goal: number,
): void {
  surface.drawSegment(
    x(goal),
    y(0),
    0,
    getGroundPoint(goal)[1] - 0.85 * FLAG_HEIGHT * spriteScale - y(0),
    "goal",
    DOTTED,
  );
  surface.drawCircle(x(goal), y(0), 15, "goal", { alpha: 0.18 });
  surface.drawCircle(x(goal), y(0), 8, "goal", { width: 2.5 });
  surface.reserveArea(x(goal), y(0), 26, 26);
}

function takeFraction(points: Point[], fraction: number): Point[] {
  return points.slice(0, Math.round(fraction * points.length));
}

function drawPaths(
  surface: DrawingSurface,
  layout: PhasePlaneLayout,
  { reachableSet, pathProgress, planProgress }: SearchOverlayView,
): void {
  const path = takeFraction(layout.projectStates(reachableSet.way), pathProgress);
  const plan = takeFraction(layout.projectStates(reachableSet.plan), planProgress);
  const lineScale = surface.width > 500 ? 1.5 : 1.1;
  if (plan.length > 1) drawTrajectory(surface, plan, 1.9 * lineScale, "paper");
  if (path.length > 1) {
    surface.drawLine(path, "paper", { width: 5, alpha: 0.8 });
    surface.drawLine(path, "action", { width: 1.8 });
    surface.drawShape(createDotsPath(path.slice(1), 1.7 * lineScale), "action");
    for (const point of path) surface.reserveArea(...point, 8, 8);
  }
  if (plan.length > 1) drawTrajectory(surface, plan, lineScale, "belief");
}

/** Places each path's label on the side that faces away from the other path. */
function drawPathLabels(
  surface: DrawingSurface,
  layout: PhasePlaneLayout,
  { reachableSet, pathProgress, planProgress }: SearchOverlayView,
): void {
  const [path, plan] = [reachableSet.way, reachableSet.plan].map(layout.projectStates);
  const findTopPoint = (points: Point[]): Point => points.reduce((best, point) => (point[1] < best[1] ? point : best));
  const { formatMessage } = surface.intl;
  const lengthSuffix = surface.width < 500 ? "Short" : "";
  const isPathAbove = path.length > 1 && (mean(path, ([, y]) => y) ?? 0) < (mean(plan, ([, y]) => y) ?? 0);
  const drawPathLabel = (label: string, points: Point[], color: "action" | "belief", isAbove: boolean): void => {
    const [x, y] = findTopPoint(points);
    surface.drawLabel(label, x, y + (isAbove ? -18 : 24), color, { align: "center", size: 13 });
  };
  if (pathProgress === 1 && path.length > 1)
    drawPathLabel(formatMessage(`car.reach.path${lengthSuffix}`), path, "action", isPathAbove);
  const planLabel = formatMessage(`car.reach.plan${lengthSuffix}`, { hasPath: path.length > 1 });
  if (planProgress === 1 && plan.length > 2) drawPathLabel(planLabel, plan, "belief", !isPathAbove);
}

/** Paints the animated marks and the labels. */
export function paintSearchOverlay(surface: DrawingSurface, view: SearchOverlayView): void {
  const { plane, reachableSet, goal, depth } = view;
  const { formatMessage } = surface.intl;
  const layout = computePhasePlaneLayout(surface, plane);
  const [start] = layout.projectStates(reachableSet.plan);
  if (!view.pathProgress) drawGrowingFrontier(surface, layout, reachableSet.rings, depth);
  drawHorizonScale(surface, view.horizon, Math.floor(depth));
  drawCars(surface, layout, view);
  drawGoalState(surface, layout, goal);
  drawPaths(surface, layout, view);
  surface.drawCircle(...start, 6.5, "paper");
  surface.drawCircle(...start, 4.5, "ink");
  surface.reserveArea(...start, 14, 14);
  const goalLabels = [formatMessage("car.reach.goalState"), getGoalLabel(surface)];
  const goalLabelX = layout.x(goal) + 18;
  surface.drawLabel(
    surface.selectFittingText(goalLabels, surface.width - goalLabelX - 6, GOAL_LABEL_STYLE),
    goalLabelX,
    layout.y(0) + 15,
    "goal",
    GOAL_LABEL_STYLE,
  );
  surface.drawLabel(formatMessage("car.reach.start"), start[0] + 10, start[1], "ink", { size: 13 });
  drawPathLabels(surface, layout, view);
}
