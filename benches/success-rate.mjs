// How often the car parks, on seeded random cases that it was not tuned on.

import { randomInt, randomLcg, randomUniform } from "d3-random";
import { init, MountainCar } from "../dist/engine.js";
import { logStep } from "../scripts/shell.mjs";
import { computeMedian, printTable } from "./measure.mjs";

const CASE_COUNT = 300;
const NOISE_SEED_COUNT = 100;
const rng = randomLcg(2027);
const sampleUniform = (min, max) => randomUniform.source(rng)(min, max)();
const sampleInteger = (min, max) => randomInt.source(rng)(min, max + 1)();

/** 25 heights over [−2, 2], from a sum of three random sinusoids. */
function sampleTerrain() {
  const sinusoids = [1, 2, 3].map((harmonic) => ({
    frequency: harmonic * sampleUniform(0.8, 1.6),
    phase: sampleUniform(0, 7),
    amplitude: sampleUniform(0.1, 0.7) / harmonic,
  }));
  const getHeight = (x) =>
    sinusoids.reduce((sum, { frequency, phase, amplitude }) => sum + amplitude * Math.sin(frequency * x + phase), 0);
  return Array.from({ length: 25 }, (_, index) => getHeight(index / 6 - 2));
}

const sampleTask = () => ({
  engineLimit: sampleUniform(0.02, 0.08),
  friction: sampleUniform(0.02, 0.25),
  start: sampleUniform(-1.2, 1.2),
  goal: sampleUniform(-1.2, 1.2),
});

function runJob(settings, createJob) {
  const car = new MountainCar(settings);
  const report = createJob(car).complete();
  car.free();
  return report;
}

const evaluateOutcome = (settings) => runJob(settings, (car) => car.verdict());
const findMinSteps = (settings) => runJob(settings, (car) => car.benchmarks()).fewest.steps;
const isSuccess = ({ outcome }) => outcome === "swung" || outcome === "straight";

/** Whether `engineLimit` exceeds the terrain force at the goal, which is estimated by a central difference. */
function canHoldAtGoal(settings) {
  const car = new MountainCar(settings);
  const [leftHeight, rightHeight] = car.ground([settings.goal - 1e-6, settings.goal + 1e-6]);
  car.free();
  return Math.abs(rightHeight - leftHeight) / 2e-6 < settings.engineLimit;
}

/** Rejection-samples cases in which the car can hold at the goal, and a path to it exists within the horizon. */
function sampleSolvableCases(sampleSettings) {
  const cases = [];
  while (cases.length < CASE_COUNT) {
    const settings = sampleSettings();
    if (!canHoldAtGoal(settings)) continue;
    // At horizon 2 the agent rarely arrives, so the minimum comes from the independent path search.
    const minSteps = findMinSteps({ ...settings, horizon: 2 });
    if (minSteps > 5 && minSteps < 70)
      cases.push({ settings: { ...settings, horizon: minSteps + sampleInteger(3, 25) }, minSteps });
  }
  return cases;
}

function evaluateCases(name, cases, overrides) {
  const results = cases.map(({ settings, minSteps }) => ({
    ...evaluateOutcome({ ...settings, ...overrides }),
    minSteps,
  }));
  const successes = results.filter(isSuccess);
  const failures = results.filter((result) => !isSuccess(result));
  const failuresByOutcome = Map.groupBy(failures, ({ outcome }) => outcome);
  return [
    name,
    `${successes.length} of ${cases.length}`,
    `${computeMedian(successes.map(({ step, minSteps }) => step / minSteps)).toFixed(2)}×`,
    Array.from(failuresByOutcome, ([outcome, { length }]) => `${length} ${outcome}`).join(", "),
  ];
}

export async function benchmarkSuccessRate() {
  await init();
  logStep("Driving random cases");
  const classicCases = sampleSolvableCases(sampleTask);
  const randomTerrainCases = sampleSolvableCases(() => ({ ...sampleTask(), hill: sampleTerrain() }));
  const minSteps = findMinSteps({});
  const seedCases = Array.from({ length: NOISE_SEED_COUNT }, (_, seed) => ({ settings: { seed }, minSteps }));
  printTable(
    ["Cases", "Parks and stays", "Median steps ÷ fewest", "Otherwise"],
    [
      evaluateCases("The classic hill", classicCases),
      evaluateCases("Random hills", randomTerrainCases),
      evaluateCases("Those hills in fog", randomTerrainCases, { fog: true }),
      evaluateCases("In fog, with the camp hidden", randomTerrainCases, { fog: true, hiddenCamp: true }),
      ...[0.01, 0.02, 0.035, 0.05].map((sensorNoise) =>
        evaluateCases(`The default car, noise ${sensorNoise}`, seedCases, { sensorNoise }),
      ),
    ],
  );
}
