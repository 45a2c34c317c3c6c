// Keyboard and pointer input on a host page that has its own listeners or scales the figure.

import {
  createTag,
  expect,
  FIGURE_NAMES,
  getButton,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  openDrawer,
  swipe,
  test,
  waitForFrames,
  waitUntilSettled,
} from "../browser/fixtures.mjs";

/** For each kind of control, the keys that it handles and some that it does not. */
const KEYS_BY_SELECTOR = {
  "[type=range], .handle": [
    ["ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown", "PageDown", "Home"],
    ["n", "Escape"],
  ],
  "textarea, input:not([type=range], [type=checkbox])": [
    ["x", "Space", "ArrowLeft", "Backspace", "Control+a", "Control+z", "End"],
    ["Escape", "F2", "Control+Enter"],
  ],
  select: [
    ["ArrowDown", "ArrowUp"],
    ["Escape", "F2"],
  ],
  "[type=checkbox]": [["Space"], ["ArrowRight", "n"]],
  "[aria-label=Step]": [
    ["Space", "Enter"],
    ["PageDown", "n", "Shift+Enter"],
  ],
  "[role=application], .keeps-arrows": [
    ["ArrowRight", "ArrowLeft", "Control+z"],
    ["n", "Escape"],
  ],
};

/** Presses `key`, and returns whether the document received any event other than a bare modifier's. */
async function doesKeyPropagate(page, key) {
  await page.keyboard.press(key);
  return page.evaluate(() => window.keyLog.splice(0).some((name) => !/^(Control|Shift)$/.test(name)));
}

const LISTENER_SCRIPT = `<script>window.keyLog = [];
  for (const type of ["keydown", "keypress", "keyup"]) document.addEventListener(type, ({ key }) => keyLog.push(key))</script>`;

for (const name of FIGURE_NAMES) {
  test(`keys that the ${name} handles do not propagate, and other keys do`, async ({ embed, page }) => {
    const figure = await embed(LISTENER_SCRIPT + createTag(name, 'instruments at="1"'));
    await openDrawer(figure, "More");
    let testedCount = 0;
    for (const [selector, [handledKeys, unhandledKeys]] of Object.entries(KEYS_BY_SELECTOR)) {
      for (const controlSelector of selector.split(/, (?![^(]*\))/)) {
        const control = figure.locator(controlSelector).first();
        if (!(await control.count())) continue;
        await control.focus();
        for (const key of unhandledKeys)
          expect(await doesKeyPropagate(page, key), `${key} on ${controlSelector}`).toBe(true);
        for (const key of handledKeys)
          expect(await doesKeyPropagate(page, key), `${key} on ${controlSelector}`).toBe(false);
        testedCount++;
      }
    }
    expect(testedCount).toBeGreaterThan(0);
  });
}

test("the arrow keys of manual driving do not propagate", async ({ embed, page }) => {
  const car = await embed(LISTENER_SCRIPT + createTag("car", 'agent="manual" autoplay="false"'));
  await car.getByRole("application").click({ position: { x: 30, y: 30 } });
  expect(await doesKeyPropagate(page, "ArrowLeft")).toBe(false);
  expect((await getSavedRun(car)).inputs[0]).toEqual([0, "pedal", -1]);
  expect(await doesKeyPropagate(page, "PageDown")).toBe(true);
});

/** Each style's horizontal and vertical scale factors. */
const SCALES = {
  "transform: scale(1.5)": [1.5, 1.5],
  "zoom: 1.5": [1.5, 1.5],
  "scale: 0.6 0.8": [0.6, 0.8],
};
const wrapInScaledContainer = (style, markup) =>
  `<div style="width: 640px; transform-origin: 0 0; ${style}">${markup}</div>`;

/** Splits a saved run's JSON into its numbers and the remaining text, for approximate comparison. */
function splitNumbers({ settings, inputs }) {
  const text = JSON.stringify([settings, inputs]);
  const number = /-?\d[\d.e-]*/g;
  return { text: text.replace(number, "#"), numbers: (text.match(number) ?? []).map(Number) };
}

for (const name of FIGURE_NAMES) {
  test(`a drag has the same effect on the ${name} at any scale or zoom`, async ({ embed, page }) => {
    /** Drags each target by the same distance in the figure's CSS pixels, and returns the resulting saved runs. */
    const dragEachTarget = async (style, [scaleX, scaleY]) => {
      // The springs have no drag handle in their default mode.
      const attributes = name === "springs" ? 'at="1" mode="pinned"' : 'at="1"';
      const figure = await embed(wrapInScaledContainer(style, createTag(name, attributes)));
      await waitUntilSettled(figure);
      if (name === "grid") await getButton(figure, "Wall").click();
      const savedRuns = [];
      for (const handle of await figure.locator(".handle, .cover").all()) {
        const { x, y, width, height } = await handle.boundingBox();
        await page.mouse.move(x + 0.45 * width, y + 0.55 * height);
        await page.mouse.down();
        await page.mouse.move(x + 0.45 * width + 60 * scaleX, y + 0.55 * height - 20 * scaleY, { steps: 2 });
        savedRuns.push(splitNumbers(await getSavedRun(figure)));
        await page.mouse.up();
        await figure.evaluate((element) => {
          element.reset();
          element.seek(1);
        });
        await waitUntilSettled(figure);
      }
      return savedRuns;
    };
    const unscaledRuns = await dragEachTarget("", [1, 1]);
    test.skip(!unscaledRuns.length, "The figure has no drag targets.");
    for (const [style, scale] of Object.entries(SCALES)) {
      const toApproximateMatcher = ({ text, numbers }) => ({
        text,
        numbers: numbers.map((number) => expect.closeTo(number, 1.5)),
      });
      expect(await dragEachTarget(style, scale), style).toEqual(unscaledRuns.map(toApproximateMatcher));
    }
  });
}

for (const style of Object.keys(SCALES)) {
  test(`under ${style}, the car stays under the pointer and the painted cell is the one under it`, async ({
    embed,
    page,
  }) => {
    const car = await embed(wrapInScaledContainer(style, createTag("car", 'at="0"')));
    await waitUntilSettled(car);
    const handle = getSlider(car, "Car’s position");
    const { x, y, width, height } = await handle.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 90, y + height / 2, { steps: 3 });
    // The wheels follow the pointer, and the body leans a few pixels with the slope. Unscaled, it would miss by 36 or more.
    await expect.poll(async () => Math.abs((await handle.boundingBox()).x - x - 90)).toBeLessThan(6);
    await page.mouse.up();

    // The board is centred in its panel, so the panel's middle is in the middle cell.
    const grid = await embed(wrapInScaledContainer(style, createTag("grid", 'map="S..../...../....G"')));
    await getButton(grid, "Wall").click();
    await grid.getByRole("application").click();
    expect((await getSavedRun(grid)).settings.map).toBe("S..../..X../....G");
  });
}

test.describe("scrolling", () => {
  test.use({ hasTouch: true, viewport: { width: 400, height: 800 } });

  for (const name of ["car", "grid"]) {
    test(`keys, wheel and touch scroll past the ${name}`, async ({ embed, page }) => {
      const figure = await embed(`<freewheel-${name} at="2"></freewheel-${name}><div style="height: 3000px"></div>`);
      await waitForFrames(page);
      const before = await observe(figure);
      const target = name === "car" ? getSlider(figure, "Car’s position") : figure.getByRole("application");
      const { x, y, width, height } = await target.boundingBox();
      const point = { x: x + width / 2, y: y + height / 2 };
      const scrollByTouch = () => swipe(target, [0, -90]);
      const scrollByWheel = () => page.mouse.move(point.x, point.y).then(() => page.mouse.wheel(0, 100));
      const scrollByKey = () =>
        getSummary(figure)
          .click()
          .then(() => page.keyboard.press("ArrowDown"));
      for (const scroll of [scrollByKey, scrollByWheel, scrollByTouch]) {
        await expect.poll(() => page.evaluate(() => [scrollY, scrollTo(0, 0)][0])).toBe(0);
        await scroll();
        await expect.poll(() => page.evaluate("scrollY"), scroll.name).toBeGreaterThan(0);
      }
      expect(await observe(figure)).toEqual(before);
    });
  }
});
