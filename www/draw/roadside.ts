// A side view of a flat road with positions from 0 to 10, and the cars and densities drawn on it.

import { drawCar, drawCarOutline, WHEEL_RADIUS } from "./car.js";
import { clamp, createScale, type Point, type Range, type Scale, type Size } from "./geometry.js";
import type { Color } from "./palette.js";
import { drawEmptySky, drawPine, drawRidges, drawSky, drawSoil } from "./scenery.js";
import type { DrawingSurface, ShapeStyle } from "./surface.js";

export const ROAD_RANGE: Range = [0, 10];
/** Leaves space below the road for the tick labels and one line of text. */
const SOIL_HEIGHT_PX = 50;
/** In the units of the car sprite. */
const CAR_ROOF_HEIGHT_UNITS = 27.5;
/** The road position and scale of each tree. */
const TREE_PLACEMENTS: Point[] = [
  [-0.15, 1.25],
  [0.25, 0.9],
  [9.75, 1],
  [10.15, 1.35],
];

export interface RoadsideLayout {
  x: Scale;
  perPixel: number;
  /** The y coordinates of the road surface and of a car's roof. */
  ground: number;
  roof: number;
  /** The scale of the sprites. */
  size: number;
  textStyle: { size: number; omitsBackground: true; align: "center" };
}

export function layOutRoadside({ width, height }: Size): RoadsideLayout {
  const margin = Math.max(16, 0.04 * width);
  const x = createScale(ROAD_RANGE, [margin, width - margin]);
  const size = clamp(0.6 + width / 850, 0.95, 1.7);
  const ground = height - SOIL_HEIGHT_PX;
  const textStyle = { size: width < 560 ? 12 : 14, omitsBackground: true, align: "center" } as const;
  return { x, perPixel: 1 / (x(1) - x(0)), ground, roof: ground - CAR_ROOF_HEIGHT_UNITS * size, size, textStyle };
}

/** Paints the background, with low hills so that curves can be drawn above. `showsSunOrMoon` adds the sun or moon. */
export function paintRoadside(surface: DrawingSurface, { showsSunOrMoon }: { showsSunOrMoon: boolean }): void {
  const { x, ground, size } = layOutRoadside(surface);
  if (showsSunOrMoon) drawSky(surface, ground);
  else drawEmptySky(surface, ground);
  drawRidges(surface, ground - 46 * size, ground + 4);
  for (const [position, treeScale] of TREE_PLACEMENTS)
    drawPine(surface, [x(position), ground], treeScale * size * 0.85);
  drawRoad(surface);
}

/** Draws the ground and the position ticks. */
export function drawRoad(surface: DrawingSurface): void {
  const { width } = surface;
  const { x, ground } = layOutRoadside(surface);
  drawSoil(surface, [
    [0, ground + 1],
    [width, ground + 1],
  ]);
  for (let position = ROAD_RANGE[0]; position <= ROAD_RANGE[1]; position++) {
    surface.drawSegment(x(position), ground + 3, 0, 4, "muted", { isDecorative: true });
    surface.drawText(String(position), x(position), ground + 16, "muted", { align: "center" });
  }
}

export function drawRealCar(surface: DrawingSurface, { x, ground, size }: RoadsideLayout, position: number): void {
  surface.withTransform(x(position), ground, 0, size, () => drawCar(surface, x(position) / size / WHEEL_RADIUS));
}

export function drawBelievedCar(surface: DrawingSurface, { x, ground, size }: RoadsideLayout, position: number): void {
  surface.withTransform(x(position), ground, 0, size, () => {
    drawCarOutline(surface, "paper", { alpha: 0.75 });
    drawCarOutline(surface, "belief", { alpha: 0.22, width: 1.3 });
  });
}

/** Draws chevrons on both sides of a car, to indicate that it is draggable. */
export function drawDragHint(
  surface: DrawingSurface,
  { x, ground, size }: RoadsideLayout,
  position: number,
  color: Color,
): void {
  surface.withTransform(x(position), ground - 13 * size, 0, size, () =>
    surface.drawShape("M-28-4l-4 4 4 4M28-4l4 4-4 4", color, { width: 1.6 }),
  );
}

/** Converts `curve`, whose x values are road positions, to canvas points above `baselineY`. */
export function projectCurve(
  { x }: RoadsideLayout,
  curve: Record<"x" | "y", Float64Array>,
  baselineY: number,
  pixelsPerUnit: number,
): Point[] {
  return Array.from(curve.x, (position, index) => [x(position), baselineY - pixelsPerUnit * curve.y[index]]);
}

/** Draws the outline of a density curve, and fills it down to `baselineY` if `fillAlpha` is positive. */
export function drawGaussian(
  surface: DrawingSurface,
  points: Point[],
  baselineY: number,
  color: Color,
  fillAlpha: number,
  style: ShapeStyle,
): void {
  const baselineEnds: Point[] = [
    [points[points.length - 1][0], baselineY],
    [points[0][0], baselineY],
  ];
  if (fillAlpha) surface.drawPolygon([...points, ...baselineEnds], color, { alpha: fillAlpha });
  // Omits the tails within 0.4 px of the baseline, which would only thicken it.
  const visiblePoints = points.filter((_, index) =>
    points.slice(Math.max(0, index - 1), index + 2).some(([, y]) => y < baselineY - 0.4),
  );
  surface.drawLine(visiblePoints, color, style);
}
