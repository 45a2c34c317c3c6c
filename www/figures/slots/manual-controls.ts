// Manual play: a button on each machine and on the envelope, and the arrow keys.

import { html, nothing } from "lit";
import type { Size } from "../../draw/geometry.js";
import { positionAt } from "../../element/drag-handle.js";
import { getArrowDirection } from "../../element/keys.js";
import type { Markup } from "../../element/widgets.js";
import type { Machine } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { COUNTER_HEIGHT_PX, computeBoothLayout, MACHINE_SIZE } from "./layout.js";

export type Choice = Machine | "hint";

const CHOICES: Choice[] = ["left", "hint", "right"];

export interface ChoiceButtonOptions {
  isAllowed(choice: Choice): boolean;
  onChoose(choice: Choice): void;
}

export function renderChoiceButtons(intl: Localizer, panelSize: Size, options: ChoiceButtonOptions): Markup {
  const { centers, spacing, scale } = computeBoothLayout(panelSize);
  const targetSize = { width: spacing - 4, height: MACHINE_SIZE.height * scale + COUNTER_HEIGHT_PX };
  const chooseIfAllowed = (choice: Choice): unknown => options.isAllowed(choice) && options.onChoose(choice);
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = getArrowDirection(event);
    if (!direction) return;
    event.preventDefault();
    if (!event.repeat) chooseIfAllowed(CHOICES[direction[0] + 1]);
  };
  const renderChoiceButton = (choice: Choice): Markup =>
    html`<button class="choice-button keeps-arrows" aria-disabled=${!options.isAllowed(choice) || nothing}
      ${positionAt([centers[choice], panelSize.height - targetSize.height / 2], panelSize, targetSize)}
      @click=${() => chooseIfAllowed(choice)}><span dir="auto">${intl.formatMessage(`slots.button.${choice}`)}</span></button>`;
  return html`<div role="group" aria-label=${intl.formatMessage("slots.button.group")} @keydown=${onKeyDown}>
    ${CHOICES.map(renderChoiceButton)}
  </div>`;
}
