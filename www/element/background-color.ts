// Estimates the background color behind an element from its ancestors' computed styles.

import { getAncestors, getStyle } from "./dom.js";

export type Rgb = [number, number, number];

/** If the inherited text has less contrast than this, the computed background is assumed not to be the visible one. */
const MIN_LUMA_CONTRAST = 0.12;
/** The same threshold if an ancestor has a background image, whose colors are unknown. */
const MIN_LUMA_CONTRAST_WITH_IMAGE = 0.35;

/** Every visible figure polls its background, which seldom changes. */
const compositesByColors = new Map<string, Rgb>();
let scratchContext: OffscreenCanvasRenderingContext2D | undefined;

/** Composites CSS `colors` of any syntax in order, over white. */
export function compositeColors(...colors: string[]): Rgb {
  const key = colors.join();
  if (!compositesByColors.has(key)) compositesByColors.set(key, readComposite(colors));
  return compositesByColors.get(key) as Rgb;
}

function readComposite(colors: string[]): Rgb {
  scratchContext ??= new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  for (const color of ["white", ...colors]) {
    scratchContext.fillStyle = color;
    scratchContext.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue] = scratchContext.getImageData(0, 0, 1, 1).data;
  return [red, green, blue];
}

export const formatRgb = (rgb: Rgb): string => `rgb(${rgb.join(", ")})`;

/** Luma, from 0 for black to 1 for white. */
const getLuma = ([red, green, blue]: Rgb): number => (0.299 * red + 0.587 * green + 0.114 * blue) / 255;

export const isDark = (rgb: Rgb): boolean => getLuma(rgb) < 0.5;

/** The system color `Canvas`, which card.css sets on `:host::before` so that it can be read. */
export const getCanvasColor = (host: Element): string => getStyle(host, "::before").color;

const getDefaultTextColor = (host: Element): string => getStyle(host, "::before").backgroundColor;

/** An element's background colors, from bottom to top. A gradient that fills it is approximated by its middle stop. */
function getBackgroundLayers({ backgroundColor, backgroundImage, backgroundSize }: CSSStyleDeclaration): string[] {
  const isFilledByGradient = /^\w+-gradient/.test(backgroundImage) && /^(auto|cover)/.test(backgroundSize);
  const stops = (isFilledByGradient && backgroundImage.match(/(rgba?|color|(ok)?(lab|lch))\([^()]*\)/g)) || [];
  const middleIndex = (stops.length - 1) / 2;
  if (!stops.length) return [backgroundColor];
  return [backgroundColor, `color-mix(in srgb, ${stops[Math.floor(middleIndex)]}, ${stops[Math.ceil(middleIndex)]})`];
}

export function getBackgroundColor(host: Element): Rgb {
  const styles = getAncestors(host).map((element) => getStyle(element));
  const background = compositeColors(getCanvasColor(host), ...styles.toReversed().flatMap(getBackgroundLayers));
  const { color } = styles[0];
  const textColor = compositeColors(color);
  const hasImage = styles.some((style) => style.backgroundImage.includes("url("));
  const contrast = Math.abs(getLuma(textColor) - getLuma(background));
  // An image or a sibling covers the computed background, as on a slide, so infer the background from the text color.
  const isOccluded =
    color !== getDefaultTextColor(host) && contrast < (hasImage ? MIN_LUMA_CONTRAST_WITH_IMAGE : MIN_LUMA_CONTRAST);
  if (!isOccluded) return background;
  return compositeColors(isDark(textColor) ? "white" : "black");
}
