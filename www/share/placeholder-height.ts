// The height that a page reserves for a figure, so that loading it causes no layout shift. Embed code and
// the site's own pages both use it.

import type { FigureElement } from "../element/figure-element.js";
import { createBudget, TIME_SLICE_MS, yieldToEventLoop } from "../player/frame-task.js";
import { withOffscreenClone } from "./offscreen-clone.js";

const MIN_WIDTH_PX = 280;
const MAX_WIDTH_PX = 1100;

/** A figure is at most `height` tall, from `width` up to the next wider breakpoint. */
export interface HeightBreakpoint {
  width: number;
  height: number;
}

export interface MeasurementOptions {
  /** The interval between the widths that are measured. */
  widthStepPx: number;
  /** Adjacent widths share a breakpoint while their heights differ by less than this. */
  tolerancePx: number;
  /** Returns the height to reserve for a measured height. */
  addMargin(height: number, width: number): number;
}

/** The host page's font may need one more line of text, or two in a narrow column. */
const EMBED_OPTIONS: MeasurementOptions = {
  widthStepPx: 20,
  tolerancePx: 60,
  addMargin: (height, width) => Math.ceil(height / 10) * 10 + (width < 400 ? 40 : 20),
};

function findBreakpoints(measureHeight: (width: number) => number, options: MeasurementOptions): HeightBreakpoint[] {
  const ranges: (HeightBreakpoint & { minHeight: number })[] = [];
  let widerHeight = 0;
  for (let width = MAX_WIDTH_PX; width >= MIN_WIDTH_PX; width -= options.widthStepPx) {
    const measuredHeight = measureHeight(width);
    // Text gets taller as it narrows and a scene gets shorter, so either end of the interval can be the taller.
    const height = options.addMargin(Math.max(measuredHeight, widerHeight), width);
    widerHeight = measuredHeight;
    const lastRange = ranges.at(-1);
    const mergedRange = lastRange && {
      width,
      height: Math.max(lastRange.height, height),
      minHeight: Math.min(lastRange.minHeight, height),
    };
    if (mergedRange && mergedRange.height - mergedRange.minHeight < options.tolerancePx)
      ranges[ranges.length - 1] = mergedRange;
    else ranges.push({ width, height, minHeight: height });
  }
  return ranges;
}

/** Measures a clone of `figure` at each width. Returns breakpoints from the widest to the narrowest. */
export function measureHeightBreakpoints(
  figure: FigureElement,
  signal: AbortSignal,
  options = EMBED_OPTIONS,
): Promise<HeightBreakpoint[]> {
  return withOffscreenClone(figure, async (clone) => {
    while (!clone.scheduler.runRequiredTasks(createBudget(TIME_SLICE_MS))) await yieldToEventLoop(signal);
    clone.renderNow();
    clone.style.minHeight = "0";
    return findBreakpoints((width) => {
      clone.style.width = `${width}px`;
      return clone.offsetHeight;
    }, options);
  });
}

/**
 * Returns a CSS length that follows the container's width, since a `style` attribute cannot hold a container
 * query. Each breakpoint's term is negative outside its range. A bound is omitted if all heights beyond it are
 * at least as large.
 */
export function formatResponsiveHeight(breakpoints: HeightBreakpoint[]): string {
  const terms = breakpoints.map(({ width, height }, index) => {
    const isShorter = (other: HeightBreakpoint) => other.height < height;
    const limits = [`${height}px`];
    if (breakpoints.slice(0, index).some(isShorter)) limits.push(`(${breakpoints[index - 1].width}px - 100cqi)*999`);
    if (breakpoints.slice(index + 1).some(isShorter)) limits.push(`(100cqi - ${width - 1}px)*999`);
    return limits.length > 1 ? `min(${limits.join()})` : limits[0];
  });
  return terms.length > 1 ? `max(${terms.join()})` : terms[0];
}
