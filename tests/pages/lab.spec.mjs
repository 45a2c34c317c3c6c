// Follows docs/lab.md in the viewer, and checks the results that it gives the lecturer.

import { readFileSync } from "node:fs";
import { download, expect, getButton, getSlider, openDrawer, test, waitForFigure } from "../browser/fixtures.mjs";
import {
  getFitText,
  getGroup,
  getRowCells,
  getStrip,
  getSwitch,
  pickChoices,
  waitForJobs,
} from "../browser/model-helpers.mjs";

const HANDOUT = readFileSync("docs/lab.md", "utf8");
const getStatedResult = (step) => HANDOUT.split("\n").find((line) => line.startsWith(`| ${step}`));
const expectStated = (step, pattern) => expect.soft(getStatedResult(step)).toMatch(pattern);

test.use({ viewport: { width: 1280, height: 900 }, permissions: ["clipboard-read", "clipboard-write"] });
test.setTimeout(300_000);

/** The spoken text of each column of the strip. */
async function readStrip(figure, columnCount = 32) {
  const strip = getStrip(figure);
  const texts = [];
  await waitForJobs(figure);
  for (let column = 0; column < columnCount; column++) {
    await strip.press(column ? "ArrowRight" : "Home");
    await expect(strip).toHaveAttribute("aria-valuenow", String(column + 1));
    texts.push(await strip.getAttribute("aria-valuetext"));
  }
  return texts;
}

const countHints = async (figure) => (await readStrip(figure)).filter((text) => text.includes("take hint")).length;

async function readMeans(figure, rowName) {
  await waitForJobs(figure);
  return getRowCells(figure, rowName).locator("b").allTextContents();
}

async function readRecovery(figure) {
  await figure.scrollIntoViewIfNeeded();
  await waitForJobs(figure);
  const [, correlation, width] = /values is ([\d.]*\d).*width is ([\d.]*\d)/.exec(await getFitText(figure).innerText());
  return { correlation, width };
}

test("the lab can be done from start to end", async ({ page, host }) => {
  await page.goto(`${await host()}/models.html`);
  const figure = await waitForFigure(page);
  const press = async (...names) => {
    for (const name of names) await getButton(page, name).first().click();
  };
  let ownFile;

  await test.step("1. Play the task", async () => {
    await press("Hint task");
    await expect(getStrip(figure)).toBeVisible();
    await press("Take the controls", "Reset");
    for (let trial = 0; trial < 20; trial++) {
      if (trial % 4 === 0) await press("take hint");
      await press(trial < 12 ? "play left" : "play right");
    }
    await openDrawer(figure, "Share");
    ownFile = await download(figure, "Steps CSV");
    expect(String(ownFile.bytes).trim().split("\n")).toHaveLength(1 + 20 * 3);
  });

  await test.step("2. Change a model", async () => {
    await press("Hand them back", "Reset");
    const trials = await readStrip(figure, 12);
    expect([trials[0], trials[10], trials[11]]).toEqual(
      [/Moves: take hint/, /Sensed: loss/, /Moves: play left/].map((pattern) => expect.stringMatching(pattern)),
    );
    const hintCounts = [];
    for (const win of ["2", "8", "4"]) {
      await getSlider(figure, "Size of a win").fill(win);
      hintCounts.push(await countHints(figure));
    }
    expectStated(
      "2.2",
      `${hintCounts[2]} hints when a win is worth 4, ${hintCounts[0]} when it is worth 2, and ${hintCounts[1]} when`,
    );

    await press("Instruments", "C: wants");
    await getSwitch(figure, "Edit cells").click();
    const cells = figure.getByRole("application", { name: "Cells of payoff" });
    await cells.click({ position: { x: 90, y: 90 } });
    await expect(getSlider(figure, "“loss” at “step 1” (payoff)")).toBeVisible();
    await figure.getByLabel("Value of the cell").fill("−4");
    await figure.getByLabel("Value of the cell").press("Enter");
    expectStated("2.3", `it takes ${await countHints(figure)} `);
    await press("Undo", "Instruments", "Paste or edit…");

    await page.getByLabel("The model’s JSON").press("ControlOrMeta+End");
    const line = page.locator(".cm-line", { hasText: '"trial": 10' });
    await line.click();
    for (const key of ["End", "ArrowLeft", "Backspace", "Backspace", "2", "0"]) await page.keyboard.press(key);
    await press("Open this model");
    await expect(getButton(page, "Hint task, edited")).toHaveAttribute("aria-pressed", "true");
    await expect(getStrip(figure)).toHaveAttribute("aria-valuemax", "32");
    const readBetterMachine = (element, step) => {
      element.seek(step);
      return element.observe().states[0];
    };
    expect([await figure.evaluate(readBetterMachine, 38), await figure.evaluate(readBetterMachine, 40)]).toEqual([
      0, 1,
    ]);
    await press("Paste or edit…");
  });

  await test.step("3. Compare two agents", async () => {
    const setParameter = (agent, name, value) => getSlider(getGroup(figure, `Agent ${agent}`), name).fill(value);
    await press("Hint task");
    await getSwitch(figure, "Second agent").click();
    await setParameter(1, "Forgetting", "0");
    await setParameter(2, "Forgetting", "0.5");
    const wins = await readMeans(figure, "senses “win”");
    expectStated("3.2", new RegExp(`wins ${wins[0]} of 32.*wins ${wins[1]} `));
    await figure
      .getByRole("combobox", { name: "What is averaged" })
      .selectOption({ label: "Chance of starting with “play left”" });

    await press("False alarm");
    await getSwitch(figure, "Second agent").click();
    await setParameter(2, "Assumed accuracy", "0.7");
    const falseAlarms = await readMeans(figure, "senses “false alarm”");
    expectStated("3.4", new RegExp(`has ${falseAlarms[0]} false alarms.* ${falseAlarms[1]} `));
    await getStrip(figure).press("Home");
    const tree = figure.getByRole("img", { name: /^Its plan/ });
    await expect(tree).toHaveAccessibleName(/After “rustle” \(50%\), its best move is “sound alarm”/);
    await setParameter(1, "Assumed accuracy", "0.7");
    await expect(tree).toHaveAccessibleName(/After “rustle” \(50%\), its best move is “listen”/);
  });

  await test.step("4. Recover a parameter", async () => {
    await press("Hint task");
    await getSwitch(figure, "Second agent").click();
    await getSlider(figure, "Forgetting").fill("0.1");
    await getSwitch(figure, "Fit parameters").click();
    await waitForJobs(figure);
    for (const name of ["Size of a win", "Action precision"]) {
      const [, , interval, truth] = await getRowCells(figure, name).allTextContents();
      const [low, high] = interval.split(" to ").map(Number);
      expect([truth, low <= 4 && 4 <= high]).toEqual(["4", true]);
    }

    await press("Action precision", "Simulated subjects");
    const long = await readRecovery(figure);
    await getSlider(figure, "Trials").fill("8");
    const short = await readRecovery(figure);
    expectStated(
      "4.2",
      new RegExp([long, short].map(({ correlation, width }) => `${correlation}.*${width}\\b`).join(".*")),
    );
    await getSlider(figure, "Trials").fill("32");
    await press("Learning rate", "Size of a win");
    const learningRate = await readRecovery(figure);
    expectStated("4.4", new RegExp(`${learningRate.correlation}.*${learningRate.width}\\b`));
  });

  await test.step("5. Fit people", async () => {
    await press("A file");
    await pickChoices(figure, ownFile.path);
    await press("Size of a win", "Action precision", "Learning rate");
    await waitForJobs(figure);
    await expect(getFitText(figure)).toContainText("Fitted to 25 choices in freewheel-model-steps.csv");
    const bestWin = await getRowCells(figure, "Size of a win").first().textContent();
    await press("Give the agent the best values");
    await expect(getSlider(figure, "Size of a win")).toHaveAttribute("aria-valuetext", bestWin);

    // A spreadsheet copies cells with tabs between them.
    const [header, ...rows] = String(ownFile.bytes).trim().replaceAll(",", "\t").split("\n");
    const cells = [`subject\t${header}`, ...["ada", "bo"].flatMap((name) => rows.map((row) => `${name}\t${row}`))];
    await page.getByRole("heading").click();
    await page.evaluate((text) => navigator.clipboard.writeText(text), cells.join("\r\n"));
    await page.keyboard.press("ControlOrMeta+v");
    await getButton(figure, "bo").click({ timeout: 60_000 });
    await expect(getFitText(figure)).toContainText("25 choices of subject “bo”");
    expect(String((await download(figure, "Fits CSV")).bytes)).toMatch(/^subject.*\nada,.*\nbo,/);
  });
});
