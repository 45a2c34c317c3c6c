// The layout of the phase plane (position against velocity), which is drawn above the terrain on the same x axis.

import { extent } from "d3-array";
import {
  clamp,
  createScale,
  getExtent,
  type Point,
  type Range,
  type Scale,
  type Size,
} from "../../../draw/geometry.js";
import type { MountainCar, ReachableSet, StateSeries } from "../../../engine/index.js";
import {
  computeGroundLayout,
  createTerrainProfile,
  fitViewport,
  type GroundLayout,
  getPositionRange,
  type TerrainProfile,
} from "../layout.js";

/** The minimum axis ranges. They contain the default search at any `horizon`, so the axes stay fixed. */
const MIN_POSITION_RANGE: Range = [-1.5, 0.8];
const MIN_VELOCITY_RANGE: Range = [-0.3, 0.3];
const POSITION_AXIS_STEP = 0.1;
const VELOCITY_AXIS_STEP = 0.05;
/** The margins for the horizon scale and for the position ticks. */
const TOP_MARGIN_PX = 64;
const BOTTOM_MARGIN_PX = 24;

export interface PhasePlane {
  terrain: TerrainProfile;
  minVelocity: number;
  maxVelocity: number;
}

function getRoundedExtent(values: number[], minRange: Range, step: number): Range {
  const [low, high] = getExtent(...minRange, ...(extent(values) as number[]));
  return [Math.floor(low / step) * step, Math.ceil(high / step) * step];
}

export function fitPhasePlane(simulation: MountainCar, { rings, plan }: ReachableSet, goal: number): PhasePlane {
  const getBounds = (axis: keyof StateSeries): number[] =>
    [plan, ...rings.map(({ to }) => to)].flatMap((states) => extent(states[axis]) as number[]);
  const positions = [goal - 0.1, goal + 0.2, ...getBounds("positions")];
  const [left, right] = simulation.settings.hill.length
    ? getPositionRange(true, goal, [])
    : getRoundedExtent(positions, MIN_POSITION_RANGE, POSITION_AXIS_STEP).map(
        (bound, side) => bound + (side ? 0.1 : -0.1),
      );
  const [minVelocity, maxVelocity] = getRoundedExtent(getBounds("velocities"), MIN_VELOCITY_RANGE, VELOCITY_AXIS_STEP);
  return { terrain: createTerrainProfile(simulation, fitViewport(simulation, left, right)), minVelocity, maxVelocity };
}

export interface PhasePlaneLayout extends GroundLayout {
  /** Map a position and a velocity to pixels. */
  x: Scale;
  y: Scale;
  projectStates(states: StateSeries): Point[];
}

export function computePhasePlaneLayout(
  { width, height }: Size,
  { terrain, minVelocity, maxVelocity }: PhasePlane,
): PhasePlaneLayout {
  const { left, right, low, high, hasWalls } = terrain;
  const spriteScale = clamp(width / 1100, 0.5, 0.9);
  const bottomY = height - BOTTOM_MARGIN_PX;
  const terrainHeightPx = Math.min(0.17 * height, 0.12 * width);
  const x = createScale([left, right], [0, width]);
  // On the classic hill the highest speeds occur over the valley floor, so the plane may overlap the valley.
  const y = createScale(
    [minVelocity, maxVelocity],
    [bottomY - (hasWalls ? terrainHeightPx : 0.3 * terrainHeightPx) - 24 * spriteScale, TOP_MARGIN_PX],
  );
  const heightToY = createScale([low, high], [bottomY, bottomY - terrainHeightPx]);
  const projectStates = ({ positions, velocities }: StateSeries): Point[] =>
    Array.from(positions, (position, index) => [x(position), y(velocities[index])]);
  return { ...computeGroundLayout(terrain, width, heightToY, spriteScale), x, y, projectStates };
}
