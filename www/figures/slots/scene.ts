// The panel `machines`, at any moment of a trial.

import { clamp, createScale, lerp } from "../../draw/geometry.js";
import type { DrawingSurface } from "../../draw/surface.js";
import type { HintTrial, Machine } from "../../engine/index.js";
import { type BoothLayout, computeBoothLayout, MACHINES } from "./layout.js";
import { drawCabinet, drawCoin, drawEnvelope, drawLever, drawReels, PRIZE_Y, SYMBOL_COUNT } from "./sprites.js";

/** The progress of a play at which the last reel stops. */
export const RESULT_PROGRESS = 0.7;
const REEL_STOP_PROGRESS = [0.45, 0.58, RESULT_PROGRESS];
const REEL_TURN_COUNT = 2;
/** The symbols of a machine that has not just been played. Symbol 0 is the coin. */
const IDLE_SYMBOLS = { left: [1, 0, 3], right: [2, 1, 0] };

export interface MachinesView {
  /** The trial that is being played or was played last, and its index. */
  trial?: HintTrial;
  trialIndex: number;
  /** The progress of its play, from 0 to 1. */
  progress: number;
  /** The machine that the envelope's card names. */
  hint: Machine | null;
  /** From 0 for a sealed envelope to 1. */
  opening: number;
  /** The coins that a win pays. */
  prize: number;
  coins: number;
}

export function paintCabinets(surface: DrawingSurface): void {
  const { centers, counterY, scale } = computeBoothLayout(surface);
  for (const machine of MACHINES)
    surface.withTransform(centers[machine], counterY, 0, scale, () => drawCabinet(surface));
}

/** Three coins for a win. A loss has at most one, so that it does not look like a near miss. */
const getResultSymbols = ({ coins }: HintTrial, trialIndex: number): number[] =>
  [0, 1, 2].map((reel) => (coins > 0 ? 0 : (trialIndex + reel) % SYMBOL_COUNT));

function getReelPositions(machine: Machine, { trial, trialIndex, progress }: MachinesView): number[] {
  if (trial?.machine !== machine) return IDLE_SYMBOLS[machine];
  return getResultSymbols(trial, trialIndex).map((symbol, reel) => {
    const remaining = 1 - Math.min(1, progress / REEL_STOP_PROGRESS[reel]);
    return lerp(symbol + REEL_TURN_COUNT * SYMBOL_COUNT, IDLE_SYMBOLS[machine][reel], remaining ** 2);
  });
}

/** Draws a coin and `text`, centered together on `(x, y)`. */
function drawAmount(surface: DrawingSurface, text: string, x: number, y: number, size: number): void {
  const textStyle = { bold: true, size };
  const radius = 0.42 * size;
  const left = x - (surface.measureText(text, textStyle) + 2.5 * radius) / 2;
  drawCoin(surface, left + radius, y, radius);
  surface.drawText(text, left + 2.5 * radius, y + 1, "ink", textStyle);
}

/** Draws the trial's gain or loss as a badge that rises from the machine's tray. */
function drawResult(surface: DrawingSurface, { centers, counterY, scale }: BoothLayout, view: MachinesView): void {
  const { trial, progress } = view;
  if (!trial?.machine || progress < RESULT_PROGRESS) return;
  const appearance = clamp(createScale([RESULT_PROGRESS, 0.9], [0, 1])(progress), 0, 1);
  const text = surface.intl.formatMessage("slots.scene.payoff", { coins: trial.coins });
  const size = Math.max(14, 15 * scale);
  const textStyle = { bold: true, size, align: "center" } as const;
  const [width, height] = [surface.measureText(text, textStyle) + 1.4 * size, 1.5 * size];
  const [x, y] = [centers[trial.machine], counterY - lerp(12, 21, appearance) * scale];
  const box = [x - width / 2, y - height / 2, width, height] as const;
  surface.drawRect(...box, trial.coins > 0 ? "goal" : "ink", {}, height / 2);
  surface.drawRect(...box, "paper", { width: 1.5 }, height / 2);
  surface.drawText(text, x, y + 1, "paper", textStyle);
}

/** Draws the player's coins on a board that hangs from the awning. */
function drawScoreboard(surface: DrawingSurface, { centers, awningHeight, scale }: BoothLayout, coins: number): void {
  const [width, height] = [68 * scale, 32 * scale];
  const [left, top] = [centers.hint - width / 2, awningHeight + 14 * scale];
  for (const x of [left + 0.2 * width, left + 0.8 * width]) {
    surface.drawSegment(x, top, 0, -17 * scale, "ink", { alpha: 0.4 });
  }
  surface.drawRect(left, top, width, height, "paper", {}, 6);
  surface.drawRect(left, top, width, height, "ink", { width: 1, alpha: 0.4 }, 6);
  drawAmount(surface, surface.intl.formatCount(coins), centers.hint, top + height / 2, Math.max(12, 18 * scale));
}

export function paintMachines(surface: DrawingSurface, view: MachinesView): void {
  const { trial, progress, hint, opening, prize, coins } = view;
  const layout = computeBoothLayout(surface);
  const { centers, counterY, scale } = layout;
  const prizeText = surface.intl.formatMessage("slots.scene.payoff", { coins: prize });
  for (const machine of MACHINES) {
    const pull = trial?.machine === machine ? Math.sin(Math.PI * Math.min(1, progress / 0.4)) : 0;
    surface.withTransform(centers[machine], counterY, 0, scale, () => {
      drawReels(surface, getReelPositions(machine, view));
      drawLever(surface, pull);
    });
    drawAmount(surface, prizeText, centers[machine], counterY + PRIZE_Y * scale, Math.max(12, 17 * scale));
  }
  surface.withTransform(centers.hint, counterY, 0, scale, () =>
    drawEnvelope(surface, opening, hint === "left" ? -1 : 1),
  );
  drawScoreboard(surface, layout, coins);
  drawResult(surface, layout, view);
}
