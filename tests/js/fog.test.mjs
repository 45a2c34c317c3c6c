// The painters and summaries of the car in fog, over whole runs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CarAgent, init, MountainCar } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";
import { filterTextMarks, findLayoutErrors, recordMarks } from "./recorder.mjs";

const modules = await importSource(
  ...["scene", "terrain-belief", "fog-mask", "action-values", "attempts", "messages"].map(
    (name) => `figures/car/fog/${name}.ts`,
  ),
  "figures/car/layout.ts",
);
await init();
const intl = createTestLocalizer();

const WIDE_SIZE = { width: 960, height: 330 };
const NARROW_SIZE = { width: 280, height: 154 };
const SETTINGS_CASES = [
  {},
  { learning: false },
  { hiddenCamp: true },
  { hiddenCamp: true, curiosity: false },
  { sensorNoise: 0.03 },
  { hill: [1, 0, 0.6, 0.2, 1], start: -1, goal: 1.9 },
];

function createSceneView(car, overrides = {}) {
  const terrain = modules.createTerrainProfile(car, modules.fitViewport(car, -2.1, 2.1));
  const observation = car.observe();
  const displayOptions = {
    magnification: 10,
    isGoalVisible: observation.knownCamp !== null,
    showsCandidatePaths: true,
    isChoiceHidden: false,
  };
  return {
    terrain,
    goal: car.settings.goal,
    observation,
    previousObservation: observation,
    phase: 1,
    belief: modules.readTerrainBelief(car, terrain),
    ...displayOptions,
    ...overrides,
  };
}

test("the fog painters have no layout errors at wide and narrow sizes", () => {
  for (const settings of SETTINGS_CASES) {
    const car = new MountainCar({ fog: true, ...settings });
    for (let step = 0; step <= 150; step += 6) {
      car.seek(step);
      if (step % 48 === 0) car.act({ position: car.settings.start });
      const scene = createSceneView(car, { isCurious: false });
      const { observation } = scene;
      for (const { width, height } of [WIDE_SIZE, NARROW_SIZE]) {
        for (const [painter, view, size] of [
          [modules.paintFogScene, scene, { width, height }],
          [
            modules.paintActionValues,
            { observation, includesInformationGain: car.settings.curiosity },
            { width: width - 24, height: 108 },
          ],
          [modules.paintAttempts, observation, { width: width - 90, height: 50 }],
        ]) {
          const description = `${painter.name} at step ${step} of ${JSON.stringify(settings)}, ${width} wide`;
          assert.deepEqual(findLayoutErrors(recordMarks(painter, view, size), size), [], description);
        }
      }
    }
  }
});

test("the spring's length is the prediction error times the labeled magnification", () => {
  const car = new MountainCar({ fog: true, learning: false });
  car.step(20);
  const marks = recordMarks(modules.paintFogScene, createSceneView(car), WIDE_SIZE);
  const springEnds = marks.filter(({ color }) => color === "error").flatMap(({ circles }) => circles);
  const [from, to] = springEnds.map(({ center }) => (center[0] * 4.2) / WIDE_SIZE.width - 2.1);
  // Under a flat terrain belief, the prediction error equals the classic hill's terrain force.
  const { position, velocity } = car.observe();
  const x = position - velocity;
  const terrainForce = x < 0 ? 0.05 * (2 * x + 1) : 0.05 * ((1 + 6 * x * x) * (1 + 5 * x * x) ** -1.5 + x ** 4 / 16);
  assert.ok(Math.abs(from - position) < 1e-9 && Math.abs(to - from - 10 * terrainForce) < 1e-9, `${from} to ${to}`);
  assert.ok(filterTextMarks(marks).some(({ text }) => text === "prediction error, magnified ×10"));
});

test("the scene has at most four labels, and the plan has one only while it is new", () => {
  for (const settings of SETTINGS_CASES.filter(({ sensorNoise }) => !sensorNoise)) {
    const car = new MountainCar({ fog: true, ...settings });
    for (let step = 0; step < 50; step++, car.step()) {
      const view = createSceneView(car, { showsCandidatePaths: false });
      const labels = filterTextMarks(recordMarks(modules.paintFogScene, view, WIDE_SIZE)).map(({ text }) => text);
      assert.ok(labels.length <= 4, `${labels} at step ${step}`);
      if (/retreating|runningUp|holding/.test(view.observation.behavior)) assert.ok(!labels.includes("its plan"));
    }
  }
});

test("the band's standard deviation is that of the sampled hills", () => {
  const positions = [-1.5, -0.45, 1];
  const squareSums = [0, 0, 0];
  const seedCount = 40;
  let car;
  for (let seed = 0; seed < seedCount; seed++) {
    car = new MountainCar({ fog: true, agent: "naive", seed });
    car.step(5);
    const [mean, ...samples] = car.possibleHills(positions);
    for (const heights of samples)
      for (const index of positions.keys()) squareSums[index] += (heights[index] - mean[index]) ** 2 / samples.length;
  }
  // With 640 samples the relative standard error is 3%.
  for (const [index, stdDev] of car.computeHeightStdDevs(positions).entries())
    assert.ok(Math.abs(Math.sqrt(squareSums[index] / seedCount) / stdDev - 1) < 0.1, `at ${positions[index]}`);
});

test("the scene does not depend on unvisited terrain or on a hidden goal", () => {
  const [marksA, marksB] = [1, 0.2].map((farHeight) => {
    const car = new MountainCar({
      fog: true,
      hiddenCamp: true,
      hill: [1, 0.5, 0, 0, 0, 0, 0, 0, farHeight],
      goal: farHeight + 0.8,
    });
    car.step(3);
    const scene = createSceneView(car);
    const terrain = modules.createTerrainProfile(car, { left: -2.1, right: 2.1, low: -0.02, high: 0.06 });
    return recordMarks(modules.paintFogScene, { ...scene, terrain }, WIDE_SIZE);
  });
  assert.deepEqual(marksA, marksB);
});

test("each action value sums to its path's score, and the maximum is selected", () => {
  for (const settings of SETTINGS_CASES) {
    const car = new MountainCar({ fog: true, ...settings });
    for (let step = 0; step < 40; step++, car.step()) {
      const rows = modules.getActionValues(intl, {
        observation: car.observe(),
        includesInformationGain: car.settings.curiosity,
      });
      const sums = rows
        .filter(({ unavailableReason }) => !unavailableReason)
        .map(({ utility, informationGain }) => utility + informationGain);
      const chosenRows = rows.filter((row) => row.isChosen);
      assert.equal(chosenRows.length, 1);
      assert.equal(chosenRows[0].utility + chosenRows[0].informationGain, Math.max(...sums));
      for (const [index, { score }] of car.observe().options.entries()) assert.ok(Math.abs(sums[index] - score) < 1e-9);
    }
  }
});

test("the summary reports parking exactly from the step at which the car stays parked", () => {
  for (const settings of SETTINGS_CASES.filter(({ sensorNoise }) => !sensorNoise)) {
    const car = new MountainCar({ fog: true, ...settings });
    const outcomeReport = car.verdict().complete();
    const path = Array.from({ length: outcomeReport.end + 1 }, (_, step) => {
      car.seek(step);
      return car.observe();
    });
    for (const observation of path) {
      const summary = modules.describeFog(intl, { observation, settings: car.settings, outcomeReport });
      const staysParked = path.slice(observation.step).every(({ atCamp, still }) => atCamp && still);
      assert.equal(/parked/.test(summary), staysParked, `${summary} at step ${observation.step}`);
    }
  }
});

test("CarAgent rejects an invalid or missing reading by name, and keeps its state", () => {
  const [agent, referenceAgent] = [0, 1].map(() => new CarAgent({ fog: true }));
  for (const instance of [agent, referenceAgent]) instance.drive(-0.5, 0);
  assert.throws(() => agent.drive(), /position/);
  assert.throws(() => agent.drive(-0.46), /velocity/);
  assert.throws(() => agent.drive("-0.46", 0.04), /position/);
  assert.throws(() => agent.drive(3.01, 0), /position/);
  assert.throws(() => agent.drive(-0.46, Number.NaN), /velocity/);
  assert.equal(agent.drive(-0.46, 0.04), referenceAgent.drive(-0.46, 0.04));
});

test("mergeRange merges overlapping ranges and keeps the result sorted", () => {
  const ranges = [
    [-2, -1.5],
    [-1, 0],
    [0.5, 1],
  ];
  assert.deepEqual(modules.mergeRange(ranges, [-0.2, 0.6]).flat(), [-2, -1.5, -1, 1]);
  assert.deepEqual(modules.mergeRange(ranges, [0.1, 0.2]).flat(), [-2, -1.5, -1, 0, 0.1, 0.2, 0.5, 1]);
});
