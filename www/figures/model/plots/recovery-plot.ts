// Each simulated subject's estimate, with its interval, against the true value.

import { ticks } from "d3-array";
import { createScale, type Point, type Range, type Scale } from "../../../draw/geometry.js";
import { createDotsPath, DOTTED, type DrawingSurface } from "../../../draw/surface.js";
import { createLayer, type Layer } from "../../../element/layer.js";
import { BOLD, fitText } from "../text-layout.js";
import { BOTTOM_AXIS_HEIGHT_PX, drawBottomAxis, drawLeftAxis, LEFT_AXIS_WIDTH_PX } from "./axes.js";
import { getLogarithmicTicks } from "./grid-axis.js";

/** Keeps a point at the end of the range off the axes. */
const INSET_PX = 8;

export interface RecoveryPlotView {
  title: string;
  xLabel: string;
  yLabel?: string;
  range: Range;
  /** Needs a positive `range`. */
  isLogarithmic?: boolean;
  points: { truth: number; estimate: number; interval: readonly number[] }[];
}

type AxesView = Omit<RecoveryPlotView, "points">;

function computeLayout(surface: DrawingSurface, { range, isLogarithmic }: AxesView) {
  const box = {
    left: LEFT_AXIS_WIDTH_PX,
    right: surface.width - 4,
    top: 22,
    bottom: surface.height - BOTTOM_AXIS_HEIGHT_PX,
  };
  const transform = isLogarithmic ? Math.log : Number;
  const createAxisScale = (pixelRange: Range): Scale => {
    const scale = createScale([transform(range[0]), transform(range[1])], pixelRange);
    return (value) => scale(transform(value));
  };
  const x = createAxisScale([box.left + INSET_PX, box.right - INSET_PX]);
  const y = createAxisScale([box.bottom - INSET_PX, box.top + INSET_PX]);
  return { box, x, y };
}

function paintAxes(surface: DrawingSurface, view: AxesView): void {
  const { title, xLabel, yLabel = "", range, isLogarithmic } = view;
  const { box, x, y } = computeLayout(surface, view);
  const tickValues = isLogarithmic ? getLogarithmicTicks(...range) : ticks(...range, 5);

  surface.drawText(fitText(surface, title, surface.width - 2, BOLD), 0, 9, "ink", BOLD);
  drawBottomAxis(surface, box, { label: xLabel, scale: x, ticks: tickValues });
  drawLeftAxis(surface, box, { label: yLabel, scale: y, ticks: tickValues });
  const diagonal = range.map((value): Point => [x(value), y(value)]);
  surface.drawLine(diagonal, "ink", DOTTED);
}

function paintEstimates(surface: DrawingSurface, view: RecoveryPlotView): void {
  const { points } = view;
  const { x, y } = computeLayout(surface, view);
  for (const { truth, interval } of points) {
    const intervalEnds = interval.map((value): Point => [x(truth), y(value)]);
    surface.drawLine(intervalEnds, "belief", { alpha: 0.35 });
  }
  const centers = points.map(({ truth, estimate }): Point => [x(truth), y(estimate)]);
  surface.drawShape(createDotsPath(centers, 3.2), "belief");
}

/** The axes have a layer of their own, since they stay while the estimates move. */
export function createRecoveryLayers(view: RecoveryPlotView): Layer[] {
  const { points: _, ...axesView } = view;
  return [createLayer(paintAxes, axesView), createLayer(paintEstimates, view)];
}
