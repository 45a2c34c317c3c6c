import { getWindow } from "./dom.js";
import { addOpenRequest, type OpenRequest, removeOpenRequest } from "./open-queue.js";

/** A figure is near the viewport within one viewport height of it. */
const NEAR_VIEWPORT_MARGIN = "100% 0px";

/** Decides when a loaded figure opens: at once if it is in the viewport or in use, and otherwise from the queue. */
export class OpenScheduler implements OpenRequest {
  isNearViewport = false;
  readonly #host: HTMLElement;
  #observer?: IntersectionObserver;
  #pendingOpen?: () => void;
  #isRequired = false;

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  /** Calls `openRun` now or later. `openRun` must not throw. */
  schedule(openRun: () => void): void {
    this.#pendingOpen = openRun;
    const ownerWindow = getWindow(this.#host);
    const { top, bottom } = this.#host.getBoundingClientRect();
    if (this.#isRequired || (bottom >= 0 && top <= ownerWindow.innerHeight)) {
      this.open();
      return;
    }
    const onIntersection = (entries: IntersectionObserverEntry[]): void => {
      this.isNearViewport = entries[entries.length - 1].isIntersecting;
    };
    this.#observer = new ownerWindow.IntersectionObserver(onIntersection, { rootMargin: NEAR_VIEWPORT_MARGIN });
    this.#observer.observe(this.#host);
    addOpenRequest(this);
  }

  /** Opens the figure now if it has loaded, and otherwise as soon as it has. */
  open(): void {
    const openRun = this.#pendingOpen;
    this.#isRequired = true;
    this.#pendingOpen = undefined;
    this.#observer?.disconnect();
    removeOpenRequest(this);
    openRun?.();
  }
}
