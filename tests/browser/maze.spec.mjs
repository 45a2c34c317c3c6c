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
  seek,
  test,
} from "./fixtures.mjs";
import { slideTo } from "./input-helpers.mjs";

const embedManualMaze = (embed, attributes = "") =>
  embed(createTag("maze", `agent="manual" autoplay="false" speed="10" ${attributes}`));
const moveTo = (maze, location) => getButton(maze, `Go to the ${location}`).click();
const getVisitedLocations = async (maze) => (await observe(maze)).moves.map(({ place }) => place);

test("manual play reports each outcome and compares the score with the baseline agent's", async ({ embed }) => {
  // With deterministic rewards, following the cue scores 2.
  const maze = await embedManualMaze(embed, 'reward-probability="1"');
  await expect(getSummary(maze)).not.toHaveText(/left|right/);
  await moveTo(maze, "sign");
  await expect(getSummary(maze)).toHaveText(/The sign reads (left|right)\. You have 2 moves left/);
  const [side] = /left|right/.exec(await getSummary(maze).textContent());
  await moveTo(maze, `${side} arm`);
  await expect(getSummary(maze)).toHaveText("Cheese. You have 1 move left.");
  await moveTo(maze, `${side} arm`);
  await expect(getSummary(maze)).toHaveText(/scored 2\. After 1 trial you are level with the curious mouse, at 2/);
  for (let move = 0; move < 3; move++) await moveTo(maze, "centre");
  await expect(getSummary(maze)).toHaveText(/After 2 trials you trail the curious mouse, 2 to 4/);
});

test("consecutive arrow key presses each record an action", async ({ embed, page }) => {
  const maze = await embedManualMaze(embed);
  await getButton(maze, "Go to the sign").focus();
  for (const key of ["ArrowDown", "ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
  expect(await getVisitedLocations(maze)).toEqual([3, 1, 0]);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 700 } });

  test("a tap records an action, and each target is at least 44 px wide", async ({ embed }) => {
    const maze = await embedManualMaze(embed);
    for (const location of ["right arm", "centre", "sign"]) {
      const target = getButton(maze, `Go to the ${location}`);
      expect((await target.boundingBox()).width).toBeGreaterThanOrEqual(44);
      await target.tap();
    }
    expect(await getVisitedLocations(maze)).toEqual([2, 0, 3]);
  });
});

test("replay preserves the manual actions, and an action that overwrites them can be undone", async ({ embed }) => {
  const maze = await embedManualMaze(embed);
  for (const location of ["sign", "left arm", "right arm", "sign"]) await moveTo(maze, location);
  const { inputs } = await getSavedRun(maze);
  await getSlider(maze, "Time").press("Home");
  await getButton(maze, "Play").click();
  await expectObservation(maze, (observation) => observation.step).toBe(4);
  await expect(getButton(maze, "Play")).toBeVisible();
  expect(await getSavedRun(maze)).toMatchObject({ inputs, step: 4 });
  await slideTo(maze, "Time", 1);
  await moveTo(maze, "centre");
  expect((await getSavedRun(maze)).inputs).toHaveLength(2);
  await getButton(maze, "Undo").click();
  expect((await getSavedRun(maze)).inputs).toEqual(inputs);
});

test("after a switch to agent mode it visits the cue, or an arm if the cue is uninformative", async ({ embed }) => {
  const maze = await embedManualMaze(embed, 'loss-preference="-3.7"');
  for (const location of ["left arm", "left arm", "left arm"]) await moveTo(maze, location);
  await getSlider(maze, "Time").press("Home");
  await getButton(maze, "Hand over").click();
  await expectObservation(maze, (observation) => observation.step).toBeGreaterThan(3);
  await seek(maze, 3);
  expect(await getVisitedLocations(maze)).toEqual([1, 1, 1]);
  await expect(getSummary(maze)).toHaveText(/It picks the sign, to find out/);
  const initialImage = await getPanelDataUrl(maze, "worths");
  await getSlider(maze, "Sign’s clarity").press("Home");
  await expect(getSummary(maze)).toHaveText(/It picks the (left|right) arm, to find out/);
  expect(await getPanelDataUrl(maze, "worths")).not.toBe(initialImage);
  await getButton(maze, "Take over").click();
  await moveTo(maze, "centre");
  expect(await getVisitedLocations(maze)).toEqual([0]);
});

test("toggling curiosity preserves the earlier steps, and Reset preserves the new value", async ({ embed }) => {
  const maze = await embed(createTag("maze", 'at="7"'));
  const { moves, score, place } = await observe(maze);
  await maze.getByRole("switch", { name: "Curiosity" }).click();
  expect(await observe(maze)).toMatchObject({ moves, score, place, step: 7 });
  await getButton(maze, "Reset").click();
  expect(await getSavedRun(maze)).toMatchObject({ step: 0, inputs: [], settings: { curiosity: false } });
});

test("with a certain prior the summary gives utility as the reason at every step", async ({ embed }) => {
  const maze = await embed(createTag("maze", 'at="0"'));
  await openDrawer(maze, "More");
  await getSlider(maze, "Left arm pays").press("End");
  await expect(getSummary(maze)).toHaveText(
    /It knows that the left arm pays\. It picks the left arm, where it expects cheese/,
  );
  for (let move = 1; move <= 4; move++) {
    await slideTo(maze, "Time", move);
    await expect(getSummary(maze)).toHaveText(/the left arm, where it expects cheese/);
  }
});

test("without curiosity, the switch to a tree sends the mouse to the sign", async ({ embed }) => {
  const settings = 'curiosity="false" reward-probability="0.8" loss-preference="-2.5"';
  const maze = await embed(createTag("maze", `panels="maze tree" sliders="sophisticated" at="0" ${settings}`));
  await expect(getSummary(maze)).toHaveText(/arm, as a gamble/);
  const fixedPlanImage = await getPanelDataUrl(maze, "tree");
  await maze.getByRole("switch", { name: "Plans a tree" }).click();
  await expect(getSummary(maze)).toHaveText(/^It picks the sign, to act on what it sees/);
  expect(await getPanelDataUrl(maze, "tree")).not.toBe(fixedPlanImage);
});

test("the comparison reports the leading agent and whether the difference is significant", async ({ embed }) => {
  const maze = await embed(createTag("maze", 'at="0"'));
  await getButton(maze, "Instruments").click();
  await expect(maze.locator("[part=result]")).toHaveText(/The curious mouse leads by .* more than the noise/);
});
