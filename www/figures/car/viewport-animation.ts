import { lerp } from "../../draw/geometry.js";
import { prefersReducedMotion } from "../../element/widgets.js";
import type { FrameTask } from "../../player/frame-task.js";
import { isJsonEqual } from "../../player/values.js";
import type { CarContext } from "./definition.js";
import type { Viewport } from "./layout.js";

const TRANSITION_DURATION_MS = 300;

/** Eases the scene's viewport toward `getTarget()`. The viewport is frozen during a drag. */
export class ViewportAnimation implements FrameTask {
  readonly #context: CarContext;
  readonly #getTarget: () => Viewport;
  #viewport: Viewport = { left: -1, right: 1, low: 0, high: 1 };
  #transition?: { from: Viewport; to: Viewport; startTimeMs: number };

  constructor(context: CarContext, getTarget: () => Viewport) {
    this.#context = context;
    this.#getTarget = getTarget;
  }

  get viewport(): Viewport {
    return this.#viewport;
  }

  work(): boolean {
    if (this.#context.run.isDragging) {
      this.#transition = undefined;
      return true;
    }
    const to = this.#getTarget();
    if (isJsonEqual(to, this.#viewport)) return true;
    if (!this.#transition || !isJsonEqual(to, this.#transition.to))
      this.#transition = { from: this.#viewport, to, startTimeMs: performance.now() };
    const { from, startTimeMs } = this.#transition;
    const progress = (performance.now() - startTimeMs) / TRANSITION_DURATION_MS;
    if (progress >= 1 || !this.#context.hasInteracted || prefersReducedMotion()) {
      this.#transition = undefined;
      this.#viewport = to;
      return true;
    }
    const easedProgress = 1 - (1 - progress) ** 3;
    const interpolateBound = (name: keyof Viewport): number => lerp(from[name], to[name], easedProgress);
    this.#viewport = {
      left: interpolateBound("left"),
      right: interpolateBound("right"),
      low: interpolateBound("low"),
      high: interpolateBound("high"),
    };
    return false;
  }
}
