import { ticks } from "d3-array";
import type { Localizer } from "../i18n/localizer.js";
import { clamp, createScale, type Point, type Range, type Scale, type Size } from "./geometry.js";
import type { Color } from "./palette.js";
import { createDotsPath, type DrawingSurface, type ShapeStyle } from "./surface.js";

type NumberArray = ArrayLike<number>;

/** A plot's data ranges, and its margins in pixels. */
export interface PlotExtent {
  x: Range;
  /** If omitted, the y range is [0, 1] and no y axis is drawn. */
  y?: Range;
  left?: number;
  top?: number;
  right?: number;
  /** Extra pixels between the title and the top of the y axis. */
  headroom?: number;
}

export interface Axes extends PlotExtent {
  /** The title, or its variants from longest to shortest. The first that fits is drawn. */
  title: string | string[];
  /** A value to display to the right of the title. */
  titleValue?: [text: string, color: Color];
  /** The label of the x axis. If omitted, the x axis has no ticks. */
  xLabel?: string;
  /** Whether to omit the y ticks even though `y` is given. */
  hidesYTicks?: boolean;
  /** The approximate distance between x ticks, in pixels. */
  tickSpacing?: number;
  /** Formats an x tick. */
  format?(value: number): string;
}

/** A plot's scales and pixel bounds on its canvas, shared by its painter and its pointer handlers. */
export interface PlotArea {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export function getPlotArea({ width, height }: Size, extent: PlotExtent): PlotArea {
  const { x, y = [0, 1], left = 30, top = 0, right = 8, headroom = 0 } = extent;
  const edges = { left, right: width - right, top: top + 26 + headroom, bottom: height - 20 };
  return { ...edges, x: createScale(x, [edges.left, edges.right]), y: createScale(y, [edges.bottom, edges.top]) };
}

const formatTick = ({ formatMessage, formatSignificant }: Localizer, value: number): string =>
  Math.abs(value) >= 2000
    ? formatMessage("common.thousands", { value: formatSignificant(value / 1000, 6) })
    : formatSignificant(value, 4);

/** Draws labeled axes on construction. Its methods draw marks in data coordinates. */
export class Plot {
  readonly area: PlotArea;
  readonly #surface: DrawingSurface;

  constructor(surface: DrawingSurface, axes: Axes) {
    this.#surface = surface;
    const { top, bottom } = getPlotArea(surface, axes);
    const yTicks = axes.y && !axes.hidesYTicks ? ticks(...axes.y, Math.max(2, (bottom - top) / 44)) : [];
    const left =
      axes.left ?? 8 + Math.max(22, ...yTicks.map((tick) => surface.measureText(formatTick(surface.intl, tick))));
    this.area = getPlotArea(surface, { ...axes, left });
    this.#drawTitle(axes);
    this.#drawYAxis(yTicks);
    this.#drawXAxis(axes);
  }

  #drawTitle({ title, titleValue, top = 0 }: Axes): void {
    const surface = this.#surface;
    const boldStyle = { bold: true };
    const availableWidth = surface.width - (titleValue ? surface.measureText(titleValue[0], boldStyle) + 14 : 2);
    surface.drawText(
      surface.selectFittingText([title].flat(), availableWidth, boldStyle),
      0,
      top + 9,
      "ink",
      boldStyle,
    );
    if (titleValue)
      surface.drawText(titleValue[0], surface.width - 8, top + 9, titleValue[1], { ...boldStyle, align: "right" });
  }

  #drawYAxis(yTicks: number[]): void {
    const { left, right, y } = this.area;
    for (const tick of yTicks) {
      this.#surface.drawSegment(left, y(tick), right - left, 0, "ink", { alpha: 0.08, isDecorative: true });
      this.#surface.drawText(formatTick(this.#surface.intl, tick), left - 5, y(tick), "muted", { align: "right" });
    }
  }

  #drawXAxis(axes: Axes): void {
    const surface = this.#surface;
    const { xLabel, x: xRange, format = (tick) => formatTick(surface.intl, tick), tickSpacing = 100 } = axes;
    const { left, right, bottom, x } = this.area;
    surface.drawSegment(left, bottom, right - left, 0, "ink", { alpha: 0.4 });
    if (!xLabel) return;
    surface.drawText(xLabel, right + 8, bottom + 13, "muted", { align: "right" });
    const xLabelLeft = right - surface.measureText(xLabel);
    let previousLabelRight = -Infinity;
    for (const tick of ticks(...xRange, Math.max(2, (right - left) / tickSpacing))) {
      surface.drawSegment(x(tick), bottom, 0, 4, "ink", { alpha: 0.4 });
      const halfWidth = surface.measureText(format(tick)) / 2;
      if (x(tick) - halfWidth < previousLabelRight + 4 || x(tick) + halfWidth > xLabelLeft) continue;
      surface.drawText(format(tick), x(tick), bottom + 13, "muted", { align: "center" });
      previousLabelRight = x(tick) + halfWidth;
    }
  }

  /** Calls `draw` with clipping to the plot area. */
  #withClip(draw: () => void): void {
    const { left, right, top, bottom } = this.area;
    // A clip rectangle on integer pixels needs no antialiasing, and so is faster.
    this.#surface.withClip(Math.floor(left) - 1, top - 5, Math.ceil(right - left) + 5, bottom - top + 6, draw);
  }

  #toPixelPoints(xs: NumberArray, ys: NumberArray): Point[] {
    const { x, y } = this.area;
    // y is clamped because a canvas discards a path with extreme coordinates, and is slow to dash a long one.
    const getPoint = (_: unknown, index: number): Point => [x(xs[index]), clamp(y(ys[index]), -2000, 3000)];
    return Array.from({ length: Math.min(xs.length, ys.length) }, getPoint);
  }

  drawLine(xs: NumberArray, ys: NumberArray, color: Color, style?: ShapeStyle): void {
    this.#withClip(() => this.#surface.drawLine(this.#toPixelPoints(xs, ys), color, style));
  }

  drawPoints(xs: NumberArray, ys: NumberArray, radius: number, color: Color, style?: ShapeStyle): void {
    this.#withClip(() => this.#surface.drawShape(createDotsPath(this.#toPixelPoints(xs, ys), radius), color, style));
  }

  /** Fills the area between `upper` and `lower`, which defaults to zero. */
  drawBand(
    xs: NumberArray,
    upper: NumberArray,
    color: Color,
    alpha: number,
    lower: NumberArray = Array.from(upper, () => 0),
  ): void {
    const outline = [...this.#toPixelPoints(xs, upper), ...this.#toPixelPoints(xs, lower).reverse()];
    this.#withClip(() => this.#surface.drawPolygon(outline, color, { alpha }));
  }

  /** Fills the band `means ± deviationCount × deviations`. */
  drawDeviationBand(
    xs: NumberArray,
    means: NumberArray,
    deviations: NumberArray,
    deviationCount: number,
    color: Color,
    alpha: number,
  ): void {
    const getBound = (sign: number): number[] =>
      Array.from(means, (mean, index) => mean + sign * deviationCount * deviations[index]);
    this.drawBand(xs, getBound(1), color, alpha, getBound(-1));
  }
}
