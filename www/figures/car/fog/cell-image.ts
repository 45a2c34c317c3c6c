// Content without sharp edges is computed at a low resolution, and scaled up.

import type { Size } from "../../../draw/geometry.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import { memoize } from "../../../player/memoize.js";

export const CELL_SIZE_PX = 4;

/** A transparent image with one pixel for each cell of a canvas. */
export const createCellImage = ({ width, height }: Size): ImageData =>
  new ImageData(Math.ceil(width / CELL_SIZE_PX), Math.ceil(height / CELL_SIZE_PX));

const getScratchContext = memoize(
  (width: number, height: number) =>
    new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D,
);

/** Draws `image` over the whole surface. If `color` is given, it replaces the image's colors. */
export function drawCellImage(surface: DrawingSurface, image: ImageData, color?: string): void {
  const { width, height } = image;
  const context = getScratchContext(width, height);
  context.putImageData(image, 0, 0);
  if (color) {
    context.globalCompositeOperation = "source-in";
    context.fillStyle = color;
    context.fillRect(0, 0, width, height);
  }
  surface.context.globalAlpha = 1;
  surface.context.drawImage(context.canvas, 0, 0, width * CELL_SIZE_PX, height * CELL_SIZE_PX);
}
