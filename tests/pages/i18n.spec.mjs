// Every figure takes all of its text from the catalog, and its layout holds in other languages.

import { createTag, expect, test } from "../browser/fixtures.mjs";
import { FIGURE_SETUPS } from "./figure-setups.mjs";
import { collectText, findLayoutFaults, installCanvasRecorder } from "./figure-text.mjs";
import { LONG_MESSAGES, RIGHT_TO_LEFT_MESSAGES } from "./pseudo-locale.mjs";

test.use({ viewport: { width: 320, height: 740 } });

const createMessagesScript = (messages) =>
  `<script type="application/json" data-freewheel-messages>${JSON.stringify(messages)}</script>`;

/** Returns the text and the layout faults of a figure, with each of its drawers open in turn. */
async function inspectFigure(figure) {
  const texts = [];
  const faults = [];
  const tabs = await figure.locator("[part=more], [part=share]").all();
  for (const tab of tabs.length ? tabs : [undefined]) {
    await tab?.dispatchEvent("click");
    texts.push(...(await collectText(figure)));
    faults.push(...(await findLayoutFaults(figure)));
  }
  return { texts: [...new Set(texts)], faults: [...new Set(faults)] };
}

/** The words of a model and of the attributes are the author's, and are not translated. */
async function getAuthorWords(figure, attributes) {
  const modelMetadata = await figure.evaluate((element) => element.run.simulation.outline?.());
  const authorValues = attributes.match(/(?<=(name|names)=")[^"]*/g);
  const text = JSON.stringify([modelMetadata, authorValues], (_, value) =>
    value?.constructor === Object ? Object.values(value) : value,
  );
  return new Set(text.match(/[a-z]{2,}/gi));
}

for (const [name, attributes] of FIGURE_SETUPS) {
  const createPage = (pageAttributes, script = "") =>
    `<body style="margin: 0; font-family: sans-serif" ${pageAttributes}>${script}${createTag(name, attributes)}`;

  test(`${name} ${attributes}: all text is from the catalog, and fits when it is 40% longer`, async ({
    embed,
    page,
  }) => {
    await installCanvasRecorder(page);
    // Greek has a decimal comma, and its lists have no ASCII letter.
    const figure = await embed(createPage('lang="el"', createMessagesScript(LONG_MESSAGES)));
    const { texts, faults } = await inspectFigure(figure);
    const authorWords = await getAuthorWords(figure, attributes);
    const hasOtherWord = (text) => text.match(/[a-z]{2,}/gi)?.some((word) => !authorWords.has(word));
    const hasDecimalPoint = (text) => /\b0\.\d|\d\.\d\d?\b/.test(text) && !Object.values(LONG_MESSAGES).includes(text);
    expect.soft(texts.filter(hasOtherWord), "text that is not from the catalog").toEqual([]);
    expect.soft(texts.filter(hasDecimalPoint), "numbers that ignore the locale").toEqual([]);
    expect(faults).toEqual([]);
  });

  test(`${name} ${attributes}: the layout holds in German`, async ({ embed, page }) => {
    await installCanvasRecorder(page);
    expect((await inspectFigure(await embed(createPage('lang="de"')))).faults).toEqual([]);
  });

  if (attributes.startsWith("panels") && attributes.endsWith('at="2"')) {
    test(`${name}: the layout holds right to left`, async ({ embed, page }) => {
      await installCanvasRecorder(page);
      const figure = await embed(createPage('lang="he" dir="rtl"', createMessagesScript(RIGHT_TO_LEFT_MESSAGES)));
      await expect(figure.locator("[part=sentence]")).toHaveCSS("direction", "rtl");
      expect((await inspectFigure(figure)).faults).toEqual([]);
    });
  }
}
