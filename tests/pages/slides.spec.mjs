// The manual's reveal.js example, run with the real library.

import { readFileSync } from "node:fs";
import {
  expect,
  expectToPlay,
  FIGURE_NAMES,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  swipe,
  test,
  waitForFigure,
  waitForFrames,
} from "../browser/fixtures.mjs";
import { readSampleFiles } from "../consumer/project.mjs";

const SLIDES_HTML = readSampleFiles("slides.html")["slides.html"];
const createSlidesHtml = (name, attributes) =>
  SLIDES_HTML.replaceAll("freewheel-car", `freewheel-${name}`).replace(" fit ", ` fit ${attributes} `);
const getSlideNumber = (page) => page.evaluate(() => Reveal.getIndices().h + 1);

test.use({ viewport: { width: 1600, height: 1100 } });

async function openSlides(page, host, slides) {
  const routes = { "/slides.html": slides, "/freewheel-inline.js": readFileSync("dist/freewheel-inline.js") };
  await page.goto(`${await host(routes, {}, ".")}/slides.html`);
  await expect(page.locator(".reveal.ready")).toBeVisible();
  return waitForFigure(page);
}

async function goToThirdSlide(page) {
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.locator("section").nth(2)).toHaveCSS("opacity", "1");
  await expect.poll(() => page.evaluate(() => document.getAnimations().length)).toBe(0);
}

test("the example's car plays only while its slide is displayed", async ({ host, page }) => {
  const car = await openSlides(page, host, SLIDES_HTML);
  for (const key of ["Home", "ArrowRight"]) {
    await page.keyboard.press(key);
    await waitForFrames(page, 30);
    expect((await observe(car)).step).toBe(0);
  }
  await page.keyboard.press("ArrowRight");
  await expectToPlay(car);
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => car.evaluate((element) => element.isVisible)).toBe(false);
  const { step } = await observe(car);
  await waitForFrames(page, 30);
  expect((await observe(car)).step).toBe(step);
});

test("a figure in a fragment plays once revealed, and infers its theme from the slide's background", async ({
  host,
  page,
}) => {
  const slides = SLIDES_HTML.replace("<freewheel-car", '$& class="fragment"').replace(
    /<section>(?=\s)/,
    '<section data-background-color="#fff">',
  );
  const car = await openSlides(page, host, slides);
  await goToThirdSlide(page);
  await waitForFrames(page, 30);
  expect((await observe(car)).step).toBe(0);
  await page.keyboard.press("ArrowRight");
  await expectToPlay(car);
  await expect(car.locator(".card")).toHaveCSS("color-scheme", "light");
});

for (const name of FIGURE_NAMES) {
  test(`on a scaled slide the ${name} has the dark theme and full resolution, fits, and consumes its arrow keys`, async ({
    host,
    page,
  }) => {
    const figure = await openSlides(page, host, createSlidesHtml(name, 'instruments at="1"'));
    await goToThirdSlide(page);
    expect(await page.evaluate(() => Reveal.getScale())).toBeGreaterThan(1.4);
    await expect(figure.locator(".card")).toHaveCSS("color-scheme", "dark");
    const getMaxScaleError = (canvases) =>
      Math.max(...canvases.map((canvas) => Math.abs(canvas.getBoundingClientRect().width / canvas.width - 1)));
    await expect.poll(() => figure.locator("canvas").evaluateAll(getMaxScaleError)).toBeLessThan(0.02);
    await expect(figure.locator(".stage > *").last()).toBeInViewport({ ratio: 0.99 });

    for (const control of await figure.getByRole("slider").all()) {
      await control.press("ArrowLeft");
      expect(await getSlideNumber(page)).toBe(3);
    }
    await page.getByRole("heading", { name: "So it swings" }).click();
    await page.keyboard.press("ArrowLeft");
    expect(await getSlideNumber(page)).toBe(2);
  });
}

test.describe("by touch", () => {
  test.use({ hasTouch: true });

  test("dragging the car does not change the slide, and a swipe over the summary does", async ({ host, page }) => {
    const car = await openSlides(page, host, createSlidesHtml("car", 'at="0"'));
    await goToThirdSlide(page);
    await swipe(getSlider(car, "Car’s position"), [240, 0]);
    expect((await getSavedRun(car)).inputs[0][1]).toBe("position");
    expect(await getSlideNumber(page)).toBe(3);
    await swipe(getSummary(car), [240, 0]);
    expect(await getSlideNumber(page)).toBe(2);
  });
});
