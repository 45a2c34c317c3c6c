// figure.html: opens the figure that a link describes, on a page of its own or in an iframe.

import type { AttributePairs } from "../element/attributes.js";
import { isInlineJson } from "../element/fetch-text.js";
import type { FigureElement } from "../element/figure-element.js";
import { readLink } from "../share/link.js";

const main = document.querySelector("main") as HTMLElement;
const errorMessage = document.querySelector("[role=alert]") as HTMLElement;
const isFramed = window !== top;

/** Returns `undefined` for an unknown figure. URL attributes are excluded, so a link cannot refer to another site. */
function getAllowedAttributes(figureName: string): string[] | undefined {
  const ElementClass = customElements.get(`freewheel-${figureName}`) as (new () => FigureElement) | undefined;
  const names = ElementClass && new ElementClass().attributeController.attributeNames;
  return names && [...names.filter((name) => name !== "site" && name !== "src"), "lang", "dir"];
}

function readLocation(): [string, AttributePairs] {
  const [name, attributes] = readLink(location.hash, getAllowedAttributes);
  if (attributes.some(([attribute, text]) => attribute === "messages" && !isInlineJson(text))) {
    throw new Error("messages must be JSON in a link, and not the address of a file");
  }
  return [name, attributes];
}

function parseLocation(): [string, AttributePairs] {
  errorMessage.textContent = "";
  try {
    return location.hash ? readLocation() : ["car", []];
  } catch (error) {
    errorMessage.textContent = `This link could not be opened: ${(error as Error).message}. Here is the default figure.`;
    const requestedName = /figure=(\w+)/.exec(location.hash)?.[1] ?? "";
    return [getAllowedAttributes(requestedName) ? requestedName : "car", []];
  }
}

function renderFigure(): void {
  const [name, attributes] = parseLocation();
  const figure = document.createElement(`freewheel-${name}`);
  if (isFramed) figure.setAttribute("fit", "");
  for (const [attribute, text] of attributes) figure.setAttribute(attribute, text);
  if (location.protocol !== "file:") figure.setAttribute("site", "./");
  document.documentElement.dataset.theme = figure.getAttribute("theme")?.trim().toLowerCase() ?? "auto";
  main.replaceChildren(figure);
}

document.documentElement.classList.toggle("framed", isFramed);
addEventListener("hashchange", renderFigure);
renderFigure();
