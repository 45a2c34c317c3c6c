import { html, nothing, type ReactiveController } from "lit";
import { clamp, type Size } from "../draw/geometry.js";
import { getDisplayScale, getWindow } from "./dom.js";
import type { FigureContext } from "./figure-context.js";
import type { Layer, Layers } from "./layer.js";
import { LayerCanvas, type PaintTarget, REST_DELAY_MS } from "./layer-canvas.js";
import type { ThemeController } from "./theme-controller.js";
import type { Markup } from "./widgets.js";

/** Each frame's time for painting. The remaining canvases are deferred to the next frame. */
const PAINT_BUDGET_MS = 6;
/** A panel with a smaller width or height, such as a hidden one, is not painted. */
const MIN_PANEL_SIZE_PX = 40;
const MAX_PIXEL_RATIO = 4;
const PRINT_PIXEL_RATIO = 2;

interface CanvasHost extends FigureContext {
  readonly themeController: ThemeController;
}

/** The element that holds a panel's canvases. Lit sets `panelName` and `layers`, and may reuse it for another panel. */
interface LayerStack extends HTMLElement {
  panelName: string;
  layers: Layers;
  /** The value of `panelName` at the last measurement. */
  measuredName?: string;
  canvases?: LayerCanvas[];
}

/** A layer, with its canvas and the other inputs of its paint. */
interface PlacedLayer {
  layer: Layer;
  canvas: LayerCanvas;
  target: PaintTarget;
}

/** Measures a figure's panels, and decides which of their layers each frame paints. */
export class CanvasController implements ReactiveController {
  readonly #host: CanvasHost;
  readonly #sizes = new Map<string, Size>();
  #stacks: LayerStack[] = [];
  #resizeObserver?: ResizeObserver;
  #observedStacks = new WeakSet<LayerStack>();
  #pixelRatio = 1;
  /** Measuring forces a synchronous layout, so it is done only after a resize or a change of scale. */
  #needsMeasurement = true;
  #needsFrame = false;
  /** The run's `userEditVersion`, and the times of its last two changes. */
  #edits = { version: 0, previousAtMs: -Infinity, lastAtMs: -Infinity };

  constructor(host: CanvasHost) {
    this.#host = host;
    host.addController(this);
  }

  /** Whether the last frame left a layer unpainted or moving. */
  get needsFrame(): boolean {
    return this.#needsFrame;
  }

  /** `renderOverlay` adds pointer targets once the panel has been measured. */
  renderPanel(name: string, label: string, layers: Layers, renderOverlay?: (size: Size) => Markup): Markup {
    const size = this.#sizes.get(name);
    return html`<div class="panel ${name}" part="panel ${name}" data-name=${name} data-pictured>
      <div class="layers" role="img" aria-label=${label} .panelName=${name} .layers=${layers}></div>
      ${size && renderOverlay ? renderOverlay(size) : nothing}
    </div>`;
  }

  hostConnected(): void {
    this.#resizeObserver = new (getWindow(this.#host.element).ResizeObserver)(() => this.#invalidateMeasurements());
    this.#observedStacks = new WeakSet();
    this.#needsMeasurement = true;
  }

  hostDisconnected(): void {
    this.#resizeObserver?.disconnect();
  }

  hostUpdated(): void {
    this.#stacks = [...this.#host.renderRoot.querySelectorAll<LayerStack>(".layers")];
    this.paintFrame();
  }

  /** Detects a change of pixel ratio or CSS scale. */
  poll(): void {
    if (this.#measurePixelRatio() !== this.#pixelRatio) this.#invalidateMeasurements();
  }

  /** Measures every panel and paints every stale layer, without a time budget. */
  paintAll(): void {
    this.#needsMeasurement = true;
    this.paintFrame(Infinity);
  }

  /** Paints the first panel's stale layers. Those of other panels, and then those at rest, share `budgetMs`. */
  paintFrame(budgetMs = PAINT_BUDGET_MS): void {
    this.#needsFrame = false;
    if (!this.#host.themeController.palette || !this.#host.element.isConnected) return;
    if (this.#needsMeasurement || this.#stacks.some((stack) => stack.measuredName !== stack.panelName))
      this.#measurePanels();

    const isDragging = this.#detectDrag();
    const deadline = performance.now() + budgetMs;
    const panels = this.#stacks.map((stack) => this.#placeLayers(stack));
    const [primaryLayers = [], ...otherLayers] = panels.map((layers) =>
      layers.filter(({ layer, canvas, target }) => canvas.isStale(layer, target)),
    );
    for (const { layer, canvas, target } of primaryLayers) canvas.update(layer, target, isDragging);
    const queue = otherLayers.flat().sort((a, b) => a.canvas.paintedAtMs - b.canvas.paintedAtMs);
    for (const [index, { layer, canvas, target }] of queue.entries()) {
      this.#needsFrame = index > 0 && performance.now() > deadline;
      if (this.#needsFrame) return;
      canvas.update(layer, target, isDragging);
    }
    for (const { layer, canvas, target } of panels.flat()) {
      if (canvas.canSettle && performance.now() < deadline) canvas.settle(layer, target, isDragging);
      this.#needsFrame ||= canvas.isMoving;
    }
  }

  /** Whether the run was edited twice in the last `REST_DELAY_MS`. In a drag, layers change in bursts. */
  #detectDrag(): boolean {
    const nowMs = performance.now();
    const version = this.#host.run.userEditVersion;
    if (version !== this.#edits.version) this.#edits = { version, previousAtMs: this.#edits.lastAtMs, lastAtMs: nowMs };
    return nowMs < this.#edits.previousAtMs + REST_DELAY_MS;
  }

  /** Evaluates the layers of `stack`, and pairs each with a canvas. */
  #placeLayers(stack: LayerStack): PlacedLayer[] {
    const { themeController, intl, renderMode } = this.#host;
    const size = this.#sizes.get(stack.panelName) as Size;
    const layers = typeof stack.layers === "function" ? stack.layers() : stack.layers;
    if (stack.canvases?.length !== layers.length) {
      stack.replaceChildren();
      stack.canvases = layers.map(
        (_, index) => new LayerCanvas(stack, index === layers.length - 1 ? stack.panelName : undefined),
      );
    }
    if (Math.min(size.width, size.height) < MIN_PANEL_SIZE_PX) return [];
    const target = { size, pixelRatio: this.#pixelRatio, palette: themeController.palette, intl, renderMode };
    return stack.canvases.map((canvas, index) => ({ layer: layers[index], canvas, target: target as PaintTarget }));
  }

  #invalidateMeasurements(): void {
    this.#needsMeasurement = true;
    this.#host.requestUpdate();
  }

  /** Device pixels per CSS pixel of the canvases, including transforms and zoom. */
  #measurePixelRatio(): number {
    if (this.#host.renderMode === "print") return PRINT_PIXEL_RATIO;
    const card = this.#host.renderRoot.querySelector<HTMLElement>(".card") ?? this.#host.element;
    const pixelRatio = getWindow(card).devicePixelRatio * Number(getDisplayScale(card).toFixed(2));
    return clamp(pixelRatio, 0.25, MAX_PIXEL_RATIO);
  }

  #measurePanels(): void {
    this.#pixelRatio = this.#measurePixelRatio();
    // Print measurements are invalid for the screen.
    this.#needsMeasurement = this.#host.renderMode === "print";
    for (const stack of this.#stacks) {
      const { panelName, clientWidth: width, clientHeight: height } = stack;
      if (!this.#observedStacks.has(stack)) this.#resizeObserver?.observe(stack);
      this.#observedStacks.add(stack);
      if (stack.measuredName !== panelName) stack.canvases = undefined;
      stack.measuredName = panelName;
      const previousSize = this.#sizes.get(panelName);
      if (previousSize?.width === width && previousSize.height === height) continue;
      this.#sizes.set(panelName, { width, height });
      this.#host.requestUpdate();
    }
  }
}
