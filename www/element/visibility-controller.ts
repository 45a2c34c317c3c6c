import type { ReactiveController, ReactiveElement } from "lit";
import { getAncestors, getStyle, getWindow } from "./dom.js";

const POLL_INTERVAL_MS = 200;

/**
 * Tracks whether a figure is visible. Changes of an ancestor's opacity, theme or scale fire no event, so it
 * polls while the figure intersects the viewport.
 */
export class VisibilityController implements ReactiveController {
  isVisible = false;
  readonly #host: ReactiveElement;
  readonly #onPoll: () => void;
  #observer?: IntersectionObserver;
  #pollTimer?: number;

  /** `onPoll` is called after each poll. */
  constructor(host: ReactiveElement, onPoll: () => void) {
    this.#host = host;
    this.#onPoll = onPoll;
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer = new (getWindow(this.#host).IntersectionObserver)((entries) => {
      clearInterval(this.#pollTimer);
      if (!entries[entries.length - 1].isIntersecting) return this.#setVisible(false);
      this.#pollTimer = setInterval(() => this.#pollVisibility(), POLL_INTERVAL_MS);
      this.#pollVisibility();
    });
    this.#observer.observe(this.#host);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    clearInterval(this.#pollTimer);
    this.isVisible = false;
  }

  #pollVisibility(): void {
    const isTransparent = (element: Element): boolean => getStyle(element).opacity === "0";
    this.#setVisible(getStyle(this.#host).visibility === "visible" && !getAncestors(this.#host).some(isTransparent));
    this.#onPoll();
  }

  #setVisible(isVisible: boolean): void {
    if (isVisible !== this.isVisible) this.#host.requestUpdate();
    this.isVisible = isVisible;
  }
}
