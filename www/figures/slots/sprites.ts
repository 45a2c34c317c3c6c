// The sprites of the panel `machines`. The origin of a machine or an envelope is the center of its base.

import { lerp } from "../../draw/geometry.js";
import { createCirclePath, getSceneryColors } from "../../draw/scenery.js";
import type { DrawingSurface } from "../../draw/surface.js";

const LIGHT_COLORS = {
  cabinet: "#5f5a6b",
  cabinetShade: "#4a4655",
  face: "#ece6d8",
  metal: "#a9adb3",
  recess: "#2f2c38",
  envelope: "#f6eedb",
  envelopeFold: "#e6d9bb",
  envelopeEdge: "#a8926d",
};
const DARK_COLORS: typeof LIGHT_COLORS = {
  cabinet: "#6d6880",
  cabinetShade: "#524e63",
  face: "#3a3847",
  metal: "#9497a3",
  recess: "#17161d",
  envelope: "#d8d0bd",
  envelopeFold: "#bfb49a",
  envelopeEdge: "#7c705a",
};
const getColors = ({ palette }: DrawingSurface): typeof LIGHT_COLORS => (palette.dark ? DARK_COLORS : LIGHT_COLORS);

const CABINET_PATH = "M-52 0V-100a52 46 0 0 1 104 0V0z";
/** The y of the center of the plate that states the prize, and of the reels. */
export const PRIZE_Y = -110;
const REELS_Y = -66;
const REEL_WIDTH = 26;
const REEL_HEIGHT = 38;
const SYMBOL_SPACING = 29;
/** The symbols that follow the coin on a reel: a bell, a crescent and a diamond. */
const LOSING_SYMBOL_PATHS = [
  "M-8 5q2.5-2 2.5-7a5.5 6 0 0 1 11 0q0 5 2.5 7zM-2 6.2h4a2 2 0 0 1-4 0z",
  "M3-8a8.2 8.2 0 1 0 5 11a7 7 0 0 1-5-11z",
  "M0-9l7 9-7 9-7-9z",
];
export const SYMBOL_COUNT = LOSING_SYMBOL_PATHS.length + 1;

export function drawCoin(surface: DrawingSurface, x: number, y: number, radius: number): void {
  surface.drawCircle(x, y, radius, "goal");
  if (radius > 5) surface.drawCircle(x, y, 0.64 * radius, "paper", { width: radius / 9, alpha: 0.65 });
}

/** Draws the parts of a machine that never move. */
export function drawCabinet(surface: DrawingSurface): void {
  const { cabinet, cabinetShade, face, metal, recess } = getColors(surface);
  const { lamp, light } = getSceneryColors(surface.palette);
  surface.drawScenery("M52-62h7a3 3 0 0 1 3 3v16a3 3 0 0 1-3 3h-7z", metal);
  surface.drawScenery(CABINET_PATH, cabinet);
  surface.drawScenery("M-38-93v-7a38 32 0 0 1 76 0v7z", face);
  for (let index = 0; index <= 8; index++) {
    const angle = (Math.PI * index) / 8;
    const [x, y] = [45 * Math.cos(angle), -100 - 39 * Math.sin(angle)];
    if (surface.palette.dark) surface.drawScenery(createCirclePath(x, y, 5), lamp, 0.2);
    surface.drawScenery(createCirclePath(x, y, 2.3), surface.palette.dark ? lamp : light);
  }
  surface.drawScenery("M-41-89h82a4 4 0 0 1 4 4v38a4 4 0 0 1-4 4h-82a4 4 0 0 1-4-4v-38a4 4 0 0 1 4-4z", recess);
  surface.drawScenery("M-52-38h104l4 8h-112z", metal);
  surface.drawScenery("M-52-30h104V0H-52z", cabinetShade);
  surface.drawScenery("M-25-24h50v13a4 4 0 0 1-4 4h-42a4 4 0 0 1-4-4z", recess);
  surface.drawScenery("M-28-9h56l-2 5h-52z", metal);
  if (surface.palette.highContrast) surface.drawShape(CABINET_PATH, "ink", { width: 1.5 });
}

/** Each of `positions` is the index of the symbol at a reel's center, which is fractional while it spins. */
export function drawReels(surface: DrawingSurface, positions: number[]): void {
  const top = REELS_Y - REEL_HEIGHT / 2;
  positions.forEach((position, reel) => {
    const x = (reel - 1) * (REEL_WIDTH + 2);
    const drawSymbols = (): void => {
      for (const index of [Math.floor(position), Math.floor(position) + 1]) {
        const y = REELS_Y + (position - index) * SYMBOL_SPACING;
        const path = LOSING_SYMBOL_PATHS[(index % SYMBOL_COUNT) - 1];
        if (path) surface.withTransform(x, y, 0, 1, () => surface.drawShape(path, "muted"));
        else drawCoin(surface, x, y, 9);
      }
    };
    surface.drawRect(x - REEL_WIDTH / 2, top, REEL_WIDTH, REEL_HEIGHT, "paper");
    surface.withClip(x - REEL_WIDTH / 2, top, REEL_WIDTH, REEL_HEIGHT, drawSymbols);
  });
}

/** `pull` is from 0 (upright) to 1. The lever turns toward the viewer, so it shortens. */
export function drawLever(surface: DrawingSurface, pull: number): void {
  const knobY = lerp(-98, -28, pull);
  surface.drawScenery(`M59-51L62 ${knobY}`, getColors(surface).metal, 1, 3);
  surface.drawCircle(62, knobY, lerp(6, 7.5, pull), "action");
}

/** `opening` is from 0 (sealed) to 1. The card inside has an arrow, whose `direction` is −1 for left or 1. */
export function drawEnvelope(surface: DrawingSurface, opening: number, direction: number): void {
  const { envelope, envelopeFold, envelopeEdge } = getColors(surface);
  const drawPart = (path: string, color: string): void => {
    surface.drawScenery(path, color);
    surface.drawScenery(path, envelopeEdge, 1, 0.8);
    if (!surface.palette.highContrast) return;
    surface.drawShape(path, "paper");
    surface.drawShape(path, "ink", { width: 1 });
  };
  const flapTipY = lerp(-18, -68, Math.min(1, 2 * opening));
  const flap = `M-34-45L0 ${flapTipY}L34-45z`;
  const cardTop = lerp(-43, -74, Math.max(0, 2 * opening - 1));
  drawPart("M-34 0v-45h68V0z", envelopeFold);
  if (opening >= 0.5) {
    drawPart(flap, envelopeFold);
    surface.drawRect(-28, cardTop, 56, 42, "paper");
    surface.drawRect(-28, cardTop, 56, 42, "ink", { width: 0.7, alpha: 0.5 });
    surface.drawArrow(-18 * direction, cardTop + 16, direction > 0 ? 0 : Math.PI, 36, "ink", { width: 6 });
  }
  drawPart("M-34 0v-45L0-22L34-45V0z", envelope);
  surface.drawScenery("M-34 0L-6-26M34 0L6-26", envelopeEdge, 0.5, 0.8);
  if (opening >= 0.5) return;
  drawPart(flap, envelope);
  surface.drawCircle(0, flapTipY - 2, 6.5, "action");
  surface.drawCircle(0, flapTipY - 2, 4, "paper", { width: 0.7, alpha: 0.6 });
}
