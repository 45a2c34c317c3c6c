import type { Size } from "../draw/geometry.js";
import type { Palette } from "../draw/palette.js";
import { DrawingSurface } from "../draw/surface.js";
import type { Localizer } from "../i18n/localizer.js";
import type { RenderMode } from "./figure-context.js";
import type { Layer } from "./layer.js";

/** A layer is moving if it changes twice within this time, and at rest once it is unchanged for this long. */
export const REST_DELAY_MS = 300;
const MAX_MOVING_PIXEL_RATIO = 2;
/** Chromium rounds a printed canvas's scale down to a multiple of 1/64. This keeps the scale just above 1/2. */
const PRINT_TRIM_PX = 0.5;

/** The inputs of a paint, other than the layer. */
export interface PaintTarget {
  size: Size;
  pixelRatio: number;
  palette: Palette;
  intl: Localizer;
  renderMode: RenderMode;
}

const getDependencies = (layer: Layer, target: PaintTarget): unknown[] => [
  ...Object.values(target),
  ...Object.values(layer.view),
];

/** Frees a canvas's pixels without waiting for garbage collection. */
function releaseCanvas(canvas: HTMLCanvasElement): void {
  // The size is set first, since Chromium replaces the bitmap with a blank one of the canvas's size.
  Object.assign(canvas, { width: 0, height: 0 });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
}

/**
 * Displays one layer. Without a GPU, a browser copies each 2D canvas in every frame, even if it is unchanged. So a
 * layer at rest is replaced by a `bitmaprenderer` canvas, which costs nothing. A strict CSP would block an image.
 */
export class LayerCanvas {
  /** The time at which the last paint ended. */
  paintedAtMs = -Infinity;
  readonly #drawingCanvas: HTMLCanvasElement;
  readonly #bitmapCanvas: HTMLCanvasElement;
  #dependencies: unknown[] = [];
  #pixelRatio = 0;
  #isMoving = false;
  /** Whether the last paint is, or is about to be, displayed as a bitmap. */
  #isBitmap = false;

  /** `panelName` is set on the top layer only. */
  constructor(container: HTMLElement, panelName?: string) {
    this.#drawingCanvas = container.appendChild(container.ownerDocument.createElement("canvas"));
    if (panelName) this.#drawingCanvas.dataset.panel = panelName;
    this.#bitmapCanvas = this.#drawingCanvas.cloneNode() as HTMLCanvasElement;
  }

  /** If true, `update` must be called in later frames, so that the layer can come to rest. */
  get isMoving(): boolean {
    return this.#isMoving;
  }

  get #isRecentlyPainted(): boolean {
    return performance.now() < this.paintedAtMs + REST_DELAY_MS;
  }

  isStale(layer: Layer, target: PaintTarget): boolean {
    return getDependencies(layer, target).some((value, index) => !Object.is(value, this.#dependencies[index]));
  }

  /** Whether the layer has stopped moving, and `settle` is due. */
  get canSettle(): boolean {
    return this.#isMoving && !this.#isRecentlyPainted;
  }

  /** Paints a layer that has changed. `isDragging` predicts more changes, so the layer counts as moving. */
  update(layer: Layer, target: PaintTarget, isDragging: boolean): void {
    const isOnScreen = target.renderMode === "screen";
    this.#isMoving = isOnScreen && (this.#isMoving || this.#isRecentlyPainted || isDragging);
    this.#paint(layer, target);
    this.#dependencies = getDependencies(layer, target);
    this.paintedAtMs = performance.now();
    if (isOnScreen && !this.#isMoving) this.#showBitmap();
  }

  /** Shows a layer that has stopped moving as a bitmap: at the full pixel ratio, unless a drag may soon change it. */
  settle(layer: Layer, target: PaintTarget, isDragging: boolean): void {
    this.#isMoving = isDragging;
    if (this.#selectPixelRatio(layer, target) !== this.#pixelRatio) this.#paint(layer, target);
    if (!this.#isBitmap) this.#showBitmap();
  }

  #selectPixelRatio(layer: Layer, { pixelRatio, renderMode }: PaintTarget): number {
    const { cellSizePx, maxMovingPixelRatio = MAX_MOVING_PIXEL_RATIO } = layer;
    if (cellSizePx && renderMode !== "print") return 1 / cellSizePx;
    return this.#isMoving ? Math.min(pixelRatio, maxMovingPixelRatio) : pixelRatio;
  }

  #paint(layer: Layer, target: PaintTarget): void {
    const { size, palette, intl } = target;
    this.#isBitmap = false;
    const canvas = this.#drawingCanvas;
    // A canvas inherits font features, such as tabular figures, only while it is in the document.
    if (!canvas.parentNode) {
      this.#bitmapCanvas.replaceWith(canvas);
      releaseCanvas(this.#bitmapCanvas);
    }
    const isPrinting = target.renderMode === "print";
    const trimPx = isPrinting ? PRINT_TRIM_PX : 0;
    this.#pixelRatio = this.#selectPixelRatio(layer, target);
    const width = Math.round((size.width - trimPx) * this.#pixelRatio);
    const height = Math.round((size.height - trimPx) * this.#pixelRatio);
    // Setting the size clears a canvas. Print requires that: Chromium replays the draw calls, with `clearRect` as
    // white.
    const isReused = canvas.width === width && canvas.height === height && !isPrinting;
    if (!isReused) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.setTransform(width / size.width, 0, 0, height / size.height, 0, 0);
    if (isReused) context.clearRect(0, 0, size.width, size.height);
    layer.paint(new DrawingSurface(context, size, palette, intl));
  }

  async #showBitmap(): Promise<void> {
    this.#isBitmap = true;
    const dependencies = this.#dependencies;
    const bitmap = await createImageBitmap(this.#drawingCanvas);
    // The layer was painted again in the meantime.
    if (dependencies !== this.#dependencies) return bitmap.close();
    Object.assign(this.#bitmapCanvas, { width: bitmap.width, height: bitmap.height });
    this.#bitmapCanvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
    this.#drawingCanvas.replaceWith(this.#bitmapCanvas);
    releaseCanvas(this.#drawingCanvas);
  }
}
