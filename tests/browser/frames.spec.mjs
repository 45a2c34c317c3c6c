// What a frame does and does not do. These tests count work, and do not time it.

import { createTag, expect, seek, test, waitForFrames } from "./fixtures.mjs";

const PIXEL_RATIO = 3;
const CAR_TAG = createTag("car", 'autoplay="false" speed="0.1"');

test.use({ viewport: { width: 390, height: 844 }, deviceScaleFactor: PIXEL_RATIO });

/** Runs in the page. Counts the work in the frames of `figure` while it plays, other than those that take a step. */
async function countWorkBetweenSteps(figure) {
  const counts = { frames: 0, renders: 0, layoutReads: 0, paints: 0 };
  const paintedCanvases = new Set();
  let frameCounts;
  const countCalls = (descriptorKey, owner, name, counter) => {
    const original = Object.getOwnPropertyDescriptor(owner, name)[descriptorKey];
    Object.defineProperty(owner, name, {
      [descriptorKey](...args) {
        if (frameCounts) frameCounts[counter]++;
        if (frameCounts && counter === "paints") paintedCanvases.add(this.canvas);
        return original.apply(this, args);
      },
    });
  };
  figure.play();
  // The first steps change the layers that are at rest, such as the hint's.
  while (figure.run.observation.step < 2) await new Promise(requestAnimationFrame);
  countCalls("value", CanvasRenderingContext2D.prototype, "setTransform", "paints");
  countCalls("value", Element.prototype, "getBoundingClientRect", "layoutReads");
  countCalls("value", window, "getComputedStyle", "layoutReads");
  for (const name of ["clientWidth", "clientHeight", "scrollHeight"])
    countCalls("get", Element.prototype, name, "layoutReads");
  for (const name of ["offsetWidth", "offsetHeight"]) countCalls("get", HTMLElement.prototype, name, "layoutReads");
  figure.addController({ hostUpdate: () => frameCounts && frameCounts.renders++ });

  const requestFrame = requestAnimationFrame;
  await new Promise((resolve) => {
    window.requestAnimationFrame = (callback) =>
      requestFrame((timeMs) => {
        const { step } = figure.run.observation;
        frameCounts = { frames: 1, renders: 0, layoutReads: 0, paints: 0 };
        callback(timeMs);
        const countedNames = figure.run.observation.step === step ? Object.keys(counts) : ["layoutReads"];
        for (const name of countedNames) counts[name] += frameCounts[name];
        frameCounts = undefined;
        if (counts.frames >= 15) resolve();
      });
  });
  const isScenery = (canvas) => !canvas.previousElementSibling && canvas.nextElementSibling;
  const repaintsScenery = [...paintedCanvases].some((canvas) => !canvas.isConnected || isScenery(canvas));
  return { ...counts, repaintsScenery };
}

for (const [name, attributes] of [
  ["car", 'speed="0.5" fit style="height: 500px"'],
  ["lane", 'speed="0.2"'],
  ["grid", 'speed="0.7" map="S.../..../...G"'],
]) {
  test(`${name}: a frame between steps paints, but renders no markup, reads no layout and leaves the scenery`, async ({
    embed,
  }) => {
    const figure = await embed(createTag(name, `autoplay="false" ${attributes}`));
    const { frames, paints, ...otherWork } = await figure.evaluate(countWorkBetweenSteps);
    expect(paints).toBeGreaterThanOrEqual(frames);
    expect(otherWork).toEqual({ renders: 0, layoutReads: 0, repaintsScenery: false });
  });
}

/** The pixel ratio of each layer of `figure`, followed by "bitmap" if it is one. */
const describeLayers = (figure) =>
  figure.locator("canvas").evaluateAll((canvases) =>
    canvases.map((canvas) => {
      const ratio = canvas.width / canvas.clientWidth;
      return canvas.getContext("bitmaprenderer") ? `${ratio} bitmap` : `${ratio}`;
    }),
  );

test("a moving layer has a pixel ratio of 2, and a layer at rest is a bitmap at the full ratio", async ({ embed }) => {
  const car = await embed(CAR_TAG, {}, { "content-security-policy": "default-src 'self' 'wasm-unsafe-eval'" });
  await expect.poll(() => describeLayers(car)).toEqual(["3 bitmap", "3 bitmap"]);
  await car.evaluate((element) => element.play());
  await expect.poll(() => describeLayers(car)).toEqual(["3 bitmap", "2"]);
  await seek(car, 5);
  await expect.poll(() => describeLayers(car)).toEqual(["3 bitmap", "3 bitmap"]);
});

test("a figure at rest requests no frames", async ({ embed, page }) => {
  await embed(CAR_TAG);
  await waitForFrames(page);
  const countFrameRequests = async () => {
    const requestFrame = requestAnimationFrame;
    let count = 0;
    window.requestAnimationFrame = (callback) => ++count && requestFrame(callback);
    for (let frame = 0; frame < 5; frame++) await new Promise(requestFrame);
    window.requestAnimationFrame = requestFrame;
    return count;
  };
  await expect.poll(() => page.evaluate(countFrameRequests)).toBe(0);
});

test("distant figures open after the visible one, unless a script or printing needs them", async ({ embed, page }) => {
  await embed(CAR_TAG);
  const states = await page.evaluate(async () => {
    document.body.style.cssText = "display: grid; gap: 10000px";
    const figures = [0, 1, 2].map(() => document.body.appendChild(document.createElement("freewheel-car")));
    const getOpenStates = () => figures.map(({ run }) => run.isOpen);
    await new Promise(setTimeout);
    const queuedStates = getOpenStates();
    figures[2].seek(3);
    const usedStates = getOpenStates();
    dispatchEvent(new Event("beforeprint"));
    return [queuedStates, usedStates, getOpenStates()];
  });
  expect(states).toEqual([
    [false, false, false],
    [false, false, true],
    [true, true, true],
  ]);
});
