// Attributes, methods, events and external controls, and their error messages.

import {
  copyFromShare,
  createTag,
  expect,
  FIGURE_NAMES,
  getButton,
  getSavedRun,
  getSummary,
  observe,
  SCRIPT_TAG,
  setAttribute,
  test,
  waitForFrames,
  waitUntilSettled,
} from "../browser/fixtures.mjs";

test("an invalid attribute displays an error, and the figure keeps its last valid settings", async ({ embed }) => {
  const car = await embed(
    '<freewheel-car horizon="20" engineLimit="0,05" class="x" data-a="1" x-show="y" at="4"></freewheel-car>',
  );
  await expect(car.getByRole("alert")).toHaveCount(0);
  const before = await observe(car);
  for (const [name, value, message] of [
    ["horizon", "1000", "horizon must be a whole number from 2 to 200"],
    ["sensor-noise", "<b>", "sensor-noise must be a number from 0 to 0.2"],
    ["agent", "robot", "agent must be one of active, rxinfer, naive, manual"],
    ["horizn", "3", "horizn is not an attribute; use agent, horizon, engine-limit"],
    ["panels", "scene nope", "panels must be among none, auto, scene, "],
    ["speed", "0", "speed must be a number from 0.1 to 10"],
    ["site", "javascript:alert(1)", 'site must be an http or https address; received "javascript:alert(1)"'],
    ["inputs", "3:position:9", "position must be a number from -2 to 2"],
  ]) {
    await setAttribute(car, name, value);
    await expect(car.getByRole("alert")).toContainText(message);
    expect(await observe(car)).toEqual(before);
    await (name === "horizon"
      ? setAttribute(car, name, "20")
      : car.evaluate((element, attributeName) => element.removeAttribute(attributeName), name));
    await expect(car.getByRole("alert")).toHaveCount(0);
  }
  await setAttribute(car, "horizon", "30");
  expect(await getSavedRun(car)).toMatchObject({ step: 4, settings: { horizon: 30, engineLimit: 0.05 } });
});

test("attributes select the controls and panels, and caption and alt are escaped", async ({ embed }) => {
  const escapedHtml = "&lt;img src=x onerror=alert(1)&gt;";
  const car = await embed(
    `<freewheel-car sliders="Friction" more="none" panels="scene, error" caption="${escapedHtml}" alt="${escapedHtml}"></freewheel-car>`,
  );
  await expect(car.getByRole("img")).toHaveCount(2);
  await expect(car.locator("[part=control]")).toHaveText(/Friction/);
  await expect(getButton(car, "More")).toHaveCount(0);
  await expect(car.locator("[part=caption]")).toHaveText("<img src=x onerror=alert(1)>");
  await expect(car.getByRole("group", { name: "<img src=x" })).toBeVisible();
  await expect(car.locator("img")).toHaveCount(0);
});

test("methods take effect synchronously and dispatch events", async ({ embed }) => {
  const listenerScript = `window.eventLog = []; for (const type of ["ready", "play", "pause", "step", "change", "error"])
    addEventListener("freewheel-" + type, ({ detail }) => eventLog.push(type + (detail ?? "")))`;
  const car = await embed(`<script>${listenerScript}</script><freewheel-car autoplay="false"></freewheel-car>`);
  const expectEvent = (eventName) => expect.poll(() => car.evaluate(() => window.eventLog)).toContain(eventName);
  const step = await car.evaluate((element) => {
    element.step(7);
    element.configure({ horizon: 20 });
    element.act({ position: 0 });
    return [element.observe().step, element.observe().position];
  });
  expect(step).toEqual([7, 0]);
  for (const eventName of ["ready", "step7", "change"]) await expectEvent(eventName);
  for (const method of ["play", "pause"]) {
    await car.evaluate((element, name) => element[name](), method);
    await expectEvent(method);
  }
  await setAttribute(car, "hurry", "maybe");
  await expectEvent('errorhurry must be true or false; received "maybe"');
});

test("data-figure buttons control a figure without a script", async ({ embed, page }) => {
  const car = await embed(`<freewheel-car id="hill" friction="0.12" autoplay="false"></freewheel-car>
    <button data-figure="hill" data-set="horizon=10&hurry=off"><b>Short</b></button>
    <button data-figure="hill" data-act="position=-1" data-do="step">Move</button>
    <button data-figure="hill" data-set="" data-do="pause">Again</button>`);
  await getButton(page, "Short").click();
  await expect(getSummary(car)).toHaveText(/short-sighted/);
  await expect(getButton(car, "Pause")).toBeVisible();
  expect((await getSavedRun(car)).settings).toMatchObject({ horizon: 10, hurry: false, friction: 0.12 });
  await getButton(page, "Again").click();
  await getButton(page, "Move").click();
  expect(await getSavedRun(car)).toMatchObject({
    step: 1,
    inputs: [[0, "position", -1]],
    settings: { horizon: 50, friction: 0.12 },
  });
});

test("the Full screen button enters and exits fullscreen", async ({ embed, page }) => {
  const car = await embed('<freewheel-car style="width: 400px"></freewheel-car>');
  await getButton(car, "Full screen").click();
  await expect
    .poll(async () => (await car.locator(".scene").boundingBox()).width)
    .toBe(await page.evaluate(() => innerWidth));
  await getButton(car, "Full screen").click();
  await expect.poll(async () => (await car.boundingBox()).width).toBe(400);
});

test("prefers-reduced-motion disables autoplay", async ({ embed, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(getButton(await embed("<freewheel-car autoplay></freewheel-car>"), "Play")).toBeVisible();
});

test("the fallback shows until the figure has loaded", async ({ host, page }) => {
  const { promise: wasmResponse, resolve: release } = Promise.withResolvers();
  await page.goto(
    await host({
      "/": `${SCRIPT_TAG}<freewheel-car><p>A car</p></freewheel-car>`,
      "/freewheel.wasm": () => wasmResponse,
    }),
  );
  await page.evaluate(() => customElements.whenDefined("freewheel-car"));
  await expect(page.getByText("A car", { exact: true })).toBeVisible();
  release(false);
  await expect(page.getByText("A car", { exact: true })).toBeHidden();
});

test("an invalid data-figure button displays an error in the figure and changes nothing", async ({ embed, page }) => {
  const invalidCases = [
    ['data-set="horizon=1000"', "horizon must be a whole number from 2 to 200"],
    ['data-set="horizn=10"', "horizn is not an attribute"],
    ['data-set="horizon=10" data-act="position=9"', "position must be a number from -2 to 2"],
    ['data-act="gust=1"', "gust"],
    ['data-set="horizon=10" data-do="jump"', 'data-do must be among play, pause, step, reset; received "jump"'],
  ];
  const buttons = invalidCases.map(
    ([attributes], index) => `<button data-figure="hill" ${attributes}>${index}</button>`,
  );
  const car = await embed(`${buttons.join("")}<button data-figure="hill" data-do="pause">Right</button>
    <div style="height: 2000px"></div>${createTag("car", 'id="hill" at="3"')}`);
  const before = await getSavedRun(car);
  for (const [index, [, message]] of invalidCases.entries()) {
    await getButton(page, String(index)).click();
    await expect(car.getByRole("alert")).toContainText(message);
    await expect(car.getByRole("alert")).toBeInViewport();
    expect(await getSavedRun(car)).toEqual(before);
  }
  await getButton(page, "Right").click();
  await expect(car.getByRole("alert")).toHaveCount(0);
});

test("an unknown data-figure id and an unknown tag name each get an adjacent alert", async ({ embed, page }) => {
  await embed(
    `${createTag("car", 'id="hill"')}${createTag("cart")}<button data-figure="hil">Go</button><a data-figure="3">Other</a>`,
  );
  await expect(page.locator("freewheel-cart + [role=alert]")).toContainText(
    "freewheel-cart is not a figure; use freewheel-car",
  );
  await page.getByText("Other").click();
  await getButton(page, "Go").dblclick();
  await expect(page.locator("button + [role=alert]")).toContainText("“hil” is not");
  await expect(page.getByRole("alert")).toHaveCount(2);
});

/** Some panels appear only if the figure has a use for them. */
const ENABLING_ATTRIBUTES = { model: 'src="models/false-alarm.json" compare' };

for (const name of FIGURE_NAMES) {
  test(`each panel and control of the ${name} renders when selected alone`, async ({ embed, page }) => {
    const figure = await embed(
      createTag(name, `at="1" panels="none" sliders="none" ${ENABLING_ATTRIBUTES[name] ?? ""}`),
    );
    const { panels, controls } = await figure.evaluate(({ definition, options }) => ({
      panels: Object.keys(definition.panels),
      controls: options.getNames("more"),
    }));
    const countElements = () => figure.locator(".stage *").count();
    for (const [list, names] of Object.entries({ panels, sliders: controls })) {
      await waitUntilSettled(figure);
      const baselineCount = await countElements();
      for (const itemName of names) {
        await setAttribute(figure, list, itemName);
        await waitForFrames(page);
        await expect.poll(countElements, `${list}="${itemName}"`).not.toBe(baselineCount);
        await expect(figure.getByRole("alert")).toHaveCount(0);
      }
      await setAttribute(figure, list, "auto");
    }
  });

  test(`the ${name}'s Instruments button toggles the additional panels, and a link preserves its state`, async ({
    embed,
    page,
  }) => {
    const figure = await embed(createTag(name, 'at="1" site="./"'));
    const instruments = getButton(figure, "Instruments");
    test.skip(!(await instruments.count()), "It has no instruments.");
    const imageElements = figure.locator("[data-pictured]");
    const defaultCount = await imageElements.count();
    const toggleInstruments = async (isPressed) => {
      await instruments.click();
      await expect(instruments).toHaveAttribute("aria-pressed", String(isPressed));
      return imageElements.count();
    };
    const expandedCount = await toggleInstruments(true);
    expect(expandedCount).toBeGreaterThan(defaultCount);
    await page.goto(await copyFromShare(figure, "Copy link"));
    await expect(imageElements).toHaveCount(expandedCount);
    expect(await toggleInstruments(false)).toBe(defaultCount);
  });
}

test('panels="race" shows the race', async ({ embed }) => {
  const bandit = await embed(createTag("bandit", 'panels="race" visitors="50"'));
  await expect(bandit.locator("canvas[data-panel=race]")).toBeVisible();
  await expect(getSummary(bandit)).toHaveText(/clicks/);
});
