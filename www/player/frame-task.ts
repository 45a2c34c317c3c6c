/** How long work outside a frame, such as an export, runs between calls of `yieldToEventLoop`. */
export const TIME_SLICE_MS = 12;

/** Returns the remaining milliseconds, and at least 0.5, so that every task makes progress. */
export type Budget = () => number;

export function createBudget(milliseconds: number): Budget {
  const deadline = performance.now() + milliseconds;
  return () => Math.max(0.5, deadline - performance.now());
}

/** An incremental computation of data that is derived from a run. */
export interface FrameTask {
  /** Works within `budget`. Returns whether the result is up to date. */
  work(budget: Budget): boolean;
  /** Frees any wasm memory. */
  free?(): void;
}

/** Waits for a macrotask, so that the page can handle input and render. Throws if `signal` has aborted. */
export async function yieldToEventLoop(signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal.throwIfAborted();
}
