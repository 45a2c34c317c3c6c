// The running time of each case in the crate, in JavaScript and in an element, and how it scales with size.

import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import * as engine from "../dist/engine.js";
import { captureOutput, exitWithError, logStep } from "../scripts/shell.mjs";
import { CASES, SCALING_CASES } from "./cases.mjs";
import { measureElementMs } from "./element.mjs";
import { computeMedian, formatDuration, measureMedianMs, printTable } from "./measure.mjs";
import { installPeers, runPeer } from "./peers/index.mjs";

const CLASSES = { ...engine };

/** For each simulation, the scalar that must equal a peer's `answer`, to show that both solved the same problem. */
const ANSWER_GETTERS = {
  MountainCar: ({ position }) => position,
  GridWorld: ({ values }) => values.reduce((sum, value) => sum + value) / values.length,
  TMaze: ({ probability }) => probability.at(-1),
};
const ANSWER_TOLERANCE = 2e-3;

/** Runs a case, with a full observation after every `batchSize` steps. Returns the last observation. */
function runCase({ simulation, settings, steps }, batchSize = steps) {
  const run = new CLASSES[simulation](settings);
  let observation;
  do {
    run.step(batchSize);
    observation = run.observe();
  } while (observation.step < steps && !observation.finished);
  run.free();
  return observation;
}

/** Runs a case, observing only its `fields` after each step. */
function runCaseWithFields({ simulation, settings, steps, fields }) {
  const run = new CLASSES[simulation](settings);
  // The observed step stops increasing once the run has finished.
  for (let step = 0; step < steps && run.observe(fields).step === step; step++) run.step();
  run.free();
}

/** Runs `peer`, checks its answer, and formats its time and the ratio of that to each of `jsTimesMs`. */
function compareWithPeer(peer, benchCase, jsTimesMs) {
  const { name, milliseconds, answer } = runPeer(peer, benchCase);
  if (answer !== undefined) {
    const ownAnswer = ANSWER_GETTERS[benchCase.simulation](runCase(benchCase));
    // Negated so that NaN fails.
    if (!(Math.abs(ownAnswer - answer) <= ANSWER_TOLERANCE))
      exitWithError(`${name} found ${answer} and Freewheel ${ownAnswer}, in "${benchCase.name}".`);
  }
  const ratios = jsTimesMs.map((ownMs) => `${(milliseconds / ownMs).toFixed(1)}×`);
  return `${name} ${formatDuration(milliseconds / (benchCase.unitCount ?? 1))} (${ratios.join(", ")})`;
}

/** The median milliseconds of each of `CASES` in the native crate. */
function measureNativeTimesMs() {
  const casesPath = resolve("target/bench-cases.json");
  writeFileSync(casesPath, JSON.stringify(CASES));
  const options = { env: { ...process.env, BENCH_CASES: casesPath }, stdio: ["ignore", "pipe", 2] };
  const output =
    captureOutput(["cargo", "bench", "--quiet", "--bench", "native"], options) ?? exitWithError("cargo bench failed.");
  return output.split("\n").map((line) => Number(line.split(" ")[1]));
}

export async function benchmarkSpeed(browser) {
  installPeers();
  logStep("Timing the crate");
  const nativeTimesMs = measureNativeTimesMs();

  const [page, rows] = [await browser.openPage("figure.html#figure=perception&v=1"), []];
  for (const [index, benchCase] of CASES.entries()) {
    logStep(benchCase.name);
    const { unitCount = 1, steps, allFieldsSteps = steps, peers = [] } = benchCase;
    const bulkMs = measureMedianMs(() => runCase(benchCase));
    const allFieldsMs =
      measureMedianMs(() => runCase({ ...benchCase, steps: allFieldsSteps }, 1)) * (steps / allFieldsSteps);
    const elementMs = benchCase.figure && (await measureElementMs(page, benchCase));
    const jsTimesMs = [bulkMs, measureMedianMs(() => runCaseWithFields(benchCase)), allFieldsMs];
    const durations = [nativeTimesMs[index], ...jsTimesMs, elementMs].map((totalMs) =>
      formatDuration(totalMs && totalMs / unitCount),
    );
    const comparisons = peers.map((peer) => compareWithPeer(peer, benchCase, jsTimesMs));
    rows.push([benchCase.name, ...durations, comparisons.join("; ")]);
  }
  await page.close();
  printTable(
    ["Work", "Crate", "JS, bulk", "JS, some fields", "JS, all fields", "Element", "Peer (÷ each time in JS)"],
    rows,
  );
}

/** The longest step at the maximum horizon, the initial plan included, over a range of engine limits. */
function measureSlowestStepMs() {
  const measureRun = (settings) => {
    const durations = [];
    let start = performance.now();
    const car = new engine.MountainCar(settings);
    for (; durations.length <= 300; car.step()) {
      durations.push(performance.now() - start);
      start = performance.now();
    }
    car.free();
    return Math.max(...durations);
  };
  const engineLimits = Array.from({ length: 36 }, (_, index) => 0.01 + index * 0.002);
  const variants = engineLimits.flatMap((engineLimit) =>
    [true, false].map((hurry) => ({ horizon: 200, engineLimit, hurry })),
  );
  return Math.max(...variants.map((settings) => computeMedian([0, 1, 2].map(() => measureRun(settings)))));
}

/** A grid's time is divided by its number of sweeps, which also grows with its size. */
export function benchmarkScaling() {
  const rows = SCALING_CASES.map(([name, ...benchCases]) => {
    const [smallMs, largeMs] = benchCases.map((benchCase) => {
      const totalMs = measureMedianMs(() => runCase(benchCase));
      return benchCase.simulation === "GridWorld" ? totalMs / runCase(benchCase).step : totalMs;
    });
    return [name, formatDuration(smallMs), formatDuration(largeMs), `${(largeMs / smallMs).toFixed(1)}×`];
  });
  printTable(["Growth", "Small", "Large", "Ratio"], rows);
  console.log(`The slowest step at horizon 200: ${formatDuration(measureSlowestStepMs())}`);
}
