// The car's `controller` property, and the exercise page that uses it.

import { pathToFileURL } from "node:url";
import {
  copyFromShare,
  createTag,
  download,
  drag,
  expect,
  expectObservation,
  getButton,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  openDrawer,
  seek,
  selectOption,
  test,
  waitForFigure,
  waitUntilSettled,
} from "./fixtures.mjs";
import { pasteOver, slideTo } from "./input-helpers.mjs";

/** Reverse, accelerate, then apply a PD controller around the force that balances the slope at the goal. */
const PARKING_CONTROLLER = `if (step < 4) return -1;
if (position < 0.3) return 1;
return 0.0372 + 0.3 * (camp - position) - 0.8 * velocity;`;

/** Sets a controller with the function body `body`, which logs the step of each call in `window.calledSteps`. */
const setController = (car, body) =>
  car.evaluate((element, code) => {
    const computeForce = new Function("position", "velocity", "camp", "step", code);
    window.calledSteps = [];
    element.controller = ({ position, velocity, knownCamp, step }) => {
      calledSteps.push(step);
      return computeForce(position, velocity, knownCamp, step);
    };
  }, body);
const getCalledSteps = (car) => car.evaluate(() => window.calledSteps);
const range = (count) => [...Array(count).keys()];
const getControllerRow = (car) => car.getByRole("row", { name: "Your controller" });

test("the controller is called once for each step, regardless of playback and scrubbing", async ({ embed }) => {
  const car = await embed(createTag("car", 'autoplay="false" speed="10" site="./"'));
  await setController(car, "return step % 2 ? 0.01 : -5");
  await getButton(car, "Play").click();
  await expectObservation(car, (observation) => observation.step).toBeGreaterThan(25);
  await getButton(car, "Pause").click();
  const { step } = await observe(car);
  await slideTo(car, "Time", step - 10);
  await slideTo(car, "Time", step);
  expect(await getCalledSteps(car)).toEqual(range(step));
  expect((await getSavedRun(car)).inputs).toEqual(
    range(step).map((inputStep) => [inputStep, "force", inputStep % 2 ? 0.01 : -5]),
  );
  await seek(car, 1);
  expect((await observe(car)).force).toBe(-0.04);
});

test("a link stores the controller's forces and none of its code", async ({ embed, page }) => {
  const car = await embed(createTag("car", 'autoplay="false" site="./"'));
  await setController(car, PARKING_CONTROLLER);
  await seek(car, 30);
  const expected = await observe(car);
  const link = await copyFromShare(car, "Copy link");
  expect(decodeURIComponent(link)).not.toMatch(/return|velocity/);
  await page.goto(link);
  expect(await observe(await waitForFigure(page))).toEqual(expected);
});

test("a controller that throws or returns no finite number pauses the run with an error", async ({ embed }) => {
  const car = await embed(createTag("car", 'autoplay="false" speed="10"'));
  for (const [code, message] of [
    ["throw new Error('<b>oops</b>')", /controller threw at step 3: <b>oops<\/b>/],
    ["return NaN", /finite number, but at step 3 it gave NaN/],
    ["return 1 / 0", /gave Infinity/],
    ["return '0.04'", /gave the text “0.04”/],
    ["return Promise.resolve(1)", /gave a promise/],
    ["return", /gave undefined/],
  ]) {
    await setController(car, `if (step < 3) return 1; ${code}`);
    await getButton(car, "Play").click();
    await expect(car.getByRole("alert")).toHaveText(message);
    await expect(getButton(car, "Play")).toBeVisible();
    expect([(await observe(car)).step, await getCalledSteps(car)]).toEqual([3, range(4)]);
  }
  await expect(car.evaluate((element) => Object.assign(element, { controller: "fast" }))).rejects.toThrow(
    /must be a function/,
  );
});

test("scores are kept for each hill, and a new controller starts with no score", async ({ embed }) => {
  const car = await embed(createTag("car", 'autoplay="false" speed="10" panels="scene hills"'));
  await setController(car, PARKING_CONTROLLER);
  await getButton(car, "Play").click();
  await expect(getButton(car, "Play")).toBeVisible();
  await expect(getSummary(car)).toHaveText(/Your controller parked/);
  const { parkedAt } = await observe(car);
  const forces = (await getSavedRun(car)).inputs.slice(0, parkedAt).map(([, , force]) => force);
  const energy = forces.reduce((sum, force) => sum + Math.min(1, (force / 0.04) ** 2), 0);
  await expect(getControllerRow(car).getByRole("cell")).toHaveText([String(parkedAt), energy.toFixed(1)]);

  await getButton(car, "Too steep").click();
  await expect(getControllerRow(car)).toContainText("not parked yet");
  await getButton(car, "Classic").click();
  await expect(getControllerRow(car)).toContainText(String(parkedAt));
  await setController(car, "return 0");
  await waitUntilSettled(car);
  await expect(getControllerRow(car)).toContainText("not parked yet");
});

test("the exercise works from a file on disk, and keeps the student's code", async ({ page }) => {
  await page.goto(pathToFileURL("site/exercise.html").href);
  const car = await waitForFigure(page);
  const submitCode = async (code) => {
    await pasteOver(page.getByLabel("Your controller, in JavaScript"), code);
    await getButton(page, "Run").click();
  };
  await submitCode("return (");
  await expect(page.locator("#error")).toHaveText(/SyntaxError/);
  await submitCode(PARKING_CONTROLLER);
  await expect(page.locator("#error")).toBeEmpty();
  await expect(getSummary(car)).toHaveText(/Your controller parked at the camp/);
  await expect(getControllerRow(car).getByRole("cell")).toHaveCount(2);
  await submitCode("return (");
  await getButton(car, "Undo").click();
  await expect(getSummary(car)).toHaveText(/^This run/);
  await expect(getControllerRow(car)).toHaveCount(0);
  await submitCode(PARKING_CONTROLLER);
  await page.reload();
  await expect(page.getByLabel("Your controller, in JavaScript")).toHaveValue(PARKING_CONTROLLER);
});

const MANUAL_ATTRIBUTES = 'agent="manual" panels="scene hills scores" speed="10" site="./"';

async function runUntilParked(car) {
  await setController(car, PARKING_CONTROLLER);
  await seek(car, 30);
  await expect(getControllerRow(car).getByRole("cell")).toHaveCount(2);
}

async function downloadScores(car) {
  await openDrawer(car, "Share");
  const lines = String((await download(car, "Scores CSV")).bytes)
    .trim()
    .split(/\r?\n/);
  const [header, ...rows] = lines.map((line) => line.split(","));
  return Object.fromEntries(
    rows.map((row) => [row[0], Object.fromEntries(row.map((cell, index) => [header[index], cell]))]),
  );
}

test("Undo never credits the previous controller's forces to the next", async ({ embed }) => {
  const car = await embed(createTag("car", MANUAL_ATTRIBUTES));
  await runUntilParked(car);
  await getButton(car, "Reset").click();
  await setController(car, "return 0");
  await getButton(car, "Undo").click();
  await waitUntilSettled(car);
  expect(await observe(car)).toMatchObject({ step: 30, force: 0, atCamp: false });
  expect((await downloadScores(car))["Your controller"]).toMatchObject({ steps: "", outcome: "not parked yet" });
});

test("Undo after Run restores a pedal-driven run, which the controller does not overwrite", async ({ embed }) => {
  const car = await embed(createTag("car", `${MANUAL_ATTRIBUTES} inputs="0:pedal:-1;4:pedal:1" at="9"`));
  const expected = await getSavedRun(car);
  await runUntilParked(car);
  await getButton(car, "Undo").click();
  await expect(getSummary(car)).toHaveText(/^You are at/);
  expect(await getSavedRun(car)).toEqual(expected);
  await getButton(car, "Redo").click();
  await expect(getSummary(car)).toHaveText(/^Your controller parked/);
});

test("a controller that leaves the goal within 300 steps has no score", async ({ embed }) => {
  const car = await embed(createTag("car", MANUAL_ATTRIBUTES));
  for (const lastStep of [19, 35, 300]) {
    await setController(car, `if (step > ${lastStep}) return 0; ${PARKING_CONTROLLER}`);
    await seek(car, 20);
    await waitUntilSettled(car);
    expect((await observe(car)).parkedAt).toBe(19);
    await expect(getSummary(car)).toHaveText(/^Your controller’s car is at the camp/);
    await expect(getControllerRow(car)).toContainText("not parked yet");
  }
  await runUntilParked(car);
  expect(await getCalledSteps(car)).toEqual(range(19 + 300));
  await expect(getSlider(car, "Time")).toHaveAttribute("max", "30");
});

test("a run that the reader takes over from the controller is credited to neither", async ({ embed }) => {
  const car = await embed(
    createTag("car", 'hill="0,0,0" start="1" goal="2" autoplay="false" sliders="agent" speed="3"'),
  );
  await setController(car, "return 1");
  await seek(car, 4);
  await selectOption(car, "Driver", "You");
  await getButton(car, "Forward →").hover();
  await car.page().mouse.down();
  await expect(getSummary(car)).toHaveText(/^This run parked/);
  await expect(car.getByRole("row", { name: "not parked yet" })).toHaveCount(2);
});

test("a new seed preserves the reader's drag, and the controller's run is recomputed with it", async ({ embed }) => {
  const car = await embed(createTag("car", 'agent="manual" speed="0.1"'));
  await setController(car, "return position");
  await seek(car, 5);
  await drag(getSlider(car, "Car’s position"), [100, 0]);
  await seek(car, 12);
  const expected = await observe(car);
  await openDrawer(car, "More");
  await getButton(car, "New seed").click();
  await waitUntilSettled(car);
  expect(await observe(car)).toEqual(expected);
  expect((await getSavedRun(car)).inputs.filter(([, name]) => name === "position")).toHaveLength(1);
});

test("Scores CSV contains the hill, the engine limit and the goal", async ({ embed }) => {
  const car = await embed(createTag("car", MANUAL_ATTRIBUTES));
  await runUntilParked(car);
  const expected = { hill: "Classic", engineLimit: "0.04", camp: "0.5" };
  expect((await downloadScores(car))["Your controller"]).toMatchObject({ ...expected, steps: "19", outcome: "parks" });
  await car.evaluate((element) => element.configure({ hill: [1, 0, 0.5], engineLimit: 0.05, goal: -1 }));
  for (const row of Object.values(await downloadScores(car))) {
    expect(row).toMatchObject({ hill: "Custom: 1 0 0.5", engineLimit: "0.05", camp: "-1" });
  }
});

for (const isReset of [false, true]) {
  test(`a link keeps the controller's score ${isReset ? "after Reset" : "and summary"}`, async ({ embed, page }) => {
    const car = await embed(createTag("car", 'autoplay="false" site="./"'));
    await runUntilParked(car);
    if (isReset) await getButton(car, "Reset").click();
    await expect(car.getByRole("table")).not.toContainText("…");
    const expected = await car.getByRole("table").textContent();
    await page.goto(await copyFromShare(car, "Copy link"));
    const reopened = await waitForFigure(page);
    await expect(reopened.getByRole("table")).toHaveText(expected);
    if (!isReset) await expect(getSummary(reopened)).toHaveText("Your controller parked at the camp at step 19.");
  });
}
