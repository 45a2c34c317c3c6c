// The canvas layer for the agent and the outline of the selected cell.

import { clamp, lerp, type Size } from "../../draw/geometry.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { computeLayout, createTilePath, MIN_CELL_SIZE_PX } from "./layout.js";
import type { Solution } from "./solution.js";

/** The height of the agent's sprite in its own coordinates. */
const SPRITE_HEIGHT_UNITS = 40;

/** The agent's position, at `fraction` of the way between two cells. The cells are null if the map has no start. */
interface AgentMove {
  fromCell: number | null;
  toCell: number | null;
  fraction: number;
}

/** Its size is the map's, in cells. */
export interface AgentLayerView extends AgentMove, Size {
  outlinedCell?: number;
  showsNumbers: boolean;
}

/** `rolloutStep` is a fractional index into `walk`. */
export const getAgentMove = ({ start, walk }: Solution, rolloutStep: number): AgentMove => ({
  fromCell: walk[Math.floor(rolloutStep)] ?? start,
  toCell: walk[Math.ceil(rolloutStep)] ?? start,
  fraction: rolloutStep % 1,
});

/** Draws a hiker with its feet at the origin. `facing` is 1 for right and −1 for left; `legSwing` is from −1 to 1. */
function drawAgentSprite(surface: DrawingSurface, facing: number, legSwing: number): void {
  const limbPath = `M${-7 * legSwing} 0L0-14L${7 * legSwing} 0M0-14v-12l${facing * (4 + 4 * legSwing)} 9`;
  const backpackX = -6.5 * facing;
  surface.drawShape(limbPath, "paper", { width: 8 });
  surface.drawCircle(facing, -34, 7, "paper");
  surface.drawRect(backpackX - 5.5, -29.5, 11, 17, "paper", {}, 5);
  surface.drawRect(backpackX - 4, -28, 8, 14, "muted", {}, 3);
  surface.drawShape(limbPath, "ink", { width: 4 });
  surface.drawShape("M0-15v-10", "ink", { width: 7 });
  surface.drawCircle(facing, -34, 5, "ink");
}

export function paintAgentLayer(surface: DrawingSurface, view: AgentLayerView): void {
  const { fromCell, toCell, fraction, outlinedCell, showsNumbers } = view;
  const layout = computeLayout(surface, view);
  const { cellSize, getCellCenter } = layout;
  if (fromCell !== null && toCell !== null) {
    const [from, to] = [fromCell, toCell].map(getCellCenter);
    const [x, y] = from.map((value, axis) => lerp(value, to[axis], fraction));
    // The sprite moves to a corner of the cell so that it does not cover the number.
    const isInCorner = showsNumbers && cellSize >= MIN_CELL_SIZE_PX.text;
    const height = clamp(cellSize * (isInCorner ? 0.36 : 0.74), 14, 46);
    const [offsetX, offsetY] = isInCorner ? [-0.3 * cellSize, 0.43 * cellSize] : [0, height / 2];
    surface.withTransform(x + offsetX, y + offsetY, 0, height / SPRITE_HEIGHT_UNITS, () =>
      drawAgentSprite(surface, to[0] < from[0] ? -1 : 1, 0.8 * Math.cos(2 * Math.PI * fraction)),
    );
  }
  if (outlinedCell === undefined) return;
  surface.drawShape(createTilePath(layout, [outlinedCell]), "paper", { width: 4.5 });
  surface.drawShape(createTilePath(layout, [outlinedCell]), "ink", { width: 2 });
}
