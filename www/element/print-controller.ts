import type { ReactiveController } from "lit";
import { createBudget } from "../player/frame-task.js";
import { getWindow } from "./dom.js";
import type { FigureContext, RenderMode } from "./figure-context.js";

/** Timeout for synchronous replay and tasks in the `beforeprint` handler, for each figure. */
const PRINT_TIMEOUT_MS = 3000;

interface PrintHost extends FigureContext {
  setRenderMode(mode: RenderMode): void;
  renderNow(): void;
  openNow(): void;
}

/** No animation frame precedes printing, so this completes a figure synchronously, and restores it afterwards. */
export class PrintController implements ReactiveController {
  readonly #host: PrintHost;
  #abortController?: AbortController;
  /** Restores the playhead. Defined only while printing. */
  #restorePlayback?: () => void;

  constructor(host: PrintHost) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    if (this.#host.renderMode === "offscreen") return;
    this.#abortController = new AbortController();
    const { signal } = this.#abortController;
    const ownerWindow = getWindow(this.#host.element);
    ownerWindow.addEventListener("beforeprint", () => this.#startPrinting(), { signal });
    ownerWindow.addEventListener("afterprint", () => this.#stopPrinting(), { signal });
    // This fires after `beforeprint`, when the layout has the printed page's width.
    const onMediaChange = ({ matches }: MediaQueryListEvent): void =>
      matches ? this.#startPrinting() : this.#stopPrinting();
    ownerWindow.matchMedia("print").addEventListener("change", onMediaChange, { signal });
  }

  hostDisconnected(): void {
    this.#abortController?.abort();
  }

  #startPrinting(): void {
    const { run, scheduler } = this.#host;
    this.#host.openNow();
    if (!run.isOpen) return;
    const budget = createBudget(PRINT_TIMEOUT_MS);
    scheduler.runRequiredTasks(budget);
    this.#restorePlayback ??= this.#seekToPrintedStep();
    this.#host.setRenderMode("print");
    scheduler.runRequiredTasks(budget);
    scheduler.runBackgroundTasks(budget);
    this.#host.renderNow();
  }

  /** Keeps an explicitly selected step, or else seeks to the poster step. Returns a callback that restores playback. */
  #seekToPrintedStep(): () => void {
    const { player, hasInteracted } = this.#host;
    const { isPlaying = false, destination = 0 } = player ?? {};
    const keepsCurrentStep = destination > 0 && (!isPlaying || (hasInteracted && player?.config.isOpenEnded?.()));
    player?.scrub(keepsCurrentStep ? destination : (player.config.getPosterStep?.() ?? player.endStep));
    return () => {
      player?.scrub(destination);
      if (isPlaying) player?.resume();
    };
  }

  #stopPrinting(): void {
    this.#host.setRenderMode("screen");
    if (this.#host.run.isOpen) this.#restorePlayback?.();
    this.#restorePlayback = undefined;
  }
}
