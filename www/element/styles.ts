import { getWindow } from "./dom.js";

const styleSheetCaches = new WeakMap<Document, Map<string, CSSStyleSheet>>();

/**
 * Adopts `styles` into `root`, with one cached stylesheet per document. Lit's `static styles` constructs each
 * once, but a constructed stylesheet is valid only in its own document, and editors move elements between
 * documents.
 */
export function adoptStyles(root: ShadowRoot, styles: string[]): void {
  const cache = styleSheetCaches.get(root.ownerDocument) ?? new Map<string, CSSStyleSheet>();
  styleSheetCaches.set(root.ownerDocument, cache);
  root.adoptedStyleSheets = styles.map((cssText) => {
    const styleSheet = cache.get(cssText) ?? new (getWindow(root.host).CSSStyleSheet)();
    if (!cache.has(cssText)) styleSheet.replaceSync(cssText);
    cache.set(cssText, styleSheet);
    return styleSheet;
  });
}
