// The script of the site's text pages: term highlighting, tables of contents, Copy buttons and print preparation.

import { SEMANTIC_COLORS } from "../draw/palette.js";
import type { FigureElement } from "../element/figure-element.js";
import { setUpContents } from "./contents.js";
import { shareGame } from "./shared-game.js";

const TERM_SELECTOR = SEMANTIC_COLORS.map((name) => `.${name}`).join();

let highlightedFigure: FigureElement | undefined;

/** On a touch screen the highlight persists until the next touch, which fires the next `pointerover`. */
function highlightTerm({ target }: PointerEvent): void {
  const term = (target as Element).closest(TERM_SELECTOR);
  const semanticColor = SEMANTIC_COLORS.find((name) => term?.classList.contains(name));
  highlightedFigure?.highlight(null);
  highlightedFigure = term?.closest("section")?.querySelector<FigureElement>("figure > :defined[id]") ?? undefined;
  highlightedFigure?.highlight(semanticColor ?? null);
}

/** The oldest supported browsers lack `::details-content`, so a print stylesheet cannot do this. */
function openDetailsWhilePrinting(): void {
  for (const details of document.querySelectorAll("section details:not([open])")) {
    details.setAttribute("open", "");
    addEventListener("afterprint", () => details.removeAttribute("open"), { once: true });
  }
}

document.addEventListener("pointerover", highlightTerm);
addEventListener("beforeprint", openDetailsWhilePrinting);
for (const details of document.querySelectorAll<HTMLDetailsElement>(".contents details")) setUpContents(details);
for (const figure of document.querySelectorAll<FigureElement>("[data-game]")) shareGame(figure);

for (const button of document.querySelectorAll(".listing button")) {
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling?.textContent ?? "");
    button.textContent = "Copied";
  });
  button.addEventListener("blur", () => {
    button.textContent = "Copy";
  });
}
