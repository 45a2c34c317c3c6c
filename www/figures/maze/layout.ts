// The maze's geometry on its canvas, shared by the painters and the pointer targets.

import { clamp, type Point, type Size } from "../../draw/geometry.js";

/** The indices of the locations. The index of an action is that of the location it leads to. */
export const CENTER = 0;
export const LEFT = 1;
export const RIGHT = 2;
export const CUE = 3;
export const ARMS = [LEFT, RIGHT];

/** These two are at `scale` 1. */
export const CORRIDOR_WIDTH_PX = 36;
export const ROOM_RADIUS_PX = 35;
/** The space above the maze, for the belief bars. */
const HEADER_HEIGHT_PX = 30;

export interface MazeLayout {
  /** The center of each location. */
  centers: Point[];
  /** The mouse's position at each location, offset so that it does not cover the dish or the sign. */
  mousePositions: Point[];
  /** The scale factor of the sprites. */
  scale: number;
}

export function computeMazeLayout({ width, height }: Size): MazeLayout {
  const scale = clamp(Math.min(width / 350, (height - HEADER_HEIGHT_PX) / 196), 0.4, 2.2);
  const x = width / 2;
  const margin = (ROOM_RADIUS_PX + 14) * scale;
  const armLength = Math.min(x - margin - 4, 170 * scale);
  const stemLength = Math.min(height - HEADER_HEIGHT_PX - 2 * margin, 150 * scale);
  const y = (height + HEADER_HEIGHT_PX - stemLength) / 2;
  const centers: Point[] = [
    [x, y],
    [x - armLength, y],
    [x + armLength, y],
    [x, y + stemLength],
  ];
  const offset = 38 * scale;
  const mousePositions: Point[] = [
    centers[CENTER],
    [x - armLength + offset, y],
    [x + armLength - offset, y],
    [x, y + stemLength - offset],
  ];
  return { centers, mousePositions, scale };
}

/** The polyline from location `from` to location `to`, through the center. It is one point if they are equal. */
export function getPath({ mousePositions }: MazeLayout, from: number, to: number): Point[] {
  return [...new Set([from, ...(from === to ? [] : [CENTER]), to])].map((location) => mousePositions[location]);
}
