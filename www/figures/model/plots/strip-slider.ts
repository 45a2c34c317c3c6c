import { html } from "lit";
import { clamp, type Point, type Size } from "../../../draw/geometry.js";
import { consumeNavigationKey, PAGE_STEP_COUNT } from "../../../element/keys.js";
import { createDragListener } from "../../../element/pointer.js";
import type { Markup } from "../../../element/widgets.js";
import { findStripColumn, type StripView } from "./strip-layout.js";

export interface StripSliderOptions {
  view: StripView;
  size: Size;
  /** The selected column. */
  column: number;
  label: string;
  valueText: string;
  /** Keys can select the columns in this range, which may extend past the displayed ones. Default: those. */
  keyRange?: [first: number, last: number];
  onSelect(column: number): void;
}

/** An ARIA slider over a strip, which selects a column by click, horizontal drag or keys. */
export function renderStripSlider(options: StripSliderOptions): Markup {
  const { view, size, column, label, valueText, keyRange = [0, view.columnCount - 1], onSelect } = options;
  // Several key events may arrive between renders, so `column` may be stale.
  let latestColumn = column;
  const selectAt = ([x]: Point): void => onSelect(findStripColumn(view, size.width, x));
  const onPointerDown = createDragListener((startPoint) => ({
    move: selectAt,
    end: (hasMoved, isCancelled) => hasMoved || isCancelled || selectAt(startPoint),
  }));
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = consumeNavigationKey(event);
    if (!direction) return;
    const offset = direction[0] - clamp(direction[1], -PAGE_STEP_COUNT, PAGE_STEP_COUNT);
    latestColumn = clamp(latestColumn + offset, ...keyRange);
    onSelect(latestColumn);
  };
  const [min, max, now] = [...keyRange, column].map((index) => index + view.firstNumber);
  return html`<div class="cover horizontal-drag" role="slider" tabindex="0" aria-label=${label} aria-valuemin=${min}
    aria-valuemax=${max} aria-valuenow=${now} aria-valuetext=${valueText}
    @pointerdown=${onPointerDown} @keydown=${onKeyDown}></div>`;
}
