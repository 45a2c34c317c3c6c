// The scene's viewport, and the mapping from world coordinates to pixels.

import {
  clamp,
  createScale,
  getExtent,
  interpolateAt,
  lerp,
  type Point,
  type Range,
  type Scale,
  type Size,
} from "../../draw/geometry.js";
import type { MountainCar } from "../../engine/index.js";
import { car } from "./definition.js";

const SAMPLE_COUNT = 161;
/** The viewport's bounds are rounded outward to multiples of these, so that they rarely change. */
const VIEWPORT_POSITION_STEP = 0.2;
const VIEWPORT_HEIGHT_STEP = 0.02;
/** The minimum height range for a custom hill, so that nearly flat terrain is not stretched to fill the scene. */
const MIN_VIEWPORT_HEIGHT = 0.1;
const BOTTOM_MARGIN_PX = 44;
/** Space for the flag above the highest ground, in sprite units. */
const TOP_MARGIN_UNITS = 66;
const HALF_WHEELBASE_UNITS = 11;

const { min = 0, max = 0 } = car.declaration.inputs.position;
/** The valid positions of the car and the goal. A custom hill has a wall at each end. */
export const WORLD_RANGE: Range = [min, max];

/** The visible positions (`left` to `right`) and heights (`low` to `high`). */
export interface Viewport {
  left: number;
  right: number;
  low: number;
  high: number;
}

export interface TerrainProfile extends Viewport {
  /** Ground heights at evenly spaced positions from `left` to `right`. */
  heights: Float64Array;
  hasWalls: boolean;
}

function sampleHeights(simulation: MountainCar, left: number, right: number): Float64Array {
  return simulation.ground(
    Array.from({ length: SAMPLE_COUNT }, (_, index) => lerp(left, right, index / (SAMPLE_COUNT - 1))),
  );
}

/** The position range to show: the whole world, or the part that contains `positions`, `goal` and the tent. */
export function getPositionRange(showsWholeWorld: boolean, goal: number, positions: number[]): Range {
  if (showsWholeWorld) return [WORLD_RANGE[0] - 0.12, WORLD_RANGE[1] + 0.12];
  const [low, high] = getExtent(-0.9, 0.9, goal - 0.1, goal + 0.4, ...positions);
  return [
    (Math.floor(low / VIEWPORT_POSITION_STEP) - 1) * VIEWPORT_POSITION_STEP,
    (Math.ceil(high / VIEWPORT_POSITION_STEP) + 1) * VIEWPORT_POSITION_STEP,
  ];
}

export function fitViewport(simulation: MountainCar, left: number, right: number): Viewport {
  const [low, high] = getExtent(...sampleHeights(simulation, left, right));
  if (!simulation.settings.hill.length) return { left, right, low, high };
  const padding = Math.max(0, MIN_VIEWPORT_HEIGHT - (high - low));
  return {
    left,
    right,
    low: Math.floor((low - padding / 3) / VIEWPORT_HEIGHT_STEP) * VIEWPORT_HEIGHT_STEP,
    high: Math.ceil((high + (2 * padding) / 3) / VIEWPORT_HEIGHT_STEP) * VIEWPORT_HEIGHT_STEP,
  };
}

export function createTerrainProfile(simulation: MountainCar, viewport: Viewport): TerrainProfile {
  return {
    ...viewport,
    heights: sampleHeights(simulation, viewport.left, viewport.right),
    hasWalls: simulation.settings.hill.length > 0,
  };
}

/** The terrain's surface in pixels, and the scale of the sprites that stand on it. */
export interface GroundLayout {
  /** Pixels for each sprite unit, the unit in which the car, the flag and the tent are defined. */
  spriteScale: number;
  getGroundPoint(position: number): Point;
  /** The angle of the chord between the wheels of a car at `position`, in radians. */
  getTilt(position: number): number;
}

/** Lays `terrain` out across `width` pixels. `y` maps a height to pixels. */
export function computeGroundLayout(
  { left, right, heights }: TerrainProfile,
  width: number,
  y: Scale,
  spriteScale: number,
): GroundLayout {
  const x = createScale([left, right], [0, width]);
  const toSampleIndex = createScale([left, right], [0, heights.length - 1]);
  const getGroundPoint = (position: number): Point => [x(position), y(interpolateAt(heights, toSampleIndex(position)))];
  const halfWheelbase = HALF_WHEELBASE_UNITS * spriteScale * ((right - left) / width);
  const getTilt = (position: number): number => {
    const [rear, front] = [position - halfWheelbase, position + halfWheelbase].map(getGroundPoint);
    return Math.atan2(front[1] - rear[1], front[0] - rear[0]);
  };
  return { spriteScale, getGroundPoint, getTilt };
}

/** The world position of each of the terrain's `heights`. */
export const getSamplePositions = ({ left, right, heights }: TerrainProfile): number[] =>
  Array.from(heights, (_, index) => lerp(left, right, index / (heights.length - 1)));

export interface SceneLayout extends GroundLayout {
  /** Map a position and a height to pixels. */
  x: Scale;
  y: Scale;
  /** The inverses of `x` and `y`. */
  xToPosition: Scale;
  yToHeight: Scale;
  /** World distance for each horizontal pixel. */
  perPixel: number;
  /** The point `distance` sprite units from the ground at `position`, along the normal. */
  getPointAbove(position: number, distance: number): Point;
}

export function computeSceneLayout({ width, height }: Size, terrain: TerrainProfile): SceneLayout {
  const { left, right, low, high } = terrain;
  const perPixel = (right - left) / width;
  const spriteScale = clamp(Math.min(0.0052 / perPixel, height / 210), 0.7, 2);
  const bottomY = height - BOTTOM_MARGIN_PX;
  const yRange: Range = [bottomY, Math.max(TOP_MARGIN_UNITS * spriteScale, bottomY - 0.42 * width)];
  const x = createScale([left, right], [0, width]);
  const y = createScale([low, high], yRange);
  const { getGroundPoint, getTilt } = computeGroundLayout(terrain, width, y, spriteScale);
  const getPointAbove = (position: number, distance: number): Point => {
    const [groundX, groundY] = getGroundPoint(position);
    return [
      groundX + Math.sin(getTilt(position)) * distance * spriteScale,
      groundY - Math.cos(getTilt(position)) * distance * spriteScale,
    ];
  };
  return {
    x,
    y,
    xToPosition: createScale([0, width], [left, right]),
    yToHeight: createScale(yRange, [low, high]),
    perPixel,
    spriteScale,
    getGroundPoint,
    getTilt,
    getPointAbove,
  };
}
