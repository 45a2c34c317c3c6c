// The layer that shows the uncertainty of the terrain's height at each position.

import { interpolateAt } from "../../../draw/geometry.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import { getBeliefEmphasis } from "../emphasis.js";
import { computeSceneLayout } from "../layout.js";
import { CELL_SIZE_PX, createCellImage, drawCellImage } from "./cell-image.js";
import type { BeliefView } from "./terrain-belief.js";

/** The distance from the mean at which the opacity has fallen to 0, in standard deviations. */
const BAND_STD_DEVS = 1.25;
/** The opacity at the mean, for a narrow band. It halves where the standard deviation is this many sprite units. */
const MAX_OPACITY = 0.42;
const HALF_OPACITY_STD_DEV_UNITS = 40;

export function paintBeliefBand(surface: DrawingSurface, { terrain, belief: [means, stdDevs] }: BeliefView): void {
  const { y, spriteScale } = computeSceneLayout(surface, terrain);
  const image = createCellImage(surface);
  const { width, height, data } = image;
  const emphasis = getBeliefEmphasis(surface.palette);
  for (let column = 0; column < width; column++) {
    const index = (((column + 0.5) * CELL_SIZE_PX) / surface.width) * (means.length - 1);
    const stdDevPx = y(0) - y(interpolateAt(stdDevs, index));
    const meanRow = y(interpolateAt(means, index)) / CELL_SIZE_PX - 0.5;
    const halfWidthRows = (BAND_STD_DEVS * stdDevPx) / CELL_SIZE_PX;
    // A band narrower than two cells would alias, so it fades out.
    const resolvedFraction = Math.min(1, halfWidthRows / 2);
    const peakAlpha =
      (255 * MAX_OPACITY * emphasis * resolvedFraction) / (1 + stdDevPx / (HALF_OPACITY_STD_DEV_UNITS * spriteScale));
    const endRow = Math.min(height, meanRow + halfWidthRows);
    for (let row = Math.max(0, Math.ceil(meanRow - halfWidthRows)); row < endRow; row++) {
      const offset = (row - meanRow) / halfWidthRows;
      data[4 * (row * width + column) + 3] = peakAlpha * (1 - offset * offset);
    }
  }
  drawCellImage(surface, image, surface.palette.belief);
}
