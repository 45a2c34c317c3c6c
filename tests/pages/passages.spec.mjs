// Passages that set a figure as they scroll into view, on the manual's recipe.

import { readFileSync } from "node:fs";
import { expect, getButton, getSlider, test, waitForFrames } from "../browser/fixtures.mjs";

const RECIPE = /```html\n(<style>\n {2}\.story[^`]*)```/.exec(readFileSync("docs/embedding.md", "utf8"))[1];

const scrollTo = (page, index) =>
  page
    .locator("[data-on]")
    .nth(index)
    .evaluate((passage) => scrollBy(0, passage.getBoundingClientRect().top - 0.65 * innerHeight));
const getSettings = (figure) => figure.evaluate((element) => element.save().settings);
const expectSettings = (figure, settings) => expect.poll(() => getSettings(figure)).toMatchObject(settings);

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 360, height: 740 },
]) {
  test(`at ${viewport.width} px, passages set the sticky figure forwards, backwards and after a jump`, async ({
    embed,
    page,
  }) => {
    await page.setViewportSize(viewport);
    const figure = await embed(`<div style="height: 100vh"></div>${RECIPE}`);
    const expected = [
      { horizon: 10, engineLimit: 0.04 },
      { horizon: 50, engineLimit: 0.04 },
      { horizon: 20, engineLimit: 0.08 },
    ];
    for (const index of [0, 1, 2, 1, 0, 2]) {
      await scrollTo(page, index);
      await expectSettings(figure, expected[index]);
      await expect(page.locator("[data-current]")).toHaveText(await page.locator("[data-on]").nth(index).textContent());
      await expect(figure).toBeInViewport({ ratio: 1 });
      const [figureBox, passageBox] = [await figure.boundingBox(), await page.locator("[data-current]").boundingBox()];
      expect(passageBox.y).toBeGreaterThanOrEqual(figureBox.y + figureBox.height);
    }
    await page.evaluate(() => scrollTo(0, 0));
    await expectSettings(figure, { horizon: 20, engineLimit: 0.04 });
  });
}

test("a passage does not overwrite the reader's change, until a button sets the figure again", async ({
  embed,
  page,
}) => {
  const figure = await embed(
    `<button data-figure="story" data-set="">Start over</button>${RECIPE.replace(" bare", "")}`,
  );
  await scrollTo(page, 0);
  await expectSettings(figure, { horizon: 10 });
  await getButton(figure, "Pause").click();
  await scrollTo(page, 1);
  await expectSettings(figure, { horizon: 50 });

  await getSlider(figure, "Horizon").press("ArrowRight");
  await scrollTo(page, 2);
  await page.locator("[data-on]").last().dispatchEvent("click");
  await waitForFrames(page);
  expect(await getSettings(figure)).toMatchObject({ horizon: 51, engineLimit: 0.04 });

  await getButton(page, "Start over").dispatchEvent("click");
  await scrollTo(page, 0);
  await expectSettings(figure, { horizon: 10 });
});

test("with reduced motion a passage sets the figure without playing it, and a mistake is named", async ({
  embed,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const figure = await embed(RECIPE.replace("horizon=50", "horizon=-1"));
  await scrollTo(page, 0);
  await expectSettings(figure, { horizon: 10 });
  expect(await figure.evaluate((element) => element.playing)).toBe(false);
  await scrollTo(page, 1);
  await expect(figure.getByRole("alert")).toContainText("horizon must be");
});
