// Top-down car sprites. The car is 46 sprite units long, is centered on the origin, and faces right.

import { getSceneryColors } from "../../draw/scenery.js";
import type { DrawingSurface } from "../../draw/surface.js";

export const CAR_HALF_LENGTH_UNITS = 23;
const BODY_PATH = "M-18-10.5h30q11 1 11 8v5q0 7-11 8h-30q-5 0-5-5v-11q0-5 5-5z";
const WINDOWS_PATH = "M4-7.5l6-1q3 8.5 0 17l-6-1q1.5-7.5 0-15zM-16-7l-3.5-1q-1.5 8 0 16l3.5-1z";
const HEADLIGHTS_PATH = "M18.5-8.5q3.2 1.5 3.8 4.5h-3zM18.5 8.5q3.2-1.5 3.8-4.5h-3z";

function drawHeadlightBeams(surface: DrawingSurface): void {
  const { lamp } = getSceneryColors(surface.palette);
  const gradient = surface.context.createLinearGradient(20, 0, 130, 0);
  gradient.addColorStop(0, `${lamp}44`);
  gradient.addColorStop(1, `${lamp}00`);
  surface.drawScenery("M21-7.5L130-34V12L21-4z", gradient);
  surface.drawScenery("M21 7.5L130 34V-12L21 4z", gradient);
}

export function drawRealCar(surface: DrawingSurface): void {
  if (surface.palette.dark) drawHeadlightBeams(surface);
  else surface.withTransform(2, 2.5, 0, 1, () => surface.drawScenery(BODY_PATH, "#00000024"));
  for (const axleX of [-17, 8]) surface.drawRect(axleX, -12, 9, 24, "ink");
  surface.drawShape(BODY_PATH, "ink");
  surface.drawShape(WINDOWS_PATH, "paper", { alpha: 0.9 });
  surface.drawScenery(HEADLIGHTS_PATH, getSceneryColors(surface.palette).lamp);
  surface.drawScenery("M-13-5.5h8v11h-8z", "#b79f74");
  surface.drawScenery("M-3.5-4h4.5v8h-4.5z", "#8d949c");
}

/** Scaled by 1.2, so that both sprites are visible when they coincide. */
export function drawBelievedCar(surface: DrawingSurface): void {
  surface.withTransform(0, 0, 0, 1.2, () => {
    surface.drawShape(BODY_PATH, "belief", { alpha: 0.22 });
    surface.drawShape(BODY_PATH, "belief", { width: 1.4 });
    surface.drawShape(WINDOWS_PATH, "belief", { alpha: 0.35 });
  });
}
