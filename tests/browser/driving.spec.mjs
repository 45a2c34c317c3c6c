// Manual driving with the pedals, and the scoreboard.

import {
  copyFromShare,
  createTag,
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
  waitForFrames,
  waitUntilSettled,
} from "./fixtures.mjs";
import { createTouchscreen, drawStroke, getPointOn, slideTo } from "./input-helpers.mjs";

const embedManualCar = (embed, attributes = "") => embed(createTag("car", `agent="manual" ${attributes}`));
const expectForce = (car, force) => expectObservation(car, (observation) => observation.force).toBe(force);
const getPedalPoints = (car) => Promise.all(["← Reverse", "Forward →"].map((name) => getPointOn(getButton(car, name))));
const getScoreRow = (car, name) => car.getByRole("row", { name });
const getScoreCells = (car, name) => getScoreRow(car, name).getByRole("cell");

async function driveForwardUntilParked(car) {
  await drawStroke(car.page(), [(await getPedalPoints(car))[1]], { hold: true });
  await expect(getSummary(car)).toHaveText(/You parked/);
  await car.page().mouse.up();
}

test("the mouse switches pedals by a new press or by sliding", async ({ embed, page }) => {
  const car = await embedManualCar(embed);
  const [reverse, forward] = await getPedalPoints(car);
  await drawStroke(page, [reverse], { hold: true });
  await expectForce(car, -0.04);
  await page.mouse.up();
  await drawStroke(page, [forward], { hold: true });
  await expectForce(car, 0.04);
  await page.mouse.move(reverse.x, reverse.y, { steps: 3 });
  await expectForce(car, -0.04);
  await page.mouse.up();
  await expectForce(car, 0);
});

test("when one of two held keys is released, the other applies", async ({ embed, page }) => {
  const car = await embedManualCar(embed);
  await car.getByRole("application").click({ position: { x: 30, y: 30 } });
  for (const [releasedKey, force, heldKey] of [
    ["ArrowRight", -0.04, "ArrowLeft"],
    ["ArrowLeft", 0.04, "ArrowRight"],
  ]) {
    await page.keyboard.down("ArrowLeft");
    await page.keyboard.down("ArrowRight");
    await expectForce(car, 0.04);
    await page.keyboard.up(releasedKey);
    const { step } = await observe(car);
    await expectObservation(car, (observation) => observation.step > step + 1 && observation.force).toBe(force);
    await page.keyboard.up(heldKey);
    await expectForce(car, 0);
  }
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("when one of two touches ends, the other applies", async ({ embed, page }) => {
    const car = await embedManualCar(embed);
    const [reverse, forward] = (await getPedalPoints(car)).map((point, id) => ({ ...point, id }));
    const touchscreen = await createTouchscreen(page);
    await touchscreen.hold(reverse);
    await expectForce(car, -0.04);
    await touchscreen.hold(reverse, forward);
    await expectForce(car, 0.04);
    await touchscreen.lift(forward);
    await expectForce(car, -0.04);
    await touchscreen.lift();
    await expectForce(car, 0);
  });
});

test("an input that drops a recorded release does not leave the pedal pressed", async ({ embed }) => {
  const car = await embedManualCar(embed, 'inputs="0:pedal:1;12:pedal:0" at="15"');
  await slideTo(car, "Time", 6);
  await drag(getSlider(car, "Car’s position"), [-120, 0]);
  await getButton(car, "Play").click();
  await expectObservation(car, (observation) => observation.step > 7 && observation.force).toBe(0);
  await getButton(car, "Undo").click();
  expect((await getSavedRun(car)).inputs).toEqual([
    [0, "pedal", 1],
    [12, "pedal", 0],
  ]);
});

test("after a click on the car, the arrow keys drive it", async ({ embed, page }) => {
  const car = await embedManualCar(embed);
  await getSlider(car, "Car’s position").click();
  await page.keyboard.down("ArrowLeft");
  await expectForce(car, -0.04);
  await page.keyboard.up("ArrowLeft");
  expect(new Set((await getSavedRun(car)).inputs.map(([, name]) => name))).toEqual(new Set(["pedal"]));
});

test("the Time slider's max is constant during a drag, and playback preserves the inputs", async ({ embed, page }) => {
  const car = await embedManualCar(embed, 'inputs="0:pedal:1;30:pedal:0" at="5" speed="10"');
  const timeSlider = getSlider(car, "Time");
  const { inputs } = await getSavedRun(car);
  const endStep = await timeSlider.getAttribute("max");
  await drawStroke(page, [await getPointOn(timeSlider, [0.15, 0.5])], { hold: true });
  for (const fraction of [0.5, 0.9, 0.99, 0.98, 0.99, 0.2]) {
    const { x, y } = await getPointOn(timeSlider, [fraction, 0.5]);
    await page.mouse.move(x, y, { steps: 3 });
    await waitForFrames(page);
    await expect(timeSlider).toHaveAttribute("max", endStep);
    expect(Math.abs((await observe(car)).step - fraction * endStep)).toBeLessThan(1.5);
  }
  await page.mouse.up();
  await getButton(car, "Play").click();
  await expectObservation(car, (observation) => observation.step).toBeGreaterThan(32);
  expect((await getSavedRun(car)).inputs).toEqual(inputs);
});

test("a manual run preserves its steps through changes of engine limit and driver, and Reset keeps both settings", async ({
  embed,
}) => {
  const car = await embedManualCar(embed, 'instruments inputs="0:pedal:-1;4:pedal:1" at="8"');
  const beforeChanges = await observe(car);
  await slideTo(car, "Engine limit", 0.05);
  await selectOption(car, "Driver", "Active inference");
  expect((await observe(car)).position).toBe(beforeChanges.position);
  await expect(getSummary(car)).toHaveText(/From step 8: It parks/);
  await getButton(car, "Reset").click();
  expect(await getSavedRun(car)).toMatchObject({
    step: 0,
    inputs: [],
    settings: { engineLimit: 0.05, agent: "active" },
  });
});

test("switching to manual driving continues from the agent's position", async ({ embed, page }) => {
  const car = await embed(createTag("car", 'at="6"'));
  const { position } = await observe(car);
  await openDrawer(car, "More");
  await selectOption(car, "Driver", "You");
  expect((await observe(car)).position).toBe(position);
  await drawStroke(page, [await getPointOn(getButton(car, "← Reverse"))], { hold: true });
  await expectObservation(car, (observation) => observation.step > 6 && observation.force).toBe(-0.04);
});

test("benchmark scores are hidden until the reader has driven", async ({ embed, page }) => {
  const car = await embedManualCar(embed, 'panels="scene scores" speed="4"');
  await waitForFrames(page, 10);
  await expect(car.getByRole("table")).not.toContainText(/\d|does not park/);
  await drawStroke(page, [(await getPedalPoints(car))[1]], { hold: true });
  await expect(getScoreRow(car, "Full throttle")).toContainText("does not park");
  await page.mouse.up();
  await getButton(car, "Reset").click();
  // An exhaustive search gives a minimum of 16 steps.
  await expect(getScoreRow(car, "Fewest steps found").getByRole("cell").first()).toHaveText("16");
  await expect(getScoreRow(car, "Your best drive")).toContainText("not parked yet");
});

test("a manual run that parks is scored, unless the car was dragged", async ({ embed }) => {
  // On flat terrain, v′ = 0.9·v + 0.04, so from position 1 the car reaches the wall at 2 in step 8.
  const car = await embedManualCar(embed, 'panels="scene scores" hill="0,0,0" start="1" goal="2" speed="2"');
  await drag(getSlider(car, "Car’s position"), [120, 0]);
  await driveForwardUntilParked(car);
  await expect(getScoreRow(car, "Your best drive")).toContainText("changed on the way");
  await getButton(car, "Reset").click();
  await driveForwardUntilParked(car);
  await expect(getScoreRow(car, "Your best drive").getByRole("cell")).toHaveText(["8", "8.0"]);
});

const FLAT_TERRAIN_ATTRIBUTES = 'panels="scene scores" hill="0,0,0" start="1" goal="2" speed="2" site="./"';

test("the hill hold keeps a car that stopped at the goal, until the next pedal press", async ({ embed, page }) => {
  // The car coasts from step 14, and its turning point is at the goal.
  const car = await embedManualCar(embed, 'panels="scene scores" inputs="0:pedal:-1;5:pedal:1;14:pedal:0" at="14"');
  await getButton(car, "Play").click();
  await expect(getSummary(car)).toHaveText(/You parked at the camp at step 17/);
  await expect(getScoreCells(car, "Your best drive")).toHaveText(["17", "14.0"]);
  await seek(car, 500);
  expect(await observe(car)).toMatchObject({ atCamp: true, velocity: 0 });
  await drawStroke(page, [(await getPedalPoints(car))[0]], { hold: true });
  await expectObservation(car, (observation) => observation.atCamp).toBe(false);
});

test("a manual run that stops at the goal and rolls away has no score", async ({ embed }) => {
  const car = await embedManualCar(embed, 'panels="scene scores" start="0.5" inputs="0:pedal:1;2:pedal:0" at="1"');
  await waitUntilSettled(car);
  expect((await observe(car)).parkedAt).toBe(0);
  await expect(getSummary(car)).toHaveText(/You are at the camp/);
  await expect(getScoreRow(car, "Your best drive")).toContainText("not parked yet");
});

test("a run is still scored if the goal was moved before the first step", async ({ embed }) => {
  const car = await embedManualCar(embed, FLAT_TERRAIN_ATTRIBUTES.replace('goal="2"', 'goal="0"'));
  await getSlider(car, "Camp’s position").press("End");
  await driveForwardUntilParked(car);
  await expect(getScoreCells(car, "Your best drive")).toHaveText(["8", "8.0"]);
});

test("a link and embed code keep the scores after Reset", async ({ embed, page }) => {
  const car = await embedManualCar(embed, FLAT_TERRAIN_ATTRIBUTES);
  await driveForwardUntilParked(car);
  await getButton(car, "Reset").click();
  await expect(getScoreCells(car, "Fewest steps found").first()).toHaveText(/\d/);
  const expected = await car.getByRole("table").textContent();
  const [link, code] = [await copyFromShare(car, "Copy link"), await copyFromShare(car, "Copy embed code")];
  await page.goto(link);
  await expect((await waitForFigure(page)).getByRole("table")).toHaveText(expected);
  await expect((await embed(code)).getByRole("table")).toHaveText(expected);
  await expect(getScoreCells(page, "Your best drive")).toHaveText(["8", "8.0"]);
});

test("the score of best-drive is computed by replay", async ({ embed }) => {
  for (const [inputs, expected] of [
    ["0:pedal:1;8:pedal:1", ["8", "8.0"]],
    ["0:pedal:1;3:pedal:1", ["not parked yet"]],
    ["0:position:2;1:pedal:1", ["not parked yet"]],
    ["0:engine-limit:0.2;0:pedal:1;8:pedal:1", ["not parked yet"]],
    ["0:force:0.04;8:force:0.04", ["not parked yet"]],
    ["0:agent:active;50:pedal:0", ["not parked yet"]],
  ]) {
    const car = await embedManualCar(embed, `${FLAT_TERRAIN_ATTRIBUTES} best-drive="${inputs}"`);
    await waitUntilSettled(car);
    await waitForFrames(car.page(), 20);
    await expect(getScoreCells(car, "Your best drive"), inputs).toHaveText(expected);
  }
  const car = await embedManualCar(embed, `${FLAT_TERRAIN_ATTRIBUTES} best-drive="3"`);
  await expect(car.getByRole("alert")).toHaveText(/best-drive is invalid: inputs must be step:name:value/);
});

test("the hill hold is released when the goal is moved away", async ({ embed }) => {
  const car = await embedManualCar(embed, 'inputs="0:pedal:-1;5:pedal:1;14:pedal:0" at="17"');
  await expect(getSummary(car)).toHaveText(/You parked/);
  await getSlider(car, "Camp’s position").press("End");
  await waitUntilSettled(car);
  await seek(car, 20);
  expect((await observe(car)).force).toBe(0);
});
