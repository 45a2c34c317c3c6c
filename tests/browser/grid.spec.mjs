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
  selectOption,
  test,
  waitForFrames,
} from "./fixtures.mjs";
import { createTouchscreen, drawStroke, getPointOn, pasteOver, retype, slideTo } from "./input-helpers.mjs";

const OPEN_MAP_ATTRIBUTES = 'map="....G/...../S...." at="99"';
const FROZEN_LAKE_8X8 = "S......./......../...H..../.....H../...H..../.HH...H./.H..H.H./...H...G";
const getMap = async (grid) => (await getSavedRun(grid)).settings.map;
const getBellmanPanel = (grid) => grid.getByLabel("Bellman update");

/** Points on the board's vertical center line, at `fractions` of its height. The map is centered above its legend. */
const getCenterLinePoints = (grid, ...fractions) =>
  Promise.all(fractions.map((fraction) => getPointOn(grid.getByRole("application"), [0.5, fraction])));

test("playback shows each sweep and then animates the rollout", async ({ embed }) => {
  const grid = await embed(createTag("grid", 'loop="false" speed="0.5"'));
  await expect(getSummary(grid)).toHaveText(/Sweep \d: value is spreading/);
  await expect(getSummary(grid)).toHaveText(/converged in 4 sweeps.*reaches a goal after 5 moves/);
  const initialImage = await getPanelDataUrl(grid, "board");
  await expect.poll(() => getPanelDataUrl(grid, "board")).not.toBe(initialImage);
});

test("a stroke paints walls, replays the sweeps on release, and is one undo step", async ({ embed, page }) => {
  const grid = await embed(createTag("grid", `${OPEN_MAP_ATTRIBUTES} speed="0.5"`));
  await drawStroke(page, await getCenterLinePoints(grid, 0.47, 0.75), { hold: true });
  expect(await getMap(grid)).toBe("....G/..X../S.X..");
  expect(await observe(grid)).toMatchObject({ converged: true, policy: "RRRRG/UUXUU/UUXUU" });
  await page.mouse.up();
  await expect(getSummary(grid)).toHaveText(/value is spreading/);
  await expect(getSummary(grid)).toHaveText(/reaches a goal after 6 moves/);
  await getButton(grid, "Undo").click();
  expect(await getMap(grid)).toBe("....G/...../S....");
});

test("with reduced motion or the Bellman panel, painting does not replay the sweeps", async ({ embed, page }) => {
  for (const [attributes, reducedMotion] of [
    ["", "reduce"],
    ["instruments", "no-preference"],
  ]) {
    await page.emulateMedia({ reducedMotion });
    const grid = await embed(createTag("grid", `${OPEN_MAP_ATTRIBUTES} ${attributes}`));
    await getButton(grid, "Pit").click();
    await grid.getByRole("application").click();
    expect(await observe(grid)).toMatchObject({ converged: true, policy: expect.stringContaining("H") });
    await expect(getButton(grid, "Play")).toBeVisible();
  }
});

test("a right click, or a click without the tools panel, does not paint", async ({ embed }) => {
  for (const [attributes, button] of [
    ["", "right"],
    ['panels="board"', "left"],
  ]) {
    const grid = await embed(createTag("grid", `${OPEN_MAP_ATTRIBUTES} ${attributes}`));
    await grid.getByRole("application").click({ button });
    expect(await getMap(grid)).toBe("....G/...../S....");
  }
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a vertical swipe always scrolls, and a tap or a horizontal stroke paints", async ({ embed, page }) => {
    const grid = await embed(`${createTag("grid", OPEN_MAP_ATTRIBUTES)}<div style="height: 2000px"></div>`);
    const screen = await createTouchscreen(page);
    const expectSwipeToScroll = async (expectedMap) => {
      await screen.trace(await getCenterLinePoints(grid, 0.75, 0.6, 0.45, 0.3));
      await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(0);
      expect(await getMap(grid)).toBe(expectedMap);
      await expect.poll(() => page.evaluate(() => [scrollY, scrollTo(0, 0)][0])).toBe(0);
    };
    await expectSwipeToScroll("....G/...../S....");
    await screen.trace(await getCenterLinePoints(grid, 0.75));
    await expectSwipeToScroll("....G/...../S.X..");
    await getButton(grid, "Pit").tap();
    await expectSwipeToScroll("....G/...../S.X..");

    const [middle, top] = await getCenterLinePoints(grid, 0.45, 0.2);
    await screen.trace([{ ...middle, x: middle.x - 20 }, middle, top]);
    expect([await getMap(grid), await page.evaluate("scrollY")]).toEqual(["..H.G/..H../S.X..", 0]);
  });
});

test("the printed terms of each Bellman equation sum to its printed total", async ({ embed, page }) => {
  const grid = await embed(createTag("grid", `${OPEN_MAP_ATTRIBUTES} instruments`));
  await grid.getByRole("application").click();
  // The center is three steps from the goal: −0.1 + 0.9·8.9.
  await expect(getBellmanPanel(grid)).toContainText(/Row 2, column 3 is worth 7\.91.*−0\.1 \+ 0\.9×8\.9/s);
  await slideTo(grid, "Slip", 0.07);
  for (const key of ["ArrowRight", "ArrowUp", "Home", "PageDown"]) {
    await grid.getByRole("application").press(key);
    await waitForFrames(page);
    const cells = await getBellmanPanel(grid).getByRole("cell").allTextContents();
    expect(cells).toHaveLength(8);
    for (let action = 0; action < 4; action++) {
      const [terms, total] = cells.slice(2 * action).map((text) => text.replaceAll("−", "-").replaceAll("×", "*"));
      const [printed] = /-?[\d.]+/.exec(total);
      const decimals = printed.split(".")[1]?.length ?? 0;
      expect(new Function(`return ${terms}`)(), terms).toBeCloseTo(Number(printed), decimals);
    }
  }
});

test("with very small action values, only the greedy action is starred", async ({ embed }) => {
  const attributes = `map="${FROZEN_LAKE_8X8}" slip="${2 / 3}" discount="0.8" goal-reward="1" step-reward="0" pit-reward="0"`;
  const grid = await embed(createTag("grid", `${attributes} instruments at="9999"`));
  await expect(getBellmanPanel(grid).getByRole("row", { name: "★" })).toHaveText([/↑ up/]);
});

test("the keyboard selects, paints and undoes", async ({ embed, page }) => {
  const grid = await embed(createTag("grid", 'at="9" sliders="discount stepReward"'));
  await grid.getByRole("application").focus();
  for (const key of ["ArrowRight", "h", "ArrowUp", "Delete", "ArrowUp", "s", "ArrowLeft", "x", "Control+z"])
    await page.keyboard.press(key);
  expect(await getMap(grid)).toBe(".S.G/..../.H..");
  await getSlider(grid, "Discount").press("End");
  await getSlider(grid, "Step reward").press("End");
  await getSlider(grid, "Time").press("End");
  await expect(getSummary(grid)).toHaveText(/never converge.*wandering for ever/);
});

test("Gymnasium's map formats are accepted, and an invalid map shows an error and changes nothing", async ({
  embed,
}) => {
  const grid = await embed(createTag("grid"));
  await openDrawer(grid, "More");
  const submitMap = async (text) => {
    await pasteOver(grid.getByLabel("Map as text"), text);
    await getButton(grid, "Use this map").click();
  };
  for (const [text, map] of [
    ['desc=["SFFF","FHFH","FFFH","HFFG"]', "S.../.H.H/...H/H..G"],
    ["[[b'S' b'F']\n [b'H' b'G']]", "S./HG"],
    ["SFFF FHFH FFFH HFFG", "S.../.H.H/...H/H..G"],
    ['["sfff", "fhfg"]', "S.../.H.G"],
  ]) {
    await submitMap(text);
    expect(await getMap(grid)).toBe(map);
  }
  for (const [text, message] of [
    ["S..\n.G", /row 2, column 3/],
    ["S.\n?G", /"\?" at row 2, column 1/],
    [".".repeat(129), /at most 128 .* received 1×129/],
  ]) {
    await submitMap(text);
    await expect(grid.getByRole("alert")).toHaveText(message);
    expect(await getMap(grid)).toBe("S.../.H.G");
  }
});

test("draft text persists across other edits, and shrinking the map keeps its start and goal", async ({
  embed,
  page,
}) => {
  const grid = await embed(createTag("grid", OPEN_MAP_ATTRIBUTES));
  await openDrawer(grid, "More");
  await retype(grid.getByLabel("Map as text"), "S.H.G");
  await getSlider(grid, "Discount").press("ArrowLeft");
  await grid.getByRole("application").click();
  await getButton(grid, "Share").click();
  await getButton(grid, "More").click();
  for (const label of ["Rows", "Columns"]) {
    await retype(grid.getByLabel(label), "2");
    await page.keyboard.press("Tab");
    await waitForFrames(page);
  }
  expect(await getMap(grid)).toBe(".G/S.");
  await expect(grid.getByLabel("Map as text")).toHaveValue("S.H.G");
  await getButton(grid, "Discard my text").click();
  await expect(grid.getByLabel("Map as text")).toHaveValue(".G\nS.");
});

test("changing a slider keeps the current sweep", async ({ embed }) => {
  const grid = await embed(createTag("grid", 'at="2" instruments'));
  await slideTo(grid, "Slip", 0.03);
  await expectObservation(grid, (observation) => observation.step).toBe(2);
});

test("an edited preset survives Reset, and Undo restores it after the menu or an external button replaces it", async ({
  embed,
  page,
}) => {
  const grid = await embed(
    `${createTag("grid", 'id="g" instruments')}<button data-figure="g" data-set="map=S.G">Try</button>`,
  );
  const presetMenu = grid.getByRole("combobox", { name: "World" });
  await selectOption(grid, "World", "FrozenLake 4×4");
  for (const key of ["ArrowRight", "x"]) await grid.getByRole("application").press(key);
  await expect(presetMenu).toHaveValue("custom");
  await getButton(grid, "Reset").click();
  for (const replaceMap of [() => selectOption(grid, "World", "Large maze"), () => getButton(page, "Try").click()]) {
    expect(await getMap(grid)).toBe("SX../.H.H/...H/H..G");
    await replaceMap();
    await expect.poll(() => getMap(grid)).not.toBe("SX../.H.H/...H/H..G");
    await getButton(grid, "Undo").click();
  }
  expect(await getMap(grid)).toBe("SX../.H.H/...H/H..G");
});

test("each preset solves, with the reference value at its start", async ({ embed }) => {
  const grid = await embed(createTag("grid", "instruments"));
  // From pymdptoolbox 4.0b3, on Gymnasium's tables for the lakes.
  for (const [name, cell, value] of [
    ["Russell and Norvig", 8, 0.7453],
    ["FrozenLake 4×4", 0, 0.542],
    ["FrozenLake 8×8", 0, 0.4146],
    ["Large maze"],
  ]) {
    await selectOption(grid, "World", name);
    await grid.evaluate((element) => element.seek(1e5));
    await expect(getSummary(grid)).toHaveText(value ? /converged/ : /reaches a goal/);
    if (value) expect((await observe(grid)).values[cell]).toBeCloseTo(value, 2);
  }
});

test("when Redo disappears, the focus stays in the figure and its shortcuts work", async ({ embed, page }) => {
  const grid = await embed(createTag("grid", OPEN_MAP_ATTRIBUTES));
  await grid.getByRole("application").click();
  await getButton(grid, "Undo").click();
  await getButton(grid, "Redo").click();
  await expect(getButton(grid, "Undo")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  expect(await getMap(grid)).toBe("....G/...../S....");
});
