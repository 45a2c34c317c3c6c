import type { Point } from "../draw/geometry.js";
import { getStyle } from "./dom.js";

/** Pointer movement up to this distance is jitter, and does not start a drag. */
const DRAG_THRESHOLD_PX = 3;
/** A browser decides whether a touch scrolls only once it has moved about this many pixels. */
const TOUCH_SLOP_PX = 16;

/** The pointer's position in the enclosing panel's CSS pixels, corrected for transforms and zoom. */
export function getPanelPoint({ clientX, clientY, currentTarget }: MouseEvent): Point {
  const panel = (currentTarget as Element).closest(".panel") as HTMLElement;
  const { left, top, width, height } = panel.getBoundingClientRect();
  return [((clientX - left) / width) * panel.offsetWidth, ((clientY - top) / height) * panel.offsetHeight];
}

/** Whether the primary button was pressed. Ctrl+click is excluded, since it opens the context menu on macOS. */
export const isPrimaryPress = (event: PointerEvent): boolean => event.button === 0 && !event.ctrlKey;

export interface DragHandlers {
  /** Called for each move after the pointer has exceeded the drag threshold. */
  move(point: Point): void;
  /** `isCancelled` is true after `pointercancel`, such as when the browser starts to scroll. */
  end?(hasMoved: boolean, isCancelled: boolean): void;
}

/** Creates a `pointerdown` listener that tracks a drag. `onStart` returns undefined to ignore the press. */
export function createDragListener(
  onStart: (startPoint: Point) => DragHandlers | undefined,
): (downEvent: PointerEvent) => void {
  return (downEvent) => {
    if (!isPrimaryPress(downEvent) || !downEvent.isPrimary) return;
    const target = downEvent.currentTarget as HTMLElement;
    const startPoint = getPanelPoint(downEvent);
    const handlers = onStart(startPoint);
    if (!handlers) return;
    const abortController = new AbortController();
    // The first `pointermove` events of a scroll arrive before `pointercancel`.
    const mayScroll = downEvent.pointerType === "touch" && getStyle(target).touchAction.includes("pan-y");
    let hasMoved = false;
    const onMove = (event: PointerEvent): void => {
      if (event.pointerId !== downEvent.pointerId) return;
      const point = getPanelPoint(event);
      const [dx, dy] = [point[0] - startPoint[0], point[1] - startPoint[1]].map(Math.abs);
      hasMoved ||= mayScroll ? dx > Math.max(TOUCH_SLOP_PX, dy) : Math.hypot(dx, dy) > DRAG_THRESHOLD_PX;
      if (hasMoved) handlers.move(point);
    };
    const onEnd = (event: PointerEvent): void => {
      if (event.pointerId !== downEvent.pointerId) return;
      abortController.abort();
      handlers.end?.(hasMoved, event.type === "pointercancel");
    };
    target.setPointerCapture(downEvent.pointerId);
    target.addEventListener("pointermove", onMove, { signal: abortController.signal });
    // If `target` is removed during the drag, these events are dispatched to the document instead.
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      target.ownerDocument.addEventListener(type, onEnd, { signal: abortController.signal, capture: true });
    }
  };
}
