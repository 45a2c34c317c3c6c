// The background of the density plot: a landscape in fog, with a rock of the believed size.

import type { Point, Size } from "../../draw/geometry.js";
import { createVerticalGradient, drawPine, drawRidges, getSceneryColors } from "../../draw/scenery.js";
import type { DrawingSurface } from "../../draw/surface.js";

/** The space above and below the background for the plot's title and ticks. */
const MARGIN_PX = 20;
/** The rock's outline, 40 units high, with the origin at the center of its base. */
const ROCK_PATH = "M-21 0l2-17 8-17 12-6 11 7 7 16 3 17z";
const ROCK_FACETS_PATH = "M1-40l2 17-9 9M3-23l9 10-1 13";
const FOG_COLORS = { light: "#fbfbf9", dark: "#262a3d" };

export interface RockView {
  /** The believed size, as a fraction of the largest size on the axis. */
  relativeSize: number;
  predicted: number;
  sensation: number;
}

const getRockPosition = ({ width, height }: Size): Point => [0.84 * width, MARGIN_PX + 0.36 * (height - 2 * MARGIN_PX)];

export function paintBackground(surface: DrawingSurface): void {
  const { width, height, palette } = surface;
  const [x, y] = getRockPosition(surface);
  const bottom = height - MARGIN_PX;
  const { sky, ridges } = getSceneryColors(palette);
  const fog = palette.dark ? FOG_COLORS.dark : FOG_COLORS.light;
  const canvasPath = `M0 0H${width}V${height}H0z`;
  const hillPath = `M${x - 0.4 * width} ${bottom}Q${x - 0.22 * width} ${y} ${x - 0.08 * width} ${y}H${width}V${bottom}z`;
  const drawLandscape = (): void => {
    surface.drawScenery(canvasPath, createVerticalGradient(surface, sky, MARGIN_PX, bottom));
    drawRidges(surface, y - 4, bottom);
    surface.drawScenery(hillPath, ridges[2]);
    drawPine(surface, [0.975 * width, y], height / 420, ridges[2]);
    surface.drawScenery(
      canvasPath,
      createVerticalGradient(surface, [`${fog}00`, `${fog}f4`], y - 16, y + 0.2 * height),
    );
  };
  surface.withClip(0, MARGIN_PX, width, bottom - MARGIN_PX, drawLandscape, 6);
}

/** Draws the rock, scaled by `relativeSize`. */
export function drawRock(surface: DrawingSurface, { relativeSize }: RockView): void {
  const [x, y] = getRockPosition(surface);
  const scale = (Math.min(1, 1.4 * relativeSize) * (y - MARGIN_PX - 4)) / 40;
  if (scale < 0.05) return;
  surface.withTransform(x, y, 0, scale, () => {
    surface.drawShape(ROCK_PATH, "belief", { alpha: 0.25 });
    surface.drawShape(ROCK_PATH, "belief", { width: 1.8 / scale });
    surface.drawShape(ROCK_FACETS_PATH, "belief", { width: 1 / scale, alpha: 0.5 });
  });
}

/** Labels the rock with the predicted and the observed sensation. */
export function drawRockLabels(surface: DrawingSurface, { predicted, sensation }: RockView): void {
  const [x, y] = getRockPosition(surface);
  const { formatMessage, formatFixed, formatSignificant } = surface.intl;
  const isWide = surface.width > 420;
  const anchor = isWide
    ? { x, y: y + 12, align: "center" as const }
    : { x: x - 30, y: y - 24, align: "right" as const };
  const textStyle = { align: anchor.align, omitsBackground: true, bold: false };
  surface.drawLabel(
    formatMessage(isWide ? "perception.scene.predicted" : "perception.scene.predictedShort", {
      value: formatFixed(predicted, 1),
    }),
    anchor.x,
    anchor.y,
    "belief",
    textStyle,
  );
  surface.drawLabel(
    formatMessage("perception.scene.sensed", { value: formatSignificant(sensation) }),
    anchor.x,
    anchor.y + 15,
    "ink",
    textStyle,
  );
}
