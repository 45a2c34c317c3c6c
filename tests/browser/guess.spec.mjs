import {
  createTag,
  expect,
  expectObservation,
  getButton,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  swipe,
  test,
} from "./fixtures.mjs";
import { pressTimes, startDrag } from "./input-helpers.mjs";

const expectReadingCount = (figure) => expectObservation(figure, (observation) => observation.step);

test("dropping the guess takes one reading, and the summary reports their difference", async ({ embed, page }) => {
  const figure = await embed(createTag("guess"));
  await expect(getSummary(figure)).toHaveText(/^Where is the car\?/);
  await startDrag(getSlider(figure, "Your guess"), 600);
  expect((await observe(figure)).step).toBe(0);
  await page.mouse.up();
  await expect(getSummary(figure)).toHaveText(/is the prediction error/);
  const [guess, reading, error] = (await getSummary(figure).textContent()).match(/\d+\.\d/g).map(Number);
  expect(guess).toBeGreaterThan(7);
  expect(Math.abs(reading - guess)).toBeCloseTo(error, 6);
});

test("by keyboard, the posterior converges to the car's position, which disabling the fog reveals", async ({
  embed,
  page,
}) => {
  const figure = await embed(createTag("guess", 'speed="10"'));
  await getSlider(figure, "Your guess").press("End");
  await pressTimes(getSlider(figure, "Your guess"), "ArrowLeft", 5);
  expect((await getSavedRun(figure)).settings.guess).toBe(9);
  await page.keyboard.press("Tab");
  for (const count of [1, 5, 25, 100]) {
    await page.keyboard.press("Enter");
    await expectReadingCount(figure).toBe(count);
  }
  // The mean of 100 readings of precision 1 has a standard error of 0.1.
  const { belief, position } = await observe(figure);
  expect(Math.abs(belief - position)).toBeLessThan(0.35);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(getSummary(figure)).toContainText(`The car is at ${position.toFixed(1)}.`);
  await page.keyboard.press("Enter");
  await expect(getSummary(figure)).toHaveText(/^Where is the car\?/);
  expect((await observe(figure)).position).not.toBe(position);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 740 } });

  test("a touch drag moves the guess, and changing it preserves the readings", async ({ embed }) => {
    const figure = await embed(createTag("guess", 'speed="10"'));
    await swipe(getSlider(figure, "Your guess"), [120, 0]);
    await expectReadingCount(figure).toBe(1);
    await getButton(figure, "More readings").tap();
    await expectReadingCount(figure).toBe(5);
    const [before, { settings }] = [await observe(figure), await getSavedRun(figure)];
    await swipe(getSlider(figure, "Your guess"), [-90, 0]);
    expect((await getSavedRun(figure)).settings.guess).toBeLessThan(settings.guess - 2);
    expect((await observe(figure)).readings).toEqual(before.readings);
  });
});
