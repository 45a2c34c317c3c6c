// The canvas layer for the solution: the value heatmap, the rollout path, the policy's arrows and the legend.

import { group } from "d3-array";
import { clamp, getExtent, lerp, type Point, type Range } from "../../draw/geometry.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { computeLayout, createTilePath, type GridLayout, MIN_CELL_SIZE_PX } from "./layout.js";
import {
  ACTIONS,
  type Action,
  getFloorCells,
  getGreedyActions,
  getPolicyAction,
  hasActionChanged,
  type Solution,
} from "./solution.js";

const COLOR_LEVEL_COUNT = 48;
const MAX_PATH_CELLS = 2000;
/** The heatmap's opacity at the maximum value, low enough that text on it stays legible. */
const MAX_ALPHA = { light: 0.62, dark: 0.46 };

/** The offsets of an arrow's tail and tip from the cell's center, and the size of its head, in cell sizes. */
type ArrowShape = readonly [tail: number, tip: number, head: number];
const ARROW_SHAPES = {
  centered: [-0.17, 0.19, 0.11],
  besideNumber: [0.41, 0.41, 0.08],
  tied: [0.36, 0.36, 0.07],
} as const;

export interface ValueLayerView {
  solution: Solution;
  /** The previous sweep. Values and arrows are interpolated from it to `solution` by `phase`, from 0 to 1. */
  previous: Pick<Solution, "values" | "policy">;
  phase: number;
  goalReward: number;
  /** The solution before the user's last stroke. Actions that have changed since are highlighted. */
  baseline?: Solution;
  showsNumbers: boolean;
}

/** Includes 0 and the goal reward, so that the color scale stays stable between sweeps. */
function getColorRange({ solution, goalReward }: ValueLayerView): Range {
  return getExtent(0, solution.cellSymbols.includes("G") ? goalReward : 0, ...solution.range);
}

const getAlpha = ({ palette }: DrawingSurface, fraction: number): number =>
  fraction * MAX_ALPHA[palette.dark ? "dark" : "light"];

/** Cells are batched into one path for each color level, which bounds the number of draw calls. */
function drawHeatmap(surface: DrawingSurface, layout: GridLayout, view: ValueLayerView): void {
  const { solution, previous, phase } = view;
  const [min, max] = getColorRange(view);
  const getLevel = (cell: number): number => {
    const value = lerp(previous.values[cell], solution.values[cell], phase);
    return Math.round(COLOR_LEVEL_COUNT * clamp((value - min) / (max - min || 1), 0, 1));
  };
  for (const [level, cells] of group(getFloorCells(solution), getLevel)) {
    const alpha = getAlpha(surface, level / COLOR_LEVEL_COUNT);
    if (level) surface.drawShape(createTilePath(layout, cells), "goal", { alpha, isDecorative: true });
  }
}

/** A wide band under the arrows, or a thin line if the cells are too small for arrows. */
function drawRolloutPath(surface: DrawingSurface, layout: GridLayout, { walk, fate }: Solution): void {
  const points = Array.from(walk.subarray(0, MAX_PATH_CELLS), layout.getCellCenter);
  if (layout.cellSize < MIN_CELL_SIZE_PX.arrows) {
    surface.drawLine(points, "action");
    return;
  }
  // The last segment is shortened so that it does not cover the terminal cell's sprite.
  if ((fate === "goal" || fate === "pit") && walk.length <= MAX_PATH_CELLS) {
    const [from, to] = points.slice(-2);
    points[points.length - 1] = [lerp(from[0], to[0], 0.25), lerp(from[1], to[1], 0.25)];
  }
  const usesForeground = surface.palette.dark || surface.palette.highContrast;
  surface.drawLine(points, usesForeground ? "ink" : "paper", {
    width: 0.48 * layout.cellSize,
    alpha: usesForeground ? 0.22 : 0.85,
    isDecorative: true,
  });
}

function addArrow(path: Path2D, layout: GridLayout, cell: number, angle: number, shape: ArrowShape): void {
  const [x, y] = layout.getCellCenter(cell);
  const [tail, tip, head] = shape.map((fraction) => fraction * layout.cellSize);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const toCanvas = (axial: number, lateral: number): Point => [
    x + cos * axial - sin * lateral,
    y + sin * axial + cos * lateral,
  ];
  path.moveTo(...toCanvas(tail, 0));
  path.lineTo(...toCanvas(tip, 0));
  path.moveTo(...toCanvas(tip - head, head));
  path.lineTo(...toCanvas(tip, 0));
  path.lineTo(...toCanvas(tip - head, -head));
}

const getAngle = ({ dx, dy }: Action): number => Math.atan2(dy, dx);

/** Interpolates along the shorter arc. */
const lerpAngle = (start: number, end: number, fraction: number): number =>
  start + fraction * Math.atan2(Math.sin(end - start), Math.cos(end - start));

/**
 * Draws the policy's action in each cell, and the other greedy actions faintly. Before convergence, a cell in which
 * all four actions tie gets a dot. Returns whether any action has changed since `view.baseline`.
 */
function drawArrows(surface: DrawingSurface, layout: GridLayout, view: ValueLayerView, showsNumbers: boolean): boolean {
  const { solution, previous, phase, baseline } = view;
  const [unchangedPath, changedPath, tiedPath, dotPath] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  const shape = showsNumbers ? ARROW_SHAPES.besideNumber : ARROW_SHAPES.centered;
  let hasChanges = false;
  for (const cell of getFloorCells(solution)) {
    const greedyActions = getGreedyActions(solution, cell);
    if (greedyActions.length === ACTIONS.length && !solution.converged) {
      if (showsNumbers) continue;
      dotPath.moveTo(...layout.getCellCenter(cell));
      dotPath.lineTo(...layout.getCellCenter(cell));
      continue;
    }
    const action = getPolicyAction(solution.policy, solution, cell);
    const isChanged = baseline !== undefined && hasActionChanged(baseline, solution, cell);
    const angle = lerpAngle(getAngle(getPolicyAction(previous.policy, solution, cell)), getAngle(action), phase);
    hasChanges ||= isChanged;
    addArrow(isChanged ? changedPath : unchangedPath, layout, cell, angle, shape);
    for (const tiedAction of greedyActions) {
      if (tiedAction === action) continue;
      if (showsNumbers) addArrow(unchangedPath, layout, cell, getAngle(tiedAction), shape);
      else addArrow(tiedPath, layout, cell, getAngle(tiedAction), ARROW_SHAPES.tied);
    }
  }
  const width = clamp(layout.cellSize / 30, 1.2, 2.4);
  surface.drawShape(dotPath, "ink", { width: 2 * width, alpha: 0.2, isDecorative: true });
  surface.drawShape(tiedPath, "ink", { width: 0.8 * width, alpha: 0.35 });
  surface.drawShape(unchangedPath, "ink", { width, alpha: 0.72 });
  surface.drawShape(changedPath, "paper", { width: 1.6 * width + 2.5, alpha: 0.7 });
  surface.drawShape(changedPath, "action", { width: 1.6 * width });
  return hasChanges;
}

function drawNumbers(surface: DrawingSurface, { cellSize, getCellCenter }: GridLayout, solution: Solution): void {
  const textStyle = { align: "center", bold: true, size: clamp(cellSize / 5.5, 12, 18) } as const;
  for (const cell of getFloorCells(solution)) {
    const numbers = [2, 1, 0].map((decimals) => surface.intl.formatFixed(solution.values[cell], decimals));
    const candidates = [...numbers.flatMap((number) => [number, number.replace(/\b0(?=[.,])/, "")]), "…"];
    const text = surface.selectFittingText(candidates, 0.58 * cellSize, textStyle);
    surface.drawText(text, ...getCellCenter(cell), "ink", textStyle);
  }
}

/** The color scale below the map, and a key for the highlighted arrows if `hasChanges`. */
function drawLegend(surface: DrawingSurface, layout: GridLayout, [min, max]: Range, hasChanges: boolean): void {
  const { formatMessage, formatSignificant } = surface.intl;
  const title = formatMessage("grid.legend.value");
  const width = Math.min(Math.max(layout.width, 300), surface.width - 16);
  const left = (surface.width - width) / 2;
  const y = layout.top + layout.height + 17;
  const swatchWidth = width > 420 ? 14 : 8;
  const swatchCount = 8;
  const minLabelX = left + surface.measureText(title, { bold: true }) + 8;
  const scaleX = minLabelX + surface.measureText(formatSignificant(min, 2)) + 5;
  surface.drawText(title, left, y, "goal", { bold: true });
  surface.drawText(formatSignificant(min, 2), minLabelX, y, "ink");
  surface.drawRect(scaleX, y - 5, swatchCount * swatchWidth, 10, "paper");
  for (let index = 0; index < swatchCount; index++) {
    const alpha = getAlpha(surface, index / (swatchCount - 1));
    surface.drawRect(scaleX + index * swatchWidth, y - 5, swatchWidth, 10, "goal", { alpha, isDecorative: true }, 0);
  }
  const maxLabelX = scaleX + swatchCount * swatchWidth + 5;
  surface.drawText(formatSignificant(max, 2), maxLabelX, y, "ink");
  if (!hasChanges) return;
  const keyStyle = { align: "right", bold: true } as const;
  const keyWidth = left + width - maxLabelX - surface.measureText(formatSignificant(max, 2)) - 8;
  const variants = [formatMessage("grid.legend.turned"), formatMessage("grid.legend.turnedShort"), "→"];
  surface.drawText(surface.selectFittingText(variants, keyWidth, keyStyle), left + width, y, "action", keyStyle);
}

export function paintValueLayer(surface: DrawingSurface, view: ValueLayerView): void {
  const layout = computeLayout(surface, view.solution);
  const showsNumbers = view.showsNumbers && layout.cellSize >= MIN_CELL_SIZE_PX.text;
  drawHeatmap(surface, layout, view);
  drawRolloutPath(surface, layout, view.solution);
  const hasChanges = layout.cellSize >= MIN_CELL_SIZE_PX.arrows && drawArrows(surface, layout, view, showsNumbers);
  if (showsNumbers) drawNumbers(surface, layout, view.solution);
  drawLegend(surface, layout, getColorRange(view), hasChanges);
}
