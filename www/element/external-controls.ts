// Controls outside a figure: <button data-figure="ID" data-set="horizon=10&hurry=false">, and passages.

import { applyControl, findControlledFigure } from "./control-actions.js";
import { getWindow } from "./dom.js";
import { FigureElement } from "./figure-element.js";
import { PASSAGE_SELECTOR, PassageController } from "./passage-controller.js";

/** After a click, the figure is scrolled into view unless its top edge is within these limits. */
const MAX_OFFSET_ABOVE_VIEWPORT_PX = 60;
const MIN_VISIBLE_HEIGHT_PX = 300;

async function onDocumentClick(event: Event): Promise<void> {
  const control = (event.composedPath() as HTMLElement[]).find((target) => target.dataset?.figure !== undefined);
  if (!control?.isConnected || control.matches(PASSAGE_SELECTOR)) return;
  const figure = findControlledFigure(control);
  if (!figure) return;
  await figure.ready.catch(() => {});
  if (figure.run.isOpen && applyControl(figure, control.dataset)) figure.recordInteraction();
  const { top } = figure.getBoundingClientRect();
  if (top < -MAX_OFFSET_ABOVE_VIEWPORT_PX || top > getWindow(figure).innerHeight - MIN_VISIBLE_HEIGHT_PX)
    figure.scrollIntoView();
}

/** Listens in this document, and in any other that a figure is moved to. Call it before the elements are defined. */
export function registerExternalControls(): void {
  const addClickListener = (ownerDocument: Document): void => ownerDocument.addEventListener("click", onDocumentClick);
  addClickListener(document);
  FigureElement.addInitializer((figure) => {
    figure.addController({ hostConnected: () => addClickListener(figure.ownerDocument) });
    new PassageController(figure as FigureElement);
  });
}
