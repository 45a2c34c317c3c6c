import { bisect, ticks } from "d3-array";
import { DRAG_MARKER_RADIUS_PX, drawDragMarker } from "../../draw/drag-marker.js";
import { clamp, createScale, type Point, type Scale, type Size } from "../../draw/geometry.js";
import { drawDragHint, projectCurve, ROAD_RANGE } from "../../draw/roadside.js";
import { DOTTED, type DrawingSurface } from "../../draw/surface.js";
import { fitVariants } from "../../draw/truncate-text.js";
import type { Curve } from "../../engine/index.js";
import { drawPositionLabels, drawSprings, layOutSprings, type SpringsLayout, type SpringsView } from "./scene.js";

/** The fixed maximum of the y axis. With the default settings the energy is at most 59, at the end of the road. */
const MAX_ENERGY = 60;
const TOP_MARGIN_PX = 34;
/** The distance that the drag handle extends above the marker. */
const HANDLE_MARGIN_PX = 14;

function interpolateCurve({ x, y }: Curve, position: number): number {
  const index = clamp(bisect(x, position), 1, x.length - 1);
  return createScale([x[index - 1], x[index]], [y[index - 1], y[index]])(position);
}

const createEnergyScale = ({ baseline }: SpringsLayout): Scale =>
  createScale([0, MAX_ENERGY], [baseline, TOP_MARGIN_PX]);

function getMarkerY(layout: SpringsLayout, { observation, belief }: SpringsView): number {
  return createEnergyScale(layout)(Math.min(interpolateCurve(observation.energyCurve, belief), MAX_ENERGY));
}

/** The top of the belief's drag handle, which spans the believed car and its marker on the curve. */
export const getEnergyHandleTop = (panelSize: Size, view: SpringsView): number =>
  getMarkerY(layOutSprings(panelSize), view) - DRAG_MARKER_RADIUS_PX - HANDLE_MARGIN_PX;

/** Plots the springs' energy as a function of the belief, with a marker at the current belief. */
export function paintEnergyPlot(surface: DrawingSurface, view: SpringsView): void {
  const { observation, belief, showsHints, isDraggable } = view;
  const { formatMessage, formatFixed, formatCount } = surface.intl;
  const layout = layOutSprings(surface);
  const { x, baseline, sensorSpringY, textStyle } = layout;
  const [left, right] = ROAD_RANGE.map(x);
  const y = createEnergyScale(layout);
  const curvePoints = projectCurve(layout, observation.energyCurve, baseline, y(0) - y(1));
  const bottomEdge: Point[] = [
    [right, baseline],
    [left, baseline],
  ];
  surface.withClip(left, TOP_MARGIN_PX - 2, right - left, baseline - TOP_MARGIN_PX + 2, () => {
    surface.drawPolygon([...curvePoints, ...bottomEdge], "ink", { alpha: 0.09 });
    surface.drawLine(curvePoints, "ink");
  });
  for (const energy of ticks(0, MAX_ENERGY, 3)) {
    surface.drawSegment(left, y(energy), right - left, 0, "ink", { alpha: energy ? 0.1 : 0.3, isDecorative: true });
    surface.drawText(formatCount(energy), right - 2, y(energy) - 8, "muted", { align: "right" });
  }
  const titleStyle = { size: textStyle.size, bold: true };
  const title = fitVariants(surface, [formatMessage("springs.energy.title")], right - left - 24, titleStyle);
  surface.drawText(title, left, 16, "ink", titleStyle);

  const markerY = getMarkerY(layout, view);
  surface.drawSegment(x(belief), sensorSpringY, 0, markerY - sensorSpringY, "belief", DOTTED);
  drawDragMarker(surface, [x(belief), markerY], isDraggable);
  const energy = formatFixed(observation.energy, 1);
  const label = observation.energy > MAX_ENERGY ? formatMessage("springs.energy.offScale", { energy }) : energy;
  // The label is shifted toward the minimum, where it does not overlap the curve.
  const directionToMinimum = clamp(observation.balance - belief, -1, 1);
  surface.drawLabel(
    label,
    x(belief) + (14 + surface.measureText(label, { ...textStyle, bold: true }) / 2) * directionToMinimum,
    markerY - 20 + 8 * Math.abs(directionToMinimum),
    "belief",
    textStyle,
  );

  drawSprings(surface, layout, view);
  if (isDraggable) drawDragHint(surface, layout, belief, "belief");
  const beliefLabel = formatMessage(showsHints ? "springs.scene.beliefHint" : "springs.scene.belief");
  drawPositionLabels(surface, layout, view, beliefLabel, formatMessage("springs.scene.sensed"));
}
