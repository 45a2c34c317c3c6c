// Tests the marks drawn by the painters of the guess figure.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, ParkedCar } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import {
  assertClose,
  createRuns,
  filterMarks,
  getSpringEnds,
  getTexts,
  runSteps,
  testLayout,
  toRoadPosition,
  WIDE,
} from "./painter-helpers.mjs";
import { recordMarks } from "./recorder.mjs";

await init();
const painters = await importSource("figures/guess/scene.ts");

const createView = (run, fog = true) => ({
  observation: run.observe(),
  guess: run.settings.guess,
  fog,
  showsHints: true,
  isDraggable: true,
});

test("the spring joins the guess to the last reading, and the histogram has one cell for each reading", () => {
  const view = createView(runSteps(new ParkedCar({ guess: 9 }), 25));
  const marks = recordMarks(painters.paintGuess, view, WIDE);
  const [from, to] = getSpringEnds(marks).map(([x]) => toRoadPosition(x));
  assertClose(from, 9, 1e-6);
  assertClose(to, view.observation.readings[24], 1e-6);
  assert.equal(filterMarks(marks, "fill", "ink").filter(({ points }) => points.length === 4).length, 25);
  assert.ok(!getTexts(marks).includes("the car"));
});

const runs = createRuns(
  ParkedCar,
  [0, 5, 10].map((guess) => ({ guess })),
  [0, 1, 5, 100],
);
testLayout(
  painters.paintGuess,
  runs.flatMap((run) => [createView(run), createView(run, false)]),
);
