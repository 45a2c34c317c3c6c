import type { Point } from "./geometry.js";
import type { DrawingSurface } from "./surface.js";

export const DRAG_MARKER_RADIUS_PX = 8;

/** Draws a belief's marker on a curve. If it `isDraggable`, it has arrowheads to the left and right. */
export function drawDragMarker(surface: DrawingSurface, center: Point, isDraggable: boolean): void {
  surface.drawCircle(...center, DRAG_MARKER_RADIUS_PX + 1.5, "paper");
  surface.drawCircle(...center, DRAG_MARKER_RADIUS_PX, "belief");
  if (isDraggable)
    surface.withTransform(...center, 0, 1, () => surface.drawShape("M-1.5-3l-4 3 4 3zM1.5-3l4 3-4 3z", "paper"));
  surface.reserveArea(...center, 2 * DRAG_MARKER_RADIUS_PX, 2 * DRAG_MARKER_RADIUS_PX);
}
