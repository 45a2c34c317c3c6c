// The background of the panel `maze`: lawn, floor and hedges from above. The dark theme adds lamp light.

import { lerp, type Point } from "../../draw/geometry.js";
import { createCirclesPath, drawLawn, scatterPoints } from "../../draw/lawn.js";
import { getSceneryColors, hashToUnitInterval } from "../../draw/scenery.js";
import type { DrawingSurface } from "../../draw/surface.js";
import {
  CENTER,
  CORRIDOR_WIDTH_PX,
  CUE,
  computeMazeLayout,
  LEFT,
  type MazeLayout,
  RIGHT,
  ROOM_RADIUS_PX,
} from "./layout.js";

const LIGHT_COLORS = {
  shadow: "#4a56402e",
  /** From darkest to lightest. */
  hedge: ["#7d9179", "#91a58a", "#a7b89d"],
  path: "#f3ebd9",
  gravel: "#d5c7a8",
};
const DARK_COLORS: typeof LIGHT_COLORS = {
  shadow: "#00000055",
  hedge: ["#1f3034", "#294040", "#36514c"],
  path: "#3d3b44",
  gravel: "#54505a",
};
const BUSH_RADIUS_PX = 7;

/** The union of the corridors and the rooms, expanded by `margin` pixels at scale 1. */
function createFloorPath({ centers, scale }: MazeLayout, margin: number): Path2D {
  const halfWidth = (CORRIDOR_WIDTH_PX / 2 + margin) * scale;
  const [centerX, centerY] = centers[CENTER];
  const floor = createCirclesPath(centers.slice(LEFT), () => (ROOM_RADIUS_PX + margin) * scale);
  floor.rect(centers[LEFT][0], centerY - halfWidth, centers[RIGHT][0] - centers[LEFT][0], 2 * halfWidth);
  floor.rect(centerX - halfWidth, centerY, 2 * halfWidth, centers[CUE][1] - centerY);
  return floor;
}

/** Points along both sides of each corridor and around each room, excluding those on the floor. */
function getBushPositions({ centers, scale }: MazeLayout): Point[] {
  const [centerX, centerY] = centers[CENTER];
  const corridorOffset = (CORRIDOR_WIDTH_PX / 2 + BUSH_RADIUS_PX) * scale;
  const ringRadius = (ROOM_RADIUS_PX + BUSH_RADIUS_PX) * scale;
  const spacing = 1.1 * BUSH_RADIUS_PX * scale;
  const subdivideRange = (from: number, to: number): number[] => {
    const intervalCount = Math.max(1, Math.round(Math.abs(to - from) / spacing));
    return Array.from({ length: intervalCount + 1 }, (_, index) => lerp(from, to, index / intervalCount));
  };
  const bushes = [
    ...[-corridorOffset, corridorOffset].flatMap((offset) => [
      ...subdivideRange(centers[LEFT][0], centers[RIGHT][0]).map((x): Point => [x, centerY + offset]),
      ...subdivideRange(centerY + corridorOffset, centers[CUE][1]).map((y): Point => [centerX + offset, y]),
    ]),
    ...centers
      .slice(LEFT)
      .flatMap(([x, y]) =>
        subdivideRange(0, 2 * Math.PI * ringRadius).map(
          (arcLength): Point => [
            x + ringRadius * Math.cos(arcLength / ringRadius),
            y + ringRadius * Math.sin(arcLength / ringRadius),
          ],
        ),
      ),
  ];
  const isInRoom = ([x, y]: Point): boolean =>
    centers.slice(LEFT).some((center) => Math.hypot(x - center[0], y - center[1]) < ringRadius - 1);
  const isInCorridor = ([x, y]: Point): boolean =>
    (Math.abs(y - centerY) < corridorOffset - 1 && x > centers[LEFT][0] && x < centers[RIGHT][0]) ||
    (Math.abs(x - centerX) < corridorOffset - 1 && y > centerY && y < centers[CUE][1]);
  return bushes.filter((bush) => !isInRoom(bush) && !isInCorridor(bush));
}

function drawFloor(surface: DrawingSurface, colors: typeof LIGHT_COLORS, layout: MazeLayout): void {
  const { context, palette } = surface;
  const floor = createFloorPath(layout, BUSH_RADIUS_PX);
  surface.drawScenery(floor, colors.path);
  context.save();
  context.clip(floor);
  surface.drawScenery(
    createCirclesPath(
      scatterPoints(surface, 170, 900),
      (index) => (0.4 + 0.6 * hashToUnitInterval(index)) * layout.scale,
    ),
    colors.gravel,
    0.6,
  );
  for (const [x, y] of palette.dark ? layout.centers : []) {
    const gradient = context.createRadialGradient(x, y, 0, x, y, 2 * ROOM_RADIUS_PX * layout.scale);
    gradient.addColorStop(0, `${getSceneryColors(palette).lamp}40`);
    gradient.addColorStop(1, `${getSceneryColors(palette).lamp}00`);
    surface.drawScenery(floor, gradient);
  }
  context.restore();
}

function drawHedges(surface: DrawingSurface, colors: typeof LIGHT_COLORS, layout: MazeLayout): void {
  const { scale } = layout;
  const bushes = getBushPositions(layout);
  const createLayerPath = (offset: number, radiusFraction: number): Path2D =>
    createCirclesPath(
      bushes.map(([x, y], index) => [
        x + (offset + hashToUnitInterval(index + 40) - 0.5) * scale,
        y + 1.3 * offset * scale,
      ]),
      (index) => radiusFraction * BUSH_RADIUS_PX * scale * (0.85 + 0.3 * hashToUnitInterval(index + 9 * offset)),
    );
  surface.drawScenery(createLayerPath(2, 1), colors.shadow);
  surface.drawScenery(createLayerPath(0, 1), colors.hedge[0]);
  surface.drawScenery(createLayerPath(-0.9, 0.74), colors.hedge[1]);
  surface.drawScenery(createLayerPath(-1.8, 0.33), colors.hedge[2]);
  if (surface.palette.highContrast) surface.drawShape(createLayerPath(0, 0.6), "ink");
}

export function paintBackground(surface: DrawingSurface): void {
  const colors = surface.palette.dark ? DARK_COLORS : LIGHT_COLORS;
  const layout = computeMazeLayout(surface);
  drawLawn(surface, layout.scale);
  drawFloor(surface, colors, layout);
  drawHedges(surface, colors, layout);
}
