// Opening a figure blocks the main thread, so the page's figures outside the viewport open one at a time.

const OPEN_INTERVAL_MS = 50;
/** A device is slow if each of at least `MIN_SAMPLE_COUNT` figures took longer than this to open. */
const SLOW_OPEN_MS = 25;
const MIN_SAMPLE_COUNT = 3;
/** While a figure moves on a slow device, distant figures get about this fraction of the time. */
const SLOW_DUTY_CYCLE = 0.04;

export interface OpenRequest {
  /** Whether the figure may soon scroll into view. */
  readonly isNearViewport: boolean;
  /** Must call `removeOpenRequest`. */
  open(): void;
}

const requests = new Set<OpenRequest>();
const openDurationsMs: number[] = [];
let isTimerPending = false;
let lastOpenAtMs = -Infinity;
let lastFrameAtMs = -Infinity;

/** Called in each frame of a visible figure. */
export function recordAnimationFrame(): void {
  lastFrameAtMs = performance.now();
}

function wouldDisruptAnimation(): boolean {
  const fastestOpenMs = Math.min(...openDurationsMs);
  const isSlow = openDurationsMs.length >= MIN_SAMPLE_COUNT && fastestOpenMs > SLOW_OPEN_MS;
  const nowMs = performance.now();
  const isAnimating = nowMs < lastFrameAtMs + 2 * OPEN_INTERVAL_MS;
  return isSlow && isAnimating && nowMs < lastOpenAtMs + fastestOpenMs / SLOW_DUTY_CYCLE;
}

function openNext(): void {
  const [oldestRequest] = wouldDisruptAnimation() ? [] : requests;
  const request = [...requests].find(({ isNearViewport }) => isNearViewport) ?? oldestRequest;
  if (request) {
    const startMs = performance.now();
    request.open();
    lastOpenAtMs = performance.now();
    openDurationsMs.push(lastOpenAtMs - startMs);
  }
  isTimerPending = requests.size > 0;
  if (isTimerPending) setTimeout(openNext, OPEN_INTERVAL_MS);
}

export function addOpenRequest(request: OpenRequest): void {
  requests.add(request);
  if (!isTimerPending) setTimeout(openNext, OPEN_INTERVAL_MS);
  isTimerPending = true;
}

export function removeOpenRequest(request: OpenRequest): void {
  requests.delete(request);
}
