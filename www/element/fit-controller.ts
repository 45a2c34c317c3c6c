import type { ReactiveController } from "lit";
import { getStyle } from "./dom.js";
import type { FigureContext } from "./figure-context.js";

/** Below this scale the text is illegible, so the figure scrolls instead. */
const MIN_SCALE = 0.4;
const SCALE_STEP_FACTOR = 0.95;

/**
 * Keeps a figure within its height under `fit` or in print. The stylesheet first shrinks the panels; if the
 * content still overflows, this scales the whole card down.
 */
export class FitController implements ReactiveController {
  readonly #host: FigureContext;
  /** The `#layoutKey` for which the current scale was computed. */
  #fittedLayoutKey = "";
  /** The `#contentKey` at the last measurement, or undefined if `poll` has detected a change since. */
  #measuredContentKey?: string;

  constructor(host: FigureContext) {
    this.#host = host;
    host.addController(this);
  }

  get isEnabled(): boolean {
    return this.#host.options.values.fit || this.#host.renderMode === "print";
  }

  get #stage(): HTMLElement | null {
    return this.#host.renderRoot.querySelector(".stage");
  }

  /** The inputs of the layout that can be read without forcing it. */
  get #contentKey(): string {
    const { options, renderMode } = this.#host;
    return [this.isEnabled, options.getNames("panels"), this.#stage?.childElementCount, renderMode].join();
  }

  get #layoutKey(): string {
    const stage = this.#stage;
    if (!stage || !this.isEnabled) return "";
    const hostSize = [
      this.#host.element.offsetWidth,
      this.#host.element.offsetHeight,
      getStyle(this.#host.element).maxHeight,
    ];
    return [hostSize, stage.scrollHeight, this.#contentKey].join();
  }

  /** Detects a change of the element's size or content. */
  poll(): void {
    if (this.#layoutKey === this.#fittedLayoutKey) return;
    this.#measuredContentKey = undefined;
    this.#host.requestUpdate();
  }

  hostUpdated(): void {
    // On screen, other changes are left to `poll`, so that an ordinary frame reads no layout.
    if (this.#host.renderMode === "screen" && this.#contentKey === this.#measuredContentKey) return;
    this.#measuredContentKey = this.#contentKey;
    const stage = this.#stage;
    if (!stage || this.#layoutKey === this.#fittedLayoutKey) return;
    const card = stage.parentElement as HTMLElement;
    for (const name of ["--available-height", "--scale"]) card.style.removeProperty(name);
    if (this.isEnabled) this.#scaleToFit(card, stage);
    this.#fittedLayoutKey = this.#layoutKey;
  }

  #scaleToFit(card: HTMLElement, stage: HTMLElement): void {
    // A percentage follows the element's `height`, but not its `max-height`.
    const availableHeight = this.#host.element.clientHeight;
    if (card.offsetHeight > availableHeight + 1) card.style.setProperty("--available-height", `${availableHeight}px`);
    // A smaller scale lays the card out wider, which changes its height in steps, so each scale is tried.
    for (
      let scale = SCALE_STEP_FACTOR;
      scale >= MIN_SCALE && stage.scrollHeight > stage.clientHeight + 1;
      scale *= SCALE_STEP_FACTOR
    ) {
      card.style.setProperty("--scale", String(scale));
    }
  }
}
