import { ticks } from "d3-array";
import { drawFlag, drawTent } from "../../../draw/car.js";
import { drawEmptySky, drawRidges, drawSoil } from "../../../draw/scenery.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import { getSamplePositions } from "../layout.js";
import { computePhasePlaneLayout, type PhasePlane, type PhasePlaneLayout } from "./layout.js";

export interface PhasePlaneBackgroundView {
  plane: PhasePlane;
  goal: number;
  hasTent: boolean;
}

function drawAxes(
  surface: DrawingSurface,
  { terrain, minVelocity, maxVelocity }: PhasePlane,
  { x, y }: PhasePlaneLayout,
): void {
  const { width, height } = surface;
  const { formatMessage, formatSignificant } = surface.intl;
  const velocityTicks = ticks(minVelocity * 0.8, maxVelocity * 0.85, 4);
  for (const velocity of velocityTicks) {
    surface.drawSegment(0, y(velocity), width, 0, "ink", {
      alpha: velocity ? 0.06 : 0.3,
      isDecorative: velocity !== 0,
    });
    surface.drawText(velocity ? formatSignificant(velocity) : formatMessage("car.reach.atRest"), 8, y(velocity) - 8);
  }
  surface.drawText(formatMessage("car.reach.speedAxis"), 8, y(maxVelocity) - 12, "ink", { bold: true });
  const axisLabel = formatMessage("car.reach.positionAxis");
  const axisLabelX = width - 24 - surface.measureText(axisLabel, { bold: true });
  surface.drawText(axisLabel, width - 8, height - 10, "ink", { bold: true, align: "right" });
  for (const position of ticks(terrain.left, terrain.right, width / 130)) {
    const isTickVisible = x(position) > 16 && x(position) < axisLabelX;
    if (isTickVisible)
      surface.drawText(formatSignificant(position), x(position), height - 10, "ink", { align: "center" });
  }
}

/** Paints the static layer: the sky, the ground, the goal and the axes. */
export function paintPhasePlaneBackground(
  surface: DrawingSurface,
  { plane, goal, hasTent }: PhasePlaneBackgroundView,
): void {
  const { left, right } = plane.terrain;
  const layout = computePhasePlaneLayout(surface, plane);
  const { spriteScale, getGroundPoint, getTilt } = layout;
  const tentPosition = goal + ((goal > right - 0.3 ? -48 : 48) * spriteScale * (right - left)) / surface.width;
  // The sky has no sun or stars, which could be mistaken for states.
  drawEmptySky(surface, surface.height);
  drawRidges(surface, 0.76 * surface.height, 0.93 * surface.height);
  drawSoil(surface, getSamplePositions(plane.terrain).map(getGroundPoint));
  if (hasTent)
    surface.withTransform(...getGroundPoint(tentPosition), getTilt(tentPosition), 0.85 * spriteScale, () =>
      drawTent(surface),
    );
  surface.withTransform(...getGroundPoint(goal), 0, 0.85 * spriteScale, () => drawFlag(surface));
  drawAxes(surface, plane, layout);
}
