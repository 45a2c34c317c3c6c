import { clamp, type Scale, type Size } from "../../draw/geometry.js";

const LANE_HEIGHT_FRACTION = 0.5;
/** Larger offsets are compressed asymptotically, so that the viewport never has to move. */
const MAX_LINEAR_OFFSET = 1.15;
/** The height reserved for labels at the top and at the bottom. */
export const LABEL_MARGIN_PX = 24;

export interface RoadLayout {
  /** Map a step and a lateral offset to pixels. */
  x: Scale;
  y: Scale;
  /** The x coordinate of `time`, which is the displayed, fractional step. */
  currentX: number;
  time: number;
  pixelsPerStep: number;
  pixelsPerOffset: number;
  /** Pixels for each sprite unit. */
  spriteScale: number;
}

export function computeRoadLayout({ width, height }: Size, time = 0): RoadLayout {
  const pixelsPerOffset = (LANE_HEIGHT_FRACTION * height) / 2;
  const spriteScale = clamp(pixelsPerOffset / 56, 0.8, 1.5);
  const currentX = Math.min(0.62 * width, width - 125 * spriteScale);
  const pixelsPerStep = clamp(width / 90, 5, 10);
  const compressedRange = Math.max(
    0.1,
    (height / 2 - LABEL_MARGIN_PX - 16 * spriteScale) / pixelsPerOffset - MAX_LINEAR_OFFSET,
  );
  const y: Scale = (offset) => {
    const excess = Math.max(0, Math.abs(offset) - MAX_LINEAR_OFFSET);
    const displayedOffset = Math.abs(offset) - excess + (compressedRange * excess) / (compressedRange + excess);
    return height / 2 - Math.sign(offset) * displayedOffset * pixelsPerOffset;
  };
  return {
    x: (step) => currentX + (step - time) * pixelsPerStep,
    y,
    currentX,
    time,
    pixelsPerStep,
    pixelsPerOffset,
    spriteScale,
  };
}
