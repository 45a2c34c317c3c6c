// Sequences of edits in the car's figure: each preserves the earlier ones, and each can be undone.

import {
  createTag,
  drag,
  expect,
  getButton,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  openDrawer,
  seek,
  test,
  waitUntilSettled,
} from "./fixtures.mjs";
import { pasteOver } from "./input-helpers.mjs";

const getCurrentSettings = (car) => car.evaluate((element) => element.run.simulation.settings);
const dragGoal = (car) => drag(getSlider(car, "Camp’s position"), [60, 0]);
const dragCar = (car) => drag(getSlider(car, "Car’s position"), [-150, 0]);
const editTerrain = (car) => drag(car.locator(".terrain-editor"), [0, -15], [0.08, 0.8]);
const EDITS = {
  goal: dragGoal,
  car: dragCar,
  terrain: editTerrain,
  preset: (car) => getButton(car, "Staircase").click(),
};
const MODES = {
  agent: 'at="40"',
  "step 0": 'at="0"',
  fog: 'fog at="50"',
  pedals: 'agent="manual" inputs="0:pedal:-1;4:pedal:0" at="9"',
};

async function pauseAndSave(car) {
  await car.evaluate((element) => element.pause());
  await waitUntilSettled(car);
  const { settings, inputs } = await getSavedRun(car);
  return { settings, inputs };
}

for (const [mode, attributes] of Object.entries(MODES)) {
  const markup = createTag("car", `panels="scene hills" speed="0.1" ${attributes}`);

  test(`${mode}: a terrain edit preserves the moved goal and the moved car`, async ({ embed }) => {
    const car = await embed(markup);
    await dragCar(car);
    await pauseAndSave(car);
    await dragGoal(car);
    const { inputs } = await pauseAndSave(car);
    const [, , position] = inputs.find(([, name]) => name === "position");
    const { goal } = await getCurrentSettings(car);
    expect(goal).toBeGreaterThan(0.6);
    await editTerrain(car);
    await pauseAndSave(car);
    expect(await getCurrentSettings(car)).toMatchObject({ goal, hill: expect.arrayContaining([expect.any(Number)]) });
    const [positionStep] = (await getSavedRun(car)).inputs.find(([, name]) => name === "position");
    expect(positionStep).toBeLessThanOrEqual((await observe(car)).step);
    await seek(car, positionStep);
    expect((await observe(car)).position).toBe(position);
  });

  test(`${mode}: Undo and Redo apply to one edit at a time`, async ({ embed }) => {
    const car = await embed(markup);
    const states = [await pauseAndSave(car)];
    for (const name of ["goal", "terrain", "car", "goal", "goal", "preset", "terrain"]) {
      await EDITS[name](car);
      states.push(await pauseAndSave(car));
      expect(states.at(-1), name).not.toEqual(states.at(-2));
    }
    for (const expected of states.toReversed().slice(1)) {
      await getButton(car, "Undo").click();
      expect(await pauseAndSave(car)).toEqual(expected);
    }
    for (const expected of states.slice(1)) {
      await getButton(car, "Redo").click();
      expect(await pauseAndSave(car)).toEqual(expected);
    }
  });
}

test("an edit after Undo clears the redo stack", async ({ embed }) => {
  const car = await embed(createTag("car", 'at="5" speed="0.1"'));
  await editTerrain(car);
  await getButton(car, "Undo").click();
  await dragGoal(car);
  await expect(getButton(car, "Redo")).toHaveCount(0);
});

test("a preset that changes only the goal can be undone", async ({ embed }) => {
  const car = await embed(createTag("car", 'panels="scene hills" goal="0.8" at="0"'));
  await getButton(car, "Classic").click();
  await getButton(car, "Undo").click();
  expect((await getCurrentSettings(car)).goal).toBe(0.8);
});

test("a terrain edit preserves manually driven steps, and applies to a typed hill", async ({ embed }) => {
  const car = await embed(createTag("car", MODES.pedals));
  const { position } = await observe(car);
  await openDrawer(car, "More");
  await pasteOver(car.getByLabel("Hill", { exact: true }), "0 0 0");
  await car.page().keyboard.press("Tab");
  await editTerrain(car);
  expect((await getCurrentSettings(car)).hill.length).toBeGreaterThan(3);
  expect((await observe(car)).position).toBe(position);
});

test("in fog, a terrain edit after parking preserves the parking step", async ({ embed }) => {
  const car = await embed(createTag("car", 'fog at="60" speed="10"'));
  const [{ steps }] = (await observe(car)).attempts;
  await expect(getSummary(car)).toContainText(`parked in ${steps} steps`);
  await editTerrain(car);
  await expect(getSummary(car)).toHaveText(
    `The ground has changed, unseen in the fog. It parked at the camp at step ${steps}, and stays after the change.`,
  );
  await getButton(car, "Undo").click();
  await expect(getSummary(car)).toContainText(`parked in ${steps} steps`);
});

test("the Learning switch preserves the moved goal and the edited terrain, and can be undone", async ({ embed }) => {
  const car = await embed(createTag("car", 'fog learning="false" at="20" speed="0.1"'));
  await dragGoal(car);
  await editTerrain(car);
  const before = await pauseAndSave(car);
  const settings = await getCurrentSettings(car);
  await car.getByRole("switch", { name: "Learning" }).click();
  expect(await pauseAndSave(car)).toEqual({ settings: { ...settings, learning: true }, inputs: [] });
  await getButton(car, "Undo").click();
  expect(await pauseAndSave(car)).toEqual(before);
});
