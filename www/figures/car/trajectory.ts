import { pairs } from "d3-array";
import { curveCatmullRom, line } from "d3-shape";
import { clamp, lerp, type Point } from "../../draw/geometry.js";
import type { Color } from "../../draw/palette.js";
import { createDotsPath, type DrawingSurface } from "../../draw/surface.js";
import type { SceneLayout } from "./layout.js";

/** A trajectory's height above the ground, in sprite units: at its start, added by each step, and added in total. */
const BASE_OFFSET_UNITS = 40;
const OFFSET_PER_STEP_UNITS = 2.2;
const MAX_EXTRA_OFFSET_UNITS = 36;
const TOP_MARGIN_PX = 9;

/**
 * The pixel for `startPosition` and for each position of `path`. Height increases with time, so that a path
 * that reverses does not overlap itself. `path[0]` is `firstStepOffset` steps after the start.
 */
export function getTrajectoryPoints(
  { getGroundPoint, spriteScale }: SceneLayout,
  startPosition: number,
  path: ArrayLike<number>,
  firstStepOffset = 1,
): Point[] {
  const offsetPerStep = Math.min(
    OFFSET_PER_STEP_UNITS,
    MAX_EXTRA_OFFSET_UNITS / (path.length - 1 + firstStepOffset || 1),
  );
  const projectPosition = (position: number, steps: number): Point => {
    const [x, y] = getGroundPoint(position);
    return [x, Math.max(TOP_MARGIN_PX, y - (BASE_OFFSET_UNITS + offsetPerStep * steps) * spriteScale)];
  };
  return [
    projectPosition(startPosition, 0),
    ...Array.from(path, (position, index) => projectPosition(position, index + firstStepOffset)),
  ];
}

/** The least y of the polyline through `points` for x from `left` to `right`, or Infinity if it has none there. */
export function computeMinY(points: Point[], left: number, right: number): number {
  const endpointYs = pairs(points).flatMap(([[x0, y0], [x1, y1]]) => {
    if (Math.max(x0, x1) < left || Math.min(x0, x1) > right) return [];
    if (x0 === x1) return [y0, y1];
    return [x0, x1].map((x) => lerp(y0, y1, (clamp(x, left, right) - x0) / (x1 - x0)));
  });
  return Math.min(...endpointYs);
}

/** Draws a spline through `points`, with a dot at each but the first. */
export function drawTrajectory(surface: DrawingSurface, points: Point[], spriteScale: number, color: Color): void {
  const curvePath = new Path2D();
  line()
    .curve(curveCatmullRom)
    .context(curvePath as unknown as CanvasRenderingContext2D)(points);
  surface.drawShape(curvePath, color, { width: 9 * spriteScale, alpha: 0.14, isDecorative: true });
  surface.drawShape(curvePath, color, { width: Math.max(1.5, 1.4 * spriteScale) });
  const radius = Math.max(1.8, spriteScale * (points.length > 40 ? 1.5 : 2.4));
  const stepPoints = points.slice(1);
  surface.drawShape(createDotsPath(stepPoints, radius), color);
  for (const point of stepPoints) surface.reserveArea(...point, 6, 8);
}
