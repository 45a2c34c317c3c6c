import { drawDragHint, drawRealCar } from "../../draw/roadside.js";
import type { DrawingSurface } from "../../draw/surface.js";
import {
  drawPin,
  drawPositionLabels,
  drawSprings,
  layOutSprings,
  type SpringsLayout,
  type SpringsView,
} from "./scene.js";

/** Draws an arrow behind the car, whose length increases with the magnitude of `action`. */
function drawAction(
  surface: DrawingSurface,
  { x, ground, size, textStyle }: SpringsLayout,
  position: number,
  action: number,
): void {
  const direction = Math.sign(action);
  const length = size * Math.min(40, 14 + 90 * Math.abs(action));
  const tailX = x(position) - direction * (27 * size + length);
  surface.drawArrow(tailX, ground - 13 * size, direction > 0 ? 0 : Math.PI, length, "action", { width: 3.5 * size });
  surface.drawLabel(
    surface.intl.formatMessage("springs.scene.action"),
    x(position) - direction * (27 * size + 22),
    ground - 20 * size - 8,
    "action",
    textStyle,
  );
}

/** Draws the mode `pinned`. The sensor's spring is anchored on the real car, so either of its ends can move. */
export function paintPinned(surface: DrawingSurface, view: SpringsView): void {
  const { observation, settings, belief, position } = view;
  const { formatMessage } = surface.intl;
  const layout = layOutSprings(surface);
  const { x, roof, sensorSpringY, size, textStyle } = layout;
  drawRealCar(surface, layout, position);
  drawSprings(surface, layout, view, roof);
  if (!settings.pinned) drawPin(surface, layout, belief, false);
  const beliefLabel = formatMessage(settings.pinned ? "springs.scene.beliefPinned" : "springs.scene.belief");
  drawPositionLabels(surface, layout, view, beliefLabel, formatMessage("springs.scene.car"));
  if (observation.action) drawAction(surface, layout, position, observation.action);
  else if (view.isDraggable) drawDragHint(surface, layout, position, "action");
  if (!observation.predictionError) return;

  const label = formatMessage("springs.scene.predictionError");
  const minShift = surface.measureText(label, { ...textStyle, bold: true }) / 2 + 9 * size;
  const shift = Math.sign(observation.predictionError) * Math.max(minShift, Math.abs(x(position) - x(belief)) / 2);
  surface.drawLabel(label, x(belief) + shift, sensorSpringY - 7 * size - 10, "error", textStyle);
}
