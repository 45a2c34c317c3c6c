// The A/B test form. With 20,000 views each, the arm with 1,000 clicks is better than that with 950 with probability
// 88%: the rates differ by 0.0025, with a standard deviation of 0.00215.

import {
  copyFromShare,
  createTag,
  download,
  expect,
  getButton,
  getSavedRun,
  getSummary,
  observe,
  openDrawer,
  selectOption,
  test,
  waitForFigure,
} from "./fixtures.mjs";
import { pasteInto, typeInto } from "./input-helpers.mjs";

const EMPTY_FORM_TAG = createTag("bandit", 'id="own" site="./" counts="0,0;0,0"');
const EXPECTED_SUMMARY = "On your counts alone, the chance that A is best is 88%.";
const EXPECTED_COUNTS = [
  [1000, 20_000],
  [950, 20_000],
];

const getField = (figure, name) => figure.getByLabel(`Button ${name}`);
const expectFieldValues = (figure) =>
  expect.poll(() => figure.locator(".counts input").evaluateAll((inputs) => inputs.map((input) => input.value)));
const getCounts = async (figure) => (await getSavedRun(figure)).settings.counts;

test("the form opens empty and focused from the simulation, and supports Tab navigation", async ({ embed, page }) => {
  const figure = await embed(createTag("bandit", 'at="50" priors="9,1;1,1;1,1"'));
  const simulated = await observe(figure);
  await openDrawer(figure, "More");
  await getButton(figure, "Enter your own A/B test").click();
  await expect(getField(figure, "A: views")).toBeFocused();
  await expectFieldValues(figure).toEqual(["", "", "", ""]);
  for (const text of ["1", "1", "1", "0"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  // Beta(2, 1) beats Beta(1, 2) five times in six.
  await expect(getSummary(figure)).toHaveText(/your counts alone, the chance that A is best is 83%/);
  await getButton(figure, "Back to the simulation").click();
  expect(await observe(figure)).toEqual(simulated);
});

for (const mark of [",", ".", " "]) {
  test(`clicks typed first, with thousands marked by “${mark}”, invent no views`, async ({ embed }) => {
    const figure = await embed(EMPTY_FORM_TAG);
    await typeInto(getField(figure, "A: clicks"), `1${mark}000`);
    await typeInto(getField(figure, "B: clicks"), "950");
    await expectFieldValues(figure).toEqual(["", `1${mark}000`, "", "950"]);
    await expect(getSummary(figure)).toHaveText(/^Type the views and clicks/);
    for (const letter of "AB") await typeInto(getField(figure, `${letter}: views`), `20${mark}000`);
    await expect(getSummary(figure)).toHaveText(EXPECTED_SUMMARY);
    expect(await getCounts(figure)).toEqual(EXPECTED_COUNTS);
  });
}

test("typing smaller counts over earlier ones replaces them completely", async ({ embed }) => {
  const figure = await embed(createTag("bandit", 'counts="1000,20000;950,20000"'));
  const typed = { "A: views": "40", "A: clicks": "3", "B: views": "50", "B: clicks": "9" };
  for (const [name, text] of Object.entries(typed)) await typeInto(getField(figure, name), text);
  expect(await getCounts(figure)).toEqual([
    [3, 40],
    [9, 50],
  ]);
});

test("an empty, incomplete, invalid or ambiguous row is excluded with a message", async ({ embed }) => {
  const figure = await embed(createTag("bandit", 'counts="1000,20000;950,20000"'));
  await getButton(figure, "Add a button").click();
  await expect(getSummary(figure)).toHaveText(`${EXPECTED_SUMMARY} C takes no part.`);
  for (const [name, text, remark] of [
    ["C: views", "10", /until it has its clicks/],
    ["C: clicks", "11", /more clicks \(11\) than views \(10\)/],
    ["C: views", "12,5", /Is “12,5” a decimal/],
    ["C: clicks", "1", /Is “12,5” a decimal/],
    ["C: views", "<b>", /“<b>” is not a count/],
  ]) {
    await typeInto(getField(figure, name), text);
    await expect(getField(figure, name)).toHaveAccessibleDescription(remark);
    await expect(getSummary(figure)).toHaveText(`${EXPECTED_SUMMARY} C takes no part.`);
  }
});

test("a pasted table replaces an earlier test, and can be undone", async ({ embed }) => {
  const figure = await embed(createTag("bandit", 'counts="1,9;2,9;4,9"'));
  for (const [name, cells] of [
    ["A: views", "20,000\t1,000\r\n20,000\t950\r\n"],
    ["B: clicks", "1.000\t20.000\n950\t20.000"],
  ]) {
    await pasteInto(getField(figure, name), cells);
    await expect(getSummary(figure)).toHaveText(EXPECTED_SUMMARY);
    expect(await getCounts(figure)).toEqual(EXPECTED_COUNTS);
    await getButton(figure, "Undo").click();
    await expectFieldValues(figure).toEqual(["9", "1", "9", "2", "9", "4"]);
  }
});

test("a column and a single cell are pasted at the focused field", async ({ embed }) => {
  const figure = await embed(EMPTY_FORM_TAG);
  await pasteInto(getField(figure, "A: views"), "20,000\n20,000\n");
  await pasteInto(getField(figure, "A: clicks"), "1,000");
  await pasteInto(getField(figure, "B: clicks"), "950\r\n");
  await expect(getSummary(figure)).toHaveText(EXPECTED_SUMMARY);
});

async function pasteTable(embed, text) {
  const figure = await embed(EMPTY_FORM_TAG);
  await pasteInto(getField(figure, "A: views"), text);
  return figure;
}

async function openSharedLink(figure) {
  await figure.page().goto(await copyFromShare(figure, "Copy link"));
  return waitForFigure(figure.page());
}

test("an unknown header gives no result until the roles are chosen, by keyboard too", async ({ embed, page }) => {
  const figure = await pasteTable(embed, "bounced\tFalse\tTrue\nA\t1000\t19000\nB\t950\t19050");
  await expect(figure.locator(".question")).toBeFocused();
  await expect(figure.locator(".question")).toHaveText("Which column has the clicks: “False” or “True”?");
  await expect(figure.locator("[part=table], canvas")).toHaveCount(0);
  await selectOption(figure, "True", "Non-clicks");
  await expect(getSummary(figure)).toHaveText(/no result/);
  await figure.getByRole("combobox", { name: "False" }).focus();
  await page.keyboard.press("c");
  await expect(getSummary(figure)).toHaveText(EXPECTED_SUMMARY);
  await expect(figure.getByRole("combobox", { name: "False" })).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(getSummary(figure)).toHaveText(/no result/);
});

test("a total row is excluded, a sum row needs confirmation, and a link preserves the choices", async ({ embed }) => {
  let figure = await pasteTable(embed, "A\t20000\t1000\nB\t20000\t950\nBoth\t40000\t1950\nAverage\t20000\t975");
  const getCheckbox = (name) => figure.getByRole("checkbox", { name });
  await expect(getCheckbox("Average")).not.toBeChecked();
  await expect(getCheckbox("Average")).toHaveAccessibleDescription("It is a total or an average.");
  await expect(figure.locator(".question")).toContainText("Row 3 (“Both”) equals the sum of other rows");
  await getButton(figure, "Leave it out").click();
  await expect(getSummary(figure)).toHaveText(EXPECTED_SUMMARY);
  await expect(figure.locator(".cells")).toBeFocused();
  await getCheckbox("Average").click();
  figure = await openSharedLink(figure);
  await expect(getCheckbox("Average")).toBeChecked();
  await expect(getCheckbox("Both")).not.toBeChecked();
  expect(await getCounts(figure)).toEqual([...EXPECTED_COUNTS, [975, 20_000]]);
});

test("arm names are escaped in the results, in a link and in the CSV", async ({ embed }) => {
  const name = '=<b>Tür</b>, "a&b"';
  let figure = await pasteTable(embed, `Variant\tViews\tClicks\nA\t20000\t950\n${name}\t20000\t1000`);
  await getButton(figure, "Edit the counts").click();
  await expectFieldValues(figure).toEqual(["20000", "950", "20000", "1000"]);
  figure = await openSharedLink(figure);
  await expect(getSummary(figure)).toHaveText(EXPECTED_SUMMARY.replace("A", `“${name}”`));
  await expect(figure.locator(".results tbody th")).toHaveText(["A", name]);
  await openDrawer(figure, "Share");
  await expect(figure.getByRole("button", { name: /CSV|GIF/ })).toHaveText(["Results CSV"]);
  expect(String((await download(figure, "Results CSV")).bytes)).toContain(`"'=<b>Tür</b>, ""a&b""",20000,1000,`);
});

test("thousands of daily rows are summed and paginated", async ({ embed }) => {
  const days = Array.from({ length: 1000 }, (_, day) => `${day},A,20,1\n${day},B,20,${day < 950 ? 1 : 0}`);
  const figure = await pasteTable(embed, `Day,Variant,Views,Clicks\n${days.join("\n")}`);
  await expect(getSummary(figure)).toHaveText(EXPECTED_SUMMARY);
  await selectOption(figure, "Rows on show", "Rows 1,901–2,000 of 2,000");
  await figure.getByRole("checkbox", { name: "Count row 2,000, B" }).click();
  expect(await getCounts(figure)).toEqual([EXPECTED_COUNTS[0], [950, 19_980]]);
});

test("a pasted table persists through an invalid paste and a mode switch, until it is replaced", async ({ embed }) => {
  const figure = await pasteTable(embed, "20000\t1000\n20000\t950");
  await pasteInto(figure.getByLabel("Paste another table"), "hello");
  await expect(figure.getByRole("alert")).toHaveText(/one cell/);
  await openDrawer(figure, "More");
  await getButton(figure, "Back to the simulation").click();
  await getButton(figure, "Enter your own A/B test").click();
  await expect(getSummary(figure)).toHaveText(EXPECTED_SUMMARY);
  await pasteInto(figure.getByLabel("Paste another table"), "20000\t950\n20000\t1000");
  await expect(getSummary(figure)).toHaveText(EXPECTED_SUMMARY.replace("A", "B"));
});

test("the first typed or pasted entry clears the example counts", async ({ embed }) => {
  const figure = await embed(EMPTY_FORM_TAG);
  await getButton(figure, "Example").click();
  await expect(getSummary(figure)).toHaveText(/^On the example’s counts/);
  await typeInto(getField(figure, "B: views"), "500");
  await expectFieldValues(figure).toEqual(["", "", "500", ""]);
  await getButton(figure, "Undo").click();
  await pasteInto(getField(figure, "A: clicks"), "7\n8");
  await expectFieldValues(figure).toEqual(["", "7", "", "8"]);
});

test("a narrow interval has distinct bounds, and a small rate is not rounded to zero", async ({ embed }) => {
  const figure = await embed(createTag("bandit", 'counts="600000,1000000;99,1000000"'));
  // 0.6 ± 1.96 × √(0.24 / 10⁶), and the quantiles of Gamma(100) / 10⁶.
  await expect(figure.locator(".results td:nth-child(5)")).toHaveText([/^59\.90–60\.10%$/, /^0\.0081–0\.0121%$/]);
});

test("Undo restores the form's text after Clear or an external control", async ({ embed, page }) => {
  const figure = await embed(`${EMPTY_FORM_TAG}<button data-figure="own" data-set="counts=1,2;1,3">Prose</button>`);
  await typeInto(getField(figure, "A: views"), "2,000");
  await typeInto(getField(figure, "B: clicks"), "7");
  for (const resetButton of [getButton(figure, "Clear"), getButton(page, "Prose")]) {
    await resetButton.click();
    await expect(getField(figure, "A: views")).not.toHaveValue("2,000");
    await getButton(figure, "Undo").click();
    await expectFieldValues(figure).toEqual(["2,000", "", "", "7"]);
  }
});
