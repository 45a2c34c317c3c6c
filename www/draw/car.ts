// Side-view sprites of the car and the goal. Each has its base at the origin. The car is 46 units long and faces right.

import type { Color } from "./palette.js";
import { getSceneryColors } from "./scenery.js";
import type { DrawingSurface, ShapeStyle } from "./surface.js";

const BODY_PATH =
  "M-23-7.5v-7q0-2.5 2.5-3.2l1.5-.4 3-8q.7-1.9 2.8-1.9h16q2 0 3.2 1.7l5.5 7.5 8 1.3q3.5.6 3.5 4.2v5.8q0 1.5-1.5 1.5h-43q-1.5 0-1.5-1.5z";
const WINDOWS_PATH = "M-15.5-18.5l2.4-6.5h7.6v6.5zM-3.5-18.5v-6.5h6l4.8 6.5z";
const PASSENGER_XS = [-9.5, 0.3];
const AXLE_XS = [-13, 13.5];
export const WHEEL_RADIUS = 5.5;
export const FLAG_HEIGHT = 56;

function drawHeadlightBeam(surface: DrawingSurface): void {
  const { lamp } = getSceneryColors(surface.palette);
  const gradient = surface.context.createLinearGradient(22, 0, 96, 0);
  gradient.addColorStop(0, `${lamp}66`);
  gradient.addColorStop(1, `${lamp}00`);
  surface.drawScenery("M22-13.5L96-30V-1L22-11.5z", gradient);
}

export function drawCar(surface: DrawingSurface, wheelAngle = 0): void {
  if (surface.palette.dark) drawHeadlightBeam(surface);
  surface.drawScenery("M-13-28.5v-3q0-1.5 1.5-1.5h8q1.5 0 1.5 1.5v3z", "#b79f74");
  surface.drawScenery("M-1-28.5v-1.5q0-1.5 1.5-1.5h3q1.5 0 1.5 1.5v1.5z", "#8d949c");
  surface.drawShape(BODY_PATH, "ink");
  surface.drawShape(WINDOWS_PATH, "paper");
  for (const passengerX of PASSENGER_XS) surface.drawCircle(passengerX, -20.8, 2.1, "ink", { alpha: 0.6 });
  surface.drawScenery("M19.5-14.5h2q1.5 0 1.5 2t-1.5 2h-2z", getSceneryColors(surface.palette).lamp);
  for (const axleX of AXLE_XS) {
    surface.drawCircle(axleX, -WHEEL_RADIUS, WHEEL_RADIUS + 1, "paper");
    surface.drawCircle(axleX, -WHEEL_RADIUS, WHEEL_RADIUS, "ink");
    surface.drawCircle(axleX, -WHEEL_RADIUS, 3, "paper");
    surface.withTransform(axleX, -WHEEL_RADIUS, wheelAngle, 1, () =>
      surface.drawShape("M-3 0h6M0-3v6", "ink", { width: 0.9 }),
    );
  }
}

/** A tinted outline of the car, for a believed, planned or compared position. `alpha` is the opacity of the tint. */
export function drawCarOutline(
  surface: DrawingSurface,
  color: Color,
  { alpha = 0.16, width = 1.1 }: ShapeStyle = {},
): void {
  surface.drawShape(BODY_PATH, color, { alpha });
  surface.drawShape(BODY_PATH, color, { width });
  for (const axleX of AXLE_XS) {
    surface.drawCircle(axleX, -WHEEL_RADIUS, WHEEL_RADIUS - 0.5, "paper", { alpha: Math.min(1, 5 * alpha) });
    surface.drawCircle(axleX, -WHEEL_RADIUS, WHEEL_RADIUS - 0.5, color, { width });
  }
}

/** The flag marks the goal; the tent stands beside it. */
export function drawFlag(surface: DrawingSurface): void {
  surface.drawSegment(0, 0, 0, -FLAG_HEIGHT, "goal", { width: 1.8 });
  surface.drawShape(`M0 ${-FLAG_HEIGHT}q13-1 21 7q-11 3-21 7z`, "goal");
}

export function drawTent(surface: DrawingSurface): void {
  const sidePath = "M-8-29h17l17 30h-19z";
  surface.drawShape(sidePath, "paper");
  surface.drawShape(sidePath, "goal", { alpha: 0.7 });
  surface.drawShape("M-24 1l16-30 16 30z", "goal");
  surface.drawScenery("M-14 1l6-18 6 18z", getSceneryColors(surface.palette).lamp);
}
