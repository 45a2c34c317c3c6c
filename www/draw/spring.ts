// A prediction error is drawn as a spring between the prediction and the observed value.

import { clamp, type Point } from "./geometry.js";
import type { DrawingSurface } from "./surface.js";

const POINTS_PER_TURN = 16;
/** The relative opacity of the back half of each turn. */
const BACK_SIDE_ALPHA = 0.45;
/** The straight lead at each end of the spring, as a fraction of its length. */
const LEAD_FRACTION = 0.12;
const MAX_LEAD_PX = 14;

export interface SpringStyle {
  /** The precision that weights the error; 1 by default. A higher value gives fewer turns and thicker wire. */
  stiffness?: number;
  radius?: number;
  turns?: number;
  alpha?: number;
}

/** Draws a spring that ends exactly at `from` and `to`, so that its length is the error. At length 0 it is a dot. */
export function drawSpring(surface: DrawingSurface, from: Point, to: Point, springStyle: SpringStyle = {}): void {
  const { stiffness = 1, radius = 9, alpha = 1 } = springStyle;
  const turns = springStyle.turns ?? Math.round(clamp((6 + radius / 2.5) * stiffness ** -0.35, 4, 16));
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  const width = clamp((radius / 4) * stiffness ** 0.4, 0.9, radius / 1.8);
  const leadLength = Math.min(MAX_LEAD_PX, LEAD_FRACTION * length);
  const coilRadius = Math.min(radius, length / 1.5);

  const getCoilPoint = (turn: number): Point => [
    leadLength + ((length - 2 * leadLength) * turn) / turns,
    -coilRadius * Math.sin(2 * Math.PI * turn),
  ];
  const getCoilPoints = (startTurn: number, endTurn: number): Point[] =>
    Array.from({ length: (endTurn - startTurn) * POINTS_PER_TURN + 1 }, (_, index) =>
      getCoilPoint(startTurn + index / POINTS_PER_TURN),
    );

  surface.withTransform(...from, Math.atan2(dy, dx), 1, () => {
    // The wire is thinned when the spring is compressed, so that adjacent turns stay distinct.
    const wireStyle = { width: Math.min(width, Math.max(1, (0.5 * length) / turns)), alpha };
    surface.drawLine(getCoilPoints(0, turns), "error", { ...wireStyle, alpha: BACK_SIDE_ALPHA * alpha });
    surface.drawLine([[0, 0], ...getCoilPoints(0, 0.25)], "error", wireStyle);
    for (let turn = 1; turn < turns; turn++)
      surface.drawLine(getCoilPoints(turn - 0.25, turn + 0.25), "error", wireStyle);
    surface.drawLine([...getCoilPoints(turns - 0.25, turns), [length, 0]], "error", wireStyle);
    for (const end of [0, length]) surface.drawCircle(end, 0, Math.max(2.5, width * 0.8), "error", { alpha });
  });
}
