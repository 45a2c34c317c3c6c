import { clamp } from "../../../draw/geometry.js";
import { prefersReducedMotion } from "../../../element/widgets.js";
import type { MountainCarSettings } from "../../../engine/index.js";
import type { FrameTask } from "../../../player/frame-task.js";
import { isJsonEqual } from "../../../player/values.js";
import type { CarContext } from "../definition.js";

const FADE_DURATION_MS = 350;
const OPACITY_WHILE_EDITING = 0.35;

/** Animates the fog's opacity: to 0 if the option `lifted` is set, and partway while the reader edits the terrain. */
export class FogOpacityAnimation implements FrameTask {
  readonly #context: CarContext;
  #opacity = 1;
  #hillBeforeDrag: MountainCarSettings["hill"] = [];
  #lastFrameTimeMs?: number;

  constructor(context: CarContext) {
    this.#context = context;
  }

  get opacity(): number {
    return this.#opacity;
  }

  work(): boolean {
    const { run, options } = this.#context;
    if (!run.isDragging) this.#hillBeforeDrag = run.settings.hill;
    const visibleOpacity = isJsonEqual(run.settings.hill, this.#hillBeforeDrag) ? 1 : OPACITY_WHILE_EDITING;
    const targetOpacity = options.values.lifted ? 0 : visibleOpacity;
    const now = performance.now();
    const maxChange =
      this.#context.hasInteracted && !prefersReducedMotion()
        ? (now - (this.#lastFrameTimeMs ?? now)) / FADE_DURATION_MS
        : 1;
    this.#opacity = clamp(targetOpacity, this.#opacity - maxChange, this.#opacity + maxChange);
    this.#lastFrameTimeMs = this.#opacity === targetOpacity ? undefined : now;
    return this.#opacity === targetOpacity;
  }
}
