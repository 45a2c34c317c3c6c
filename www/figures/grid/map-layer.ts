// The static canvas layer: the background, floor tiles, walls, pits and goals.

import { drawFlag, drawTent } from "../../draw/car.js";
import type { Size } from "../../draw/geometry.js";
import { drawLawn } from "../../draw/lawn.js";
import { drawPine, hashToUnitInterval } from "../../draw/scenery.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { truncateMiddle } from "../../draw/truncate-text.js";
import { computeLayout, createTilePath, type GridLayout, MIN_CELL_SIZE_PX } from "./layout.js";

const LIGHT_COLORS = {
  mapBackground: "#e2d7bf",
  tile: "#f8f3e7",
  /** The front face, then the top face. */
  wall: ["#4f4a44", "#77716a"],
  mortar: "#4f4a4488",
  /** Concentric circles, outermost first. */
  pit: ["#b6a583", "#6b5f4c", "#2c2823"],
  pine: "#9aab94",
};
const DARK_COLORS: typeof LIGHT_COLORS = {
  mapBackground: "#1b1b22",
  tile: "#2f2e37",
  wall: ["#6c6b76", "#a3a1a8"],
  mortar: "#55545f99",
  pit: ["#5b5864", "#17161c", "#000"],
  pine: "#26363a",
};
/** SVG path of a wall's mortar lines, for a cell of size 1. */
const MORTAR_PATH = "M-.4-.2h.8M-.4.08h.8M0-.46v.26M-.2-.2v.28M.2-.2v.28M0 .08v.26";
const LABEL_STYLE = { align: "center", bold: true } as const;

export interface MapLayerView extends Size {
  /** The map's symbol for each cell, in row-major order. */
  cellSymbols: string;
  hasTent: boolean;
}

const findCells = (cellSymbols: string, pattern: RegExp): number[] =>
  Array.from(cellSymbols.matchAll(pattern), ({ index }) => index);

/** Scatters trees in the left and right margins. */
function drawTrees(surface: DrawingSurface, { left }: GridLayout, color: string): void {
  const availableWidth = left - 50;
  const treesPerSide = availableWidth > 0 ? Math.ceil(availableWidth / 22) + 2 : 0;
  for (let index = 0; index < 2 * treesPerSide; index++) {
    const inset = 14 + availableWidth * hashToUnitInterval(index + 3);
    const y = 55 + ((surface.height - 70) * (index + 0.6 * hashToUnitInterval(index + 50))) / (2 * treesPerSide);
    drawPine(
      surface,
      [index % 2 ? inset : surface.width - inset, y],
      0.9 + 0.5 * hashToUnitInterval(index + 20),
      color,
    );
  }
}

function drawWalls(
  surface: DrawingSurface,
  layout: GridLayout,
  walls: number[],
  { wall, mortar }: typeof LIGHT_COLORS,
): void {
  const { cellSize, getCellCenter } = layout;
  const wallPath = createTilePath(layout, walls);
  if (surface.palette.highContrast) surface.drawShape(wallPath, "ink");
  surface.drawScenery(wallPath, wall[0]);
  if (cellSize < MIN_CELL_SIZE_PX.tiles) return;
  for (const cell of walls) {
    surface.withTransform(...getCellCenter(cell), 0, cellSize, () => {
      const topFace = new Path2D();
      topFace.roundRect(-0.475, -0.475, 0.95, 0.83, 0.11);
      surface.drawScenery(topFace, wall[1]);
      surface.drawScenery(MORTAR_PATH, mortar, 1, 0.025);
    });
  }
}

/** The name of a goal or a pit, which is the author's and may have any length. */
const fitCellLabel = (surface: DrawingSurface, kind: "goal" | "pit", cellSize: number): string =>
  truncateMiddle(surface, surface.intl.formatMessage(`grid.label.${kind}`), cellSize - 6, LABEL_STYLE);

function drawPit(
  surface: DrawingSurface,
  { cellSize, getCellCenter }: GridLayout,
  cell: number,
  { pit }: typeof LIGHT_COLORS,
): void {
  const [x, y] = getCellCenter(cell);
  const radius = Math.max(2, 0.4 * cellSize);
  if (surface.palette.highContrast) surface.drawCircle(x, y, radius, "ink");
  pit.forEach((color, depth) => {
    const ring = new Path2D();
    ring.arc(x, y + 0.09 * depth * radius, radius * (1 - 0.15 * depth), 0, 2 * Math.PI);
    surface.drawScenery(ring, color);
  });
  if (cellSize < MIN_CELL_SIZE_PX.text) return;
  const label = fitCellLabel(surface, "pit", cellSize);
  const [labelY, labelWidth] = [y + 0.18 * radius, surface.measureText(label, LABEL_STYLE) + 4];
  // A label that is wider than the pit needs a background of its own.
  const background = new Path2D();
  background.roundRect(x - labelWidth / 2, labelY - 8, labelWidth, 16, 5);
  if (surface.palette.highContrast) surface.drawShape(background, "ink");
  surface.drawScenery(background, pit[2]);
  const isLightInk = surface.palette.dark && !surface.palette.highContrast;
  surface.drawText(label, x, labelY, isLightInk ? "ink" : "paper", LABEL_STYLE);
}

/** Uses the same flag and tent as the car's goal. */
function drawGoal(surface: DrawingSurface, layout: GridLayout, cell: number, hasTent: boolean): void {
  const { cellSize, getCellCenter } = layout;
  const [x, y] = getCellCenter(cell);
  if (cellSize < MIN_CELL_SIZE_PX.tiles) {
    surface.drawCircle(x, y, Math.max(3, 0.6 * cellSize), "goal");
    return;
  }
  const showsLabel = cellSize >= MIN_CELL_SIZE_PX.text;
  const baseY = y + (showsLabel ? 0.42 * cellSize - 14 : 0.3 * cellSize);
  const scale = (baseY - y + 0.38 * cellSize) / 56;
  surface.drawShape(createTilePath(layout, [cell]), "paper");
  surface.drawShape(createTilePath(layout, [cell]), "goal", { width: 2 });
  surface.withTransform(x - (hasTent ? 22 : 8) * scale, baseY, 0, scale, () => drawFlag(surface));
  if (hasTent) surface.withTransform(x + 5 * scale, baseY, 0, 0.9 * scale, () => drawTent(surface));
  if (showsLabel) surface.drawText(fitCellLabel(surface, "goal", cellSize), x, baseY + 9, "goal", LABEL_STYLE);
}

export function paintMapLayer(surface: DrawingSurface, { cellSymbols, hasTent, ...mapSize }: MapLayerView): void {
  const colors = surface.palette.dark ? DARK_COLORS : LIGHT_COLORS;
  const layout = computeLayout(surface, mapSize);
  const { left, top, width, height, cellSize } = layout;
  const mapPath = new Path2D();
  mapPath.roundRect(left - 3, top - 3, width + 6, height + 6, 3 + cellSize / 9);
  const floorPath = createTilePath(layout, findCells(cellSymbols, /[^X]/g));

  drawLawn(surface, 1.3);
  drawTrees(surface, layout, colors.pine);
  surface.drawScenery(mapPath, colors.mapBackground);
  surface.drawScenery(floorPath, colors.tile);
  if (surface.palette.highContrast)
    surface.drawShape(cellSize < MIN_CELL_SIZE_PX.tiles ? mapPath : floorPath, "ink", { width: 1 });
  drawWalls(surface, layout, findCells(cellSymbols, /X/g), colors);
  for (const cell of findCells(cellSymbols, /H/g)) drawPit(surface, layout, cell, colors);
  for (const cell of findCells(cellSymbols, /G/g)) drawGoal(surface, layout, cell, hasTent);
}
