// Renders code listings with a Copy button.

const SCRIPT_TAG = '<script type="module" src="freewheel.js"></script>';

function renderListing(code) {
  const escaped = code.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<div class="listing"><pre><code>${escaped}</code></pre><button type="button">Copy</button></div>`;
}

/** Replaces each <listing>, whose content is unescaped text. */
export const renderListings = (html) => html.replace(/<listing>(.*?)<\/listing>/gs, (_, code) => renderListing(code));

/** Appends embed code to each figure's section. It is derived from the figure's markup, so the two cannot differ. */
export function appendEmbedCode(html) {
  const figurePattern = /<(freewheel-\w+) id="[^"]*" site="\.\/"([^>]*)>.*?(?=<\/section>)/gs;
  return html.replace(
    figurePattern,
    (match, tag, attributes) => match + renderListing(`${SCRIPT_TAG}\n<${tag}${attributes}></${tag}>`),
  );
}
