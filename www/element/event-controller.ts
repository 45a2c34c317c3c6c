import type { ReactiveController } from "lit";
import type { FigureContext } from "./figure-context.js";

interface EventHost extends FigureContext {
  readonly playing: boolean;
  readonly errorMessage: string;
}

/** Reports a figure's changes: to the page as DOM events, and to screen readers through the live region. */
export class EventController implements ReactiveController {
  readonly #host: EventHost;
  readonly #lastValues = new Map<string, unknown>();
  #announcement = "";
  /** After an interaction the summary is announced once the run has settled, and again when playback stops. */
  #nextAnnouncement: "none" | "whenSettled" | "whenPaused" = "none";

  constructor(host: EventHost) {
    this.#host = host;
    host.addController(this);
  }

  requestAnnouncement(): void {
    this.#nextAnnouncement = "whenSettled";
  }

  /** The live region's text: `summary` if an announcement is due, and otherwise the previous text. */
  getAnnouncement(summary: string): string {
    const { run, scheduler, playing } = this.#host;
    const isDue = this.#nextAnnouncement === "whenSettled" || (this.#nextAnnouncement === "whenPaused" && !playing);
    if (isDue && scheduler.isSettled && !run.isDragging) {
      this.#announcement = summary;
      this.#nextAnnouncement = playing ? "whenPaused" : "none";
    }
    return this.#announcement;
  }

  hostUpdated(): void {
    const { run, playing, errorMessage, renderMode } = this.#host;
    // Changes in print are reverted afterwards, and an offscreen clone is internal, so neither dispatches events.
    if (renderMode !== "screen") return;
    if (this.#hasChanged("error", errorMessage) && errorMessage) this.#dispatchEvent("error", errorMessage);
    if (!run.isOpen) return;
    const isFirstUpdate = this.#hasChanged("ready", true);
    if (isFirstUpdate) this.#dispatchEvent("ready");
    if (this.#hasChanged("playing", playing) && (playing || !isFirstUpdate))
      this.#dispatchEvent(playing ? "play" : "pause");
    if (this.#hasChanged("version", run.version) && !isFirstUpdate) this.#dispatchEvent("change");
    if (this.#hasChanged("step", run.observation.step)) this.#dispatchEvent("step", run.observation.step);
  }

  /** Stores `value` under `key`, and returns whether it differs from the previous one. */
  #hasChanged(key: string, value: unknown): boolean {
    const hasChanged = this.#lastValues.get(key) !== value;
    this.#lastValues.set(key, value);
    return hasChanged;
  }

  #dispatchEvent(type: string, detail?: unknown): void {
    this.#host.element.dispatchEvent(new CustomEvent(`freewheel-${type}`, { detail, bubbles: true, composed: true }));
  }
}
