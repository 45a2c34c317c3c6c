// The background of the panel `machines`: a fairground booth, open to the hills. The dark theme lights its bulbs.

import type { Point } from "../../draw/geometry.js";
import {
  createCirclePath,
  createVerticalGradient,
  drawPine,
  drawRidges,
  drawSky,
  getSceneryColors,
} from "../../draw/scenery.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { type BoothLayout, computeBoothLayout } from "./layout.js";

const LIGHT_COLORS = {
  stripes: ["#b5918b", "#faf5ea"],
  post: "#b39f7e",
  counter: ["#e4d7bd", "#d4c3a3"],
  counterTop: "#a8926d",
  wire: "#8d8678",
};
const DARK_COLORS: typeof LIGHT_COLORS = {
  stripes: ["#5d4350", "#8c8791"],
  post: "#45414b",
  counter: ["#38353e", "#26252c"],
  counterTop: "#6b6570",
  wire: "#0c0f1b",
};
const STRIPE_WIDTH_PX = 26;
const BULB_SPACING_PX = 24;

function drawAwning(surface: DrawingSurface, stripes: string[], { awningHeight, scale }: BoothLayout): void {
  // An odd count makes the stripes symmetric.
  const stripeCount = 2 * Math.round(surface.width / (2 * STRIPE_WIDTH_PX * scale)) + 1;
  const width = surface.width / stripeCount;
  const createStripe = (index: number, bottom: number): string =>
    `M${index * width} 0v${bottom}a${width / 2} ${width / 3} 0 0 0 ${width} 0V0z`;
  const bottom = awningHeight - width / 3;
  for (let index = 0; index < stripeCount; index++) {
    surface.drawScenery(createStripe(index, bottom + 2 * scale), "#000", 0.08);
    surface.drawScenery(createStripe(index, bottom), stripes[index % 2]);
  }
}

/** A string of bulbs that sags between `left` and `right`. */
function drawBulbs(surface: DrawingSurface, wire: string, [left, right]: number[], layout: BoothLayout): void {
  const { awningHeight, scale } = layout;
  const { lamp, light } = getSceneryColors(surface.palette);
  const sag = 0.14 * (right - left);
  const getPoint = (fraction: number): Point => [
    left + fraction * (right - left),
    awningHeight + 4 * sag * fraction * (1 - fraction),
  ];
  const curve = `M${left} ${awningHeight}Q${(left + right) / 2} ${awningHeight + 2 * sag} ${right} ${awningHeight}`;
  surface.drawScenery(curve, wire, 0.7, 1);
  const count = Math.round((right - left) / (BULB_SPACING_PX * scale));
  for (let index = 0; index < count; index++) {
    const [x, y] = getPoint((index + 0.5) / count);
    const createBulb = (radius: number): Path2D => createCirclePath(x, y + 2.4 * scale, radius * scale);
    if (surface.palette.dark) for (const radius of [8, 5]) surface.drawScenery(createBulb(radius), lamp, 0.1);
    surface.drawScenery(createBulb(2.3), surface.palette.dark ? lamp : light);
    surface.drawScenery(createBulb(2.3), wire, 0.5, 0.7);
  }
}

export function paintBackground(surface: DrawingSurface): void {
  const { width, height } = surface;
  const colors = surface.palette.dark ? DARK_COLORS : LIGHT_COLORS;
  const layout = computeBoothLayout(surface);
  const { counterY, scale, centers } = layout;
  // A horizon below the counter puts the sun behind the ridges, where no machine half covers it.
  drawSky(surface, 3 * counterY);
  drawRidges(surface, 0.48 * counterY, counterY + 8);

  // The trees and the bulbs fill the space beside the machines, which a narrow panel lacks.
  const margin = centers.left - 74 * scale;
  if (margin > 60) {
    drawPine(surface, [0.3 * margin, counterY], 1.5 * scale);
    drawPine(surface, [0.56 * margin, counterY], 1.1 * scale);
    drawPine(surface, [width - 0.36 * margin, counterY], 1.7 * scale);
    for (const postX of [8 * scale, width - 14 * scale]) {
      surface.drawScenery(`M${postX} 0h${6 * scale}V${counterY}H${postX}z`, colors.post);
    }
    for (const range of [
      [0, centers.left],
      [centers.right, width],
    ])
      drawBulbs(surface, colors.wire, range, layout);
  }
  drawAwning(surface, colors.stripes, layout);

  const front = `M0 ${counterY}H${width}V${height}H0z`;
  surface.drawScenery(front, createVerticalGradient(surface, colors.counter, counterY, height));
  for (let x = (width / 2) % (34 * scale); x < width; x += 34 * scale) {
    surface.drawScenery(`M${x} ${counterY}V${height}`, getSceneryColors(surface.palette).strata, 1, 1);
  }
  surface.drawScenery(`M0 ${counterY}H${width}v6H0z`, colors.counterTop);
  if (surface.palette.highContrast) surface.drawSegment(0, counterY, width, 0, "ink");
}
