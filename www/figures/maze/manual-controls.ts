// Manual control of the mouse: a button on each location, and the arrow keys.

import { html } from "lit";
import type { Size } from "../../draw/geometry.js";
import { positionAt } from "../../element/drag-handle.js";
import { getArrowDirection } from "../../element/keys.js";
import type { Markup } from "../../element/widgets.js";
import type { Localizer } from "../../i18n/localizer.js";
import { CENTER, CUE, computeMazeLayout, LEFT, RIGHT } from "./layout.js";
import { LOCATION_IDS } from "./messages.js";

function getLocationInDirection([dx, dy]: [number, number]): number {
  if (dx) return dx < 0 ? LEFT : RIGHT;
  return dy > 0 ? CUE : CENTER;
}

export function renderMoveButtons(
  { formatMessage }: Localizer,
  panelSize: Size,
  onMove: (location: number) => void,
): Markup {
  const { centers } = computeMazeLayout(panelSize);
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = getArrowDirection(event);
    if (!direction) return;
    event.preventDefault();
    if (!event.repeat) onMove(getLocationInDirection(direction));
  };
  const renderMoveButton = (location: number): Markup =>
    html`<button class="move-button keeps-arrows" aria-label=${formatMessage("maze.manual.move", { location: LOCATION_IDS[location] })}
      ${positionAt(centers[location], panelSize)} @click=${() => onMove(location)}></button>`;
  return html`<div role="group" aria-label=${formatMessage("maze.manual.moves")} @keydown=${onKeyDown}>
    ${[LEFT, CENTER, RIGHT, CUE].map(renderMoveButton)}
  </div>`;
}
