// Hovering a colored term in the article highlights the marks of that color in the section's figure.

import { readFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import { expect, getCanvasDataUrls, setAttribute, test, waitUntilSettled } from "../browser/fixtures.mjs";

const MEANINGS = ["belief", "goal", "action", "error"];
/** Some marks exist only after the reader follows the caption. These attributes reproduce that state. */
const ATTRIBUTES_AFTER_CAPTION = {
  guess: { at: "1" },
  bandit: { agent: "thompson", at: "5" },
  reach: { horizon: "30" },
  maze: { agent: "active" },
};
const { document } = parseHTML(readFileSync("site/index.html", "utf8"));

/** Runs in the page. Records the colour of each stroke, since every highlighted mark is stroked with a halo. */
function recordStrokes() {
  const { stroke } = CanvasRenderingContext2D.prototype;
  window.strokeColors = new Set();
  CanvasRenderingContext2D.prototype.stroke = function (...args) {
    if (this.globalAlpha > 0) window.strokeColors.add(this.strokeStyle);
    stroke.apply(this, args);
  };
}

/** Runs in the page. Whether a mark was drawn in the colour of `meaning` since the record was cleared. */
const isColorStroked = (card, meaning) =>
  window.strokeColors.has(getComputedStyle(card).getPropertyValue(`--${meaning}`));

for (const { id } of document.querySelectorAll("figure > [id]")) {
  const section = document.getElementById(id).closest("section");
  const meanings = MEANINGS.filter((meaning) => section.querySelector(`.${meaning}`));
  if (!meanings.length) continue;

  test(`${id}: hovering a colored term highlights marks of its color until the pointer leaves`, async ({
    page,
    host,
  }) => {
    await page.addInitScript(recordStrokes);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(await host());
    for (const summary of await page.locator(`#${section.id} > details > summary`).all()) await summary.click();
    const figure = page.locator(`#${id}`);
    await figure.scrollIntoViewIfNeeded();
    await figure.evaluate((element) => element.ready);
    for (const [name, value] of Object.entries(ATTRIBUTES_AFTER_CAPTION[id] ?? {}))
      await setAttribute(figure, name, value);
    await waitUntilSettled(figure);
    const initialPixels = await getCanvasDataUrls(figure);
    for (const meaning of meanings) {
      const term = page.locator(`#${section.id} :is(p, figcaption, math) .${meaning}`).first();
      await page.evaluate(() => window.strokeColors.clear());
      await term.hover();
      await expect
        .poll(() => figure.locator(".card").evaluate(isColorStroked, meaning), { message: meaning })
        .toBe(true);
      await page.mouse.move(0, 0);
      await expect.poll(async () => (await getCanvasDataUrls(figure)) === initialPixels).toBe(true);
    }
  });
}
