// The maze's sprites. Each is drawn centered on the origin.

import type { DrawingSurface } from "../../draw/surface.js";

const SKIN_COLOR = "#dfb0a8";
const SHADOW_COLOR = "#00000024";
const SIGN_COLORS = { board: "#e3c999", edge: "#8b6f47", symbol: "#2e261b" };
const BLUR_SAMPLE_COUNT = 24;
const MAX_BLUR_RADIUS_PX = 9;
const GOLDEN_ANGLE_RAD = Math.PI * (3 - Math.sqrt(5));

function createEllipse(x: number, y: number, radiusX: number, radiusY = radiusX): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
  return path;
}

/** Top view, facing +x. `gait`, from −1 to 1, is the displacement of the tail and feet. */
export function drawMouse(surface: DrawingSurface, gait: number): void {
  surface.drawScenery(createEllipse(0, 1.5, 16, 11), SHADOW_COLOR);
  surface.drawScenery(`M-12 0q-7 ${-6 * gait - 3} -12 0t-10 ${4 * gait + 3}`, SKIN_COLOR, 1, 1.8);
  for (const side of [-1, 1]) surface.drawScenery(createEllipse(-6 + 3 * gait * side, side * 9.5, 3, 1.6), SKIN_COLOR);
  surface.drawShape("M18 0q-6-9-19-9.5q-13 0-13 9.5t13 9.5q13-.5 19-9.5z", "ink");
  surface.drawShape("M15 0l3-8M15 0l6-6M15 0l3 8M15 0l6 6", "ink", { width: 0.5 });
  surface.drawScenery(createEllipse(18, 0, 1.7), SKIN_COLOR);
  for (const side of [-1, 1]) {
    surface.drawCircle(4, side * 8, 5.2, "ink");
    surface.drawScenery(createEllipse(4.6, side * 8.4, 3.2), SKIN_COLOR);
    surface.drawCircle(11.5, side * 2.5, 1.1, "paper");
  }
}

export function drawDish(surface: DrawingSurface): void {
  surface.drawScenery(createEllipse(1, 10, 20, 7.5), SHADOW_COLOR);
  surface.drawScenery(createEllipse(0, 8, 20, 7.5), surface.palette.dark ? "#777684" : "#fff");
  surface.drawScenery(createEllipse(0, 8, 15, 5), "#8d949c", 0.35, 0.8);
}

/** The cover of a dish whose payoff has not been observed. */
export function drawLid(surface: DrawingSurface): void {
  const dome = "M-16 7a16 18 0 0 1 32 0a16 5 0 0 1-32 0z";
  surface.drawScenery(createEllipse(0, -12.5, 2.8), "#7f8790");
  surface.drawScenery(dome, "#b4bbc3");
  surface.drawScenery("M-11.5 1a12 13 0 0 1 6-8", "#fff", 0.7, 1.8);
  surface.drawShape(dome, "ink", { width: 0.7, alpha: 0.35 });
}

export function drawCheese(surface: DrawingSurface): void {
  surface.drawShape("M-14 0l20-11q7 3 8 8v11l-28 3z", "goal");
  surface.drawShape("M-14 0l20-11q7 3 8 8z", "paper", { alpha: 0.35 });
  for (const [x, y, radius] of [
    [-7, 5, 2.2],
    [2, 2.5, 1.5],
    [8.5, 3.5, 2.4],
  ])
    surface.drawCircle(x, y, radius, "paper", { alpha: 0.7 });
}

export function drawShock(surface: DrawingSurface): void {
  const bolt = "M5-20l-14 17h7l-3 14 14-18h-7z";
  surface.drawScenery(bolt, "#ffe08a", 0.9, 5);
  surface.drawShape(bolt, surface.palette.dark ? "paper" : "ink");
  surface.drawShape("M-13-12l-4-3M13-13l4-3M14-2l5 1M-14-1l-5 1", "ink", { width: 1.3 });
}

const ARROW_PATH = "M-15-2.5h17v-6l13 8.5-13 8.5v-6h-17z";
/** A question mark between two arrowheads. */
const UNOBSERVED_CUE_PATH =
  "M-19 0l9-7v4.7h3v4.6h-3v4.7zM19 0l-9-7v4.7h-3v4.6h3v4.7zM-4.5-4q0-5 4.5-5t4.5 4.2q0 2.4-1.9 3.8t-1.3 3.6h-2.8q-.5-3.2 1.5-4.9t1.5-2.5q0-1.6-1.5-1.6t-1.7 2.4zM-1.7 4.8h3.2v3.2h-3.2z";

/** `direction` is −1 for left, 1 for right and 0 for unobserved. `blur` is from 0 (sharp) to 1. */
export function drawSign(surface: DrawingSurface, direction: number, blur: number): void {
  const board = new Path2D();
  board.roundRect(-25, -14, 50, 28, 4);
  surface.drawScenery(createEllipse(2, 26, 9, 3), SHADOW_COLOR);
  surface.drawScenery("M0 10v15", SIGN_COLORS.edge, 1, 4.5);
  surface.drawScenery(board, SIGN_COLORS.board);
  surface.drawScenery(board, SIGN_COLORS.edge, 1, 1.6);
  const symbol = new Path2D(direction ? ARROW_PATH : UNOBSERVED_CUE_PATH);
  const { context, palette } = surface;
  const sampleCount = blur ? BLUR_SAMPLE_COUNT : 1;
  // Safari has no canvas filters, so the blur is a sum of translucent copies on a golden-angle spiral.
  const alpha = blur ? 0.17 - 0.12 * Math.sqrt(blur) : 1;
  context.save();
  context.clip(board);
  for (let sample = 0; sample < sampleCount; sample++) {
    const radius = MAX_BLUR_RADIUS_PX * blur * Math.sqrt(sample / sampleCount);
    const angle = sample * GOLDEN_ANGLE_RAD;
    surface.withTransform(radius * Math.cos(angle), radius * Math.sin(angle), direction < 0 ? Math.PI : 0, 1, () =>
      palette.highContrast
        ? surface.drawShape(symbol, "ink", { alpha, isDecorative: true })
        : surface.drawScenery(symbol, SIGN_COLORS.symbol, alpha),
    );
  }
  context.restore();
  if (palette.highContrast) surface.drawShape(board, "ink", { width: 1.6 });
}
