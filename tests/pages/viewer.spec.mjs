// models.html preserves the open model, its run and the editor's draft.

import { writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { MODELS } from "../../scripts/build/models.mjs";
import { expect, getButton, getSavedRun, selectOption, test, waitForFigure } from "../browser/fixtures.mjs";
import { getFitText, getSwitch, waitForJobs } from "../browser/model-helpers.mjs";

const TRANSITIONS = [
  [
    [1, 0],
    [1, 0],
  ],
  [
    [0, 1],
    [0, 1],
  ],
];
const LIKELIHOOD = [
  [0.9, 0.1],
  [0.1, 0.9],
];
const createModel = (name) =>
  JSON.stringify({ A: [LIKELIHOOD], B: [TRANSITIONS], labels: { factors: [{ name, actions: ["cut", "light"] }] } });
const DRAFT = '{"A": "unfinished';

const getNotice = (page) => page.locator("#notice-message");
const getEditor = (page) => page.getByLabel("The model’s JSON");
const expectModel = (page, name) => expect(page.getByRole("img", { name: new RegExp(`^${name}`) })).toBeVisible();

async function pickFile(page, name, text) {
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), getButton(page, "Open a file…").click()]);
  await picker.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
}

async function pasteText(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("heading").click();
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

async function dropData(page, data) {
  const session = await page.context().newCDPSession(page);
  const event = { x: 400, y: 100, data: { items: [], dragOperationsMask: 1, ...data } };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, ...event });
  }
}

/** Opens a model, takes manual actions and types a draft. Returns a function that asserts that all three are unchanged. */
async function setUpUserState(page) {
  await pickFile(page, "mine.json", createModel("lamp"));
  await expectModel(page, "lamp");
  const figure = await waitForFigure(page);
  for (const name of ["Take the controls", "Reset", "light", "cut"]) await getButton(figure, name).click();
  await getButton(page, "Paste or edit…").click();
  await getEditor(page).fill(DRAFT);
  const expected = await getSavedRun(figure);
  expect(expected.step).toBe(2);
  return async () => {
    await expectModel(page, "lamp");
    expect(await getSavedRun(figure)).toEqual(expected);
    await expect(getEditor(page)).toHaveText(DRAFT);
  };
}

test.beforeEach(async ({ page, host }) => {
  await page.goto(`${await host()}/models.html`);
  await waitForFigure(page);
});

test("invalid input is reported and changes nothing", async ({ page }) => {
  const expectStatePreserved = await setUpUserState(page);
  for (const [submitInput, message] of [
    [() => pickFile(page, "empty.json", ""), /^empty.json was not opened.*JSON/],
    [() => pickFile(page, "sums.json", createModel("bad").replace("0.9", "0.5")), /^sums.json .*A\[0\]/],
    [() => pasteText(page, "hello"), /^The text was not opened.*JSON/],
    [() => dropData(page, { items: [{ mimeType: "text/plain", data: "42" }] }), /object/],
    [() => getButton(page, "Open this model").click(), /not JSON/],
  ]) {
    await submitInput();
    await expect(getNotice(page)).toHaveText(message);
    await expectStatePreserved();
  }
});

test("a drag that starts within the page is ignored", async ({ page }) => {
  const expectStatePreserved = await setUpUserState(page);
  const position = { x: 20, y: 15 };
  await page.getByRole("heading").dblclick({ position });
  await page.getByRole("heading").dragTo(page.locator("#stored-label"), { sourcePosition: position });
  await expect(getNotice(page)).toBeEmpty();
  await expectStatePreserved();
});

test("the model, its run and the draft survive a reload, an example and another model", async ({ page }) => {
  const expectStatePreserved = await setUpUserState(page);
  await page.reload();
  await expectStatePreserved();

  await getButton(page, "Chain of cues").click();
  await expectModel(page, "book with the map");
  await page.reload();
  await expectModel(page, "book with the map");
  await getButton(page, "mine.json").click();
  await expectStatePreserved();

  const path = test.info().outputPath("mine.json");
  writeFileSync(path, createModel("dropped"));
  await dropData(page, { files: [path] });
  await expectModel(page, "dropped");
  await expect(getButton(page, "mine.json (2)")).toHaveAttribute("aria-pressed", "true");
  await pasteText(page, createModel("pasted"));
  await expectModel(page, "pasted");
  await selectOption(page, "Your earlier models", "mine.json");
  await expectStatePreserved();
});

test("removing a model and discarding a draft can be undone", async ({ page }) => {
  const expectStatePreserved = await setUpUserState(page);
  for (const name of ["Remove", "Discard my text"]) {
    await getButton(page, name).click();
    await getButton(page.locator("#notice"), "Undo").click();
    await expectStatePreserved();
  }
  await getButton(page, "Remove").click();
  await expectModel(page, "cheese side");
  await page.reload();
  await expectModel(page, "cheese side");
  await expect(getButton(page, "mine.json")).toBeHidden();
});

test("an invalid paste can be corrected in the editor", async ({ page }) => {
  await pasteText(page, createModel("pasted").slice(0, -1));
  await getButton(page, "Correct it in the editor").click();
  await expect(getEditor(page)).toBeFocused();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("}");
  await getButton(page, "Open this model").click();
  await expectModel(page, "pasted");
  await expect(getEditor(page)).toContainText('"name": "pasted"');
  await expect(getButton(page, "Discard my text")).toBeHidden();
});

test("with storage blocked a model opens, and a reload prompts for confirmation", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await page.reload();
  await pickFile(page, "mine.json", createModel("lamp"));
  await expect(getNotice(page)).toHaveText(/could not keep mine.json: blocked/);
  const dismissal = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await dismissal;
  await expectModel(page, "lamp");
});

test("the editor loads on first use, formats a model, and points at the line of an error", async ({ page }) => {
  const hasLoadedEditor = () =>
    performance.getEntriesByType("resource").some(({ name }) => name.includes("model-editor"));
  expect(await page.evaluate(hasLoadedEditor)).toBe(false);
  await pickFile(page, "typo.json", JSON.stringify(MODELS["hint-task"]).replace("win / 2", "wim / 2"));
  await getButton(page, "Correct it in the editor").click();
  await expect(page.locator("#editor-error")).toHaveText(/^Line \d\d+ .*wim/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText('"wim / 2"');
  await expect(page.locator(".cm-lintRange-error")).toBeInViewport();
  // The cursor is before the expression's opening quote.
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Delete", "n"]) await page.keyboard.press(key);
  await expect(page.locator("#editor-error")).toHaveText("");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expectModel(page, "better machine");
});

test("a table that is dropped on the page is fitted, and survives a reload", async ({ page }) => {
  const path = test.info().outputPath("choices.csv");
  writeFileSync(path, "move,hint,payoff,choice\ntake hint,none,none,start\nplay left,left,none,hint\n,none,win,left\n");
  await dropData(page, { files: [path] });
  await expect(page.getByText(/has no parameters, so there is nothing to fit/)).toBeVisible();
  await getButton(page, "Hint task").click();
  await dropData(page, { files: [path] });
  await expect(getFitText(page)).toContainText("Fitted to 2 choices in choices.csv");
  await page.reload();
  await expect(getFitText(page)).toContainText("Fitted to 2 choices in choices.csv");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  test(`with every part open it has no accessibility violation or overflow: ${colorScheme}, ${width} px`, async ({
    page,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 900 });
    const findViolations = async () => {
      const builder = new AxeBuilder({ page }).options({ rules: { "target-size": { enabled: true } } });
      return (await builder.analyze()).violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]);
    };
    for (const name of ["False alarm", "Paste or edit…", "Instruments", "More", "Take the controls"])
      await getButton(page, name).click();
    for (const name of ["Second agent", "Edit cells"]) await getSwitch(page, name).click();
    expect(await findViolations()).toEqual([]);

    await getButton(page, "Hint task").click();
    const rows = ["a", "b"].flatMap((name) =>
      ["play left,none,none,start", "wait,none,win,left", ",none,none,start"].map((row) => `${name},${row}`),
    );
    await pasteText(page, ["subject,move,hint,payoff,choice", ...rows].join("\n"));
    await expect(getButton(page, "b")).toBeVisible();
    await pasteText(page, "move,hint\nfly,none");
    await expect(page.getByText("The table was not read.")).toBeVisible();
    await waitForJobs(await waitForFigure(page));
    expect(await findViolations()).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}
