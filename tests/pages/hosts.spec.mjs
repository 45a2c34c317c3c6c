// The element's lifecycle on a host page: hidden, moved, removed, and after an exception.

import { setTimeout as wait } from "node:timers/promises";
import {
  copyFromShare,
  createAllTags,
  createTag,
  download,
  expect,
  expectObservation,
  expectToPlay,
  FIGURE_NAMES,
  getButton,
  getPanelDataUrl,
  getSavedRun,
  getSlider,
  getSummary,
  hasPlayer,
  observe,
  openDrawer,
  seek,
  setAttribute,
  test,
  waitForFigure,
  waitForFrames,
  waitUntilSettled,
} from "../browser/fixtures.mjs";

const CAR_TAG = createTag("car");

test("a figure does not play inside a closed details, and keeps its state when moved or detached", async ({
  embed,
  page,
}) => {
  const car = await embed(`<details><summary>Open</summary>${CAR_TAG}</details><main></main>`);
  await waitForFrames(page, 30);
  expect((await observe(car)).step).toBe(0);
  await page.getByText("Open", { exact: true }).click();
  await expectToPlay(car);
  const [before, after] = await car.evaluate(async (element) => {
    element.seek(9);
    element.act({ position: -1 });
    const observation = [element.observe()];
    document.querySelector("main").append(element);
    element.remove();
    await new Promise((resolve) => setTimeout(resolve, 50));
    document.body.append(element);
    await element.ready;
    return [...observation, element.observe()];
  });
  expect(after).toEqual(before);
  expect((await getPanelDataUrl(car, "scene")).length).toBeGreaterThan(10_000);
});

test("a paused figure is redrawn for a new pixel ratio", async ({ embed, page }) => {
  const car = await embed('<freewheel-car at="3" style="width: 500px"></freewheel-car>');
  const session = await page.context().newCDPSession(page);
  for (const ratio of [2, 3]) {
    // Chromium's emulation notifies media queries of a new ratio only if the size changes too.
    await session.send("Emulation.setDeviceMetricsOverride", {
      width: 1000 + ratio,
      height: 1000,
      deviceScaleFactor: ratio,
      mobile: false,
    });
    await expect(car.locator("[data-panel=scene]")).toHaveAttribute("width", String(500 * ratio));
  }
});

test("attaching and removing a thousand figures leaks no nodes, listeners, heap or wasm memory", async ({
  embed,
  page,
}) => {
  await page.addInitScript(() => {
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...args) {
        super(...args);
        window.wasmMemories = [...(window.wasmMemories ?? []), this.exports.memory];
      }
    };
  });
  await embed('<freewheel-car at="1"></freewheel-car>');
  const session = await page.context().newCDPSession(page);
  const cycleFigures = async (cycleCount) => {
    await page.evaluate(
      async ([count, names]) => {
        for (let index = 0; index < count; index++) {
          const figure = document.createElement(`freewheel-${names[index % names.length]}`);
          document.body.prepend(figure);
          await figure.ready;
          if (index % 25 < 6) await new Promise(requestAnimationFrame);
          figure.remove();
        }
      },
      [cycleCount, FIGURE_NAMES],
    );
    await waitForFrames(page);
    // The first collection frees the JS objects, and later ones the DOM nodes that they retained.
    for (let round = 0; round < 3; round++) await session.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
    const { usedSize } = await session.send("Runtime.getHeapUsage");
    const wasmSizes = await page.evaluate(() => window.wasmMemories.map(({ buffer }) => buffer.byteLength));
    expect(wasmSizes).toHaveLength(2);
    return { nodes, jsEventListeners, heap: usedSize, wasm: wasmSizes[0] + wasmSizes[1] };
  };
  const [before, after] = [await cycleFigures(150), await cycleFigures(1002)];
  // Each tolerance is less than the cost of two figures, whereas a leak would retain a thousand.
  for (const [metric, tolerance] of Object.entries({ nodes: 500, jsEventListeners: 40, heap: 1e6, wasm: 140_000 })) {
    expect(after[metric] - before[metric], metric).toBeLessThan(tolerance);
  }
});

test("an off-screen or paused figure requests no animation frames", async ({ embed, page }) => {
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.frameRequestCount = 0;
    window.requestAnimationFrame = (callback) => ++window.frameRequestCount && request(callback);
  });
  const car = await embed(`${CAR_TAG}<div style="height: 3000px"></div>${createAllTags()}`);
  const countFrameRequests = async () => {
    const before = await page.evaluate("frameRequestCount");
    await wait(300);
    return (await page.evaluate("frameRequestCount")) - before;
  };
  expect(await countFrameRequests()).toBeGreaterThan(0);
  await page.evaluate(() => scrollTo(0, 1500));
  await expect.poll(countFrameRequests).toBe(0);
  await getButton(car, "Pause").click();
  await expect.poll(countFrameRequests).toBe(0);
});

test("a seek during a repaint that spans several frames is not lost", async ({ embed, page }) => {
  const car = await embed('<freewheel-car at="2" panels="scene"></freewheel-car>');
  await expect(getSummary(car)).toHaveText(/It parks/);
  await waitForFrames(page, 30);
  await car.evaluate(async (element) => {
    let now = performance.now();
    performance.now = () => 20 * ++now;
    // The update that this requests exceeds its budget in the first frame.
    element.pause();
    await new Promise(requestAnimationFrame);
    element.seek(0);
  });
  await expect(getSlider(car, "Car’s position")).toHaveAttribute("aria-valuenow", "-0.50");
});

for (const hiddenStyle of ["opacity: 0", "visibility: hidden", "display: none"]) {
  test(`under ${hiddenStyle} a figure does not play until it becomes visible`, async ({ embed, page }) => {
    const car = await embed(`<main style="${hiddenStyle}">${CAR_TAG}</main>`);
    await waitForFrames(page, 30);
    expect((await observe(car)).step).toBe(0);
    await page.locator("main").evaluate((main) => main.removeAttribute("style"));
    await expectToPlay(car);
  });
}

for (const name of FIGURE_NAMES) {
  test(`the ${name} works when it is moved into an iframe's document`, async ({ embed, page }) => {
    const buttonHtml = '<button data-figure="moved" data-do="step">On</button>';
    const originalFigure = await embed(
      `${createTag(name, 'id="moved" instruments at="1" style="width: 700px"')}
      <iframe width="900" height="900" srcdoc='<!doctype html><body style="background: #111">${buttonHtml}'></iframe>`,
    );
    await waitUntilSettled(originalFigure);
    const [before, { height }] = [await getSavedRun(originalFigure), await originalFigure.boundingBox()];
    await originalFigure.evaluate((element) => document.querySelector("iframe").contentDocument.body.append(element));

    const frame = page.frameLocator("iframe");
    const figure = await waitForFigure(frame);
    await expect(figure.locator(".card")).toHaveCSS("color-scheme", "dark");
    expect(await getSavedRun(figure)).toEqual(before);
    expect((await figure.boundingBox()).height).toBe(height);
    await setAttribute(figure, "style", "width: 500px");
    const canvas = figure.locator("canvas").first();
    await expect.poll(() => canvas.evaluate(({ width, clientWidth }) => width / clientWidth)).toBe(1);
    if (!(await hasPlayer(figure))) return;
    await getButton(frame, "On").click();
    await expectObservation(figure, (observation) => observation.step).toBe(2);
    await openDrawer(figure, "Share");
    expect(await copyFromShare(figure, "Copy embed code")).toContain('at="2"');
    await download(figure, "PNG");
  });

  test(`an exception in a frame of the ${name} is displayed and dispatched, and Reset recovers`, async ({
    embed,
    page,
  }) => {
    const figure = await embed(createTag(name, 'at="1"'));
    await waitUntilSettled(figure);
    const [{ settings }, summary] = [await getSavedRun(figure), await getSummary(figure).textContent()];
    const errorDetail = await figure.evaluate(
      (element) =>
        new Promise((resolve) => {
          const { prototype } = CanvasRenderingContext2D;
          const { setTransform } = prototype;
          prototype.setTransform = () => {
            prototype.setTransform = setTransform;
            throw new Error("the canvas is lost");
          };
          addEventListener("freewheel-error", ({ detail }) => resolve(detail));
          element.style.width = "600px";
        }),
    );
    expect(errorDetail).toBe("The figure stopped: the canvas is lost");
    await expect(figure.getByRole("alert")).toHaveText(errorDetail);
    await getButton(figure, "Reset").click();
    await expect(figure.getByRole("alert")).toHaveCount(0);
    await seek(figure, 1);
    await expect(getSummary(figure)).toHaveText(summary);
    expect((await getSavedRun(figure)).settings).toEqual(settings);
    await expect(page.locator("canvas").first()).not.toHaveAttribute("width", "300");
  });
}

test("an input near maxSteps replays without error", async ({ embed }) => {
  const figure = await embed(createTag("perception", 'instruments inputs="999700:mean:1"'));
  await getButton(figure, "Step").click();
  await expectObservation(figure, (observation) => observation.step).toBe(1);
  await seek(figure, 999_700);
  await expect(getSlider(figure, "Belief’s centre")).toHaveAttribute("aria-valuenow", "1.00", { timeout: 60_000 });
  await getButton(figure, "Play").click();
  await expect(getSummary(figure)).toHaveText(/^Settled/, { timeout: 60_000 });
  await expect(figure.getByRole("alert")).toHaveCount(0);
});
