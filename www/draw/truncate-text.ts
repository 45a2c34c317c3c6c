import type { DrawingSurface, TextStyle } from "./surface.js";

/** `text`, with an ellipsis in its middle if it is wider than `maxWidth`: names often differ only at one end. */
export function truncateMiddle(surface: DrawingSurface, text: string, maxWidth: number, style?: TextStyle): string {
  if (surface.measureText(text, style) <= maxWidth) return text;
  const characters = [...text];
  // No character is narrower than 2 px, which bounds the search.
  for (let length = Math.floor(Math.min(characters.length - 1, maxWidth / 2) / 2); length > 0; length--) {
    const truncated = [...characters.slice(0, length), "…", ...characters.slice(-length)].join("");
    if (surface.measureText(truncated, style) <= maxWidth) return truncated;
  }
  return "…";
}

/** The first of `variants` that fits in `maxWidth`, or else the last, truncated. */
export const fitVariants = (surface: DrawingSurface, variants: string[], maxWidth: number, style?: TextStyle): string =>
  truncateMiddle(surface, surface.selectFittingText(variants, maxWidth, style), maxWidth, style);
