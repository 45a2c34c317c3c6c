import { html, noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";
import { clamp, type Point, type Range, type Size } from "../draw/geometry.js";
import type { AnySimulation, RunStore } from "../player/run-store.js";
import { consumeNavigationKey, PAGE_STEP_COUNT } from "./keys.js";
import { createDragListener } from "./pointer.js";
import type { Markup } from "./widgets.js";

/** The minimum distance from a handle's center to the edge of its panel. */
const MARGIN_PX = 16;

/** Sets styles through the CSSOM. Lit's `styleMap` writes a `style` attribute, which a strict CSP blocks. */
class PositionDirective extends Directive {
  render(_point: Point, _panelSize: Size, _targetSize?: Size): unknown {
    return noChange;
  }

  override update({ element }: ElementPart, [[x, y], panelSize, targetSize]: [Point, Size, Size?]): unknown {
    const { style } = element as HTMLElement;
    const left = clamp(x, MARGIN_PX, panelSize.width - MARGIN_PX);
    const top = clamp(y, MARGIN_PX, panelSize.height - MARGIN_PX);
    style.translate = `${left}px ${top}px`;
    if (targetSize) {
      style.setProperty("--target-width", `${targetSize.width}px`);
      style.setProperty("--target-height", `${targetSize.height}px`);
    }
    return noChange;
  }
}

/** Centers an element on a point of its panel, and exposes `targetSize` as CSS custom properties. */
export const positionAt = directive(PositionDirective);

export interface DragHandleOptions {
  label: string;
  position: Point;
  /** The size of the dragged object, if it may exceed the minimum touch target. */
  targetSize?: Size;
  value: number;
  range: Range;
  /** The change for one press of an arrow key. */
  step: number;
  /** The change for each pixel dragged to the right. */
  perPixel: number;
  onChange(value: number): void;
  onDrop?(): void;
}

/** Renders an invisible ARIA slider over an object in a panel, operated by horizontal drag or by keys. */
export function renderDragHandle(run: RunStore<AnySimulation>, panelSize: Size, options: DragHandleOptions): Markup {
  const { label, position, targetSize, value, range, step, perPixel, onChange, onDrop } = options;
  // Several key events may arrive between renders, so `value` may be stale.
  let latestValue = value;
  const setValue = (newValue: number): void => {
    latestValue = Number(clamp(newValue, ...range).toFixed(3));
    onChange(latestValue);
  };
  const onPointerDown = createDragListener(([startX]) => {
    run.setDragging(true);
    return {
      move: ([x]) => setValue(value + (x - startX) * perPixel),
      end(hasMoved) {
        run.setDragging(false);
        if (hasMoved) onDrop?.();
      },
    };
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = event.defaultPrevented ? undefined : consumeNavigationKey(event);
    if (direction)
      setValue(latestValue + step * (direction[0] - clamp(direction[1], -PAGE_STEP_COUNT, PAGE_STEP_COUNT)));
  };
  return html`<div class="handle" role="slider" tabindex="0" aria-label=${label} aria-valuemin=${range[0]}
    aria-valuemax=${range[1]} aria-valuenow=${clamp(value, ...range).toFixed(2)} ${positionAt(position, panelSize, targetSize)}
    @pointerdown=${onPointerDown} @keydown=${onKeyDown}></div>`;
}
