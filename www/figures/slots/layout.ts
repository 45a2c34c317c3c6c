// The geometry of the panel `machines`, shared by its painters and its buttons.

import { clamp, type Size } from "../../draw/geometry.js";
import type { Machine } from "../../engine/index.js";

export const MACHINES: Machine[] = ["left", "right"];

/** At `scale` 1, without the lever. */
export const MACHINE_SIZE: Size = { width: 104, height: 146 };
/** The counter's front holds the buttons' labels. */
export const COUNTER_HEIGHT_PX = 52;

export interface BoothLayout {
  /** The x of the center of each machine, and of the envelope. */
  centers: Record<Machine | "hint", number>;
  /** The distance between adjacent centers. */
  spacing: number;
  /** The y of the surface on which they stand. */
  counterY: number;
  awningHeight: number;
  /** The scale factor of the sprites. */
  scale: number;
}

export function computeBoothLayout({ width, height }: Size): BoothLayout {
  const counterY = height - COUNTER_HEIGHT_PX;
  const scale = clamp(Math.min(width / 400, counterY / (MACHINE_SIZE.height + 36)), 0.2, 3);
  const spacing = Math.min(0.32 * width, 140 * scale);
  const centers = { left: width / 2 - spacing, hint: width / 2, right: width / 2 + spacing };
  return { centers, spacing, counterY, awningHeight: 20 * scale, scale };
}
