import { drawFlag, drawTent } from "../../draw/car.js";
import { drawEmptySky, drawPine, drawRidges, drawSky, drawSoil, hashToUnitInterval } from "../../draw/scenery.js";
import type { DrawingSurface } from "../../draw/surface.js";
import {
  computeSceneLayout,
  getSamplePositions,
  type SceneLayout,
  type TerrainProfile,
  WORLD_RANGE,
} from "./layout.js";

const TREE_POSITIONS = [-1.86, -1.72, -1.33, -1.24, -1.12, 1.02, 1.12, 1.42, 1.7];
/** The distance from the flag to the tent, in sprite units. */
const TENT_OFFSET_UNITS = 52;
/** Darker than the usual sky, so that fog stands out against it. */
const OVERCAST_SKY_COLORS = ["#c4d3e3", "#dfe4e8"];

export interface BackgroundView {
  terrain: TerrainProfile;
  goal: number;
  hasTent: boolean;
  isGoalHidden?: boolean;
  isFoggy?: boolean;
}

/** The tent is right of `goal`, unless that is outside the world or steeper than both 0.9 rad and the left side. */
export function getTentPosition({ spriteScale, perPixel, getTilt }: SceneLayout, goal: number): number {
  const [leftPosition, rightPosition] = [-1, 1].map((side) => goal + side * TENT_OFFSET_UNITS * spriteScale * perPixel);
  const margin = 24 * spriteScale * perPixel;
  const isRightTooSteep =
    Math.abs(getTilt(rightPosition)) > 0.9 && Math.abs(getTilt(leftPosition)) < Math.abs(getTilt(rightPosition));
  return rightPosition > WORLD_RANGE[1] - margin || (isRightTooSteep && leftPosition > WORLD_RANGE[0] + margin)
    ? leftPosition
    : rightPosition;
}

/** Each wall is offset by half a car, so that the bumper touches it when the car's center is at the limit. */
function drawWalls(surface: DrawingSurface, { getGroundPoint, spriteScale }: SceneLayout): void {
  for (const wall of WORLD_RANGE) {
    const [x, y] = getGroundPoint(wall);
    const left = Math.min(
      Math.max(x + Math.sign(wall) * 25 * spriteScale - 2.5 * spriteScale, 0),
      surface.width - 5 * spriteScale,
    );
    surface.drawRect(left, y - 20 * spriteScale, 5 * spriteScale, 21 * spriteScale, "ink", { alpha: 0.7 });
  }
}

/** Paints the static layer: the sky, the trees, the ground and the goal. */
export function paintBackground(surface: DrawingSurface, view: BackgroundView): void {
  const { terrain, goal, hasTent, isGoalHidden, isFoggy } = view;
  const layout = computeSceneLayout(surface, terrain);
  const { x, spriteScale, getGroundPoint, getTilt } = layout;
  const tentPosition = getTentPosition(layout, goal);
  const isClearOfGoal = (treePosition: number): boolean =>
    [goal, tentPosition].every((position) => Math.abs(x(treePosition) - x(position)) > 36 * spriteScale);

  if (isFoggy && !surface.palette.dark) drawEmptySky(surface, 0.75 * surface.height, OVERCAST_SKY_COLORS);
  else drawSky(surface, 0.75 * surface.height);
  drawRidges(surface, 0.36 * surface.height, 0.8 * surface.height);
  // Treetops above the fog would reveal the ground.
  for (const treePosition of isFoggy ? [] : TREE_POSITIONS.filter(isClearOfGoal))
    drawPine(surface, getGroundPoint(treePosition), spriteScale * (0.8 + 0.4 * hashToUnitInterval(treePosition)));
  drawSoil(surface, getSamplePositions(terrain).map(getGroundPoint));
  if (terrain.hasWalls) drawWalls(surface, layout);
  if (isGoalHidden) return;
  if (hasTent)
    surface.withTransform(...getGroundPoint(tentPosition), getTilt(tentPosition), spriteScale, () => drawTent(surface));
  surface.withTransform(...getGroundPoint(goal), 0, spriteScale, () => drawFlag(surface));
}
