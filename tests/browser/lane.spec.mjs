import {
  createTag,
  drag,
  expect,
  getButton,
  getPanelDataUrl,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  seek,
  test,
} from "./fixtures.mjs";
import { pressTimes } from "./input-helpers.mjs";

const getSwitch = (lane, name) => lane.getByRole("switch", { name });
const getPrecisionSlider = (lane) => getSlider(lane, "Precision granted to the sensor");

test("gusts and switches are recorded as inputs at the current step", async ({ embed }) => {
  const lane = await embed(createTag("lane", 'at="30"'));
  await getSwitch(lane, "Action").press("Space");
  await expect(getSummary(lane)).toHaveText(/^Play on to see the change/);
  await getButton(lane, "Gust ↑").press("Enter");
  expect((await getSavedRun(lane)).inputs).toEqual([
    [30, "action", false],
    [30, "gust", 0.12],
  ]);
  await expect(getSummary(lane)).toHaveText(/does not steer.*The car has left its lane/);
  await getSwitch(lane, "Action").click();
  await lane.locator(".cover").click({ position: { x: 300, y: 250 } });
  expect((await getSavedRun(lane)).inputs.at(-1).slice(1)).toEqual(["gust", -0.12]);
  await expect(getSummary(lane)).toHaveText(/The car is in its lane/);
});

test("with perception off after a gust, the summary reports the belief", async ({ embed }) => {
  const lane = await embed(createTag("lane", 'at="38" inputs="20:action:false;20:gust:0.12"'));
  await getSwitch(lane, "Perception").click();
  await getButton(lane, "Step").click();
  expect((await observe(lane)).belief).toBeGreaterThan(1.25);
  await expect(getSummary(lane)).toHaveText(/^It neither senses nor steers\. It believes that it is out of its lane/);
  // Without perception, action drives only the belief back to the center.
  await getSwitch(lane, "Action").click();
  await getButton(lane, "Play").click();
  await expect(getSummary(lane)).toHaveText(/^No reading corrects its belief\. It believes that it is near the centre/);
});

test("a precision change affects only later steps, and Reset keeps the current settings", async ({ embed }) => {
  const lane = await embed(createTag("lane", 'at="60"'));
  const { offset, belief } = await observe(lane);
  await drag(getPrecisionSlider(lane), [400, 0]);
  await getSwitch(lane, "Action").click();
  expect(await observe(lane)).toMatchObject({ step: 60, offset, belief });
  await getButton(lane, "Reset").click();
  expect(await getSavedRun(lane)).toMatchObject({
    settings: { sensoryTrust: 1000, action: false },
    inputs: [],
    step: 0,
  });
});

test("Reset removes a gust's arrows, and Undo restores the gust", async ({ embed }) => {
  const lane = await embed(createTag("lane", 'at="0" speed="0.1"'));
  const sceneWithoutGust = await getPanelDataUrl(lane, "scene");
  await getButton(lane, "Gust ↓").click();
  await getButton(lane, "Pause").click();
  expect(await getPanelDataUrl(lane, "scene")).not.toBe(sceneWithoutGust);
  await getButton(lane, "Reset").click();
  expect((await getPanelDataUrl(lane, "scene")) === sceneWithoutGust).toBe(true);
  await getButton(lane, "Undo").click();
  expect((await getSavedRun(lane)).inputs).toEqual([[0, "gust", -0.12]]);
});

test("scrubbing back and playing preserves later gusts", async ({ embed }) => {
  const lane = await embed(createTag("lane", 'at="40" inputs="30:gust:0.12" speed="4"'));
  const expected = await observe(lane);
  await pressTimes(getSlider(lane, "Time"), "ArrowLeft", 20);
  await getButton(lane, "Play").click();
  await expect.poll(async () => (await observe(lane)).step).toBeGreaterThan(40);
  await seek(lane, 40);
  expect(await observe(lane)).toEqual(expected);
});

test("each preset produces its driving mode", async ({ embed }) => {
  const lane = await embed(createTag("lane", 'instruments speed="4"'));
  for (const [preset, pattern] of [
    ["No action", /does not steer.*out of its lane, and is not far wrong.*has left/],
    ["No perception", /No reading corrects.*near the centre, but misjudges where.*has left/],
    ["Too much precision", /chases noise/],
    ["Too little precision", /reacts late.*has left/],
    ["Default", /It senses, and it steers.*is in its lane/],
  ]) {
    await getButton(lane, preset).click();
    await expect.poll(() => getSummary(lane).textContent(), { intervals: [30] }).toMatch(pattern);
  }
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 740 } });

  test("a tap on the road records one gust", async ({ embed }) => {
    const lane = await embed(createTag("lane", 'at="10"'));
    await lane.locator(".cover").tap({ position: { x: 200, y: 70 } });
    expect((await getSavedRun(lane)).inputs).toEqual([[10, "gust", 0.12]]);
  });
});
