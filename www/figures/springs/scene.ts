// The layout and drawing that all modes share: the believed car, its two springs and their anchors.

import type { Size } from "../../draw/geometry.js";
import { drawLabelRow, type Label } from "../../draw/label-layout.js";
import { drawBelievedCar, layOutRoadside, type RoadsideLayout } from "../../draw/roadside.js";
import { drawSpring } from "../../draw/spring.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { fitVariants } from "../../draw/truncate-text.js";
import type { SpringsObservation, SpringsSettings } from "../../engine/index.js";

/** The outline of a push pin, with its tip at the origin. */
const PIN_PATH = "M-.6-8h1.2l-.6 8zM-6-8q0-3.5 3.2-4.5l.8-6-2-1v-2h8v2l-2 1 .8 6q3.2 1 3.2 4.5z";

const SPRING_RADIUS_PX = 5.5;
/** The total width of the gaps and margins in a row of labels. */
export const LABEL_ROW_GAPS_PX = 36;

export interface SpringsView {
  observation: SpringsObservation;
  settings: SpringsSettings;
  /** The positions of the believed and the real car, interpolated between steps. */
  belief: number;
  position: number;
  showsHints: boolean;
  isDraggable: boolean;
}

export interface SpringsLayout extends RoadsideLayout {
  /** The y coordinates of the two springs. They differ because the springs' x ranges can overlap. */
  priorSpringY: number;
  sensorSpringY: number;
  /** The y coordinate of the curves' baseline. */
  baseline: number;
}

export function layOutSprings(panelSize: Size): SpringsLayout {
  const roadsideLayout = layOutRoadside(panelSize);
  const priorSpringY = roadsideLayout.roof - 9 * roadsideLayout.size;
  const sensorSpringY = priorSpringY - 13 * roadsideLayout.size;
  return { ...roadsideLayout, priorSpringY, sensorSpringY, baseline: sensorSpringY - 18 * roadsideLayout.size };
}

/** `sensorAnchorY` is the y coordinate of the base of the sensor's post. */
export function drawSprings(
  surface: DrawingSurface,
  layout: SpringsLayout,
  { settings, belief, position }: SpringsView,
  sensorAnchorY = layout.ground,
): void {
  const { x, ground, roof, priorSpringY, sensorSpringY, size } = layout;
  const radius = SPRING_RADIUS_PX * size;
  surface.drawSegment(x(settings.expected), ground, 0, priorSpringY - radius - ground, "belief", {
    width: 3,
    dash: [4, 6],
  });
  surface.drawSegment(x(position), sensorAnchorY, 0, sensorSpringY - radius - sensorAnchorY, "ink", { width: 3 });
  surface.drawSegment(x(belief), roof, 0, sensorSpringY - radius - roof, "belief", { width: 3 });
  drawBelievedCar(surface, layout, belief);
  drawSpring(surface, [x(settings.expected), priorSpringY], [x(belief), priorSpringY], {
    stiffness: settings.priorPrecision,
    radius,
    alpha: settings.pinned ? 0.3 : 1,
  });
  drawSpring(surface, [x(belief), sensorSpringY], [x(position), sensorSpringY], {
    stiffness: settings.sensorPrecision,
    radius,
  });
  if (settings.pinned) drawPin(surface, layout, belief, true);
}

/** Draws the pin on the belief's post: upright if `isPinned`, otherwise raised and tilted. */
export function drawPin(
  surface: DrawingSurface,
  { x, sensorSpringY, size }: SpringsLayout,
  belief: number,
  isPinned: boolean,
): void {
  const [offsetY, angle, alpha] = isPinned ? [-3, 0, 1] : [4 * size, -0.45, 0.55];
  const y = sensorSpringY - SPRING_RADIUS_PX * size - offsetY;
  surface.withTransform(x(belief), y, angle, 1.1 * size, () => surface.drawShape(PIN_PATH, "goal", { alpha }));
}

/** Labels the prior mean, the belief and the sensed position. `beliefLabel` is shortened if the row is too narrow. */
export function drawPositionLabels(
  surface: DrawingSurface,
  { x, ground, textStyle }: SpringsLayout,
  view: SpringsView,
  beliefLabel: string,
  positionLabel: string,
): void {
  const { formatMessage } = surface.intl;
  const priorLabel = formatMessage("springs.scene.expected");
  const boldStyle = { ...textStyle, bold: true };
  const beliefWidth = surface.width - surface.measureText(priorLabel + positionLabel, boldStyle) - LABEL_ROW_GAPS_PX;
  const beliefText = fitVariants(surface, [beliefLabel, formatMessage("springs.scene.belief")], beliefWidth, boldStyle);
  const labels: Label[] = [
    { text: priorLabel, x: x(view.settings.expected), color: "belief" },
    { text: beliefText, x: x(view.belief), color: "belief" },
    { text: positionLabel, x: x(view.position), color: "ink" },
  ];
  drawLabelRow(surface, labels, ground + 36, textStyle);
}
