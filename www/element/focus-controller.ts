import type { ReactiveController, ReactiveElement } from "lit";

/** Fallback targets are buttons only: focusing a text field or a menu has side effects, such as an on-screen keyboard. */
const FALLBACK_SELECTOR = "button";

/** Keeps the focus inside the figure when a render removes the focused control, so that its shortcuts keep working. */
export class FocusController implements ReactiveController {
  readonly #host: ReactiveElement;
  #focusedElement: Element | null = null;
  /** The fallback targets for `#focusedElement`: those before it, nearest first, and then those after it. */
  #fallbackTargets: HTMLElement[] = [];

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  hostUpdate(): void {
    const root = this.#host.renderRoot as ShadowRoot;
    const focused = root.activeElement;
    if (focused === this.#focusedElement) return;
    this.#focusedElement = focused;
    const buttons = focused ? [...root.querySelectorAll<HTMLElement>(FALLBACK_SELECTOR)] : [];
    const precedesFocus = (button: Element): boolean =>
      Boolean(button.compareDocumentPosition(focused as Element) & Node.DOCUMENT_POSITION_FOLLOWING);
    this.#fallbackTargets = [
      ...buttons.filter(precedesFocus).reverse(),
      ...buttons.filter((button) => !precedesFocus(button)),
    ];
  }

  hostUpdated(): void {
    const root = this.#host.renderRoot as ShadowRoot;
    if (!this.#focusedElement || this.#focusedElement.isConnected) return;
    for (const button of [...this.#fallbackTargets, ...root.querySelectorAll<HTMLElement>(FALLBACK_SELECTOR)]) {
      if (root.activeElement) return;
      // Has no effect on a button that is hidden or was removed too.
      button.focus({ preventScroll: true });
    }
  }
}
