// A posterior over one parameter as a curve, or over two as a map with a marginal along each side.

import { max } from "d3-array";
import type { Point, Size } from "../../../draw/geometry.js";
import type { Color } from "../../../draw/palette.js";
import { DASHED, type DrawingSurface } from "../../../draw/surface.js";
import { CENTERED } from "../text-layout.js";
import { BOTTOM_AXIS_HEIGHT_PX, drawBottomAxis, drawLeftAxis, LEFT_AXIS_WIDTH_PX, type PlotBox } from "./axes.js";
import { createGridAxis, type GridAxis } from "./grid-axis.js";
import { ShadeBatch } from "./shade-batch.js";

const MARGINAL_HEIGHT_PX = 26;
/** The space between a marginal and the map, which holds the interval. */
const INTERVAL_GAP_PX = 16;
const MAX_MAP_ALPHA = 0.85;
/** A flat distribution is drawn at this fraction of full intensity, so that it does not look certain. */
const FLAT_INTENSITY = 0.3;
const MARK_RADIUS_PX = 5;

export interface PosteriorAxis {
  label: string;
  /** The grid's values. */
  values: number[];
  marginal: ArrayLike<number>;
  interval: readonly number[];
  lowLabel?: string;
  highLabel?: string;
}

/** A labeled point, in parameter values. */
export interface PosteriorMark {
  x: number;
  y?: number;
  label: string;
  shape: "cross" | "ring" | "dot";
  color: Color;
}

export interface PosteriorView {
  x: PosteriorAxis;
  y?: PosteriorAxis;
  /** The posterior over both axes, with `y` fastest. If omitted, the map is left empty for another layer. */
  joint?: ArrayLike<number>;
  marks?: PosteriorMark[];
  intervalLabel: string;
}

export interface MapLayout {
  box: PlotBox;
  xAxis: GridAxis;
  yAxis: GridAxis;
}

/** The probability that is drawn at full intensity. */
const getFullScale = (probabilities: ArrayLike<number>): number =>
  Math.max(max(Array.from(probabilities)) ?? 0, Math.min(1, 1 / (FLAT_INTENSITY * probabilities.length)));

/** `toPoint` maps a position along the axis, and a distance from the marginal's baseline, to the canvas. */
function drawMarginal(
  surface: DrawingSurface,
  { values, marginal, interval }: PosteriorAxis,
  { scale, spacing, order }: GridAxis,
  height: number,
  toPoint: (position: number, distance: number) => Point,
): void {
  const fullScale = getFullScale(marginal);
  const samples = order.map((index) => [scale(values[index]), (height * marginal[index]) / fullScale]);
  const [first, last] = [samples[0], samples[samples.length - 1]];
  const [start, end] = [first[0] - spacing / 2, last[0] + spacing / 2];
  const curve = [[start, first[1]], ...samples, [end, last[1]]].map(([position, distance]) =>
    toPoint(position, distance),
  );
  surface.drawPolygon([toPoint(start, 0), ...curve, toPoint(end, 0)], "belief", { alpha: 0.2 });
  surface.drawLine(curve, "belief", { width: 1.5 });
  const intervalEnds = interval.map((value) => toPoint(scale(value), -INTERVAL_GAP_PX / 2));
  surface.drawLine(intervalEnds, "belief", { width: 4 });
}

/** Draws `label` beside the interval's bar, or above the marginal's baseline if the bar leaves no space. */
function drawIntervalLabel(
  surface: DrawingSurface,
  label: string,
  box: PlotBox,
  [low, high]: number[],
  baseline: number,
): void {
  const width = surface.measureText(label) + 6;
  const x = high + width <= box.right ? high + 6 : low - width;
  if (x >= 0) surface.drawText(label, x, baseline + INTERVAL_GAP_PX / 2, "belief");
  else surface.drawLabel(label, (low + high) / 2, baseline - 9, "belief", CENTERED);
}

function drawMap(surface: DrawingSurface, view: Required<PosteriorView>, xAxis: GridAxis, yAxis: GridAxis): void {
  // Edges on integer pixels leave no seams between cells.
  const getCellEdges = (values: number[], { scale, spacing }: GridAxis): number[][] =>
    values.map((value) => [-0.5, 0.5].map((offset) => Math.round(scale(value) + offset * spacing)));
  const yEdges = getCellEdges(view.y.values, yAxis);
  const fullScale = getFullScale(view.joint);
  const cells = new ShadeBatch();
  getCellEdges(view.x.values, xAxis).forEach(([left, right], xIndex) => {
    yEdges.forEach(([bottom, top], yIndex) => {
      const intensity = view.joint[xIndex * yEdges.length + yIndex] / fullScale;
      cells.getPath(MAX_MAP_ALPHA * intensity)?.rect(left, top, right - left, bottom - top);
    });
  });
  cells.draw(surface, "belief");
}

function drawMark(surface: DrawingSurface, { shape, color }: PosteriorMark, [x, y]: Point): void {
  const path = new Path2D();
  if (shape === "cross") {
    for (const dy of [-MARK_RADIUS_PX, MARK_RADIUS_PX]) {
      path.moveTo(x - MARK_RADIUS_PX, y - dy);
      path.lineTo(x + MARK_RADIUS_PX, y + dy);
    }
  } else path.arc(x, y, shape === "dot" ? MARK_RADIUS_PX / 2 : MARK_RADIUS_PX, 0, 2 * Math.PI);
  const width = shape === "dot" ? MARK_RADIUS_PX : 2;
  surface.drawShape(path, "paper", { width: width + 2.5 });
  surface.drawShape(path, color, { width });
  surface.reserveArea(x, y, 2 * MARK_RADIUS_PX, 2 * MARK_RADIUS_PX);
}

function paintSingleParameter(surface: DrawingSurface, { x: axis, marks = [], intervalLabel }: PosteriorView): void {
  const box = { left: 8, right: surface.width - 8, top: 20, bottom: surface.height - BOTTOM_AXIS_HEIGHT_PX };
  const gridAxis = createGridAxis(axis.values, [box.left, box.right], 60);
  const baseline = box.bottom - INTERVAL_GAP_PX;
  drawBottomAxis(surface, box, { ...axis, ...gridAxis });
  drawMarginal(surface, axis, gridAxis, baseline - box.top, (x, distance) => [x, baseline - distance]);
  for (const { x, label, color } of marks) {
    surface.drawSegment(gridAxis.scale(x), box.top - 4, 0, baseline - box.top + 4, color, DASHED);
    surface.drawLabel(label, gridAxis.scale(x), 8, color, CENTERED);
  }
  drawIntervalLabel(surface, intervalLabel, box, axis.interval.map(gridAxis.scale), baseline);
}

/** The box of the map in a panel of `size`, and the scales of its two grids. */
export function computeMapLayout(size: Size, xValues: number[], yValues: number[]): MapLayout {
  const margin = MARGINAL_HEIGHT_PX + INTERVAL_GAP_PX + 2;
  const box = {
    left: LEFT_AXIS_WIDTH_PX,
    right: size.width - margin,
    top: margin,
    bottom: size.height - BOTTOM_AXIS_HEIGHT_PX,
  };
  const xAxis = createGridAxis(xValues, [box.left, box.right], 50);
  return { box, xAxis, yAxis: createGridAxis(yValues, [box.bottom, box.top], 36) };
}

function paintParameterPair(surface: DrawingSurface, view: Required<PosteriorView>): void {
  const { box, xAxis, yAxis } = computeMapLayout(surface, view.x.values, view.y.values);
  const backgroundStyle = { alpha: 0.04, isDecorative: true };
  surface.drawRect(box.left, box.top, box.right - box.left, box.bottom - box.top, "ink", backgroundStyle, 0);
  if (view.joint.length) drawMap(surface, view, xAxis, yAxis);
  drawBottomAxis(surface, box, { ...view.x, ...xAxis });
  drawLeftAxis(surface, box, { ...view.y, ...yAxis });
  drawMarginal(surface, view.x, xAxis, MARGINAL_HEIGHT_PX, (x, distance) => [x, box.top - INTERVAL_GAP_PX - distance]);
  drawMarginal(surface, view.y, yAxis, MARGINAL_HEIGHT_PX, (y, distance) => [
    box.right + INTERVAL_GAP_PX + distance,
    y,
  ]);
  drawIntervalLabel(surface, view.intervalLabel, box, view.x.interval.map(xAxis.scale), box.top - INTERVAL_GAP_PX);
  const points = view.marks.map(({ x, y = 0 }): Point => [xAxis.scale(x), yAxis.scale(y)]);
  for (const [index, mark] of view.marks.entries()) drawMark(surface, mark, points[index]);
  view.marks.forEach(({ label, color }, index) => {
    const [x, y] = points[index];
    const isOnRight = x > (box.left + box.right) / 2;
    surface.drawLabel(label, x + (isOnRight ? -10 : 10), y, color, { align: isOnRight ? "right" : "left" });
  });
}

export function paintPosterior(surface: DrawingSurface, view: PosteriorView): void {
  const { y, joint = [], marks = [] } = view;
  if (y) paintParameterPair(surface, { ...view, y, joint, marks });
  else paintSingleParameter(surface, view);
}
