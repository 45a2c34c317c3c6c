import { type AttributePairs, fromSavedRun, writeAttributes } from "../element/attributes.js";
import { getStyle } from "../element/dom.js";
import type { FigureElement } from "../element/figure-element.js";
import { getLanguage } from "../element/message-overrides.js";
import type { Values } from "../player/values.js";

/** The page's words as attributes: the author's messages inline, whatever their source, and the caption as text. */
function getTextValues({ localeController, captionElements }: FigureElement): Values {
  const { overrides } = localeController;
  const caption = captionElements
    .map(({ textContent }) => textContent)
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
  return { messages: Object.keys(overrides).length ? JSON.stringify(overrides) : "", ...(caption && { caption }) };
}

/** English is left out, so that an English figure takes the language of the page that embeds it. */
function getLanguageAttributes(figure: FigureElement): AttributePairs {
  const { locale } = figure.localeController;
  if (getLanguage(locale) === "en") return [];
  return getStyle(figure).direction === "rtl"
    ? [
        ["lang", locale],
        ["dir", "rtl"],
      ]
    : [["lang", locale]];
}

/** The attributes that reproduce the figure's current state, with `overrides`. Page-specific options are reset. */
export function getStateAttributes(figure: FigureElement, overrides: Values = {}): AttributePairs {
  const { definition, options, run } = figure;
  const pageSpecificDefaults = { site: "", src: "", fit: false };
  const values = {
    ...options.values,
    ...fromSavedRun(run.savedRun),
    ...getTextValues(figure),
    ...pageSpecificDefaults,
    autoplay: false,
    ...overrides,
  };
  return [...writeAttributes(definition, values), ...getLanguageAttributes(figure)];
}
