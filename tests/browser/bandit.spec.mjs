import {
  createTag,
  drag,
  expect,
  expectObservation,
  getButton,
  getPanelDataUrl,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  openDrawer,
  selectOption,
  test,
} from "./fixtures.mjs";
import { pressTimes, typeInto } from "./input-helpers.mjs";

const getArmButton = (bandit, letter) => bandit.getByRole("button", { name: `Show ${letter}:` });
const getRateField = (bandit, letter) => bandit.getByLabel(`Button ${letter}: true rate`);
const expectPulls = (bandit) => expectObservation(bandit, (observation) => observation.pulls);

async function pullArms(bandit, letters) {
  for (const letter of letters) await getArmButton(bandit, letter).click();
}

async function replaceText(field, text) {
  await field.click({ clickCount: 3 });
  await field.page().keyboard.type(text);
}

test("manual pulls by pointer and keyboard are preserved when the agent starts", async ({ embed, page }) => {
  const bandit = await embed(createTag("bandit", 'speed="10"'));
  await pullArms(bandit, "A");
  for (const key of ["Tab", "Enter", "Space"]) await page.keyboard.press(key);
  await expect(getSummary(bandit)).toHaveText(/^Visitor 3 saw B and/);
  await expectPulls(bandit).toEqual([1, 2, 0]);
  await getButton(bandit, "Step").click();
  await expect(getSummary(bandit)).toHaveText(/^Visitor 4 saw ., whose draw was highest/);

  await getButton(bandit, "Let the agent take over").click();
  await expect(getSummary(bandit)).toHaveText(/After 1,000 visitors/);
  await getSlider(bandit, "Time").press("Home");
  await pressTimes(getSlider(bandit, "Time"), "ArrowRight", 3);
  await expectPulls(bandit).toEqual([1, 2, 0]);
});

test("the True rates toggle changes the posterior plot", async ({ embed }) => {
  const bandit = await embed(createTag("bandit"));
  const initialPlot = await getPanelDataUrl(bandit, "beliefs");
  await getButton(bandit, "True rates").click();
  expect(await getPanelDataUrl(bandit, "beliefs")).not.toBe(initialPlot);
});

for (const agent of ["thompson", "manual"]) {
  for (const buttonLabel of ["Play", "Let the agent take over"]) {
    test(`${agent}: “${buttonLabel}” after scrubbing back preserves later pull inputs`, async ({ embed }) => {
      const bandit = await embed(createTag("bandit", `agent="${agent}" visitors="6" speed="10"`));
      await pullArms(bandit, "AAAACA");
      await drag(getSlider(bandit, "Time"), [-900, 0]);
      await expectPulls(bandit).toEqual([0, 0, 0]);
      await getButton(bandit, buttonLabel).click();
      await expectPulls(bandit).toEqual([5, 0, 1]);
    });
  }
}

test("a pull after scrubbing back discards later inputs, and Undo restores them", async ({ embed }) => {
  const bandit = await embed(createTag("bandit"));
  await pullArms(bandit, "AAC");
  await pressTimes(getSlider(bandit, "Time"), "ArrowLeft", 2);
  await pullArms(bandit, "B");
  await expectPulls(bandit).toEqual([1, 1, 0]);
  await getButton(bandit, "Undo").click();
  await pressTimes(getSlider(bandit, "Time"), "ArrowRight", 2);
  await expectPulls(bandit).toEqual([2, 0, 1]);
});

test("rate fields accept localized percentages, report an invalid one, and survive Reset", async ({ embed }) => {
  const bandit = await embed(createTag("bandit", 'at="20"'));
  await openDrawer(bandit, "More");
  await getButton(bandit, "Add a button").click();
  await replaceText(getRateField(bandit, "A"), "140\n");
  await expect(bandit.getByRole("alert")).toHaveText(/A’s rate.*from 0 to 100/);
  await expect(getRateField(bandit, "A")).toHaveValue("25");
  await replaceText(getRateField(bandit, "D"), "7,5 %");
  await getButton(bandit, "Reset").click();
  expect(await getSavedRun(bandit)).toMatchObject({ settings: { rates: [0.25, 0.55, 0.6, 0.075] }, step: 0 });
});

test("uncommitted text in a rate field is preserved during playback", async ({ embed }) => {
  const bandit = await embed(createTag("bandit", 'speed="2"'));
  await openDrawer(bandit, "More");
  await getButton(bandit, "Play").click();
  await typeInto(getRateField(bandit, "A"), ".5");
  const { step } = await observe(bandit);
  await expectObservation(bandit, (observation) => observation.step).toBeGreaterThan(step + 1);
  await expect(getRateField(bandit, "A")).toHaveValue("25.5");
});

test("the remaining arms can be pulled after a pulled arm is removed", async ({ embed }) => {
  const bandit = await embed(createTag("bandit"));
  await pullArms(bandit, "C");
  await getSlider(bandit, "Time").press("Home");
  await openDrawer(bandit, "More");
  await getButton(bandit, "Remove").click();
  await pullArms(bandit, "BB");
  await expectPulls(bandit).toEqual([0, 2]);
  await expect(bandit.getByRole("alert")).toHaveCount(0);
});

test("seeking in a run of 100,000 steps reproduces the observation", async ({ embed }) => {
  const bandit = await embed(createTag("bandit", 'visitors="100,000" at="99998"'));
  const expected = await observe(bandit);
  await getSlider(bandit, "Time").press("End");
  await expect(getSummary(bandit)).toHaveText(/After 100,000 visitors, the chance that C is best is >99%/);
  await pressTimes(getSlider(bandit, "Time"), "ArrowLeft", 2);
  expect(await observe(bandit)).toEqual(expected);
});

test("the race panel's summary reports the winner, the margin and its significance", async ({ embed }) => {
  const bandit = await embed(createTag("bandit", 'panels="race" rates="0.1,0.9" visitors="100"'));
  await expect(getSummary(bandit)).toHaveText(
    /^[\w ]+ wins, losing \d+\.\d+ ± \d+\.\d+ fewer clicks than .* the noise\.$/,
  );
  await expect(getButton(bandit, "Play")).toHaveCount(0);
  // With equal rates, every agent's regret is 0.
  await openDrawer(bandit, "More");
  await replaceText(getRateField(bandit, "A"), "90\n");
  await expect(getSummary(bandit)).toHaveText(/are level/);
});

test("the race panel alone exports only its CSV, and falls back to the default panels when off", async ({ embed }) => {
  const bandit = await embed(createTag("bandit", 'panels="race" visitors="40"'));
  await openDrawer(bandit, "Share");
  await expect(bandit.getByRole("button", { name: /CSV|GIF/ })).toHaveText(["Race CSV"]);
  await openDrawer(bandit, "More");
  await bandit.getByRole("switch", { name: "Race the agents" }).click();
  await pullArms(bandit, "B");
  await expectPulls(bandit).toEqual([0, 1, 0]);
  await expect(bandit.locator("canvas[data-panel=beliefs]")).toBeVisible();
});

test("playback continues while a long regret comparison runs", async ({ embed }) => {
  const bandit = await embed(createTag("bandit", 'visitors="100000"'));
  await openDrawer(bandit, "More");
  await selectOption(bandit, "Agent", "Active inference");
  await bandit.getByRole("switch", { name: "Race the agents" }).click();
  const initialPlot = await getPanelDataUrl(bandit, "race");
  await getButton(bandit, "Play").click();
  await expectObservation(bandit, (observation) => observation.step).toBeGreaterThan(2);
  await expect.poll(async () => (await getPanelDataUrl(bandit, "race")) === initialPlot).toBe(false);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 740 } });

  test("each tap is one pull, and causes no layout shift", async ({ embed }) => {
    const bandit = await embed(createTag("bandit"));
    const initialBox = await getArmButton(bandit, "C").boundingBox();
    for (const letter of "CCCCB") await getArmButton(bandit, letter).tap();
    await expectPulls(bandit).toEqual([0, 1, 4]);
    expect(await getArmButton(bandit, "C").boundingBox()).toEqual(initialBox);
  });
});
