// The road and the roadside, in top-down view.

import type { Palette } from "../../draw/palette.js";
import { createVerticalGradient, hashToUnitInterval } from "../../draw/scenery.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { computeRoadLayout, LABEL_MARGIN_PX } from "./layout.js";
import { drawTrees, type Tree } from "./trees.js";

const LIGHT_COLORS = {
  /** A gradient from the canvas's edge to the road's. */
  grass: ["#d3dbc9", "#e0e4d3"],
  gravel: "#e4d9c2",
  asphalt: "#dddcda",
  marking: "#ffffff",
};
const DARK_COLORS: typeof LIGHT_COLORS = {
  grass: ["#141a27", "#1b2330"],
  gravel: "#302f38",
  asphalt: "#23252f",
  marking: "#b9b5aa",
};
/** The spacing of the center line's dashes, and of the candidate tree positions. */
const DASH_PERIOD_STEPS = 6;
const TREE_PERIOD_STEPS = 5;

const getRoadColors = ({ dark }: Palette): typeof LIGHT_COLORS => (dark ? DARK_COLORS : LIGHT_COLORS);

/** Paints the static layer: the roadside, the asphalt and the edge lines. */
export function paintRoad(surface: DrawingSurface): void {
  const { width, height, palette } = surface;
  const { y, pixelsPerOffset } = computeRoadLayout(surface);
  const { grass, gravel, asphalt, marking } = getRoadColors(palette);
  const getStripPath = (top: number, bottom: number): string => `M0 ${top}H${width}V${bottom}H0z`;
  surface.drawScenery(getStripPath(0, y(0)), createVerticalGradient(surface, grass, 0, y(1)));
  surface.drawScenery(getStripPath(y(0), height), createVerticalGradient(surface, grass, height, y(-1)));
  surface.drawScenery(getStripPath(y(1) - 0.17 * pixelsPerOffset, y(-1) + 0.17 * pixelsPerOffset), gravel);
  surface.drawScenery(getStripPath(y(1) - 0.07 * pixelsPerOffset, y(-1) + 0.07 * pixelsPerOffset), asphalt);
  for (const edge of [1, -1]) {
    if (palette.highContrast) surface.drawSegment(0, y(edge), width, 0, "ink", { width: 2 });
    else surface.drawScenery(`M0 ${y(edge)}H${width}`, marking, 1, 3);
  }
}

/** Paints the center line and the trees, which scroll with `time`. */
export function paintScrollingBackground(surface: DrawingSurface, { time }: { time: number }): void {
  const { x, y, currentX, pixelsPerStep, pixelsPerOffset } = computeRoadLayout(surface, time);
  const getVisibleSteps = (period: number): number[] => {
    const firstIndex = Math.floor((time - currentX / pixelsPerStep) / period) - 1;
    return Array.from(
      { length: Math.ceil(surface.width / pixelsPerStep / period) + 3 },
      (_, index) => (firstIndex + index) * period,
    );
  };
  const dashes = new Path2D();
  for (const step of getVisibleSteps(DASH_PERIOD_STEPS)) {
    dashes.moveTo(x(step), y(0));
    dashes.lineTo(x(step + 2.5), y(0));
  }
  surface.drawShape(dashes, "goal", { width: 2, alpha: 0.7 });
  const roadsideHeight = y(1) - 0.2 * pixelsPerOffset - LABEL_MARGIN_PX;
  const getRadius = (sizeFraction: number): number => Math.max(2, roadsideHeight * (0.22 + 0.28 * sizeFraction));
  const trees: Tree[] = [];
  for (const step of getVisibleSteps(TREE_PERIOD_STEPS)) {
    for (const side of [1, -1]) {
      const [presence, sizeFraction, jitter] = [1, 2, 3].map((channel) =>
        hashToUnitInterval(step + side * 0.1 * channel),
      );
      if (presence < 0.55) continue;
      const radius = getRadius(sizeFraction);
      const edgeDistance = LABEL_MARGIN_PX + radius + jitter * (roadsideHeight - 2 * radius);
      const treeY = side > 0 ? edgeDistance : surface.height - edgeDistance;
      trees.push({ x: x(step + 2 * jitter), y: treeY, radius, variant: step / TREE_PERIOD_STEPS });
    }
  }
  drawTrees(surface, trees, getRadius(1));
}
