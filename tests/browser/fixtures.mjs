// Playwright fixtures and helpers that all browser tests share.

import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { readFigures } from "../../scripts/build/figures.mjs";
import { serve } from "../../scripts/server.mjs";

export { expect };
export const SCRIPT_TAG = '<script type="module" src="freewheel.js"></script>';
export const FIGURE_NAMES = (await readFigures()).map(({ definition }) => definition.name);

export const createTag = (name, attributes = "") => `<freewheel-${name} ${attributes}></freewheel-${name}>`;
export const createAllTags = (attributes) => FIGURE_NAMES.map((name) => createTag(name, attributes)).join("");

export const test = base.extend({
  /** Any uncaught error in a page fails its test. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    await use(page);
    expect(errors).toEqual([]);
  },

  /** Starts local servers of the built site. `routes` maps a path to a body, or to a handler. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads this pattern to find the fixture's dependencies.
  host: async ({}, use) => {
    const servers = [];
    await use(async (routes = {}, headers = {}, directory = "site") => {
      const intercept = (request, response) => {
        for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
        const route = routes[request.url];
        if (typeof route === "function") return route(response);
        const contentType =
          { js: "text/javascript", css: "text/css" }[request.url.split(".").pop()] ?? "text/html; charset=utf-8";
        return route !== undefined && response.setHeader("content-type", contentType).end(route);
      };
      servers.push(await serve(directory, { intercept }));
      return servers.at(-1).url;
    });
    for (const server of servers) server.close();
  },

  /** Opens a page that contains `markup`, and returns its first figure once that has rendered. */
  embed: async ({ page, host }, use) => {
    await use(async (markup, routes, headers) => {
      await page.goto(`${await host({ "/page": `<!doctype html>${SCRIPT_TAG}${markup}`, ...routes }, headers)}/page`);
      return waitForFigure(page);
    });
  },
});

export async function waitForFigure(page) {
  const figure = page.locator(FIGURE_NAMES.map((name) => `freewheel-${name}`).join()).first();
  await expect(figure.locator(".card")).toBeAttached();
  return figure;
}

export const observe = (figure) => figure.evaluate((element) => element.observe());
export const hasPlayer = (figure) => figure.evaluate((element) => element.player !== undefined);
export const setAttribute = (figure, name, value) =>
  figure.evaluate((element, pair) => element.setAttribute(...pair), [name, value]);
export const getSavedRun = (figure) => figure.evaluate((element) => element.save());
export const seek = (figure, step) => figure.evaluate((element, target) => element.seek(target), step);
export const getSummary = (figure) => figure.locator("[part=sentence]");
export const getButton = (scope, name) => scope.getByRole("button", { name, exact: true });
export const getSlider = (figure, name) => figure.getByRole("slider", { name, exact: true });
export const selectOption = (figure, name, label) => figure.getByRole("combobox", { name }).selectOption({ label });
export const expectObservation = (figure, selectValue) =>
  expect.poll(async () => selectValue(await observe(figure)), { intervals: [50] });
export const expectToPlay = (figure) => expectObservation(figure, (observation) => observation.step).toBeGreaterThan(1);
export const waitForFrames = (page, count = 3) =>
  page.evaluate(async (frameCount) => {
    for (let frame = 0; frame < frameCount; frame++) await new Promise(requestAnimationFrame);
  }, count);

/** Waits until a figure has no pending replay, task or paint. */
export async function waitUntilSettled(figure) {
  await expect.poll(() => figure.evaluate((element) => element.scheduler.isSettled), { intervals: [50] }).toBe(true);
  await waitForFrames(figure.page());
}

/** Opens "More" or "Share". */
export async function openDrawer(figure, name) {
  const tab = getButton(figure, name);
  if ((await tab.getAttribute("aria-expanded")) === "false") await tab.click();
  await expect(tab).toHaveAttribute("aria-expanded", "true");
}

/** A layer's canvas is replaced when it comes to rest, so this selects and reads the canvases in one task. */
export const getCanvasDataUrls = (figure, selector = "canvas") =>
  figure.evaluate(
    ({ shadowRoot }, query) =>
      [...shadowRoot.querySelectorAll(query)].map((canvas) => canvas.toDataURL()).join() ||
      Promise.reject(new Error(`no canvas matches ${query}`)),
    selector,
  );

export async function getPanelDataUrl(figure, panel) {
  await waitForFrames(figure.page());
  return getCanvasDataUrls(figure, `canvas[data-panel=${panel}]`);
}

/** Drags the mouse by `dx`, `dy` pixels, from a point given as fractions of `target`'s bounding box. */
export async function drag(target, [dx, dy], [xFraction, yFraction] = [0.5, 0.5]) {
  await waitForFrames(target.page());
  const { x, y, width, height } = await target.boundingBox();
  const { mouse } = target.page();
  await mouse.move(x + xFraction * width, y + yFraction * height);
  await mouse.down();
  await mouse.move(x + xFraction * width + dx, y + yFraction * height + dy, { steps: 4 });
  await mouse.up();
}

/** Moves a touch point by `dx`, `dy` pixels from the center of `target`. */
export async function swipe(target, [dx, dy]) {
  const page = target.page();
  const { x, y, width, height } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const getTouchPoints = (progress) => [{ x: x + width / 2 + progress * dx, y: y + height / 2 + progress * dy }];
  const moves = [1 / 3, 2 / 3, 1].map((progress) => ["touchMove", getTouchPoints(progress)]);
  for (const [type, touchPoints] of [["touchStart", getTouchPoints(0)], ...moves, ["touchEnd", []]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await waitForFrames(page);
  }
}

export async function download(figure, label) {
  const [file] = await Promise.all([
    figure.page().waitForEvent("download", { timeout: 80_000 }),
    getButton(figure, label).click(),
  ]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return { path, bytes: readFileSync(path) };
}

export async function copyFromShare(figure, label) {
  if (!(await getButton(figure, label).isVisible())) await getButton(figure, "Share").click();
  const textBox = figure.getByLabel("Copied text");
  const previousText = (await textBox.count()) && (await textBox.inputValue());
  await getButton(figure, label).click();
  await expect(textBox).not.toHaveValue(previousText || "");
  return textBox.inputValue();
}
