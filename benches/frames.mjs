// Each figure's main-thread CPU time per frame, as a multiple of a bare scene's, and the article's first seconds.
// CPU time is steady on a shared machine, where a count of late frames is not.

import { existsSync, readFileSync } from "node:fs";
import { logStep } from "../scripts/shell.mjs";
import { measureArticleLoad } from "./element.mjs";
import { computeMedian, formatDuration, printTable } from "./measure.mjs";

const SCREENS = {
  laptop: { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1 },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 },
};
const ESSAY_PATHS = ["index.html", "experiments.html"].filter((path) => existsSync(`site/${path}`));
/** The figures of each essay's main line. */
const FIGURE_SELECTOR = "figure > [id]:not(#more *)";
const RUN_COUNT = 3;
const FRAMES_PER_RUN = 40;
const STARTUP_CPU_SLOWDOWN = 4;
const STARTUP_DURATION_MS = 5000;

/** Runs in the page. Calls back after each of `frameCount` frames, in a new task, as input events are. */
function installFrameLoop() {
  window.afterEachFrame = async (frameCount, callback) => {
    for (let index = 0; index < frameCount; index++) {
      await waitForFrame();
      await new Promise(setTimeout);
      callback?.(index);
    }
  };
}

/** Runs in the page. Moves `slider` from its minimum to its maximum and back. */
function sweepSlider(slider, frameCount) {
  const [min, max] = [Number(slider.min), Number(slider.max)];
  return afterEachFrame(frameCount, (index) => {
    slider.value = max - (max - min) * Math.abs((2 * index) / frameCount - 1);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/** Returns the median CPU milliseconds per frame of `runFrames`, which must take `FRAMES_PER_RUN` frames. */
async function measureCpuMs(page, runFrames = () => page.evaluate(`afterEachFrame(${FRAMES_PER_RUN})`)) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const readCpuMs = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  const samples = [];
  while (samples.length < RUN_COUNT) {
    const startMs = await readCpuMs();
    await runFrames();
    samples.push(((await readCpuMs()) - startMs) / FRAMES_PER_RUN);
  }
  await session.detach();
  return computeMedian(samples);
}

async function measureReferenceScene({ openPage }, screen) {
  const page = await openPage(undefined, { screen });
  await page.setContent(readFileSync("benches/reference-scene.html", "utf8"));
  await page.evaluate(installFrameLoop);
  await page.evaluate(`afterEachFrame(${FRAMES_PER_RUN})`);
  const cpuMs = await measureCpuMs(page);
  await page.close();
  return cpuMs;
}

/** Returns the CPU milliseconds per frame while `figure` plays, and while its first slider moves. Either may be absent. */
async function measureFigure(page, figure) {
  const isPlaying = await figure.evaluate(async (element) => {
    element.scrollIntoView({ behavior: "instant", block: "center" });
    element.reset();
    element.play();
    await afterEachFrame(20);
    return element.playing;
  });
  const playMs = isPlaying ? await measureCpuMs(page) : undefined;
  await figure.evaluate((element) => element.pause());
  const [slider] = await figure.locator("[part=control] [type=range]").all();
  const dragMs = slider && (await measureCpuMs(page, () => slider.evaluate(sweepSlider, FRAMES_PER_RUN)));
  return [playMs, dragMs];
}

/** Returns the results of `measureFigure` for each figure of the essays, by its id. */
async function measureEssays({ openPage }, screen) {
  const results = new Map();
  for (const path of ESSAY_PATHS) {
    const page = await openPage(path, { screen });
    await page.evaluate(installFrameLoop);
    await page.evaluate("waitForArticle()");
    for (const figure of await page.locator(FIGURE_SELECTOR).all())
      results.set(await figure.getAttribute("id"), await measureFigure(page, figure));
    await page.close();
  }
  return results;
}

/** Returns the intervals between the frames that follow the opening of the article's first figure, in order of length. */
async function measureStartup({ openPage }, screen) {
  const configureSession = (session) => session.send("Emulation.setCPUThrottlingRate", { rate: STARTUP_CPU_SLOWDOWN });
  const page = await openPage("", { screen, configureSession });
  const intervalsMs = await page.evaluate(async (durationMs) => {
    await document.querySelector("figure > [id]").ready;
    const timesMs = [performance.now()];
    while (timesMs.at(-1) < timesMs[0] + durationMs) timesMs.push(await waitForFrame().then(() => performance.now()));
    return timesMs.slice(1).map((timeMs, index) => timeMs - timesMs[index]);
  }, STARTUP_DURATION_MS);
  await page.close();
  return intervalsMs.sort((a, b) => a - b);
}

export async function benchmarkFrames(browser) {
  logStep("Timing frames");
  const [headers, cellsById, startupRows] = [["Figure"], new Map(), []];
  for (const [name, screen] of Object.entries(SCREENS)) {
    const referenceMs = await measureReferenceScene(browser, screen);
    console.log(`The bare scene on a ${name}: ${formatDuration(referenceMs)} per frame`);
    headers.push(`Playing, ${name}`, `Dragging, ${name}`);
    for (const [id, costsMs] of await measureEssays(browser, screen)) {
      const cells = costsMs.map((costMs) => (costMs ? `${(costMs / referenceMs).toFixed(1)}×` : ""));
      cellsById.set(id, [...(cellsById.get(id) ?? []), ...cells]);
    }
    const intervalsMs = await measureStartup(browser, screen);
    const formatQuantile = (fraction) => formatDuration(intervalsMs[Math.floor(fraction * (intervalsMs.length - 1))]);
    startupRows.push([name, ...[0.5, 0.95, 1].map(formatQuantile)]);
  }
  const rows = [...cellsById].filter(([, cells]) => cells.some(Boolean)).map((row) => row.flat());
  printTable(headers, rows);
  const startupTitle = `The first ${STARTUP_DURATION_MS / 1000} s, CPU slowed ${STARTUP_CPU_SLOWDOWN}×`;
  printTable([startupTitle, "Median frame", "95th percentile", "Longest"], startupRows);
  const { firstStepMs, outcomeMapMs } = await measureArticleLoad(browser);
  console.log(`The car's first step at 4 Mbit/s and 40 ms: ${formatDuration(firstStepMs)} after navigation`);
  console.log(`The whole map of outcomes: ${formatDuration(outcomeMapMs)}`);
}
