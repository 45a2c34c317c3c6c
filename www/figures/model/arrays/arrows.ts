// A grid factor's transitions as arrows on its grid. If the state axes of B are transposed, every arrow is reversed.

import type { DrawingSurface } from "../../../draw/surface.js";
import type { Factor } from "../labels.js";
import { computeStateLayout, getCellRect } from "../state-layout.js";
import { BOLD, CENTERED, fitText } from "../text-layout.js";
import type { HeatmapView } from "./heatmap.js";

const MIN_ARROW_PROBABILITY = 0.05;

export function paintTransitionArrows(
  surface: DrawingSurface,
  { heatmap, column, factor }: HeatmapView & { factor: Factor },
): void {
  const layout = computeStateLayout(factor, surface);
  const stateCount = factor.states.length;
  const cellSide = Math.min(layout.cellSize.width, layout.cellSize.height);
  const title = fitText(surface, heatmap.title, surface.width, BOLD, heatmap.siblingTitles);
  surface.drawText(title, surface.width / 2, 9, "ink", { ...BOLD, ...CENTERED });
  for (let state = 0; state < stateCount; state++) {
    surface.drawRect(...getCellRect(layout, state), "ink", { alpha: 0.06, isDecorative: true }, 3);
  }
  if (column !== undefined) surface.drawRect(...getCellRect(layout, column), "ink", { width: 1.5 }, 3);
  for (let index = 0; index < stateCount * stateCount; index++) {
    const probability = heatmap.values[index];
    if (probability < MIN_ARROW_PROBABILITY) continue;
    const [[x, y], [toX, toY]] = [index % stateCount, Math.floor(index / stateCount)].map(layout.getCellCenter);
    const distance = Math.hypot(toX - x, toY - y);
    const style = { alpha: 0.2 + 0.8 * probability, width: Math.min(2.5, cellSide / 10) };
    // An arrow to an adjacent cell stays inside its source cell, so that neighboring arrows do not overlap.
    const angle = Math.atan2(toY - y, toX - x);
    const [tailOffset, arrowLength] = distance < 1.6 * cellSide ? [cellSide / 3, cellSide / 1.5] : [0, distance];
    if (distance)
      surface.drawArrow(
        x - tailOffset * Math.cos(angle),
        y - tailOffset * Math.sin(angle),
        angle,
        arrowLength,
        heatmap.color,
        style,
      );
    else surface.drawCircle(x, y, cellSide / 10, heatmap.color, { alpha: style.alpha });
  }
}
