// Tests the marks drawn by the painters of the lane figure.

import { test } from "node:test";
import { init, Lane } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import { assertClose, createRuns, getSpringEnds, runSteps, testLayout, WIDE } from "./painter-helpers.mjs";
import { recordMarks } from "./recorder.mjs";

await init();
const painters = await importSource("figures/lane/scene.ts");

function createView(run) {
  const observation = run.observe();
  const history = run.history({ to: observation.step });
  const trace = Object.fromEntries(["step", ...run.declaration.columns].map((name) => [name, [...history[name]]]));
  return { observation, previousObservation: observation, phase: 1, trace, precision: run.settings.sensoryTrust };
}

test("the spring joins the belief to the reading, at the road's scale", () => {
  const view = createView(runSteps(new Lane(), 40));
  const ends = getSpringEnds(recordMarks(painters.paintLaneScene, view, WIDE));
  // The lane, from −1 to 1, takes the middle half of the height.
  const offsets = ends.map(([, y]) => (WIDE.height / 2 - y) / (WIDE.height / 4));
  assertClose(offsets[0], view.observation.belief, 1e-6);
  assertClose(offsets[1], view.observation.reading, 1e-6);
});

const EXTREME_SETTINGS = [{}, { action: false, wind: 1 }, { perception: false }, { sensoryTrust: 1000 }];
testLayout(painters.paintLaneScene, createRuns(Lane, EXTREME_SETTINGS, [0, 60, 300]).map(createView));
