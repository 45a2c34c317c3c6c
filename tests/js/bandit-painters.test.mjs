// Tests the marks drawn by the painters of the bandit figure.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Bandit, init } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";
import {
  createRuns,
  filterMarks,
  getCircles,
  getTexts,
  NARROW,
  runSteps,
  testLayout,
  WIDE,
} from "./painter-helpers.mjs";
import { recordMarks } from "./recorder.mjs";

await init();
const painters = await importSource(
  "figures/bandit/posterior-plot.ts",
  "figures/bandit/regret-plots.ts",
  "figures/bandit/icon-array.ts",
);
const intl = createTestLocalizer("bandit");
const recordBanditMarks = (painter, view, size) => recordMarks(painter, view, size, {}, intl);

function createView(run, overrides) {
  const { settings } = run;
  const defaults = { agent: settings.agent, showsPullLabels: true, showsTrueRates: false };
  return {
    observation: run.observe(),
    posteriors: run.posteriors(),
    settings,
    names: [..."ABCDEFGHIJ"],
    ...defaults,
    ...overrides,
  };
}

test("a uniform density slopes up after a reward, and down after a pull without one", () => {
  const run = runSteps(runSteps(new Bandit({ rates: [1, 0, 0.5] }), 1, { pull: 1 }), 1, { pull: 0 });
  const getSlopeSigns = (painter, overrides) =>
    filterMarks(recordBanditMarks(painter, createView(run, overrides), WIDE), "stroke", "belief")
      .filter(({ dash }) => !dash.length)
      .map(({ points }) => Math.sign(Math.round(points[0][1] - points.at(-1)[1])) + 0);
  assert.deepEqual(getSlopeSigns(painters.paintPosteriors), [1, -1, 0]);
  assert.deepEqual(getSlopeSigns(painters.paintPosteriors, { animatedArm: 0 }), [-1, 0]);
  assert.deepEqual(
    [0, 1].flatMap((phase) => getSlopeSigns(painters.paintTransition, { arm: 0, phase })),
    [0, 1],
  );
});

test("each arm has one Thompson sample, and the filled marker is the maximum", () => {
  const run = new Bandit();
  for (let step = 0; step < 30; step++) {
    const marks = recordBanditMarks(painters.paintPosteriors, createView(runSteps(run, 1)), WIDE);
    const samples = filterMarks(marks, "stroke", "action").flatMap(({ circles }) =>
      circles.map(({ center }) => center),
    );
    const [{ center: selected }] = getCircles(marks, "action");
    assert.equal(samples.length, 3);
    assert.deepEqual(selected, samples[run.observe().visit.button]);
    assert.equal(selected[0], Math.max(...samples.map(([x]) => x)));
  }
});

test("long names with a common prefix stay distinct and on the canvas", () => {
  const names = ["red", "blue", "green"].map((color) => `${"Checkout with a large button, ".repeat(4)}${color}`);
  const labels = getTexts(recordBanditMarks(painters.paintPosteriors, createView(new Bandit(), { names }), NARROW));
  assert.deepEqual(
    labels.flatMap((label) => /^Checkout.*….* (\w+)$/.exec(label)?.[1] ?? []),
    ["red", "blue", "green"],
  );
});

test("the icon array has a filled dot for each success and a ring for each failure, or says what a dot stands for", () => {
  const record = (stepCount) => {
    const observation = runSteps(new Bandit({ agent: "manual", rates: [0.5, 0.5] }), stepCount).observe();
    const marks = recordBanditMarks(painters.paintIconArrays, { observation }, { width: 200, height: 240 });
    const rings = filterMarks(marks, "stroke", "muted").flatMap(({ circles }) => circles);
    // The key has one more filled dot.
    return { observation, texts: getTexts(marks), counts: [getCircles(marks, "goal").length - 1, rings.length] };
  };
  const few = record(30);
  assert.deepEqual(few.counts, [few.observation.reward, 30 - few.observation.reward]);
  const { texts, counts } = record(5000);
  assert.equal(Number(/\d+/.exec(texts.at(-1))) * (counts[0] + counts[1]), 5000);
});

const report = new Bandit({ visitors: 60 }).race().complete();

test("the regret plot draws or counts every run, and highlights one agent", () => {
  const marks = recordBanditMarks(painters.paintFinalRegrets, { report }, WIDE);
  const outlierCount = getTexts(marks).reduce((sum, text) => sum + Number(/^(\d+) more/.exec(text)?.[1] ?? 0), 0);
  assert.equal(getCircles(marks, "goal").length + getCircles(marks, "ink").length + outlierCount, 4 * 300);
  assert.equal(filterMarks(marks, "text", "goal").length, 1);
});

const runs = createRuns(
  Bandit,
  [
    {},
    { agent: "active" },
    { agent: "ucb", rates: [0, 1] },
    { agent: "greedy" },
    {
      counts: [
        [0, 0],
        [0, 0],
      ],
    },
    {
      counts: [
        [5e8, 1e9],
        [0, 0],
        [1, 3],
      ],
    },
  ],
  [0, 1, 9, 50_000],
);
const posteriorViews = runs.map((run) => createView(run, { showsTrueRates: !run.settings.counts.length }));
const regretViews = [{ report }, { report: new Bandit().race().report() }];
testLayout(painters.paintPosteriors, posteriorViews, { width: 158, height: 300 }, intl);
testLayout(painters.paintMeanRegret, regretViews, NARROW, intl);
testLayout(painters.paintFinalRegrets, regretViews, { width: 264, height: 220 }, intl);
