// Terrain editing: strokes, keys, presets and pasted heights.

import {
  createTag,
  expect,
  expectObservation,
  getButton,
  getPanelDataUrl,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  openDrawer,
  test,
  waitForFrames,
  waitUntilSettled,
} from "./fixtures.mjs";
import { createTouchscreen, drawStroke, getPointOn, pasteOver } from "./input-helpers.mjs";

const embedWithPresets = (embed, attributes = "") =>
  embed(
    `${createTag("car", `panels="scene hills" autoplay="false" speed="4" ${attributes}`)}<div style="height: 2000px"></div>`,
  );
const getHill = async (car) => (await getSavedRun(car)).settings.hill;
const getHeight = (car, position) => car.evaluate((element, x) => element.run.simulation.ground([x])[0], position);
const expectParked = (car, goal) =>
  expectObservation(
    car,
    (observation) => observation.parkedAt !== null && Math.abs(observation.position - goal) <= 0.05,
  ).toBe(true);

/** Page coordinates for `fractions` of the scene's box, which spans positions −2.12 to 2.12. */
const getScenePoints = (car, ...fractions) =>
  Promise.all(fractions.map((fraction) => getPointOn(car.locator(".terrain-editor"), fraction)));

test("a mouse stroke edits the terrain, the plan updates during the drag, and the car then parks", async ({
  embed,
  page,
}) => {
  const car = await embedWithPresets(embed);
  await waitUntilSettled(car);
  const [before, initialHeight] = [await observe(car), await getHeight(car, -1.1)];
  await drawStroke(page, await getScenePoints(car, [0.1, 0.7], [0.17, 0.72], [0.24, 0.85], [0.3, 0.86]), {
    hold: true,
  });
  await waitUntilSettled(car);
  const during = await observe(car);
  expect(during.step).toBe(0);
  expect(await getHeight(car, -1.1)).toBeLessThan(initialHeight - 0.005);
  expect(during.predicted).not.toEqual(before.predicted);
  await page.mouse.up();
  await expectParked(car, 0.5);
  await expect(getSummary(car)).toHaveText(/It parks at step \d+/);

  const editedHill = await getHill(car);
  await page.keyboard.press("Control+z");
  expect(await getHill(car)).toEqual([]);
  await getButton(car, "Redo").click();
  expect(await getHill(car)).toEqual(editedHill);
});

test("a click or a right-button drag does not edit the terrain", async ({ embed, page }) => {
  const car = await embedWithPresets(embed);
  const [from, to] = await getScenePoints(car, [0.85, 0.8], [0.85, 0.4]);
  await page.mouse.click(from.x, from.y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up({ button: "right" });
  expect(await getHill(car)).toEqual([]);
});

test("arrow keys move the brush and raise the terrain", async ({ embed, page }) => {
  const car = await embedWithPresets(embed, 'hill="0,0,0"');
  await car.getByRole("slider", { name: /^Ground/ }).focus();
  for (const key of [...Array(8).fill("ArrowRight"), ...Array(3).fill("ArrowUp")]) await page.keyboard.press(key);
  expect(await getHeight(car, 1)).toBeCloseTo(3 * 0.004, 3);
  expect(await getHeight(car, -1)).toBe(0);
  await getButton(car, "Undo").click();
  expect(await getHill(car)).toEqual([0, 0, 0]);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a touch that starts horizontally edits the terrain and does not scroll", async ({ embed, page }) => {
    const car = await embedWithPresets(embed, 'hill="0,0,0"');
    const points = await getScenePoints(car, [0.7, 0.8], [0.77, 0.8], [0.82, 0.5], [0.87, 0.4]);
    await (await createTouchscreen(page)).trace(points);
    expect(await getHeight(car, 1.5)).toBeGreaterThan(0.02);
    expect(await page.evaluate("scrollY")).toBe(0);
  });

  for (const panels of ["scene", "scene hills"]) {
    test(`with panels "${panels}", a swipe scrolls and edits nothing`, async ({ embed, page }) => {
      const car = await embed(`${createTag("car", `panels="${panels}" at="0"`)}<div style="height: 2000px"></div>`);
      const expected = await getSavedRun(car);
      const touchscreen = await createTouchscreen(page);
      const targets = [[car.locator(".terrain-editor"), [0.85, 0.8]], [getSlider(car, "Car’s position")]];
      for (const target of targets) {
        await page.evaluate("scrollTo(0, 0)");
        await waitForFrames(page, 30);
        const { x, y } = await getPointOn(...target);
        const points = [0, 2, 30, 60, 90].map((dy) => ({ x: x + (dy && 6), y: y - dy }));
        await touchscreen.trace(points);
        await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(0);
        expect(await getSavedRun(car)).toEqual(expected);
      }
    });
  }
});

test("the car parks on random terrain and on each preset except “Too steep”", async ({ embed }) => {
  const car = await embedWithPresets(embed);
  const distinctHills = new Set();
  for (const name of ["Two valleys", "Staircase", "Detour", "Surprise me", "Surprise me", "Classic"]) {
    await getButton(car, name).click();
    const { hill, goal } = (await getSavedRun(car)).settings;
    distinctHills.add(String(hill));
    await expectParked(car, goal);
  }
  expect(distinctHills.size).toBe(6);
  await getButton(car, "Too steep").click();
  await expect(getButton(car, "Too steep")).toHaveAttribute("aria-pressed", "true");
  await expect(getSummary(car)).toHaveText(/finds no way at all/);
});

test("a preset that replaces a custom hill can be undone, and a short horizon is reported as the cause", async ({
  embed,
}) => {
  const car = await embedWithPresets(embed, 'hill="1,0,0.5,1"');
  await getButton(car, "Staircase").click();
  await getSlider(car, "Horizon").press("Home");
  await expect(getSummary(car)).toHaveText(/too short-sighted/);
  await getButton(car, "Undo").click();
  expect(await getSavedRun(car)).toMatchObject({
    settings: { hill: [1, 0, 0.5, 1], start: -0.5, goal: 0.5, horizon: 5 },
  });
});

test("pasted heights accept common separators, and invalid ones give a specific error", async ({ embed }) => {
  const car = await embedWithPresets(embed);
  await openDrawer(car, "More");
  const enterHill = async (text) => {
    await pasteOver(car.getByLabel("Hill", { exact: true }), text);
    await car.page().keyboard.press("Tab");
  };
  for (const [lastHeight, text] of ["1, 0.5, 0, 0", "1 0.5 0 1", "1\r\n0.5\r\n0\r\n2\r\n", "1;0,5;0;3"].entries()) {
    await enterHill(text);
    await expect.poll(() => getHill(car)).toEqual([1, 0.5, 0, lastHeight]);
  }
  for (const [text, message] of [
    ["1 2", /3 to 65/],
    ["0 ".repeat(66), /65/],
    ["0 9 0", /-4 to 4; item 2 is "9"/],
    [`${"0 ".repeat(30)}4${" 0".repeat(30)}`, /bends too sharply/],
  ]) {
    await enterHill(text);
    await expect(car.getByRole("alert")).toHaveText(message);
    expect(await getHill(car)).toEqual([1, 0.5, 0, 3]);
  }
});

test("sensor noise changes the scene but not the true position", async ({ embed }) => {
  const car = await embed(createTag("car", 'at="0" sliders="sensorNoise"'));
  const noiselessScene = await getPanelDataUrl(car, "scene");
  await getSlider(car, "Sensor noise").press("End");
  await waitUntilSettled(car);
  expect((await observe(car)).position).toBe(-0.5);
  expect(await getPanelDataUrl(car, "scene")).not.toBe(noiselessScene);
});
