// Decorative backgrounds. Their saturation is low so that the semantic colors stand out. The dark theme depicts night.

import type { Point } from "./geometry.js";
import type { Palette } from "./palette.js";
import { createPolylinePath, type DrawingSurface } from "./surface.js";

const LIGHT_COLORS = {
  sky: ["#e1eaf3", "#f4f0e8"],
  /** From the furthest to the nearest. */
  ridges: ["#d9e0e6", "#c9d2d7", "#b8c3c4"],
  soil: ["#e9e0ce", "#d4c3a3"],
  strata: "#8a765026",
  edge: "#4c4740",
  pine: "#6f807b",
  light: "#fff8e7",
  lamp: "#ffe08a",
};
const DARK_COLORS: typeof LIGHT_COLORS = {
  sky: ["#101426", "#2a3050"],
  ridges: ["#282e4a", "#21263e", "#1a1f33"],
  soil: ["#35333b", "#232229"],
  strata: "#ffffff12",
  edge: "#d9d3c4",
  pine: "#111624",
  light: "#e9e7dd",
  lamp: "#ffe08a",
};
const STARS_PER_900_PX = 70;

export const getSceneryColors = ({ dark }: Palette): typeof LIGHT_COLORS => (dark ? DARK_COLORS : LIGHT_COLORS);

/** A deterministic pseudorandom number in [0, 1) for `index`. */
export const hashToUnitInterval = (index: number): number => Math.abs(Math.sin(index * 12.9898) * 43758.5453) % 1;

export function createVerticalGradient(
  { context }: DrawingSurface,
  [top, bottom]: string[],
  topY: number,
  bottomY: number,
): CanvasGradient {
  const gradient = context.createLinearGradient(0, topY, 0, bottomY);
  gradient.addColorStop(0, top);
  gradient.addColorStop(1, bottom);
  return gradient;
}

/** The region below `edge`, a polyline that spans the canvas from left to right. */
export const createAreaBelowPath = ({ width, height }: DrawingSurface, edge: Point[]): Path2D =>
  createPolylinePath([...edge, [width, height], [0, height]]);

export function createCirclePath(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** Fills the canvas with the sky's gradient, which ends at `horizonY`. */
export function drawEmptySky(
  surface: DrawingSurface,
  horizonY: number,
  sky = getSceneryColors(surface.palette).sky,
): void {
  surface.drawScenery(`M0 0H${surface.width}V${surface.height}H0z`, createVerticalGradient(surface, sky, 0, horizonY));
}

/** Draws the sky down to `horizonY`, with the sun in the light theme, or the moon and stars in the dark. */
export function drawSky(surface: DrawingSurface, horizonY: number): void {
  const { width, palette } = surface;
  const { light } = getSceneryColors(palette);
  drawEmptySky(surface, horizonY);
  for (let star = 1; palette.dark && star <= (STARS_PER_900_PX * width) / 900; star++) {
    const depthFraction = hashToUnitInterval(star + 100);
    surface.drawScenery(
      createCirclePath(
        hashToUnitInterval(star) * width,
        depthFraction * depthFraction * horizonY * 0.8,
        0.5 + 0.7 * hashToUnitInterval(star + 200),
      ),
      light,
      0.8 - 0.6 * depthFraction,
    );
  }
  const radius = Math.min(width / 22, horizonY / 7) * (palette.dark ? 0.5 : 1);
  surface.drawScenery(createCirclePath(width * 0.3, horizonY * 0.3, radius * 1.7), light, palette.dark ? 0.05 : 0.3);
  surface.drawScenery(createCirclePath(width * 0.3, horizonY * 0.3, radius), light, palette.dark ? 0.85 : 1);
}

const PINE_PATH = "M-1.5 4v-9h-11l7-11h-4l6-10h-3l6.5-13 6.5 13h-3l6 10h-4l7 11h-11v9z";

/** Draws a tree, 39 units high at scale 1, with its base at `[x, y]`. */
export function drawPine(
  surface: DrawingSurface,
  [x, y]: Point,
  scale: number,
  color = getSceneryColors(surface.palette).pine,
): void {
  surface.withTransform(x, y, 0, scale, () => surface.drawScenery(PINE_PATH, color));
}

/** Draws three ridges between `top` and `bottom`, from back to front. The front one has trees. */
export function drawRidges(surface: DrawingSurface, top: number, bottom: number): void {
  const { ridges } = getSceneryColors(surface.palette);
  const depth = bottom - top;
  ridges.forEach((color, ridgeIndex) => {
    const getCrestY = (x: number): number => {
      const phase = x / (2.2 * depth) + 2.4 * ridgeIndex;
      const elevation =
        0.13 * Math.sin(1.3 * phase + 2) + 0.08 * Math.abs(Math.sin(2.9 * phase)) + 0.012 * Math.sin(17 * phase);
      return top + depth * (0.36 * ridgeIndex + elevation * (1 - 0.25 * ridgeIndex));
    };
    const edge = Array.from(
      { length: Math.ceil(surface.width / 8) + 1 },
      (_, index): Point => [8 * index, getCrestY(8 * index)],
    );
    surface.drawScenery(createAreaBelowPath(surface, edge), color);
    if (ridgeIndex < ridges.length - 1) return;
    for (const [index, point] of edge.entries()) {
      if (hashToUnitInterval(index + 7) > 0.72)
        drawPine(surface, point, depth * (0.002 + 0.002 * hashToUnitInterval(index)), color);
    }
  });
}

/** Fills the ground below `groundLine`, with strata parallel to it. */
export function drawSoil(surface: DrawingSurface, groundLine: Point[], edgeWidth = 3): void {
  const { soil, strata, edge } = getSceneryColors(surface.palette);
  const top = Math.min(...groundLine.map(([, y]) => y));
  surface.drawScenery(
    createAreaBelowPath(surface, groundLine),
    createVerticalGradient(surface, soil, top, surface.height),
  );
  for (let depth = 16; top + depth < surface.height; depth = depth * 1.25 + 14) {
    const layer = groundLine.map(([x, y]): Point => [x, y + depth * (1 + 0.12 * Math.sin(x / 90 + depth))]);
    surface.drawScenery(createPolylinePath(layer), strata, 1, 1);
  }
  if (surface.palette.highContrast) surface.drawLine(groundLine, "ink", { width: edgeWidth });
  else surface.drawScenery(createPolylinePath(groundLine), edge, 1, edgeWidth);
}
