import { createTag, expect, getButton, getSavedRun, getSlider, openDrawer, test } from "./fixtures.mjs";

const getSettings = async (grid) => (await getSavedRun(grid)).settings;

async function submitMap(grid, text) {
  await openDrawer(grid, "More");
  await grid.getByLabel("Map as text").fill(text);
  await getButton(grid, "Use this map").click();
}

test("a pasted gym.make sets the map, slip and rewards in one undoable edit", async ({ embed }) => {
  const grid = await embed(createTag("grid"));
  const before = await getSettings(grid);
  await submitMap(grid, 'gym.make("FrozenLake-v1", success_rate=0.75, reward_schedule=(5, -2, -0.5))');
  const expected = { map: "S.../.H.H/...H/H..G", slip: 0.25, goalReward: 5, pitReward: -2, stepReward: -0.5 };
  expect(await getSettings(grid)).toEqual({ ...before, ...expected });
  await submitMap(grid, 'gym.make("FrozenLake-v1", map_name="8x8", max_episode_steps=9)');
  await expect(grid.getByRole("alert")).toHaveText(/max_episode_steps=9/);
  await getButton(grid, "Undo").click();
  expect(await getSettings(grid)).toEqual(before);
});

test("gym.make in the map attribute gives defaults for the other attributes", async ({ embed }) => {
  const grid = await embed(createTag("grid", `map="gym.make('FrozenLake-v1', success_rate=0.5)" goal-reward="3"`));
  expect(await getSettings(grid)).toMatchObject({ slip: 0.5, goalReward: 3, pitReward: 0, stepReward: 0 });
});

test("the World menu names a world only while its map, slip and rewards all match", async ({ embed }) => {
  const grid = await embed(createTag("grid", 'instruments map="SFFF/FHFH/FFFH/HFFG"'));
  const selected = grid.getByRole("combobox", { name: "World" }).locator("option:checked");
  await expect(selected).toHaveText("Your own");
  await submitMap(grid, 'gym.make("FrozenLake8x8-v1")');
  await expect(selected).toHaveText("FrozenLake 8×8");
  await getSlider(grid, "Slip").press("ArrowLeft");
  await expect(selected).toHaveText("Your own");
});
