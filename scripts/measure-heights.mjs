// Writes the placeholder height of each figure in the essays and the gallery, as embed code computes it.

import { writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { installBrowser } from "./browser.mjs";
import { bundle } from "./build/bundles.mjs";
import { serve } from "./server.mjs";

const HEADER = "/* Placeholder heights, which prevent layout shift. `npm run docs` writes this file. */";

/** Runs in the page. Returns one CSS rule for each figure. */
async function measureFigures() {
  // The site ships its fonts, so the margin only has to cover rounding.
  const options = { widthStepPx: 4, tolerancePx: 16, addMargin: (height) => height + 1 };
  const rules = [];
  for (const figure of document.querySelectorAll("figure > [id]")) {
    figure.scrollIntoView();
    await figure.ready;
    await Promise.all([...document.fonts].map((font) => font.load()));
    const breakpoints = await placeholderHeight.measureHeightBreakpoints(figure, new AbortController().signal, options);
    rules.push(`#${figure.id} { min-height: ${placeholderHeight.formatResponsiveHeight(breakpoints)} }`);
  }
  return rules;
}

const content = await bundle("www/share/placeholder-height.ts", {
  format: "iife",
  globalName: "placeholderHeight",
  // The asset loader is reachable through imports, but is never called.
  logOverride: { "empty-import-meta": "silent" },
});
const server = await serve("site");
const browser = await chromium.launch({ executablePath: installBrowser() });
const page = await browser.newPage({ reducedMotion: "reduce" });
const rules = [];
for (const path of ["index.html", "experiments.html", "gallery.html"]) {
  await page.goto(`${server.url}/${path}`);
  await page.addScriptTag({ content });
  rules.push(...(await page.evaluate(measureFigures)));
}
await browser.close();
server.close();

writeFileSync("www/article/heights.css", `${[HEADER, ...rules].join("\n")}\n`);
