import type { Point } from "../../draw/geometry.js";
import { drawRoad, layOutRoadside } from "../../draw/roadside.js";
import { createVerticalGradient, drawPine, drawRidges, drawSky, hashToUnitInterval } from "../../draw/scenery.js";
import { createPolylinePath, type DrawingSurface } from "../../draw/surface.js";

const FOG_COLORS = { light: "#f8f8f6", dark: "#434966" };
const FOG_LAYER_COUNT = 4;
/** The x positions of the trees, as fractions of the width. */
const TREE_POSITIONS = [0.012, 0.055, 0.92, 0.955, 0.992];

/** Draws translucent fog layers from back to front, each with a lower top edge. */
function drawFog(surface: DrawingSurface): void {
  const { width, palette } = surface;
  const { ground, size } = layOutRoadside(surface);
  const color = palette.dark ? FOG_COLORS.dark : FOG_COLORS.light;
  for (let layer = 0; layer < FOG_LAYER_COUNT; layer++) {
    const top = ground - (62 - 14 * layer) * size;
    const topEdge = Array.from({ length: Math.ceil(width / 6) + 1 }, (_, index): Point => {
      const phase = (6 * index) / (70 * size) + 2.1 * layer;
      return [6 * index, top - size * (5 * Math.sin(phase) + 2.5 * Math.sin(2.3 * phase + layer))];
    });
    const outline = createPolylinePath([...topEdge, [width + 6, ground], [0, ground]]);
    surface.drawScenery(outline, createVerticalGradient(surface, [`${color}58`, `${color}98`], top - 8 * size, ground));
  }
}

/** Draws the sky, hills, trees and road. The hills and trees extend above the fog, which makes it recognizable. */
export function paintBackground(surface: DrawingSurface, { fog }: { fog: boolean }): void {
  const { ground, size } = layOutRoadside(surface);
  drawSky(surface, ground);
  drawRidges(surface, 0.45 * ground, ground + 10);
  for (const fraction of TREE_POSITIONS)
    drawPine(surface, [fraction * surface.width, ground], size * (1.1 + 0.7 * hashToUnitInterval(fraction)));
  if (fog) drawFog(surface);
  drawRoad(surface);
}
