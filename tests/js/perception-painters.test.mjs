// Tests the marks drawn by the painters of the perception figure.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Perception } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import {
  assertClose,
  createRuns,
  filterMarks,
  getCircles,
  getTexts,
  runSteps,
  testLayout,
  WIDE,
} from "./painter-helpers.mjs";
import { filterTextMarks, recordMarks } from "./recorder.mjs";

await init();
const painters = await importSource(
  "figures/perception/energy-bar.ts",
  "figures/perception/energy-decompositions.ts",
  "figures/perception/densities.ts",
);

const createBarView = (run, isSplit = false) => ({
  observation: run.observe(),
  isSplit,
  isAtMinimum: run.lowest().reached,
});

function createDensityView(run, isSimplified = true) {
  const { mean, variance, predicted, step } = run.observe();
  return {
    densities: run.densities(),
    mean,
    variance,
    predicted,
    sensation: 2,
    isSimplified,
    showsDragHint: !step,
    isDraggable: true,
  };
}

test("the axis and the surprise line are fixed, and the bar's height is monotonic in free energy", () => {
  const beliefs = [
    [5.5, 4],
    [3, 1],
    [2.5, 1],
    [2, 0.5],
    [1.7, 0.2],
    [1.5, 0.09],
  ];
  const views = beliefs.map(([mean, variance]) => createBarView(runSteps(new Perception(), 0, { mean, variance })));
  const markLists = views.map((view) => recordMarks(painters.paintEnergyBar, view, { width: 300, height: 190 }));
  const getAxisMarks = (marks) => [
    filterMarks(marks, "stroke", "ink"),
    filterTextMarks(marks).filter(({ text }) => /^\d+$/.test(text)),
  ];
  const tops = markLists.map((marks) => filterMarks(marks, "fill", "belief")[0].box.top);
  for (const [index, marks] of markLists.entries()) {
    assert.deepEqual(getAxisMarks(marks), getAxisMarks(markLists[0]));
    assert.equal(getCircles(marks, "goal").length, index === 5 ? 1 : 0);
    assert.equal(getTexts(marks).includes("↑ off the top"), index === 0);
    if (index) assert.ok(tops[index] > tops[index - 1] + 2, `${tops}`);
  }
  assertClose(tops[5], filterMarks(markLists[5], "stroke", "ink").at(-1).box.top, 1);
});

test("both decompositions give the bar the same height", () => {
  const run = runSteps(new Perception(), 0, { mean: 2, variance: 0.3 });
  const [unsplit, split] = [false, true].map((isSplit) =>
    recordMarks(painters.paintEnergyBar, createBarView(run, isSplit), WIDE),
  );
  assertClose(filterMarks(split, "fill", "ink")[0].box.top, filterMarks(unsplit, "fill", "belief")[0].box.top, 1e-6);
});

test("the touch targets of the two drag handles never overlap", () => {
  for (const mean of [-1, 0, 1.5, 3, 5, 5.9, 7]) {
    for (const deviation of [0.02, 0.1, 0.4, 0.7, 1, 1.4, 3]) {
      const view = createDensityView(runSteps(new Perception(), 0, { mean, variance: deviation ** 2 }));
      const { meanHandle, widthHandle } = painters.layOutDensities({ width: 296, height: 190 }, view);
      // A target is 44 × 36 px, and its center is at least 16 px from the panel's edges.
      const [meanX, widthX] = [meanHandle, widthHandle].map(([x]) => Math.min(280, Math.max(16, x)));
      assert.ok(widthX - meanX >= 44 || widthHandle[1] - meanHandle[1] >= 36, `${mean} ± ${deviation}`);
      assert.ok(meanHandle[1] >= 16 && widthHandle[1] <= 174, `${mean} ± ${deviation}`);
    }
  }
});

const runs = createRuns(
  Perception,
  [
    {},
    { sensoryVariance: 0.01 },
    { priorVariance: 0.01 },
    { link: "linear", sensation: 3, priorVariance: 0.02, sensoryVariance: 0.02 },
    { priorMean: 0 },
  ],
  [0, 3, 300],
);
testLayout(
  painters.paintEnergyBar,
  runs.flatMap((run) => [createBarView(run), createBarView(run, true)]),
  { width: 264, height: 190 },
);
testLayout(
  painters.paintDecompositions,
  runs.map((run) => createBarView(run)),
);
testLayout(
  painters.paintDensities,
  runs.flatMap((run) => [createDensityView(run), createDensityView(run, false)]),
);
