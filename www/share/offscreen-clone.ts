import type { FigureElement } from "../element/figure-element.js";
import { getStateAttributes } from "./state-attributes.js";

/**
 * Calls `use` with a hidden clone of `figure`, and removes the clone when `use` settles. Exports are
 * made from a clone, so that the reader can keep using the figure.
 */
export async function withOffscreenClone<Result>(
  figure: FigureElement,
  use: (clone: FigureElement) => Result | Promise<Result>,
): Promise<Result> {
  const stage = figure.renderRoot.querySelector(".stage") as HTMLElement;
  const clone = new (figure.constructor as new () => FigureElement)();
  clone.setRenderMode("offscreen");
  for (const [name, text] of getStateAttributes(figure)) clone.setAttribute(name, text);
  Object.assign(clone.style, { width: `${stage.offsetWidth}px`, minHeight: `${stage.offsetHeight}px` });

  // Inside the figure, the clone inherits the same font and colors.
  const hiddenContainer = figure.ownerDocument.createElement("div");
  Object.assign(hiddenContainer.style, { position: "absolute", width: 0, height: 0, overflow: "hidden", opacity: 0 });
  hiddenContainer.inert = true;
  hiddenContainer.attachShadow({ mode: "closed" }).append(clone);
  figure.renderRoot.append(hiddenContainer);
  try {
    await clone.ready;
    return await use(clone);
  } finally {
    hiddenContainer.remove();
  }
}
