// The states that the search retained, each with the edge from its parent.

import { curveCatmullRom, line } from "d3-shape";
import { clamp, lerp, type Point } from "../../../draw/geometry.js";
import { createCirclePath } from "../../../draw/scenery.js";
import { createDotsPath, type DrawingSurface } from "../../../draw/surface.js";
import type { SearchFrontier, StateSeries } from "../../../engine/index.js";
import { getBeliefEmphasis } from "../emphasis.js";
import { computePhasePlaneLayout, type PhasePlane, type PhasePlaneLayout } from "./layout.js";

/** With more states than this, dots and edges are scaled down. */
const MAX_FULL_SIZE_STATE_COUNT = 900;
/** Up to this radius a dot is drawn as a square of equal area, which is faster. */
const MAX_SQUARE_DOT_RADIUS_PX = 1.5;
/** At most one device pixel, at which a stroke is ten times as fast. Opacity makes up for the width. */
const EDGE_WIDTH_PX = 1 / 3;
const UNEXPANDED_ALPHA = 0.06;

function getMarkScale(surface: DrawingSurface, frontiers: SearchFrontier[]): number {
  const stateCount = frontiers.reduce((sum, { to }) => sum + to.positions.length, 0);
  return clamp(Math.sqrt((MAX_FULL_SIZE_STATE_COUNT / (stateCount + 1)) * (surface.width / 900)), 0.42, 1);
}

/** Fills each dot separately, because one path of thousands of dots is slow to rasterize. */
function drawStates({ context, palette }: DrawingSurface, points: Point[], radius: number, alpha: number): void {
  const side = Math.sqrt(Math.PI) * radius;
  context.fillStyle = palette.belief;
  context.globalAlpha = Math.min(1, alpha * getBeliefEmphasis(palette));
  for (const [x, y] of points) {
    if (radius > MAX_SQUARE_DOT_RADIUS_PX) context.fill(createCirclePath(x, y, radius));
    else context.fillRect(x - side / 2, y - side / 2, side, side);
  }
}

/** Draws the first `fraction` of each edge into the states of `frontier`. */
function drawFrontier(
  surface: DrawingSurface,
  { projectStates }: PhasePlaneLayout,
  frontier: SearchFrontier,
  fraction: number,
  markScale: number,
  alpha: number,
): void {
  const edges = new Path2D();
  const starts = projectStates(frontier.from);
  const endpoints = projectStates(frontier.to).map(([x, y], index): Point => {
    const endpoint: Point = [lerp(starts[index][0], x, fraction), lerp(starts[index][1], y, fraction)];
    edges.moveTo(...starts[index]);
    edges.lineTo(...endpoint);
    return endpoint;
  });
  const edgeAlpha = (0.27 * markScale * alpha) / EDGE_WIDTH_PX;
  surface.drawShape(edges, "belief", { width: EDGE_WIDTH_PX, alpha: edgeAlpha, isDecorative: true });
  drawStates(surface, endpoints, 2 * markScale, 0.7 * alpha);
}

/** Draws the frontier at `depth`, whose fractional part is the drawn fraction of the edges. */
export function drawGrowingFrontier(
  surface: DrawingSurface,
  layout: PhasePlaneLayout,
  frontiers: SearchFrontier[],
  depth: number,
): void {
  const frontier = frontiers[Math.ceil(depth) - 1];
  if (frontier) drawFrontier(surface, layout, frontier, depth % 1 || 1, getMarkScale(surface, frontiers), 0.9);
}

export interface SearchTreeView {
  plane: PhasePlane;
  frontiers: SearchFrontier[];
}

/** Paints every frontier faintly. */
export function paintSearchPreview(surface: DrawingSurface, { plane, frontiers }: SearchTreeView): void {
  const layout = computePhasePlaneLayout(surface, plane);
  const markScale = getMarkScale(surface, frontiers);
  for (const frontier of frontiers) drawFrontier(surface, layout, frontier, 1, markScale, UNEXPANDED_ALPHA);
}

export interface ExpandedTreeView extends SearchTreeView {
  /** The number of frontiers that the animation has expanded. */
  expandedDepth: number;
  /** The paths to the boundary of the reachable set, and their opacity. */
  boundaryPaths: StateSeries[];
  boundaryAlpha: number;
}

/** Paints the frontiers and the boundary paths up to `expandedDepth`. */
export function paintExpandedTree(surface: DrawingSurface, view: ExpandedTreeView): void {
  const { plane, frontiers, expandedDepth, boundaryPaths, boundaryAlpha: alpha } = view;
  const layout = computePhasePlaneLayout(surface, plane);
  const markScale = getMarkScale(surface, frontiers);
  for (const [depth, frontier] of frontiers.slice(0, expandedDepth).entries())
    drawFrontier(surface, layout, frontier, 1, markScale, lerp(0.22, 0.45, depth / frontiers.length));

  const curves = new Path2D();
  const addCurve = line()
    .curve(curveCatmullRom)
    .context(curves as unknown as CanvasRenderingContext2D);
  const visiblePaths = boundaryPaths.map((states) => layout.projectStates(states).slice(0, expandedDepth + 1));
  for (const points of visiblePaths) addCurve(points);
  const endpoints = visiblePaths.map((points) => points[points.length - 1]);
  surface.drawShape(curves, "belief", { width: 1.3, alpha });
  surface.drawShape(createDotsPath(endpoints, 2.8), "belief", { alpha });
}
