// The grid's canvas layers, checked through recorded draw calls.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GridWorld, init } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";
import { filterTextMarks, findLayoutErrors, recordMarks } from "./recorder.mjs";

await init();
const { paintMapLayer, paintValueLayer, paintAgentLayer, getAgentMove, createSolution, computeLayout } =
  await importSource(
    ...["map-layer", "value-layer", "agent-layer", "solution", "layout"].map((name) => `figures/grid/${name}.ts`),
  );
const intl = createTestLocalizer("grid");
const WIDE_CANVAS = { width: 900, height: 380 };
const NARROW_CANVAS = { width: 296, height: 226 };

function createView(settings, sweepCount = 1e5, overrides = {}) {
  const grid = new GridWorld({ order: "rows", ...settings });
  grid.step(sweepCount);
  const solution = createSolution(grid.observe(), grid);
  return {
    solution,
    previous: solution,
    phase: 1,
    goalReward: grid.settings.goalReward,
    showsNumbers: false,
    ...overrides,
  };
}

function findCell({ solution }, point) {
  const [column, row] = computeLayout(WIDE_CANVAS, solution).toCoordinates(point);
  return row < solution.height ? row * solution.width + column : undefined;
}

/** The heatmap's alpha in each cell. A tile is recorded as its four corners. */
function getCellAlphas(view) {
  const byCell = Array.from(view.solution.values, () => 0);
  for (const { kind, color, points, alpha } of recordMarks(paintValueLayer, view, WIDE_CANVAS)) {
    if (kind !== "fill" || color !== "goal") continue;
    const cells = points.map((point) => findCell(view, point)).filter((cell) => cell !== undefined);
    for (const cell of cells) byCell[cell] = alpha;
  }
  return byCell;
}

/** The angle in degrees of the policy arrow of `color`, by cell. An arrow is 5 points: 2 of shaft and 3 of head. */
function getArrowAngles(view, color) {
  const { points } = recordMarks(paintValueLayer, view, WIDE_CANVAS).findLast(
    (mark) => mark.kind === "stroke" && mark.color === color,
  );
  const byCell = {};
  for (let start = 0; start < points.length; start += 5) {
    const [[x, y], [tipX, tipY]] = points.slice(start);
    byCell[findCell(view, [x, y])] = Math.round((Math.atan2(tipY - y, tipX - x) * 180) / Math.PI);
  }
  return byCell;
}

test("heatmap alpha is proportional to value, which propagates one cell per sweep", () => {
  const corridor = { map: "S...G", discount: 0.5, stepReward: 0 };
  const [maxAlpha] = getCellAlphas(createView(corridor)).slice(3);
  const getRelativeAlphas = (sweepCount) =>
    getCellAlphas(createView(corridor, sweepCount)).map((alpha) => Number((alpha / maxAlpha).toFixed(3)));
  assert.deepEqual(getRelativeAlphas(0), [0, 0, 0, 0, 0]);
  assert.deepEqual(getRelativeAlphas(2), [0, 0, 0.5, 1, 0]);
  assert.deepEqual(getRelativeAlphas(4), [0.125, 0.25, 0.5, 1, 0]);
  const colors = new Set(recordMarks(paintValueLayer, createView(corridor), WIDE_CANVAS).map(({ color }) => color));
  assert.ok(!colors.has("belief") && !colors.has("error"));
});

test("arrows show the policy, except in unconverged cells where all actions tie", () => {
  assert.deepEqual(getArrowAngles(createView({ map: "S./XG" }), "ink"), { 0: 0, 1: 90 });
  assert.deepEqual(getArrowAngles(createView({ map: "S...G" }, 1), "ink"), { 2: 0, 3: 0 });
});

test("actions changed since the baseline are highlighted and have a legend entry", () => {
  const { solution: baseline } = createView({ map: "S.G/..." });
  const view = createView({ map: "SXG/..." }, 99, { baseline });
  // In the baseline the start points right, and cells 3 and 4 point up.
  assert.deepEqual(getArrowAngles(view, "action"), { 0: 90, 3: 0, 4: 0 });
  assert.deepEqual(getArrowAngles(view, "ink"), { 5: -90 });
  assert.ok(
    filterTextMarks(recordMarks(paintValueLayer, view, WIDE_CANVAS)).some(({ text }) => text.includes("turned")),
  );
});

test("each cell's number is its value", () => {
  const view = createView({ map: "S..G" }, 9, { showsNumbers: true });
  const numbers = filterTextMarks(recordMarks(paintValueLayer, view, WIDE_CANVAS)).filter(
    ({ points }) => findCell(view, points[0]) !== undefined,
  );
  // 10, then −0.1 + 0.9·10, then −0.1 + 0.9·8.9.
  assert.deepEqual(
    numbers.map(({ text }) => text),
    ["7.91", "8.90", "10.00"],
  );
});

test("the agent is drawn in the cell at rolloutStep", () => {
  const view = createView({ map: "S./X./G." });
  const getAgentCell = (rolloutStep) =>
    findCell(
      view,
      recordMarks(paintAgentLayer, { ...view.solution, ...getAgentMove(view.solution, rolloutStep) }, WIDE_CANVAS).at(
        -1,
      ).circles[0].center,
    );
  assert.deepEqual([0, 1, 2, 3, 4].map(getAgentCell), [0, 1, 3, 5, 4]);
});

test("edge-case maps have no layout errors at any size or palette", () => {
  const cases = [
    { map: "...G/.X.H/S...", slip: 0.2 },
    { map: "G" },
    { map: "S" },
    { map: "S.X.G", discount: 1 },
    { map: "S.H.G", goalReward: -1000, pitReward: 1000, stepReward: -1000 },
    { map: `S${".".repeat(126)}G` },
    { map: GridWorld.maze(41), discount: 0.99 },
  ];
  for (const settings of cases) {
    const view = createView(settings, 1e5, {
      showsNumbers: true,
      baseline: createView(settings, 0).solution,
    });
    for (const size of [WIDE_CANVAS, NARROW_CANVAS]) {
      for (const palette of [{}, { dark: true }, { highContrast: true }]) {
        const marks = [
          [paintMapLayer, { ...view.solution, hasTent: true }],
          [paintValueLayer, view],
          [paintAgentLayer, { ...view.solution, ...getAgentMove(view.solution, 0), outlinedCell: 0 }],
        ].flatMap(([painter, layerView]) => recordMarks(painter, layerView, size, palette, intl));
        assert.deepEqual(findLayoutErrors(marks, size), [], `${settings.map.slice(0, 20)} at ${size.width}`);
      }
    }
  }
});
