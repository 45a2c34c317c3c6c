// Tests each `data-claim` of the article against the figure beside it, as the page configures it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../../scripts/build/bundles.mjs";
import { runInChild } from "./child.mjs";
import { createTestLocalizer } from "./localizer.mjs";
import {
  assertClose,
  definePageTests,
  GridWorld,
  getColumn,
  getVerdict,
  MountainCar,
  rootMeanSquare,
  runSteps,
} from "./pages.mjs";

const { describeReach } = await importSource("figures/car/reach/messages.ts");
const { document, testClaim } = definePageTests("index.html");
const isParkedAtEnd = (car) => ["swung", "straight"].includes(getVerdict(car).outcome);

// The puzzle

testClaim("swing-up", (createRun) => {
  assert.ok(!isParkedAtEnd(createRun({ agent: "naive" })));
  assert.equal(getVerdict(createRun()).outcome, "swung");
  assert.ok(getVerdict(createRun()).backedTo < -0.8);
});
testClaim("first-force", (createRun) => {
  const car = createRun();
  assert.equal(car.observe().planned[0], runSteps(car, 1).force);
});
testClaim("short-horizon", (createRun, horizon) => {
  const car = createRun({ horizon });
  assert.equal(getVerdict(car).outcome, "shortSighted");
  assert.ok(Math.min(...getColumn(car, "force", 10).slice(1)) > 0.039);
});
testClaim("strong-engine", (createRun, engineLimit) =>
  assert.equal(getVerdict(createRun({ engineLimit })).outcome, "straight"),
);
testClaim("slope-force", (createRun, maxTerrainForce, engineLimit) => {
  const getSlope = (x) => (MountainCar.height(x + 1e-6) - MountainCar.height(x)) / 1e-6;
  assertClose(
    Math.max(...Array.from({ length: 101 }, (_, index) => getSlope(index / 100 - 0.5))),
    maxTerrainForce,
    1e-4,
  );
  assert.equal(createRun().settings.engineLimit, engineLimit);
});
testClaim("full-throttle", (createRun) => {
  const car = createRun();
  car.act({ pedal: 1 });
  const [path, { start, goal }] = [getColumn(car, "position", 40), car.settings];
  assertClose((Math.max(...path) - start) / (goal - start), 0.75, 0.03);
  assert.ok(path.at(-1) < Math.max(...path) - 0.1);
});

// Believing

testClaim("readings-converge", (createRun) => {
  const { belief, position, precision } = runSteps(createRun(), 100);
  assertClose(belief, position, 2 / Math.sqrt(precision));
});
testClaim("sensor-weight", (createRun) => {
  const [minPrecision, maxPrecision] = createRun().declaration.settings.sensorPrecision.slider;
  const getSensorWeight = (sensorPrecision) => createRun({ sensorPrecision }).observe().sensorShare;
  assert.ok(getSensorWeight(minPrecision) < 0.1 && getSensorWeight(maxPrecision) > 0.8);
});
testClaim("posterior-mode", (createRun) => {
  const {
    productCurve: { x, y },
    belief,
  } = runSteps(createRun(), 200);
  assertClose(x[y.indexOf(Math.max(...y))], belief, 0.05);
});
testClaim("precisions-add", (createRun) => {
  const { priorPrecision, sensorPrecision } = createRun().settings;
  assertClose(createRun().observe().precision, priorPrecision + sensorPrecision, 1e-12);
});
testClaim("thompson-choice", (createRun) => {
  const { expectation, button } = runSteps(createRun({ agent: "thompson" }), 5).visit;
  assert.equal(expectation[button], Math.max(...expectation));
});
testClaim("exploration-decays", (createRun) => {
  const pulledArms = getColumn(createRun({ agent: "thompson" }), "button", 1000);
  const countSuboptimalPulls = (startStep) =>
    pulledArms.slice(startStep, startStep + 200).filter((button) => button !== 2).length;
  assert.ok(countSuboptimalPulls(800) < countSuboptimalPulls(1) / 2);
});
testClaim("beta-prior", (createRun, priorCount) => {
  const { alpha, beta } = createRun().observe();
  assert.deepEqual([...alpha, ...beta], Array(6).fill(priorCount));
});
testClaim("energy-minimum", (createRun) => {
  const springs = createRun();
  const { expected, sensed, priorPrecision: prior, sensorPrecision: sensor } = springs.settings;
  springs.act({ belief: 0 });
  assertClose(runSteps(springs, 200).belief, (prior * expected + sensor * sensed) / (prior + sensor), 0.01);
});
testClaim("size-example", (createRun, size, predictedBrightness, sensedBrightness) => {
  const { priorMean, sensation } = createRun().settings;
  assert.deepEqual(
    [priorMean, createRun().observe().predicted, sensation],
    [size, predictedBrightness, sensedBrightness],
  );
});
testClaim("free-energy-bound", (createRun) => {
  const [initial, final] = [0, 100].map((steps) => runSteps(createRun(), steps));
  assert.equal(final.surprise, initial.surprise);
  assert.ok(final.surprise < final.freeEnergy && final.freeEnergy < initial.freeEnergy);
});
testClaim("complexity-accuracy", (createRun) => {
  const { freeEnergy, complexity, accuracy } = runSteps(createRun(), 2);
  assertClose(complexity - accuracy, freeEnergy, 1e-12);
});
testClaim("bits-per-nat", (_, bitsPerNat) => assertClose(bitsPerNat, 1 / Math.LN2, 0.005));

// Acting

testClaim("action-reduces-energy", (createRun) => {
  const [initial, final] = [0, 300].map((steps) => runSteps(createRun({ pinned: true }), steps));
  assert.ok(final.belief === initial.belief && final.energy < initial.energy);
  assertClose(final.position, final.belief, 0.05);
});
const findLaneDepartureStep = (lane) => getColumn(lane, "offset", 300).findIndex((offset) => Math.abs(offset) > 1);
testClaim("lane-without-action", (createRun) => {
  assert.equal(findLaneDepartureStep(createRun()), -1);
  const { inLane, verdict } = runSteps(createRun({ action: false }), 100);
  assert.deepEqual([inLane, verdict.believes], [false, "outOfLane"]);
});
testClaim("lane-without-perception", (createRun) => {
  const { inLane, belief } = runSteps(createRun({ perception: false }), 100);
  assert.deepEqual([inLane, belief], [false, 0]);
});
testClaim("high-precision", (createRun) => {
  const getSteeringRms = (changes) => rootMeanSquare(getColumn(createRun(changes), "steering", 300));
  assert.ok(getSteeringRms({ sensoryTrust: 1000 }) > 2.5 * getSteeringRms());
});
testClaim("low-precision", (createRun) => assert.ok(findLaneDepartureStep(createRun({ sensoryTrust: 0.001 })) > 0));
testClaim("lane-horizon", (createRun, horizon) => assert.equal(createRun().observe().predicted.length, horizon));
testClaim("grid-rewards", (createRun) => {
  const { goalReward, stepReward } = createRun().settings;
  assert.ok(stepReward < 0 && goalReward > -10 * stepReward);
});
testClaim("value-propagation", (createRun) => {
  const grid = createRun();
  const cells = GridWorld.clean(grid.settings.map).replaceAll("/", "");
  const initialValues = runSteps(grid, 1).values;
  assert.ok(initialValues[cells.indexOf("S")] < 0 && Math.max(...initialValues) >= grid.settings.goalReward);
  assert.ok(runSteps(grid, 1e4).values[cells.indexOf("S")] > 0);
});
testClaim("unreachable-goal", (createRun) => {
  assert.deepEqual([createRun().settings.horizon, createRun().reach().complete().finding], [10, "nothing"]);
  // Cross-check with the finer search, which has no depth limit.
  assert.ok(getVerdict(createRun()).fewestSteps > 10);
});
testClaim("first-path", (createRun) => {
  const { finding, way } = createRun({ horizon: 30 }).reach().complete();
  assert.ok(finding === "parks" && Math.min(...way.positions) < createRun().settings.start - 0.2);
});
testClaim("replanning", (createRun) => {
  const car = createRun({ horizon: 12 });
  assert.ok(car.reach().complete().finding === "nothing" && isParkedAtEnd(car));
});
test("the reachability summary predicts parking at exactly the horizons at which the car parks", () => {
  for (let horizon = 5; horizon <= 20; horizon++) {
    const car = new MountainCar({ horizon });
    const summary = describeReach(createTestLocalizer(), car.reach().complete(), horizon, getVerdict(car));
    assert.equal(/parks at step|slowly enough to stop.*refines/.test(summary), isParkedAtEnd(car), summary);
  }
});
testClaim("plan-refinement", (createRun) => {
  const { guess, passes } = createRun({ horizon: 30 }).deliberation();
  assert.ok(guess === "search" && passes.at(-1).cost < passes[0].cost);
});
testClaim("no-prediction-error", (createRun) =>
  assertClose(rootMeanSquare(getColumn(createRun({ horizon: 30 }), "error", 60)), 0, 1e-12),
);
testClaim("failure-reasons", (createRun) => {
  const getPresetOutcome = (presetName, changes) => {
    const { name, ...landscape } = MountainCar.presets().find(({ name }) => name === presetName);
    return getVerdict(createRun({ ...landscape, ...changes })).outcome;
  };
  assert.deepEqual(
    [getPresetOutcome("unclimbable"), getPresetOutcome("detour", { engineLimit: 0.04, horizon: 12 })],
    ["tooWeak", "shortSighted"],
  );
});

// Finding out

testClaim("flat-prior", (createRun) => assert.equal(rootMeanSquare([...createRun().observe().believedPull]), 0));
testClaim("no-learning", (createRun) => {
  assert.equal(getVerdict(createRun()).outcome, "neverLearned");
  assert.ok(rootMeanSquare(getColumn(createRun(), "error", 1000).slice(900)) > 0.03);
});
testClaim("terrain-learning", (createRun) => {
  const car = createRun({ learning: true });
  assert.equal(getVerdict(car).outcome, "swung");
  assert.ok(Math.min(...getColumn(car, "force", 6).slice(1)) > 0);
  // Knot 14 is at position −0.25, which the car passes within 10 steps.
  assert.ok(car.observe().pullDoubt[14] > 5 * runSteps(car, 10).pullDoubt[14]);
});
testClaim("maze-setup", (createRun) => {
  assert.equal(createRun().observe().movesLeft, 3);
  assert.ok(createRun().settings.rewardProbability > 0.95);
});
testClaim("cue-first", (createRun) => {
  const maze = createRun({ agent: "active" });
  const { prospects, next, leftPays } = maze.observe();
  assert.ok(next === 3 && prospects[3].learns === Math.max(...prospects.map(({ learns }) => learns)));
  const afterCue = runSteps(maze, 1);
  assert.ok(afterCue.prospects.every(({ learns }) => learns < 1e-9) && afterCue.next === (leftPays ? 1 : 2));
});
testClaim("blurred-cue", (createRun) => {
  for (const cueValidity of [0.5, 0.6, 0.7, 0.8]) {
    const { prospects, next, motive } = createRun({ agent: "active", cueValidity }).observe();
    assert.deepEqual([motive, prospects[next].rewardChance], ["information", 0.5]);
    assert.ok(prospects[1].probability + prospects[2].probability > 0.75 && [1, 2].includes(next));
  }
});
testClaim("maze-depth", (createRun) => assert.equal(createRun().settings.depth, 2));
testClaim("incurious-car", (createRun) =>
  assert.equal(getVerdict(createRun({ curiosity: false })).outcome, "stayedPut"),
);
testClaim("curious-car", (createRun) => {
  const { motive, knownCamp } = runSteps(createRun(), 25);
  assert.deepEqual([motive, knownCamp, getVerdict(createRun()).outcome], ["curiosity", null, "swung"]);
});

// After the end

testClaim("rxinfer-fallback", (createRun, arrivalStep) => assert.equal(getVerdict(createRun()).step, arrivalStep));
testClaim("rxinfer-trajectory", (createRun, arrivalStep, finalPosition) => {
  assert.ok(Math.min(...getColumn(createRun(), "force", 32).slice(2)) > 0.03);
  assert.ok(Math.min(...getColumn(createRun(), "position", arrivalStep)) < -1.2);
  assert.deepEqual([getVerdict(createRun()).outcome, getVerdict(createRun()).step], ["passed", arrivalStep]);
  assertClose(getVerdict(createRun()).position, finalPosition, 0.005);
});
testClaim("active-arrival", (createRun, goal, maxStep) => {
  const { parkedAt, position } = runSteps(createRun({ agent: "active" }), 40);
  assert.ok(parkedAt > 0 && parkedAt < maxStep);
  assertClose(position, goal, 0.005);
});
testClaim("cost-decreases", (createRun) => {
  const costs = createRun()
    .deliberation()
    .passes.map(({ cost }) => cost);
  assert.ok(costs.length > 2 && costs.every((cost, pass) => !pass || cost <= costs[pass - 1]));
});
testClaim("outcome-map", (createRun, minParkingLimit, minReachingLimit) => {
  const [NEVER, REACHED, PARKED] = [0, 1, 2];
  const { cells, engineLimits } = createRun().outcomes().complete();
  const rows = [...engineLimits].map((limit, row) => [limit, [...cells.slice(40 * row, 40 * row + 40)]]);
  for (const [limit, row] of rows) {
    if (limit > 0.045) assert.ok(row.every((cell) => cell === PARKED));
    if (limit > minReachingLimit + 0.002 && limit < minParkingLimit)
      assert.ok(row.at(-1) === REACHED && !row.includes(PARKED), `${limit}`);
    if (limit <= minReachingLimit - 0.001) assert.ok(row.every((cell) => cell === NEVER));
  }
  // The map has no row at `minParkingLimit`, but the slider can select it.
  assert.deepEqual(
    [minParkingLimit - 0.001, minParkingLimit].map((engineLimit) => isParkedAtEnd(createRun({ engineLimit }))),
    [false, true],
  );
  const findMinHorizonIndex = (minLimit) => rows.find(([limit]) => limit >= minLimit)[1].findIndex(Boolean);
  assert.ok(
    findMinHorizonIndex(0.024) > findMinHorizonIndex(0.03) && findMinHorizonIndex(0.03) > findMinHorizonIndex(0.04),
  );
});
testClaim("race-seeds", (createRun, seedCount) => assert.equal(createRun().race().complete().seeds, seedCount));
testClaim("race-ranking", (createRun) => {
  const { racers } = createRun().race().complete();
  const rankAgentsBy = (key) => racers.toSorted((a, b) => a[key].at(-1) - b[key].at(-1)).map(({ agent }) => agent);
  assert.deepEqual(rankAgentsBy("mean").slice(0, 2).sort(), ["active", "thompson"]);
  assert.equal(rankAgentsBy("spread").at(-1), "greedy");
});

test("the code listing prints the output in its final comment", () => {
  const code = document.querySelector(".listing code").textContent;
  assert.equal(runInChild(code.replace("./engine.js", "./dist/engine.js")), code.split("// ").at(-1));
});

test("the article calls precision by no other name", () =>
  assert.doesNotMatch(document.querySelector("main").textContent, /variance|trust/i));
