// Passages that set a figure as they scroll into view: <p data-figure="ID" data-on="scroll" data-set="horizon=10">.

import type { ReactiveController } from "lit";
import { applyControl, findControlledFigure, hasReaderChanges, recordAuthoredState } from "./control-actions.js";
import { getWindow } from "./dom.js";
import type { FigureElement } from "./figure-element.js";
import { prefersReducedMotion } from "./widgets.js";

export const PASSAGE_SELECTOR = '[data-figure][data-on="scroll" i]';

/**
 * A passage is reached once its top is in the upper 70% of the viewport, which leaves room for a sticky figure above
 * it on a phone. The top margin keeps it reached after it has scrolled out, so a jump past it is detected too.
 */
const REACHED_MARGIN = "10000000px 0px -30% 0px";

/** Applies the last passage that the reader has reached to a figure, unless the reader has changed that figure. */
export class PassageController implements ReactiveController {
  readonly #figure: FigureElement;
  readonly #reachedPassages = new Set<Element>();
  #observer?: IntersectionObserver;
  #abortController?: AbortController;
  #passages: HTMLElement[] = [];
  #currentPassage?: HTMLElement;

  constructor(figure: FigureElement) {
    this.#figure = figure;
    figure.addController(this);
  }

  async hostConnected(): Promise<void> {
    const figure = this.#figure;
    this.#abortController = new AbortController();
    const { signal } = this.#abortController;
    await figure.whenReady.catch(() => {});
    if (signal.aborted || !figure.run.isOpen) return;
    if (!figure.hasInteracted) recordAuthoredState(figure);
    figure.ownerDocument.addEventListener("DOMContentLoaded", () => this.#observePassages(), { signal });
    this.#observePassages();
  }

  hostDisconnected(): void {
    this.#abortController?.abort();
    this.#observer?.disconnect();
  }

  #observePassages(): void {
    const figure = this.#figure;
    const candidates = (figure.getRootNode() as Document).querySelectorAll<HTMLElement>(PASSAGE_SELECTOR);
    this.#passages = [...candidates].filter((passage) => findControlledFigure(passage) === figure);
    if (!this.#passages.length) return;
    this.#observer?.disconnect();
    // With the implicit root, the margin would be ignored in a cross-origin frame.
    const options = { root: figure.ownerDocument, rootMargin: REACHED_MARGIN };
    this.#observer = new (getWindow(figure).IntersectionObserver)((entries) => this.#onIntersection(entries), options);
    for (const passage of this.#passages) this.#observer.observe(passage);
  }

  #onIntersection(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) this.#reachedPassages[isIntersecting ? "add" : "delete"](target);
    const passage = this.#passages.findLast((candidate) => this.#reachedPassages.has(candidate));
    if (passage === this.#currentPassage) return;
    this.#currentPassage?.removeAttribute("data-current");
    passage?.setAttribute("data-current", "");
    this.#currentPassage = passage;
    if (!hasReaderChanges(this.#figure)) this.#applyPassage(passage?.dataset ?? {});
  }

  /** A passage always restarts the figure, so that it has the same effect in either direction of scrolling. */
  #applyPassage({ set = "", act, do: commands }: DOMStringMap): void {
    const figure = this.#figure;
    // It replaces nothing of the reader's, so there is nothing to undo.
    if (!applyControl(figure, { set, act, do: commands ?? "pause" }, { isUndoable: false })) return;
    // Scrolling is no request to play, so it follows the rules of `autoplay`.
    if (commands === undefined && figure.options.autoplays) figure.play();
    if (prefersReducedMotion()) figure.pause();
  }
}
