// Tests the marks drawn by the painters of the springs figure.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Springs } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import {
  assertClose,
  createRuns,
  filterMarks,
  getCircles,
  getSpringEnds,
  runSteps,
  testLayout,
  toRoadPosition,
  WIDE,
} from "./painter-helpers.mjs";
import { recordMarks } from "./recorder.mjs";

await init();
const painters = await importSource(
  "figures/springs/densities.ts",
  "figures/springs/energy-plot.ts",
  "figures/springs/pinned.ts",
);

function createView(run) {
  const observation = run.observe();
  const { belief, position } = observation;
  return { observation, settings: run.settings, belief, position, showsHints: true, isDraggable: true };
}

test("the springs join at the posterior mean, below the mode of the posterior curve", () => {
  const run = new Springs({ expected: 2, priorPrecision: 1, sensed: 8, sensorPrecision: 3 });
  const marks = recordMarks(painters.paintDensities, createView(run), WIDE);
  assert.deepEqual(
    getSpringEnds(marks).map(([x]) => Number(toRoadPosition(x).toFixed(6))),
    [2, 6.5, 6.5, 8],
  );
  const [{ points, box }] = filterMarks(marks, "stroke", "belief").filter(({ width }) => width === 2.5);
  assertClose(toRoadPosition(points.find(([, y]) => y === box.top)[0]), 6.5, 0.1);
});

test("the energy axis is fixed, and the marker's height is proportional to the energy", () => {
  const [low, high] = [6, 1].map((belief) =>
    recordMarks(painters.paintEnergyPlot, createView(runSteps(new Springs(), 0, { belief })), WIDE),
  );
  const getTicks = (marks) => filterMarks(marks, "text", "muted");
  const getMarkerY = (marks) => getCircles(marks, "belief").find(({ radius }) => radius === 8).center[1];
  assert.deepEqual(getTicks(high), getTicks(low));
  // The energies are 8.375 and 43.375, and the ticks are 20 apart.
  const [zeroTickY, twentyTickY] = getTicks(low).map(({ box }) => box.top);
  assertClose(getMarkerY(low) - getMarkerY(high), (35 / 20) * (zeroTickY - twentyTickY));
});

const POSITIONS = [0, 5, 10];
const EXTREME_SETTINGS = POSITIONS.flatMap((expected) =>
  POSITIONS.flatMap((sensed) => [0.1, 5].map((sensorPrecision) => ({ expected, sensed, sensorPrecision }))),
);
const initialViews = createRuns(Springs, EXTREME_SETTINGS, [0]).map(createView);
const pinnedSettings = EXTREME_SETTINGS.map((settings) => ({ ...settings, pinned: true }));
testLayout(painters.paintDensities, initialViews);
testLayout(painters.paintEnergyPlot, initialViews);
testLayout(painters.paintPinned, createRuns(Springs, pinnedSettings, [0, 8, 200]).map(createView));
