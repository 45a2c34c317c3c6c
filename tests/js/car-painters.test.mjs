// The painters of the car's panels `scene`, `reach` and `chain`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, MountainCar } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";
import { assertClose, filterMarks, getTexts } from "./painter-helpers.mjs";
import { filterTextMarks, findLayoutErrors, recordMarks } from "./recorder.mjs";

await init();
const importCarModules = (...labels) => importSource(...labels.map((name) => `figures/car/${name}.ts`));
const { paintScene, paintBackground, fitViewport, createTerrainProfile, getPositionRange, computeSceneLayout } =
  await importCarModules("scene", "background", "layout");
const { paintPhasePlaneBackground, paintSearchOverlay, fitPhasePlane } = await importCarModules(
  "reach/background",
  "reach/painter",
  "reach/layout",
);
const { paintChain, paintPositions, paintForces, paintCosts, getSlidePhase, describePhase } = await importCarModules(
  "chain/painter",
  "chain/iteration-plots",
  "chain/phases",
  "chain/messages",
);
const WIDE_SIZE = { width: 900, height: 340 };
const NARROW_SIZE = { width: 320, height: 220 };

const filterFills = (marks, color) => filterMarks(marks, "fill", color);

function createSceneView(settings, step = 0) {
  const car = new MountainCar(settings);
  car.seek(step);
  const [observation, { hill, goal, sensorNoise }] = [car.observe(), car.settings];
  const terrain = createTerrainProfile(
    car,
    fitViewport(car, ...getPositionRange(hill.length > 0, goal, [observation.position])),
  );
  const noisyTrace = sensorNoise ? car.history({ to: step }) : undefined;
  return { terrain, goal, hasTent: true, observation, previousObservation: observation, phase: 1, noisyTrace };
}
const getWorldPosition = ({ terrain: { left, right } }, [x]) => left + ((right - left) * x) / WIDE_SIZE.width;

test("the car is drawn on the ground at its position, tilted by the slope", () => {
  for (const [hill, expectedTiltSign] of [
    [[0, 1, 2], -1],
    [[2, 1, 0], 1],
    [[1, 1, 1], 0],
  ]) {
    const view = createSceneView({ hill, start: 1, agent: "manual" });
    const body = filterFills(recordMarks(paintScene, view, WIDE_SIZE), "ink").find(({ svg }) => svg);
    const groundLine = recordMarks(paintBackground, view, WIDE_SIZE).findLast(
      ({ kind, points }) => kind === "stroke" && points.length > 100,
    );
    const groundPoint = groundLine.points.find(([x]) => x >= body.origin[0]);
    assertClose(getWorldPosition(view, body.origin), 1, 1e-9);
    assertClose(body.origin[1], groundPoint[1], 1.5);
    assert.equal(Math.sign(Math.round(100 * body.angle)) + 0, expectedTiltSign);
  }
});

test("a goal without a tent has only its flag", () => {
  const countGoalShapes = (hasTent) =>
    filterFills(recordMarks(paintBackground, { ...createSceneView({}), hasTent }, WIDE_SIZE), "goal").length;
  assert.deepEqual([countGoalShapes(true), countGoalShapes(false)], [3, 1]);
});

test("the plan has one dot for each step up to its deadline, and the arrow shows its first force", () => {
  const view = createSceneView({});
  const marks = recordMarks(paintScene, view, WIDE_SIZE);
  const dots = filterFills(marks, "belief").find(({ circles }) => circles.length > 1).circles;
  assert.equal(dots.length, view.observation.deadline);
  for (const [step, { center }] of dots.entries())
    assertClose(getWorldPosition(view, center), view.observation.predicted[step], 1e-9);
  const [arrow] = filterFills(marks, "action");
  assert.ok(getWorldPosition(view, [arrow.box.right]) < -0.5, "the first force is negative");
  assert.deepEqual(filterFills(recordMarks(paintScene, createSceneView({ agent: "manual" }), WIDE_SIZE), "belief"), []);
});

test("with sensor noise, the last five readings and the belief are drawn at their positions", () => {
  const view = createSceneView({ sensorNoise: 0.05, hill: [1, 1, 1] }, 8);
  const marks = recordMarks(paintScene, view, WIDE_SIZE);
  const groundY = computeSceneLayout(WIDE_SIZE, view.terrain).getGroundPoint(0)[1];
  const readings = filterFills(marks, "ink")
    .flatMap(({ circles }) => circles)
    .filter(({ center }) => center[1] > groundY);
  assert.equal(readings.length, 5);
  for (const [age, { center }] of readings.entries())
    assertClose(getWorldPosition(view, center), view.noisyTrace.reading[8 - age], 1e-9);
  const beliefOutline = marks.findLast(({ kind, color, svg }) => kind === "stroke" && color === "belief" && svg);
  assertClose(getWorldPosition(view, beliefOutline.origin), view.observation.belief, 1e-9);
  assert.notEqual(view.observation.belief, view.observation.position);
  assert.ok(["readings", "believed"].every((name) => getTexts(marks).includes(name)));
  assert.ok(!getTexts(recordMarks(paintScene, createSceneView({}), WIDE_SIZE)).includes("readings"));
});

test("the scene has no layout errors on any preset with all labels shown", () => {
  const labels = {
    comparisonPosition: 0.3,
    comparisonDriver: "naive",
    driver: "active",
    hint: "dragHint",
  };
  for (const { name, ...scenario } of MountainCar.presets()) {
    for (let step = 0; step < 60; step += 4) {
      const view = { ...createSceneView({ ...scenario, sensorNoise: 0.01 }, step), ...labels };
      for (const size of [WIDE_SIZE, NARROW_SIZE]) {
        assert.deepEqual(findLayoutErrors(recordMarks(paintScene, view, size), size), [], `${name} at step ${step}`);
      }
    }
  }
});

function createReachView(horizon, settings) {
  const car = new MountainCar({ horizon, ...settings });
  const reachableSet = car.reach().complete();
  const plane = fitPhasePlane(car, reachableSet, 0.5);
  return {
    plane,
    reachableSet,
    goal: 0.5,
    horizon,
    depth: reachableSet.rings.length,
    pathProgress: 1,
    planProgress: 1,
  };
}

test("the phase plane's axes do not depend on the horizon, and no labels overlap", () => {
  for (const size of [
    { width: 900, height: 370 },
    { width: 320, height: 310 },
  ]) {
    const axes = filterTextMarks(recordMarks(paintPhasePlaneBackground, createReachView(5), size));
    for (const horizon of [5, 10, 14, 15, 16, 80]) {
      const view = createReachView(horizon);
      assert.deepEqual(filterTextMarks(recordMarks(paintPhasePlaneBackground, view, size)), axes);
      assert.deepEqual(
        findLayoutErrors([...axes, ...recordMarks(paintSearchOverlay, view, size)], size),
        [],
        `horizon ${horizon}`,
      );
    }
  }
});

test("an exhausted search, whose last frontier is empty, has no layout errors", () => {
  const [view, size] = [createReachView(200, { engineLimit: 0.01 }), { width: 900, height: 370 }];
  assert.equal(view.reachableSet.rings.at(-1).to.positions.length, 0);
  for (const painter of [paintPhasePlaneBackground, paintSearchOverlay])
    assert.deepEqual(findLayoutErrors(recordMarks(painter, view, size), size), []);
});

test("each phase of the chain has force bars, no layout errors and correct plurals", () => {
  const car = new MountainCar();
  for (const step of [0, 1, 14, 15, 16, 30]) {
    car.seek(step);
    const [observation, optimizerTrace] = [car.observe(), car.deliberation()];
    for (let phase = 0; phase <= getSlidePhase(optimizerTrace); phase++) {
      const view = { observation, optimizerTrace, phase, goal: 0.5, engineLimit: 0.04 };
      assert.doesNotMatch(
        describePhase(createTestLocalizer(), phase, observation, optimizerTrace),
        /\b1 steps|NaN|undefined/,
      );
      for (const [painter, width] of [
        [paintChain, 296],
        [paintChain, 860],
        [paintPositions, 296],
        [paintForces, 170],
        [paintCosts, 110],
      ]) {
        const size = { width, height: 150 };
        assert.deepEqual(findLayoutErrors(recordMarks(painter, view, size), size), [], `step ${step}, beat ${phase}`);
      }
      assert.notDeepEqual(filterFills(recordMarks(paintForces, view, WIDE_SIZE), "action"), []);
    }
  }
});

test("computeMinY interpolates the segments that cross the range, where no point lies in it", async () => {
  const { computeMinY } = await importCarModules("trajectory");
  const points = [
    [0, 100],
    [200, 0],
  ];
  assert.equal(computeMinY(points, 50, 150), 25);
  assert.equal(computeMinY(points.toReversed(), 50, 150), 25);
  assert.equal(computeMinY(points, 250, 350), Infinity);
});
