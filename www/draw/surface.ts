import type { Localizer } from "../i18n/localizer.js";
import { clamp, type Point, type Size } from "./geometry.js";
import type { Color, Palette } from "./palette.js";

/** Draws `view` on `surface`. A painter is stateless, and depends on nothing but its arguments. */
export type Painter<View> = (surface: DrawingSurface, view: View) => void;

export interface ShapeStyle {
  alpha?: number;
  /** The stroke width. If omitted, the shape is filled. */
  width?: number;
  dash?: number[];
  /** Exempts the shape from the minimum opacity of high-contrast mode. */
  isDecorative?: boolean;
}

export interface TextStyle {
  align?: keyof typeof ALIGNMENTS;
  bold?: boolean;
  size?: number;
  /** Whether to omit the label's backing rectangle, which a uniform background makes unnecessary. */
  omitsBackground?: boolean;
  /** The opacity of that rectangle. Default: 0.7. */
  backgroundAlpha?: number;
  /** Whether collision avoidance must not move the label upward, because its target is above it. */
  staysBelow?: boolean;
}

interface Box extends Size {
  left: number;
  top: number;
}

export const DOTTED: ShapeStyle = { width: 1.5, dash: [0.1, 4] };
export const DASHED: ShapeStyle = { width: 1.5, dash: [5, 4] };

/** For each alignment, the fraction of the text's width that lies left of its anchor. */
const ALIGNMENTS = { left: 0, center: 0.5, right: 1 };
const LINE_HEIGHT_PX = 14;
/** While a color is highlighted: the halo width of its marks, and the opacity of marks in other colors. */
const HALO_WIDTH_PX = 7;
const DIMMED_ALPHA = 0.22;
/** Candidate offsets for a label that collides, in line heights, in order of preference. */
const LABEL_OFFSETS = [0, -1, 1, -2, 2, -3, 3].flatMap((dy) => [0, -2, 2].map((dx): Point => [dx, dy]));

/** A cache is emptied when it has this many entries, since some keys are used in one frame only. */
const MAX_CACHE_SIZE = 512;

const parsedPaths = new Map<string, Path2D>();
/** Text widths by font and text. A palette is replaced when fonts load, so it is the outer key. */
const textWidthsByPalette = new WeakMap<Palette, Map<string, number>>();

function getCached<Value>(cache: Map<string, Value>, key: string, compute: () => Value): Value {
  if (cache.size >= MAX_CACHE_SIZE) cache.clear();
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as Value;
}

const boxesOverlap = (a: Box, b: Box): boolean =>
  a.left < b.left + b.width + 3 &&
  b.left < a.left + a.width + 3 &&
  a.top < b.top + b.height - 1 &&
  b.top < a.top + a.height - 1;

const RIGHT_TO_LEFT_SCRIPT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;

/** A canvas has no `dir="auto"`, and in the wrong direction it misplaces a text's punctuation and numbers. */
export const getTextDirection = (text: string): CanvasDirection => (RIGHT_TO_LEFT_SCRIPT.test(text) ? "rtl" : "ltr");

export function createPolylinePath(points: Point[]): Path2D {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  return path;
}

export function createDotsPath(points: Point[], radius: number): Path2D {
  const dots = new Path2D();
  for (const [x, y] of points) {
    dots.moveTo(x + radius, y);
    dots.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return dots;
}

/** The drawing API for one paint of one canvas. Coordinates are in CSS pixels. */
export class DrawingSurface implements Size {
  readonly context: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  readonly palette: Palette;
  readonly intl: Localizer;
  /** The boxes that `drawLabel` avoids. */
  readonly #occupiedBoxes: Box[] = [];
  readonly #textWidths: Map<string, number>;
  /** The context's current font, or "" if it is unknown. */
  #font = "";
  #groupAlpha = 1;

  constructor(context: CanvasRenderingContext2D, { width, height }: Size, palette: Palette, intl: Localizer) {
    this.context = context;
    this.width = width;
    this.height = height;
    this.palette = palette;
    this.intl = intl;
    this.#textWidths = textWidthsByPalette.get(palette) ?? new Map();
    textWidthsByPalette.set(palette, this.#textWidths);
    context.lineCap = "round";
    context.lineJoin = "round";
    context.textBaseline = "middle";
    context.textAlign = "left";
  }

  /** The opacity factor of `color`: `DIMMED_ALPHA` while another color is highlighted, and otherwise 1. */
  #getHighlightAlpha(color: Color): number {
    const { highlighted } = this.palette;
    return !highlighted || color === highlighted || color === "paper" || color === "ink" ? 1 : DIMMED_ALPHA;
  }

  #paintPath(
    path: Path2D | string,
    paint: string | CanvasGradient,
    alpha: number,
    width?: number,
    dash?: number[],
  ): void {
    const { context } = this;
    const path2d = typeof path === "string" ? getCached(parsedPaths, path, () => new Path2D(path)) : path;
    context.globalAlpha = alpha * this.#groupAlpha;
    if (width) {
      context.strokeStyle = paint;
      context.lineWidth = width;
      if (dash) context.setLineDash(dash);
      context.stroke(path2d);
      if (dash) context.setLineDash([]);
    } else {
      context.fillStyle = paint;
      context.fill(path2d);
    }
  }

  /** Fills `path`, or strokes it if the style has a `width`. A string is SVG path data. */
  drawShape(path: Path2D | string, color: Color, { alpha = 1, width, dash, isDecorative }: ShapeStyle = {}): void {
    const { highContrast, highlighted, [color]: paint } = this.palette;
    const needsContrast = highContrast && !isDecorative;
    const effectiveAlpha = this.#getHighlightAlpha(color) * (needsContrast && width ? Math.max(alpha, 0.75) : alpha);
    if (color === highlighted) this.#paintPath(path, paint, 0.25 * alpha, (width ?? 0) + HALO_WIDTH_PX);
    this.#paintPath(path, paint, effectiveAlpha, width, dash);
    if (needsContrast && !width && alpha < 0.6) this.#paintPath(path, paint, this.#getHighlightAlpha(color), 1);
  }

  /** Draws decoration in a color outside the palette. Does nothing in high-contrast mode. */
  drawScenery(path: Path2D | string, paint: string | CanvasGradient, alpha = 1, width?: number): void {
    if (!this.palette.highContrast) this.#paintPath(path, paint, alpha, width);
  }

  drawPolygon(points: Point[], color: Color, style?: ShapeStyle): void {
    this.drawShape(createPolylinePath(points), color, style);
  }

  drawLine(points: Point[], color: Color, style?: ShapeStyle): void {
    this.drawPolygon(points, color, { width: 2, ...style });
  }

  /** Draws a line from `(x, y)` to `(x + dx, y + dy)`. */
  drawSegment(x: number, y: number, dx: number, dy: number, color: Color, style?: ShapeStyle): void {
    const start: Point = [x, y];
    this.drawLine([start, [x + dx, y + dy]], color, { width: 1, ...style });
  }

  drawRect(x: number, y: number, width: number, height: number, color: Color, style?: ShapeStyle, radius = 2): void {
    const path = new Path2D();
    path.roundRect(x, y, width, height, radius);
    this.drawShape(path, color, style);
  }

  drawCircle(x: number, y: number, radius: number, color: Color, style?: ShapeStyle): void {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    this.drawShape(path, color, style);
  }

  drawArrow(
    x: number,
    y: number,
    angle: number,
    length: number,
    color: Color,
    { width = 4, alpha }: ShapeStyle = {},
  ): void {
    // The shaft of a short arrow is narrowed, so that the arrow keeps its proportions.
    const shaftWidth = Math.min(width, length / 3);
    const shaftLength = length - 2.4 * shaftWidth;
    const lowerOutline: Point[] = [
      [0, shaftWidth / 2],
      [shaftLength, shaftWidth / 2],
      [shaftLength, 1.5 * shaftWidth],
    ];
    const upperOutline = lowerOutline.map(([pointX, pointY]): Point => [pointX, -pointY]).reverse();
    this.withTransform(x, y, angle, 1, () =>
      this.drawPolygon([...lowerOutline, [length, 0], ...upperOutline], color, { alpha }),
    );
  }

  /** Calls `draw` with the origin translated to `(x, y)`, rotated by `angle` and scaled by `scale`. */
  withTransform(x: number, y: number, angle: number, scale: number, draw: () => void): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    if (angle) context.rotate(angle);
    if (scale !== 1) context.scale(scale, scale);
    draw();
    this.#restoreContext();
  }

  /** Calls `draw` with all opacities multiplied by `alpha`. */
  withAlpha(alpha: number, draw: () => void): void {
    const previousAlpha = this.#groupAlpha;
    this.#groupAlpha *= alpha;
    draw();
    this.#groupAlpha = previousAlpha;
  }

  /** Calls `draw` with clipping to a rectangle. */
  withClip(x: number, y: number, width: number, height: number, draw: () => void, radius = 0): void {
    const { context } = this;
    context.save();
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    context.clip();
    draw();
    this.#restoreContext();
  }

  #restoreContext(): void {
    this.context.restore();
    this.#font = "";
  }

  #setFont({ bold, size = 12 }: TextStyle = {}): void {
    const font = `${bold ? 600 : 400} ${size}px ${this.palette.font}`;
    // Setting a font parses it again, which is slow.
    if (font !== this.#font) this.context.font = font;
    this.#font = font;
  }

  measureText(text: string, { bold = false, size = 12 }: TextStyle = {}): number {
    return getCached(this.#textWidths, `${bold} ${size} ${text}`, () => {
      this.#setFont({ bold, size });
      return this.context.measureText(text).width;
    });
  }

  /** Returns the first of `variants` that fits in `maxWidth`, or else the last. */
  selectFittingText(variants: string[], maxWidth: number, textStyle?: TextStyle): string {
    return variants.find((text) => this.measureText(text, textStyle) <= maxWidth) ?? variants[variants.length - 1];
  }

  /** Marks the rectangle centered on `(x, y)` as occupied, so that `drawLabel` avoids it. */
  reserveArea(x: number, y: number, width: number, height: number): void {
    this.#occupiedBoxes.push({ left: x - width / 2, top: y - height / 2, width, height });
  }

  /** Draws `text` at `(x, y)`, clamped horizontally to the canvas, without collision avoidance. */
  drawText(text: string, x: number, y: number, color: Color = "muted", textStyle?: TextStyle): void {
    this.#fillText(text, this.#getTextBox(this.measureText(text, textStyle), x, y, textStyle), color, textStyle);
  }

  /** Draws `text` at the first of `LABEL_OFFSETS` that overlaps no occupied box, or omits it if there is none. */
  drawLabel(text: string, x: number, y: number, color: Color, textStyle?: TextStyle): void {
    const labelStyle = { bold: true, ...textStyle };
    const width = this.measureText(text, labelStyle);
    for (const [dx, dy] of LABEL_OFFSETS) {
      if (dy < 0 && labelStyle.staysBelow) continue;
      const labelY = clamp(y + dy * LINE_HEIGHT_PX, LINE_HEIGHT_PX / 2, this.height - LINE_HEIGHT_PX / 2);
      const box = this.#getTextBox(width, x + dx * LINE_HEIGHT_PX, labelY, labelStyle);
      if (this.#occupiedBoxes.some((occupied) => boxesOverlap(box, occupied))) continue;
      if (!labelStyle.omitsBackground)
        this.drawRect(
          box.left - 2,
          box.top,
          width + 4,
          box.height,
          "paper",
          { alpha: labelStyle.backgroundAlpha ?? 0.7 },
          4,
        );
      this.#fillText(text, box, color, labelStyle);
      return;
    }
  }

  #getTextBox(width: number, x: number, y: number, { align = "left", size = 12 }: TextStyle = {}): Box {
    const left = Math.max(1, Math.min(x - width * ALIGNMENTS[align], this.width - width - 1));
    const height = Math.max(LINE_HEIGHT_PX, size + 1);
    return { left, top: y - height / 2, width, height };
  }

  #fillText(text: string, box: Box, color: Color, textStyle?: TextStyle): void {
    this.#occupiedBoxes.push(box);
    this.#setFont(textStyle);
    this.context.globalAlpha = this.#getHighlightAlpha(color) * this.#groupAlpha;
    this.context.fillStyle = this.palette[color];
    this.context.direction = getTextDirection(text);
    this.context.fillText(text, box.left, box.top + box.height / 2);
  }
}
