// The model figure's strip, parameters, second agent, tree, cell editor and fit.

import { MODELS } from "../../scripts/build/models.mjs";
import {
  copyFromShare,
  createTag,
  download,
  expect,
  expectObservation,
  getButton,
  getSavedRun,
  getSlider,
  getSummary,
  openDrawer,
  test,
  waitForFigure,
} from "./fixtures.mjs";
import { getFitText, getGroup, getRowCells, getStrip, getSwitch, pickChoices } from "./model-helpers.mjs";

const createHintTask = (attributes) => createTag("model", `src="models/hint-task.json" steps="8" at="0" ${attributes}`);

/** Two levers. The second has the log-preference `bias`, and so the probability σ(bias). Nothing uses `unused`. */
const LEVER_MODEL = {
  parameters: { bias: { value: 0, min: -4, max: 4 }, unused: { value: 1, min: 0, max: 2 } },
  A: [
    [
      [1, 0],
      [0, 1],
    ],
  ],
  B: [[0, 1].map((next) => [0, 1].map(() => [1 - next, next]))],
  C: [[0, "bias + 0 * unused"]],
  D: [[1, 0]],
  precision: 1,
  trialLength: 1,
  labels: { factors: [{ actions: ["red", "blue"] }], senses: [{ name: "light", outcomes: ["red", "blue"] }] },
};
const createLeverTask = (attributes) =>
  `<freewheel-model at="0" ${attributes}><script type="application/json">${JSON.stringify(LEVER_MODEL)}</script></freewheel-model>`;
const createRows = (subject, moves) =>
  moves.flatMap((move, trial) => [`${subject};${trial + 1};red;${move}`, `${subject};${trial + 1};${move};`]);
const createFile = (name, rows) => ({
  name,
  mimeType: "text/csv",
  buffer: Buffer.from(["\ufeffSubject;Trial;Sensed light;Move", ...rows].join("\r\n")),
});

test("a model without parameters or counts has no experiment parts", async ({ embed }) => {
  const figure = await embed(createTag("model", 'src="models/t-maze.json" at="0"'));
  await expect(figure.getByRole("switch")).toHaveCount(1);
  await expect(figure.locator(".timeline, .plan-tree, .parameters")).toHaveCount(0);
  await getButton(figure, "Instruments").click();
  await expect(getStrip(figure)).toBeVisible();
});

test("the strip seeks by pointer and keys, and a parameter replays the reader's moves", async ({ embed }) => {
  const figure = await embed(createHintTask('agent="manual"'));
  await expect(getSlider(figure, "Moves planned")).toHaveCount(0);
  // The forced second move is made automatically.
  await getButton(figure, "play right").click();
  await expect(getSummary(figure)).toHaveText(/^Trial 1 ended with “(win|loss)”. Your move/);
  await getButton(figure, "take hint").click();
  await expect(getButton(figure, "wait")).toBeDisabled();
  await getButton(figure, "play left").click();

  const { width } = await getStrip(figure).boundingBox();
  await getStrip(figure).click({ position: { x: 0.15 * width, y: 30 } });
  await expectObservation(figure, ({ step }) => step).toBe(0);
  await getStrip(figure).press("ArrowRight");
  await expect(getStrip(figure)).toHaveAttribute("aria-valuetext", /^Trial 2. Moves: take hint \(.*\) and play left/);

  // Without learning, the prior stays flat.
  const { inputs } = await getSavedRun(figure);
  await getSlider(figure, "Learning rate").press("Home");
  await expect(getStrip(figure)).toHaveAttribute("aria-valuetext", /Learned: 50%/);
  expect(await getSavedRun(figure)).toMatchObject({ inputs, step: 2, settings: { parameters: "learningRate=0" } });
});

test("a second agent has its own parameters, and a link restores every control", async ({ embed, page }) => {
  const figure = await embed(createLeverTask('steps="10" site="./"'));
  await getSwitch(figure, "Second agent").click();
  await getSlider(getGroup(figure, "Agent 2"), "bias").press("End");
  // σ(0) is 50% and σ(4) is 98%.
  await expect(getStrip(figure)).toHaveAttribute(
    "aria-valuetext",
    /Agent 1. Moves: \w+ \(50%\).*Agent 2. Moves: blue \(98%\)/,
  );
  const means = getRowCells(figure, "starts with “blue”").locator("b");
  await expect(means).toHaveText([/^(4\.[5-9]|5\.[0-5])$/, /^9\.[6-9]$/]);
  await figure.getByRole("combobox", { name: "What is averaged" }).selectOption("outcome 1");
  await getSwitch(figure, "Fit parameters").click();
  await getButton(figure, "unused").click();
  await figure.getByLabel("Highest value of bias").fill("2,5");
  await figure.getByLabel("Highest value of bias").press("Enter");

  const getOptions = (element) => ({ ...element.options.values, site: "", autoplay: false, fit: false });
  const options = await figure.evaluate(getOptions);
  expect(options).toMatchObject({
    compareParameters: "bias=4",
    estimate: "bias",
    grid: '{"bias":{"min":-4,"max":2.5}}',
  });
  await page.goto(await copyFromShare(figure, "Copy link"));
  expect(await (await waitForFigure(page)).evaluate(getOptions)).toEqual(options);
});

test("a closed-loop agent shows the best move after each outcome", async ({ embed }) => {
  const model = { ...MODELS["t-maze"], sophisticated: true, curiosity: false };
  const figure = await embed(createTag("model", 'src="closed.json" at="0"'), { "/closed.json": JSON.stringify(model) });
  const tree = figure.getByRole("img", { name: /^Its plan starts with “sign”/ });
  for (const side of ["left", "right"]) {
    await expect(tree).toHaveAccessibleName(new RegExp(`After “${side}” \\(50%\\), its best move is “${side} arm”`));
  }
});

test("a cell is edited by keys, drag and number, with its column rescaled, and each edit is undone", async ({
  embed,
  page,
}) => {
  const figure = await embed(createHintTask('instruments editing array-index="1"'));
  const readColumn = () =>
    figure.evaluate((element) => [...element.run.simulation.slice({ array: "A", index: 1, at: [0, 2] }).chances]);
  const expectColumn = (loss) =>
    expect.poll(readColumn).toEqual([0, loss, 1 - loss].map((value) => expect.closeTo(value, 9)));
  const cells = figure.getByRole("application").first();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "+", "+"]) await cells.press(key);
  await expectColumn(0.3);
  await cells.press("Enter");
  await page.keyboard.type("0.6\n");
  await expectColumn(0.6);

  const { x, y, width, height } = await cells.boundingBox();
  await page.mouse.move(x + 0.68 * width, y + height - 38);
  await page.mouse.down();
  await page.mouse.move(x + 0.68 * width - 30, y + height - 38, { steps: 3 });
  await page.mouse.up();
  await expectColumn(0.4);
  for (const loss of [0.6, 0.3, 0.2]) {
    await getButton(figure, "Undo").first().click();
    await expectColumn(loss);
  }
});

test("a table gives one fit for each subject, and an invalid one loses nothing", async ({ embed }) => {
  const figure = await embed(createLeverTask('fit-source="file" estimate="bias"'));
  const rows = [
    ...createRows("Ann", ["blue", "Blue", "blue", "red"]),
    "",
    ...createRows("<b>Bo</b>", Array(6).fill("red")),
  ];
  await pickChoices(figure, createFile("class.csv", rows));
  // Three in four has its maximum likelihood at ln 3 = 1.10, and the grid's spacing is 0.08.
  await expect(getRowCells(figure, "bias").first()).toHaveText("1.12");
  await getButton(figure, "<b>Bo</b>").click();
  await expect(getFitText(figure)).toContainText("The best “bias” is at the grid’s edge, −4");
  expect(
    String((await download(figure, "Fits CSV")).bytes)
      .trim()
      .split("\n"),
  ).toHaveLength(3);

  await pickChoices(figure, createFile("typo.csv", createRows("Cy", ["red", "red"]).with(2, "Cy;2;red;green")));
  await expect(figure.getByRole("alert")).toHaveText(/^typo.csv was not read.*row 4, column “Move”.*green/);
  await expect(getButton(figure, "Ann")).toBeVisible();
  await getButton(figure, "Show row 4").click();
  await figure.page().keyboard.type("Cy;2;red;red");
  await getButton(figure, "Fit this table").click();
  await expect(getFitText(figure)).toContainText("2 choices of subject “Cy”");
  await getButton(figure, "unused").click();
  await expect(getFitText(figure)).toContainText("These choices cannot tell what “unused” is");
});

test("a long fit can be cancelled, and the learned model is saved", async ({ embed }) => {
  const figure = await embed(createHintTask(`grid='{"win":{"count":1000},"learningRate":{"count":1000}}'`));
  await getButton(figure, "Cancel").click();
  await expect(getButton(figure, "Start again")).toBeVisible();
  expect(await figure.evaluate((element) => element.scheduler.hasBackgroundWork)).toBe(false);

  // Trial 1 takes the hint, which makes "left" certain, so its count gains the learning rate.
  await getStrip(figure).press("ArrowRight");
  await openDrawer(figure, "Share");
  expect(JSON.parse((await download(figure, "Learned model JSON")).bytes).pD[0]).toEqual([0.75, 0.25]);
});
