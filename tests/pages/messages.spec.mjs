// `lang`, an author's messages, the caption slot and `bare`.

import { readFileSync } from "node:fs";
import {
  createTag,
  download,
  expect,
  FIGURE_NAMES,
  getButton,
  getSlider,
  setAttribute,
  test,
  waitForFigure,
} from "../browser/fixtures.mjs";
import { collectText, installCanvasRecorder } from "./figure-text.mjs";

const createScript = (messages, attributes = "") =>
  `<script type="application/json" data-freewheel-messages ${attributes}>${JSON.stringify(messages)}</script>`;
const getShareTab = (scope) => scope.locator("[part=share]");

test("a figure follows the nearest lang, and loads German only when it is needed", async ({ embed, page }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const figure = await embed(`<html lang="de"><p lang="fr">${createTag("car", 'at="0"')}</p>`);
  await expect(getSlider(figure, "Engine limit")).toHaveAttribute("aria-valuetext", "0,04");
  await expect(figure.locator(".card")).toHaveAttribute("lang", "en");
  expect(requests.filter((url) => url.endsWith("freewheel-de.js"))).toEqual([]);

  await page.locator("p[lang]").evaluate((paragraph) => paragraph.removeAttribute("lang"));
  await expect(getShareTab(figure)).toHaveText("Teilen");
  await expect(figure.locator(".card")).toHaveAttribute("lang", "de");
  for (const [lang, text] of [
    ["", "Share"],
    ["DE_at", "Teilen"],
    ["not a tag", "Share"],
    ["de-CH", "Teilen"],
  ]) {
    await setAttribute(figure, "lang", lang);
    await expect(getShareTab(figure)).toHaveText(text);
  }
});

test("if German cannot be loaded, the figure says so and is English", async ({ embed }) => {
  const routes = { "/freewheel-de.js": (response) => response.writeHead(404).end() };
  const figure = await embed(createTag("car", 'lang="de"'), routes);
  await expect(figure.getByRole("alert")).toContainText("lang “de” could not be loaded");
  await expect(getShareTab(figure)).toHaveText("Share");
});

test("messages of the page, a child script, the attribute and the property override each other in that order", async ({
  embed,
  page,
}) => {
  const child = createScript({ "common.share": "child", "common.more": "child" });
  await embed(
    `<freewheel-model messages="file.json">${child}</freewheel-model>${createTag("lane")}
    ${createScript({ "common.share": "page", "common.reset": "page" })}${createScript({ "common.reset": "Deutsch" }, 'lang="de"')}`,
    { "/file.json": `\ufeff${JSON.stringify({ "common.more": "file" })}` },
  );
  const model = page.locator("freewheel-model");
  await expect(getShareTab(page)).toHaveText(["child", "page"]);
  await expect(page.locator("[part=more]")).toHaveText(["file", "More"]);
  await expect(getButton(model, "page")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);

  await model.evaluate((element) => Object.assign(element, { messages: { "common.more": "property" } }));
  await expect(model.locator("[part=more]")).toHaveText("property");
  await model.evaluate((element) => Object.assign(element, { messages: null }));
  await expect(model.locator("[part=more]")).toHaveText("file");
});

test("invalid messages are named in place, and the figure keeps working", async ({ embed }) => {
  const figure = await embed(createTag("car"));
  for (const [messages, error] of [
    ['{"common.shar": "x", "common.more": "Extra"}', '"common.shar" is not a key; the closest is "common.share"'],
    ['{"common.share": "{oops"}', '"common.share" must be in ICU MessageFormat'],
    ['{"common.share": ', "messages must be JSON"],
    ["[1]", "must be an object"],
    ["missing.json", "messages “missing.json” could not be loaded: the server responded with status 404"],
  ]) {
    await setAttribute(figure, "messages", messages);
    await expect(figure.getByRole("alert")).toContainText(error);
    await expect(figure.locator(".tabs")).toHaveText(messages.includes("Extra") ? /Extra\s+Share/ : /More\s+Share/);
  }
  await setAttribute(figure, "messages", "");
  await expect(figure.getByRole("alert")).toHaveCount(0);
});

test("messages, lang and the caption travel with links, embed code and downloads, as text", async ({
  embed,
  host,
  page,
}) => {
  const markup = '--><img src=x onerror="throw 1">';
  const messages = { "common.more": markup, "share.uploadScript": markup, "car.title": markup, "lane.title": "unused" };
  const caption = '<p slot="caption">Nach <a href="#source">Friston</a></p>';
  const figure = await embed(
    `<html lang="de"><freewheel-car site="./" messages="file.json" at="3">${caption}</freewheel-car>`,
    {
      "/file.json": JSON.stringify(messages),
    },
  );
  await getShareTab(figure).click();
  const copy = async (label) => {
    await getButton(figure, label).click();
    await expect(figure.getByLabel("Kopierter Text")).toHaveValue(label.startsWith("Link") ? /^http/ : /<script/);
    return figure.getByLabel("Kopierter Text").inputValue();
  };
  const link = await copy("Link kopieren");
  const code = await copy("Einbettungscode kopieren");
  const { path } = await download(figure, "Abbildung herunterladen");
  expect(link).not.toContain("unused");

  const origin = await host({ "/code": `<!doctype html>${code}`, "/file": readFileSync(path) });
  for (const url of [link, `${origin}/code`, `${origin}/file`]) {
    await page.goto(url);
    const copied = await waitForFigure(page);
    await expect(copied.locator(".tabs")).toContainText(`${markup} Teilen`);
    await expect(copied.locator("[part=caption]")).toHaveText("Nach Friston");
    await expect(page.locator("img")).toHaveCount(0);
  }
});

test("a link cannot load messages from an address", async ({ host, page }) => {
  await page.goto(`${await host()}/figure.html#figure=lane&messages=file.json&v=1`);
  await expect(page.getByRole("alert")).toContainText("messages must be JSON in a link");
});

test("the caption slot keeps the author's markup, replaces the attribute, and is in the PNG", async ({
  embed,
  page,
}) => {
  await installCanvasRecorder(page);
  const figure = await embed(createTag("lane", 'caption="Plain" at="3"'));
  await expect(figure.getByText("Plain")).toBeVisible();
  await figure.evaluate((element) => {
    element.innerHTML = '<p slot="caption">After <a href="#source">Teixeira</a></p>';
  });
  await figure.getByRole("link", { name: "Teixeira" }).click();
  await expect(page).toHaveURL(/#source$/);
  expect(await figure.evaluate((element) => element.hasInteracted)).toBe(false);

  await getShareTab(figure).click();
  await download(figure, "PNG");
  const drawnTexts = await page.evaluate(() => canvasTexts.map(({ text }) => text));
  expect(drawnTexts).toContain("Teixeira");
  expect(drawnTexts).not.toContain("Plain");
});

for (const name of FIGURE_NAMES) {
  test(`with bare, the ${name} shows its picture without controls, hints or footer`, async ({ embed, page }) => {
    await installCanvasRecorder(page);
    const figure = await embed(createTag(name, 'bare at="0"'));
    await expect(figure.locator("[data-pictured]").first()).toBeVisible();
    await expect(figure.locator(":is(button, input, select, [role=slider]):not([data-pictured]):visible")).toHaveCount(
      0,
    );
    await expect(figure.getByRole("group").first()).toHaveAccessibleDescription(/\w/);
    // A hint is text that disappears at the first interaction.
    const texts = await collectText(figure);
    await figure.evaluate((element) => element.recordInteraction());
    expect(await collectText(figure)).toEqual(texts);
  });
}
