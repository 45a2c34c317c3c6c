import type { Point } from "../draw/geometry.js";

const ARROW_DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The number of steps for Page Up and Page Down on a slider. */
export const PAGE_STEP_COUNT = 5;

const isUnmodified = ({ altKey, metaKey, ctrlKey }: KeyboardEvent): boolean => !(altKey || metaKey || ctrlKey);

/** The `[dx, dy]` of an unmodified arrow key, or undefined for any other key. */
export const getArrowDirection = (event: KeyboardEvent): Point | undefined =>
  isUnmodified(event) ? ARROW_DIRECTIONS[event.key] : undefined;

/**
 * Returns the `[dx, dy]` of a navigation key and prevents its default action, or returns undefined for any other
 * key. Home, End, Page Up and Page Down give infinite offsets.
 */
export function consumeNavigationKey(event: KeyboardEvent): Point | undefined {
  const jumpOffsets: Record<string, Point> = {
    Home: [-Infinity, 0],
    End: [Infinity, 0],
    PageUp: [0, -Infinity],
    PageDown: [0, Infinity],
  };
  const offset = isUnmodified(event) ? (ARROW_DIRECTIONS[event.key] ?? jumpOffsets[event.key]) : undefined;
  if (offset) event.preventDefault();
  return offset;
}
