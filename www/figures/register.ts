// Defines a custom element for each figure.

import { insertErrorMessageAfter } from "../element/control-actions.js";
import type { Definition } from "../element/definition.js";
import { registerExternalControls } from "../element/external-controls.js";
import { load, waitForPart } from "../engine/load.js";
import { CarElement } from "./car/element.js";
import { definitions } from "./definitions.js";
import { createElementClass, type FigureClass } from "./figure.js";

const getTagName = ({ name }: Definition): string => `freewheel-${name}`;

async function loadLazyFigure({ name }: Definition): Promise<FigureClass> {
  // On a slow connection, a concurrent download would delay the car's first step.
  await waitForPart("car");
  const [{ LAZY_FIGURES }] = await Promise.all([import("./lazy-figures.js"), load("more")]);
  return LAZY_FIGURES[name];
}

function reportUnknownTags(): void {
  for (const element of document.querySelectorAll(":not(:defined)")) {
    const { localName } = element;
    if (!localName.startsWith("freewheel-")) continue;
    insertErrorMessageAfter(element, `${localName} is not a figure; use ${definitions.map(getTagName).join(", ")}.`);
  }
}

registerExternalControls();
for (const definition of definitions) {
  const elementClass =
    definition.name === "car" ? CarElement : createElementClass(definition, () => loadLazyFigure(definition));
  customElements.define(getTagName(definition), elementClass);
}
reportUnknownTags();
document.addEventListener("DOMContentLoaded", reportUnknownTags);
