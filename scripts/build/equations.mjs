// Renders the article's TeX as MathML.

import temml from "temml";

const SEMANTIC_COLORS = ["belief", "goal", "action", "error"];
const macros = Object.fromEntries(SEMANTIC_COLORS.map((name) => [`\\${name}`, `\\class{${name}}{#1}`]));

/** Replaces each <tex> and <tex block> with MathML, without the inline styles that a strict CSP blocks. */
export function renderEquations(html) {
  return html.replace(/<tex( block)?>(.*?)<\/tex>([.,:]?)/gs, (_, block, source, punctuation) => {
    const tex = source.replaceAll("&amp;", "&").replaceAll("&lt;", "<");
    const options = { displayMode: Boolean(block), macros, trust: true, throwOnError: true };
    const mathml = temml.renderToString(tex, options).replace(/ style="[^"]*"/g, "");
    return block
      ? `<div class="equation" tabindex="0">${mathml}</div>`
      : `<span data-inline>${mathml}${punctuation}</span>`;
  });
}
