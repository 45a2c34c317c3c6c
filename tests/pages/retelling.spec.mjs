// A bandit with the author's names shows nothing of the shop, in any of its views.

import {
  copyFromShare,
  createTag,
  download,
  expect,
  getButton,
  getSavedRun,
  getSummary,
  test,
  waitForFigure,
} from "../browser/fixtures.mjs";
import { pasteInto, typeInto } from "../browser/input-helpers.mjs";
import { collectText, findLayoutFaults, installCanvasRecorder } from "./figure-text.mjs";

const SHOP_WORDS = /\btent|cart|buy|click|button|visit|\bviews?\b|shop|zelt|korb|kauf|klick|besuch|aufruf/i;
const NAMES = {
  en: 'arm-names="Drug A, Drug B" trial-names="patients" success-names="recoveries"',
  de: 'lang="de" arm-names="Mittel A; Mittel B" trial-names="Patient(en)" success-names="Genesung(en)"',
};
const ALL_CONTROLS = 'more="agent visitors preference race reveal rates priors counts form"';

test.use({ viewport: { width: 360, height: 740 } });

/** The figure's text with each of its drawers open, and the text that its PNG draws. */
async function collectAllText(figure) {
  const texts = [];
  for (const tab of ["more", "share"]) {
    await figure.locator(`[part=${tab}]`).click();
    texts.push(...(await collectText(figure)));
    expect(await findLayoutFaults(figure)).toEqual([]);
  }
  await download(figure, "PNG");
  return [...texts, ...(await figure.evaluate(() => canvasTexts.map(({ text }) => text)))];
}

for (const [language, names] of Object.entries(NAMES)) {
  for (const view of ['at="0"', `instruments race visitors="20" at="3" ${ALL_CONTROLS}`, 'counts="3,10;0,0"']) {
    test(`${language}, ${view}: no shop word or picture is left`, async ({ embed, page }) => {
      await installCanvasRecorder(page);
      const figure = await embed(createTag("bandit", `${names} ${view}`));
      const texts = await collectAllText(figure);
      expect(texts.filter((text) => SHOP_WORDS.test(text))).toEqual([]);
      expect(texts.join()).toMatch(/recoveries|Genesungen/);
      await expect(figure.locator(".pages")).toHaveCount(0);
    });
  }
}

test("the names label the reader's choice, stay text, and travel with a link", async ({ embed, page }) => {
  const names = 'arm-names="<b>{x}</b>, Placebo" trial-names="child/children" success-names="cure(s)"';
  const figure = await embed(createTag("bandit", `site="./" rates="1,0" ${names}`));
  await getButton(figure, "Choose <b>{x}</b>").click();
  await getButton(figure, "Choose Placebo").click();
  await page.goto(await copyFromShare(figure, "Copy link"));
  // Beta(2, 1) beats Beta(1, 2) five times in six.
  await expect(getSummary(await waitForFigure(page))).toHaveText(
    "You chose Placebo for child 2: no cure. So far, the chance that <b>{x}</b> is best is 83%.",
  );
});

test("a German table with the author's headings is read, and its errors are German", async ({ embed }) => {
  const figure = await embed(createTag("bandit", `${NAMES.de} panels="counts beliefs"`));
  const field = figure.getByLabel("Mittel A: Patienten");
  await typeInto(field, "12,5");
  await expect(field).toHaveAccessibleDescription(/^Ist „12,5“ eine Kommazahl.*Anzahl Patienten.*Mittel A zählt nicht/);
  await pasteInto(field, "100\n\n90");
  await expect(figure.getByRole("alert")).toHaveText(/^Im eingefügten Text ist Zeile 2 leer/);
  await pasteInto(field, "Mittel;Genesungen;Patienten\nalt;1.000;20.000\nneu;950;20.000\nbeide;1.950;40.000");
  await expect(figure.locator("#question")).toHaveText(/^Zeile 3 \(„beide“\) entspricht der Summe anderer Zeilen/);
  await getButton(figure, "Weglassen").click();
  await expect(getSummary(figure)).toHaveText(/^Allein nach deinen Zahlen ist „alt“ mit 88\s% Wahrscheinlichkeit/);
});

test("a German rate field shows and accepts a decimal comma", async ({ embed }) => {
  const figure = await embed(createTag("bandit", 'lang="de" rates="0.125,0.5"'));
  await getButton(figure, "Mehr").click();
  const field = figure.getByLabel("Button A: wahre Rate");
  await expect(field).toHaveValue("12,5");
  for (const text of ["12,345 %", "140"]) {
    await field.fill(text);
    await field.press("Enter");
  }
  await expect(figure.getByRole("alert")).toHaveText(/von 0 bis 100 sein, etwa 12,5; eingegeben wurde „140“/);
  expect((await getSavedRun(figure)).settings.rates).toEqual([0.12345, 0.5]);
});
