// The time of likelihoods and fits on the hint task, beside a decision in the maze, and how it grows with their size.

import {
  computeLogLikelihood,
  DiscreteWorld,
  fitParameters,
  init,
  readChoices,
  simulateTrials,
  TMaze,
} from "../dist/engine.js";
import { MODELS } from "../scripts/build/models.mjs";
import { logStep } from "../scripts/shell.mjs";
import { formatDuration, measureMedianMs, printTable } from "./measure.mjs";

const HINT_TASK = MODELS["hint-task"];
const TRIAL_COUNT = 32;
const MAZE_DECISION_COUNT = 300;

const simulateSubject = (trialCount) => simulateTrials(HINT_TASK, { trialCount });
const formatRatio = (ratio) => `${ratio.toFixed(2)}×`;

/** In one call to the wasm, which is the maze's fastest. */
function measureMazeDecisionMs() {
  const runMaze = () => {
    const maze = new TMaze({ depth: 2 });
    maze.step(MAZE_DECISION_COUNT);
    maze.free();
  };
  return measureMedianMs(runMaze) / MAZE_DECISION_COUNT;
}

function measureLikelihoodMs(trialCount) {
  const log = simulateSubject(trialCount);
  return measureMedianMs(() => computeLogLikelihood(HINT_TASK, log));
}

function measureFitMs(trialCount, [winCount, precisionCount]) {
  const log = simulateSubject(trialCount);
  const grid = { win: { count: winCount }, actionPrecision: { count: precisionCount } };
  return measureMedianMs(() => fitParameters(HINT_TASK, log, grid).complete());
}

/** What a figure computes when a parameter's slider moves. */
function measureReplayMs(trialCount) {
  const [world, lastStep] = [new DiscreteWorld({ model: HINT_TASK }), trialCount * HINT_TASK.trialLength];
  world.seek(lastStep);
  let win = 2;
  const milliseconds = measureMedianMs(() => {
    win += 1e-3;
    world.configure({ parameters: { win } });
    world.record(lastStep).complete();
  });
  world.free();
  return milliseconds;
}

function measureReadingMs(trialCount) {
  const world = new DiscreteWorld({ model: HINT_TASK });
  const { rows } = world.stepTable(trialCount * HINT_TASK.trialLength).complete();
  world.free();
  const text = rows.map((row) => row.join()).join("\n");
  return measureMedianMs(() => readChoices(HINT_TASK, text));
}

export async function benchmarkExperiments() {
  await init();
  logStep("Timing experiments");
  const [mazeMs, fitMs] = [measureMazeDecisionMs(), measureFitMs(TRIAL_COUNT, [41, 41])];
  const decisionCount = TRIAL_COUNT * HINT_TASK.trialLength;
  const createRow = (name, totalMs, count) => [
    name,
    formatDuration(totalMs),
    formatDuration(totalMs / count),
    formatRatio(totalMs / count / mazeMs),
  ];
  printTable(
    [`Hint task, ${TRIAL_COUNT} trials`, "Time", "For each decision", "÷ a maze decision"],
    [
      ["Maze, a decision at depth 2", "", formatDuration(mazeMs), ""],
      createRow("A 41×41 fit", fitMs, 41 * 41 * decisionCount),
      createRow("One likelihood, from JSON", measureLikelihoodMs(TRIAL_COUNT), decisionCount),
      createRow("A replay with its record", measureReplayMs(TRIAL_COUNT), decisionCount),
    ],
  );
  const scalingCases = [
    ["Likelihood, 320 to 3,200 trials", (scale) => measureLikelihoodMs(320 * scale)],
    ["Fit, 32 to 320 trials", (scale) => measureFitMs(TRIAL_COUNT * scale, [10, 10])],
    ["Fit, 200 to 2,000 points", (scale) => measureFitMs(TRIAL_COUNT, [20 * scale, 10])],
    ["Simulation, 320 to 3,200 trials", (scale) => measureMedianMs(() => simulateSubject(320 * scale))],
    ["Choices CSV, 320 to 3,200 trials", (scale) => measureReadingMs(320 * scale)],
  ];
  const scalingRows = scalingCases.map(([name, measureMs]) => {
    const [smallMs, largeMs] = [1, 10].map(measureMs);
    return [name, formatDuration(smallMs), formatDuration(largeMs), formatRatio(largeMs / smallMs)];
  });
  printTable(["Growth", "Small", "Large", "Ratio"], scalingRows);
}
