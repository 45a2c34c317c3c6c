// By default the prior has mean 2.5 and precision 1, and the sensor reads 7.5 with precision 2.

import {
  createTag,
  drag,
  expect,
  expectObservation,
  getButton,
  getSlider,
  getSummary,
  observe,
  swipe,
  test,
} from "./fixtures.mjs";
import { pressTimes, startDrag } from "./input-helpers.mjs";

const POSTERIOR_MEAN = (2.5 + 2 * 7.5) / 3;
const expectBelief = (figure) => expectObservation(figure, (observation) => observation.belief);
const computeEnergy = (belief) => 0.5 * (belief - 2.5) ** 2 + (7.5 - belief) ** 2;

test("the belief is the precision-weighted mean at both ends of the slider", async ({ embed }) => {
  const figure = await embed(createTag("springs"));
  await drag(getSlider(figure, "Sensor’s precision"), [400, 0]);
  await expect(getSummary(figure)).toHaveText(/sensor’s spring is the stiffer, so the belief rests 83% of the way/);
  await expectBelief(figure).toBeCloseTo((2.5 + 5 * 7.5) / 6, 9);
  await getSlider(figure, "Sensor’s precision").press("Home");
  await expect(getSummary(figure)).toHaveText(/expectation’s spring is the stiffer, so the belief rests 9% of the way/);
  await expectBelief(figure).toBeCloseTo((2.5 + 0.1 * 7.5) / 1.1, 9);
});

test("the belief is fixed during a drag, and converges to the energy minimum on release", async ({ embed, page }) => {
  const figure = await embed(createTag("springs", 'mode="energy"'));
  await startDrag(getSlider(figure, "Belief"), -400);
  const draggedBelief = (await observe(figure)).belief;
  expect(draggedBelief).toBeLessThan(2.5);
  await expect(getSummary(figure)).toContainText(`the springs store ${computeEnergy(draggedBelief).toFixed(1)}.`);
  expect((await observe(figure)).belief).toBe(draggedBelief);
  await page.mouse.up();
  await expect(getSummary(figure)).toHaveText(/store 8\.3\. That is the least they can/);
  await expectBelief(figure).toBeCloseTo(POSTERIOR_MEAN, 9);
});

test("the marker on the energy curve drags the belief", async ({ embed, page }) => {
  const figure = await embed(createTag("springs", 'mode="energy"'));
  await getSlider(figure, "Belief").press("Home");
  await expect(getSummary(figure)).toContainText("belief at 0.0");
  // At 0 the energy is 59.4 of the axis's 60, so the marker is at the top left of the plot.
  const { x, y, width } = await figure.locator(".scene").boundingBox();
  await page.mouse.move(x + 0.04 * width, y + 36);
  await page.mouse.down();
  await page.mouse.move(x + 0.224 * width, y + 90, { steps: 3 });
  await expectBelief(figure).toBeCloseTo(2, 1);
});

test("after a keyboard move, the descent starts only with “Let go”", async ({ embed, page }) => {
  const figure = await embed(createTag("springs", 'mode="energy"'));
  await getSlider(figure, "Belief").press("End");
  await pressTimes(getSlider(figure, "Belief"), "ArrowLeft", 5);
  await expect(getSummary(figure)).toHaveText("With the belief at 9.0, the springs store 23.4.");
  await page.keyboard.press("Tab");
  await expect(getButton(figure, "Let go")).toBeFocused();
  await page.keyboard.press("Enter");
  await expectBelief(figure).toBeCloseTo(POSTERIOR_MEAN, 9);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 740 } });

  test("the car converges to a pinned belief, also after a drag, and an unpinned belief moves instead", async ({
    embed,
  }) => {
    const figure = await embed(createTag("springs", 'mode="pinned" speed="4"'));
    const pinned = (await observe(figure)).belief;
    await figure.getByRole("switch").tap();
    await expect(getSummary(figure)).toHaveText(/the prediction error is gone/);
    const equilibrium = await observe(figure);
    expect(equilibrium).toMatchObject({ belief: pinned, position: pinned });

    await swipe(getSlider(figure, "Real car"), [-90, 0]);
    await expectObservation(figure, (observation) => observation.step > equilibrium.step && observation.position).toBe(
      pinned,
    );
    await figure.getByRole("switch").tap();
    // In this mode the springs are equally stiff, and the expectation is 1.
    await expectBelief(figure).toBeCloseTo((1 + pinned) / 2, 9);
    expect((await observe(figure)).position).toBe(pinned);
  });
});
