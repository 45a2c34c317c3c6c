// The article in Firefox and WebKit: the same seeded output as in Node, and the main gestures with real input events.
// Screenshots of each figure are saved in test-results/browsers for visual review.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../../scripts/server.mjs";
import { observeAll, RUNS } from "../js/runs.mjs";
import { BROWSERS, installBrowsers } from "./webdriver.mjs";

const RESULTS_DIRECTORY = resolve("test-results/browsers");
const ARROW_RIGHT = "\uE014";

installBrowsers();
mkdirSync(RESULTS_DIRECTORY, { recursive: true });
const server = await serve("site");
after(server.close);

/** Polls `getValue` for up to 30 seconds, and returns its first truthy result. */
async function waitUntil(getValue) {
  for (let attempt = 0; attempt < 300; attempt++) {
    const value = await getValue();
    if (value) return value;
    await sleep(100);
  }
  assert.fail(`Timed out waiting for: ${getValue}`);
}

/** Scrolls the figure that matches `selector` into view, and returns a page object for it. */
async function locateFigure(page, selector) {
  const evaluate = (callback, ...args) =>
    page.evaluate(`(selector, ...args) => (${callback})(document.querySelector(selector), ...args)`, selector, ...args);
  // WebKit's driver does not wait for modules to run.
  await waitUntil(() => evaluate((figure) => figure?.matches(":defined")));
  await evaluate((figure) => figure.ready.then(() => figure.scrollIntoView({ block: "center", behavior: "instant" })));
  const findBoundingBox = (figure, innerSelector, label) => {
    const match = [...figure.shadowRoot.querySelectorAll(innerSelector)].find(
      (element) => !label || element.textContent.trim() === label,
    );
    match?.scrollIntoView({ block: "nearest", behavior: "instant" });
    return match?.getBoundingClientRect().toJSON();
  };
  /** Viewport points at `fractions` of the bounding box of the first match of `innerSelector` that has `label`. */
  const getPoints = async (innerSelector, fractions, label = "") => {
    await evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const { x, y, width, height } = await waitUntil(() => evaluate(findBoundingBox, innerSelector, label));
    return fractions.map(([xFraction, yFraction]) => [x + xFraction * width, y + yFraction * height]);
  };
  return {
    evaluate,
    getPoints,
    getSavedRun: () => evaluate((figure) => figure.save()),
    getText: (innerSelector) =>
      evaluate(
        (figure, innerSelector) => figure.shadowRoot.querySelector(innerSelector)?.textContent ?? "",
        innerSelector,
      ),
    click: async (innerSelector, label) => page.drag(...(await getPoints(innerSelector, [[0.5, 0.5]], label))),
    getCopiedText: () =>
      waitUntil(() => evaluate((figure) => figure.shadowRoot.querySelector("[aria-label='Copied text']")?.value)),
  };
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, { timeout: 600_000 }, () => {
    let page;
    const openFigure = async (id) => {
      await page.goto(`${server.url}/?${id}`);
      return locateFigure(page, `#${id}`);
    };
    before(async () => {
      page = await launch(RESULTS_DIRECTORY);
    });
    after(() => page?.close());

    test("a seed gives the same run as in Node", async () => {
      await openFigure("car");
      const nodeObservations = await observeAll(new URL("../../dist/engine.js", import.meta.url).href, RUNS);
      assert.equal(await page.evaluate(observeAll, `${server.url}/engine.js`, RUNS), nodeObservations);
    });

    test("every figure is drawn without an error", async () => {
      await openFigure("car");
      const ids = await page.evaluate(() => [...document.querySelectorAll("figure > [id]")].map(({ id }) => id));
      assert.ok(ids.length >= 15);
      for (const id of ids) {
        const figure = await locateFigure(page, `#${id}`);
        await waitUntil(() => figure.getText("[part=sentence]"));
        await figure.getPoints("canvas", []);
        writeFileSync(`${RESULTS_DIRECTORY}/${name}-${id}.png`, await page.screenshot());
        assert.equal(await figure.getText("[role=alert]"), "", id);
      }
    });

    test("the Play button advances the run", async () => {
      const car = await openFigure("published");
      await car.click("[aria-label=Play]");
      await waitUntil(async () => (await car.getSavedRun()).step > 3);
    });

    test("a slider follows the pointer and the keys", async () => {
      const car = await openFigure("car");
      await page.drag(
        ...(await car.getPoints(".control [type=range]", [
          [0.6, 0.5],
          [0.3, 0.5],
          [0.05, 0.5],
        ])),
      );
      const { horizon } = (await car.getSavedRun()).settings;
      assert.ok(horizon < 11, `${horizon}`);
      await car.evaluate((figure) => figure.shadowRoot.querySelector(".control [type=range]").focus());
      await page.pressKey(ARROW_RIGHT);
      await waitUntil(async () => (await car.getSavedRun()).settings.horizon === horizon + 1);
    });

    test("the car is dragged, and the copied link restores the run", async () => {
      const car = await openFigure("published");
      const [[x, y]] = await car.getPoints(".handle[aria-label^=Car]", [[0.5, 0.5]]);
      await page.drag([x, y], [x - 40, y], [x - 100, y]);
      const savedRun = await car.getSavedRun();
      assert.deepEqual(
        savedRun.inputs.map(([, name]) => name),
        ["position"],
      );
      assert.ok(savedRun.inputs[0][2] < -0.7);

      await car.evaluate((figure) => figure.pause());
      const paused = await car.getSavedRun();
      await car.click("[part=share]");
      await car.click("button", "Copy link");
      await page.goto(await car.getCopiedText());
      assert.deepEqual(await (await locateFigure(page, "freewheel-car")).getSavedRun(), paused);
    });

    test("a hill is drawn", async () => {
      const car = await openFigure("hills");
      await page.drag(
        ...(await car.getPoints(".terrain-editor", [
          [0.15, 0.8],
          [0.2, 0.7],
          [0.25, 0.6],
          [0.3, 0.6],
        ])),
      );
      await waitUntil(async () => (await car.getSavedRun()).settings.hill.length > 0);
      assert.equal(await car.getText("[role=alert]"), "");
    });

    test("a wall is painted, and the values are exported", async () => {
      const grid = await openFigure("grid");
      const countWalls = async () => (await grid.getSavedRun()).settings.map.match(/X/g).length;
      const initialCount = await countWalls();
      await page.drag(
        ...(await grid.getPoints("[role=application]", [
          [0.5, 0.1],
          [0.5, 0.3],
          [0.5, 0.5],
        ])),
      );
      await waitUntil(async () => (await countWalls()) > initialCount + 1);

      await grid.click("[part=share]");
      await grid.click("button", "Values and policy CSV");
      await grid.click("button", "Show it");
      assert.ok((await grid.getCopiedText()).split("\n").length > 30);
    });
  });
}
