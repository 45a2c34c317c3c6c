// A top-down grass background.

import type { Point, Size } from "./geometry.js";
import { createVerticalGradient, hashToUnitInterval } from "./scenery.js";
import type { DrawingSurface } from "./surface.js";

const LIGHT_COLORS = { lawn: ["#e6ebdc", "#d8e1cb"], grassTuft: "#b9c6a8", flower: "#fffdf4" };
const DARK_COLORS: typeof LIGHT_COLORS = { lawn: ["#151b2b", "#1a2330"], grassTuft: "#2a3743", flower: "#f3e9a5" };

export function createCirclesPath(points: Point[], getRadius: (index: number) => number): Path2D {
  const path = new Path2D();
  points.forEach(([x, y], index) => {
    path.moveTo(x + getRadius(index), y);
    path.arc(x, y, getRadius(index), 0, 2 * Math.PI);
  });
  return path;
}

/** Pseudorandom points on the canvas, one per `areaPerPoint` square pixels, determined by `seed`. */
export function scatterPoints({ width, height }: Size, areaPerPoint: number, seed: number): Point[] {
  const getPoint = (_: unknown, index: number): Point => [
    width * hashToUnitInterval(seed + 2 * index),
    height * hashToUnitInterval(seed + 2 * index + 1),
  ];
  return Array.from({ length: (width * height) / areaPerPoint }, getPoint);
}

/**
 * Fills the canvas with grass, with daisies in the light theme and fireflies in the dark. `scale` sizes the
 * sprites.
 */
export function drawLawn(surface: DrawingSurface, scale: number): void {
  const { dark } = surface.palette;
  const { lawn, grassTuft, flower } = dark ? DARK_COLORS : LIGHT_COLORS;
  surface.drawScenery(
    `M0 0H${surface.width}V${surface.height}H0z`,
    createVerticalGradient(surface, lawn, 0, surface.height),
  );
  for (const position of scatterPoints(surface, 2200 * scale, 1)) {
    surface.withTransform(...position, 0, scale, () =>
      surface.drawScenery("M-1.5 0l-1.5-3M0 0v-4M1.5 0l1.5-3", grassTuft, 0.7, 0.8),
    );
  }
  surface.drawScenery(
    createCirclesPath(scatterPoints(surface, 5000 * scale, 500), () => (dark ? 0.8 : 1.6) * scale),
    flower,
    0.8,
  );
}
