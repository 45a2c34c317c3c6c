// Subsets the site's fonts to the characters that its pages use.

import { readFileSync } from "node:fs";
import subsetFont from "subset-font";

/** The Fontsource family and variant of each output file. */
const FONT_FACES = {
  serif: ["source-serif-4", "400-normal"],
  "serif-italic": ["source-serif-4", "400-italic"],
  "serif-bold": ["source-serif-4", "600-normal"],
  sans: ["inter", "400-normal"],
  "sans-bold": ["inter", "600-normal"],
  math: ["stix-two-math", "400-normal"],
};

const getCharacterRange = (first, last) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, index) => first + index));

const TEXT_CHARACTERS = `${getCharacterRange(0x20, 0x7e)}\u00a0‘’“”–—…·×÷−±°²³éö`;
// MathML renders a single Latin or Greek letter as its mathematical italic. The italic h is outside the range.
const MATH_ITALICS = `${getCharacterRange(0x1d434, 0x1d467)}ℎ${getCharacterRange(0x1d6e2, 0x1d71b)}`;

const readFontPackageFile = (family, file) => readFileSync(`node_modules/@fontsource/${family}/${file}`);

/** Returns each font's bytes by its path in the site. `articleHtml` must already contain its MathML. */
export async function subsetFonts(articleHtml) {
  const mathCharacters = `${articleHtml.match(/<math.*?<\/math>/gs).join("")}${MATH_ITALICS} `;
  const subsets = Object.entries(FONT_FACES).map(async ([name, [family, variant]]) => {
    const font = readFontPackageFile(family, `files/${family}-latin-${variant}.woff2`);
    const characters = name === "math" ? mathCharacters : TEXT_CHARACTERS;
    return [`fonts/${name}.woff2`, await subsetFont(font, characters, { targetFormat: "woff2" })];
  });
  return Object.fromEntries(await Promise.all(subsets));
}

export function readFontLicenses() {
  const families = new Set(Object.values(FONT_FACES).map(([family]) => family));
  return [...families].map((family) => readFontPackageFile(family, "LICENSE")).join("\n\n");
}
