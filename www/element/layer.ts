import type { DrawingSurface, Painter } from "../draw/surface.js";

/** The content of one canvas. It is repainted only when a field of `view` changes, by `Object.is`. */
export interface Layer {
  view: object;
  paint(surface: DrawingSurface): void;
  /** For content without sharp edges: it is painted at one pixel for each cell of this size, and scaled up. */
  cellSizePx?: number;
  /** For content that is slow to rasterize: the maximum pixel ratio while it is moving. Default: 2. */
  maxMovingPixelRatio?: number;
}

/**
 * A panel's layers, from bottom to top. Layers that depend on the player's `phase`, `time` or `secondsPastEnd` are
 * given as a function, which is called in every frame. Markup is not rendered between two steps.
 */
export type Layers = Layer[] | (() => Layer[]);

export function createLayer<View extends object>(painter: Painter<View>, view: View): Layer {
  return { view, paint: (surface) => painter(surface, view) };
}

/** Paints `layers` on one canvas. Each moving canvas costs its area in every frame, so merge those that move together. */
export function mergeLayers(...layers: Layer[]): Layer {
  return {
    view: layers.flatMap(({ view }) => Object.values(view)),
    paint(surface) {
      for (const layer of layers) layer.paint(surface);
    },
  };
}
