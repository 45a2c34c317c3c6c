// Themes, high contrast and highlighting.

import {
  createTag,
  expect,
  FIGURE_NAMES,
  getCanvasDataUrls,
  getPanelDataUrl,
  getSlider,
  getSummary,
  test,
  waitForFigure,
  waitForFrames,
  waitUntilSettled,
} from "../browser/fixtures.mjs";
import { countContrastingPixels, countDifferingPixels, decodeImage, getContrastRatio } from "./images.mjs";

const expectTheme = (figure, theme, message) =>
  expect(figure.locator(".card"), message).toHaveCSS("color-scheme", theme);
const IMAGE_URL = "url(icon.svg)";

test("a figure inherits the page's font and colors, and repaints on a change while paused", async ({ embed, page }) => {
  const car = await embed('<body style="font-family: monospace"><freewheel-car at="5"></freewheel-car>');
  await expect(getSummary(car)).toHaveCSS("font-family", "monospace");
  await waitUntilSettled(car);
  const images = new Set([await getPanelDataUrl(car, "scene")]);
  await expectTheme(car, "light");
  for (const content of ["body { color: #eee; background: #111 }", "freewheel-car { --freewheel-belief: red }"]) {
    await page.addStyleTag({ content });
    await expect.poll(async () => images.has(await getPanelDataUrl(car, "scene"))).toBe(false);
    await waitForFrames(page);
    images.add(await getPanelDataUrl(car, "scene"));
  }
  await expectTheme(car, "dark");
  await page.addStyleTag({ content: "freewheel-car::part(transport) { display: none }" });
  await expect(getSlider(car, "Time")).toBeHidden();
});

test("the theme is inferred from the background color unless `theme` is set", async ({ embed, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const cases = [
    ["color: #999", "", "light"],
    ["color: #bbb; background: white", "", "light"],
    ["color: #666; background: #111", "", "dark"],
    ["background: oklch(0.2 0.05 260)", "", "dark"],
    ["background: #0001", "", "light"],
    ["background: #000d", "", "dark"],
    ["color: #aaa; background: linear-gradient(#012, #234)", "", "dark"],
    ["color: #999; background: linear-gradient(white, #eee)", "", "light"],
    [`color: #ccc; background: ${IMAGE_URL}`, "", "dark"],
    [`color: #888; background: ${IMAGE_URL}`, "", "light"],
    ["background: #111", 'theme="light"', "light"],
    ["", 'theme="Dark"', "dark"],
  ];
  await embed(
    cases.map(([style, theme]) => `<div style="${style}">${createTag("lane", `at="1" ${theme}`)}</div>`).join(""),
  );
  for (const [index, [style, , theme]] of cases.entries()) {
    await expectTheme(page.locator("freewheel-lane").nth(index), theme, style);
  }
});

test("the theme follows prefers-color-scheme on a page with no background color", async ({ embed, page }) => {
  const car = await embed(`<meta name="color-scheme" content="light dark">${createTag("car", 'at="1"')}`);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await expectTheme(car, colorScheme);
  }
});

test("in an iframe, the link's theme takes precedence over a same-origin parent's background", async ({
  host,
  page,
}) => {
  const otherOrigin = await host();
  const cases = [
    [otherOrigin, "light", "#fff", "&theme=dark", "dark"],
    [otherOrigin, "dark", "#111", "&theme=light", "light"],
    ["", "light", "#111", "", "dark"],
    ["", "dark", "#fff", "", "light"],
  ];
  for (const [site, colorScheme, background, themeParameter, theme] of cases) {
    await page.emulateMedia({ colorScheme });
    const frame = `<iframe src="${site}/figure.html#figure=lane&at=1${themeParameter}&v=1" width="600" height="500"></iframe>`;
    await page.goto(await host({ "/": `<body style="background: ${background}">${frame}` }));
    await expectTheme(
      await waitForFigure(page.frameLocator("iframe")),
      theme,
      `${colorScheme} ${background} ${themeParameter}`,
    );
  }
});

for (const [index, name] of FIGURE_NAMES.entries()) {
  const [colorScheme, backgroundRgb] = index % 2 ? ["light", [255, 255, 255]] : ["dark", [0, 0, 0]];

  test(`in ${colorScheme} forced colors, the ${name}'s controls, states and marks have sufficient contrast`, async ({
    embed,
    page,
  }) => {
    await page.emulateMedia({ forcedColors: "active", colorScheme });
    const figure = await embed(
      createTag(name, `instruments at="2" theme="${colorScheme === "dark" ? "light" : "dark"}"`),
    );
    await waitUntilSettled(figure);
    const takeScreenshot = async (part) => decodeImage(page, await part.screenshot());
    const colors = await figure
      .locator("[data-swatch]:not(.paper)")
      .evaluateAll((swatches) => swatches.map((swatch) => getComputedStyle(swatch).color));
    for (const color of colors)
      expect(getContrastRatio(color.match(/\d+/g).map(Number), backgroundRgb), color).toBeGreaterThan(4.5);
    for (const panel of await figure.locator(".panel").all())
      expect(countContrastingPixels(await takeScreenshot(panel), backgroundRgb)).toBeGreaterThan(200);

    const changes = {
      "[type=range]": (control) => control.press("End"),
      "[type=checkbox]": (control) => control.press("Space"),
      "[aria-label=Play], [aria-label=Pause]": undefined,
      "[part=instruments]": (control) => control.press("Space"),
    };
    for (const [selector, change] of Object.entries(changes)) {
      const control = figure.locator(selector).first();
      if (!(await control.count())) continue;
      const before = await takeScreenshot(control);
      expect(countContrastingPixels(before, backgroundRgb), selector).toBeGreaterThan(40);
      if (!change) continue;
      await change(control);
      await control.blur();
      await waitUntilSettled(figure);
      expect(countDifferingPixels(before, await takeScreenshot(control)), selector).toBeGreaterThan(40);
    }
  });

  test(`highlight() repaints the ${name} until cleared, and rejects an unknown meaning`, async ({ embed }) => {
    const figure = await embed(createTag(name, 'at="2"'));
    await waitUntilSettled(figure);
    const captureHighlight = async (meaning) => {
      await figure.evaluate((element, value) => element.highlight(value), meaning);
      await waitForFrames(figure.page(), 6);
      return getCanvasDataUrls(figure);
    };
    await captureHighlight("goal");
    const baseline = await captureHighlight(null);
    const images = new Set([baseline]);
    for (const meaning of ["belief", "goal", "action", "error"]) images.add(await captureHighlight(meaning));
    expect(images.size).toBeGreaterThan(2);
    expect((await captureHighlight(null)) === baseline).toBe(true);
    await expect(captureHighlight("blue")).rejects.toThrow(
      "meaning must be null, or one of belief, goal, action, error",
    );
  });
}
