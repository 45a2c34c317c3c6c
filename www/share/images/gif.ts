import { GIFEncoder, nearestColorIndex, quantize } from "gifenc";
import type { FigureElement } from "../../element/figure-element.js";
import { createBudget, TIME_SLICE_MS, yieldToEventLoop } from "../../player/frame-task.js";
import type { FrameTime, Player } from "../../player/player.js";
import type { Progress } from "../csv.js";
import { measureImageSize, rasterizeFigure } from "./rasterize.js";

const FRAME_DELAY_MS = 80;
const LAST_FRAME_DELAY_MS = 1500;
const MAX_FRAME_COUNT = 300;
const MAX_WIDTH_PX = 800;
/** The last palette entry, used for pixels that are unchanged from the previous frame. */
const TRANSPARENT_INDEX = 255;

export interface EncodedGif {
  blob: Blob;
  /** The factor by which playback is accelerated to fit `MAX_FRAME_COUNT`; at least 1. */
  speedup: number;
}

/** The frame times from step 0 to `lastStep`. */
function planFrames(player: Player, lastStep: number): { frameTimes: FrameTime[]; speedup: number } {
  const intervalSeconds = FRAME_DELAY_MS / 1000;
  let frameCount = 0;
  for (const _ of player.listFrameTimes(lastStep, intervalSeconds)) frameCount++;
  const speedup = Math.max(1, frameCount / MAX_FRAME_COUNT);
  return { frameTimes: [...player.listFrameTimes(lastStep, intervalSeconds * speedup)], speedup };
}

/** Maps each changed pixel to its nearest palette index. gifenc's `applyPalette` tints similar grays. */
function toPaletteIndices(
  pixels: Uint32Array,
  previousPixels: Uint32Array | undefined,
  colors: number[][],
): Uint8Array {
  const indices = new Uint8Array(pixels.length).fill(TRANSPARENT_INDEX);
  const indexCache = new Map<number, number>();
  pixels.forEach((pixel, pixelIndex) => {
    if (pixel === previousPixels?.[pixelIndex]) return;
    const paletteIndex =
      indexCache.get(pixel) ?? nearestColorIndex(colors, [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255]);
    indexCache.set(pixel, paletteIndex);
    indices[pixelIndex] = paletteIndex;
  });
  return indices;
}

/** Encodes steps 0 to `lastStep` as a GIF. It moves the playhead, so `figure` must be an offscreen clone. */
export async function encodeGif(
  figure: FigureElement,
  player: Player,
  lastStep: number,
  progress: Progress,
): Promise<EncodedGif> {
  const { run } = figure;
  const renderFrame = async (frameTime: FrameTime, isLast = false): Promise<void> => {
    player.seek(Math.max(0, Math.ceil(frameTime.time) - 1));
    while (!run.catchUp(createBudget(TIME_SLICE_MS))) await yieldToEventLoop(progress.signal);
    player.showFrame(frameTime);
    if (isLast) player.pause();
    await figure.scheduler.completeTasks(progress.signal);
    figure.renderNow();
  };
  // Renders the last frame first: it is usually the tallest, and the end hold is known only at that step.
  await renderFrame({ time: lastStep, secondsPastEnd: 0 }, true);
  const { frameTimes, speedup } = planFrames(player, lastStep);
  const { width, height } = measureImageSize(figure);
  await renderFrame(frameTimes[0]);
  const size = { width, height: Math.max(height, measureImageSize(figure).height) };

  const encoder = GIFEncoder();
  let previousPixels: Uint32Array | undefined;
  for (const [frameIndex, frameTime] of frameTimes.entries()) {
    const isLast = frameIndex === frameTimes.length - 1;
    await renderFrame(frameTime, isLast);
    const context = rasterizeFigure(figure, size, Math.min(MAX_WIDTH_PX / width, devicePixelRatio));
    const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    const colors = quantize(image.data, TRANSPARENT_INDEX);
    const pixels = new Uint32Array(image.data.buffer);
    encoder.writeFrame(toPaletteIndices(pixels, previousPixels, colors), image.width, image.height, {
      palette: Array.from({ length: 256 }, (_, index) => colors[index] ?? [0, 0, 0]),
      delay: isLast ? LAST_FRAME_DELAY_MS : FRAME_DELAY_MS,
      transparent: frameIndex > 0,
      transparentIndex: TRANSPARENT_INDEX,
      dispose: 1,
    });
    previousPixels = pixels;
    progress.report((frameIndex + 1) / frameTimes.length);
    await yieldToEventLoop(progress.signal);
  }
  encoder.finish();
  return { blob: new Blob([encoder.bytes()], { type: "image/gif" }), speedup };
}
