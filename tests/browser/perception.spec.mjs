import {
  createTag,
  drag,
  expect,
  expectObservation,
  getButton,
  getPanelDataUrl,
  getSlider,
  getSummary,
  observe,
  openDrawer,
  swipe,
  test,
} from "./fixtures.mjs";
import { pressTimes } from "./input-helpers.mjs";

const getMeanHandle = (figure) => getSlider(figure, "Belief’s centre");
const getWidthHandle = (figure) => getSlider(figure, "Belief’s width");

/** Asserts that the summary's first number is the sum of the next two. */
async function expectTermsSumToTotal(figure) {
  const summary = (await getSummary(figure).textContent()).replaceAll("−", "-");
  const [total, first, second] = summary.match(/-?\d+\.\d\d/g).map(Number);
  expect(first + second, summary).toBeCloseTo(total, 6);
}

test("dragging the belief toward the posterior lowers the free energy, and does not change the surprise", async ({
  embed,
}) => {
  const figure = await embed(createTag("perception"));
  const [first, bar] = [await observe(figure), await getPanelDataUrl(figure, "bar")];
  await drag(getMeanHandle(figure), [-150, 0]);
  await drag(getWidthHandle(figure), [-70, 0]);
  const { freeEnergy, surprise } = await observe(figure);
  expect(freeEnergy).toBeLessThan(first.freeEnergy / 10);
  expect(surprise).toBe(first.surprise);
  expect(await getPanelDataUrl(figure, "bar")).not.toBe(bar);
});

test("the summary reports the minimum only while the belief is near it", async ({ embed }) => {
  const figure = await embed(createTag("perception"));
  await pressTimes(getMeanHandle(figure), "ArrowLeft", 30);
  await expect(getSummary(figure)).toHaveText(/^Free energy is/);
  await getWidthHandle(figure).press("Home");
  await pressTimes(getWidthHandle(figure), "ArrowRight", 14);
  await expect(getSummary(figure)).toHaveText(/^You are there.*3\.24 of surprise/);
  await getMeanHandle(figure).press("End");
  await expect(getSummary(figure)).toHaveText(/^Free energy is.*3\.24 of surprise/);
});

test("the formatted terms of both decompositions sum to the formatted total", async ({ embed, page }) => {
  const figure = await embed(createTag("perception", 'sensory-variance="0.05"'));
  for (const pattern of [/of surprise/, /for moving from the prior/]) {
    await expect(getSummary(figure)).toHaveText(pattern);
    for (let move = 0; move < 8; move++) {
      const summary = await getSummary(figure).textContent();
      await (move % 2 ? getMeanHandle : getWidthHandle)(figure).press("ArrowLeft");
      await expect(getSummary(figure)).not.toHaveText(summary);
      await expectTermsSumToTotal(figure);
    }
    await figure.getByRole("switch", { name: "Split it the other way" }).focus();
    await page.keyboard.press("Space");
  }
});

test("a converged belief reconverges after a precision change, but not after a drag", async ({ embed }) => {
  const figure = await embed(createTag("perception", 'speed="4"'));
  await getButton(figure, "Let it settle").click();
  await expect(getSummary(figure)).toHaveText(/Settled on a size of 1\.49/);
  await openDrawer(figure, "More");
  await getSlider(figure, "Prior’s precision").press("End");
  await expect(getSummary(figure)).toHaveText(/Settled on a size of 2\.[6-9]/);
  await drag(getMeanHandle(figure), [-100, 0]);
  await expect(getSummary(figure)).toHaveText(/^Free energy is/);
  await getButton(figure, "Let it settle").click();
  await expect(getSummary(figure)).toHaveText(/Settled on a size of 2\.[6-9]/);
});

test("with reduced motion the descent skips to convergence", async ({ embed, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const figure = await embed(createTag("perception", 'speed="0.1"'));
  await getButton(figure, "Let it settle").click();
  expect((await observe(figure)).settled).toBe(true);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 740 } });

  test("a touch drag on each handle changes only its own parameter", async ({ embed }) => {
    const figure = await embed(createTag("perception"));
    await swipe(getMeanHandle(figure), [-66, 0]);
    const moved = await observe(figure);
    expect([moved.mean < 2, moved.variance]).toEqual([true, 1]);
    await swipe(getWidthHandle(figure), [-33, 0]);
    await expectObservation(figure, (observation) => [observation.mean, observation.variance < 0.2]).toEqual([
      moved.mean,
      true,
    ]);
  });
});
