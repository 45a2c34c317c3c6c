// Tests each `data-claim` of experiments.html against the figure beside it, as the page configures it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { mean, range } from "d3-array";
import { computeLogLikelihood, DiscreteWorld, init } from "../../dist/engine.js";
import { MODELS } from "../../scripts/build/models.mjs";
import { assertClose, definePageTests, runSteps } from "./pages.mjs";
import { playStrategy, STRATEGIES, toLog } from "./slots-helpers.mjs";

await init();
const { document, testClaim } = definePageTests("experiments.html");
const MODEL = MODELS["hint-task"];
const SEEDS = range(1, 201);
const REVERSAL_TRIAL = MODEL.world.schedule[0].trial;

/** The final observation of the game with each of `SEEDS`. */
const playGames = (createRun, changes) => SEEDS.map((seed) => runSteps(createRun({ ...changes, seed }), 20));
const getHintRate = (trials) => mean(trials, ({ hint }) => Number(hint !== null));

// The game

testClaim("trial-count", (createRun, trialCount) => assert.equal(runSteps(createRun(), 100).step, trialCount));
testClaim("odds", (createRun, betterPercent, worsePercent) => {
  const trials = playGames(createRun).flatMap(({ baseline }) => baseline.trials.filter(({ machine }) => machine));
  const plays = Object.groupBy(trials, ({ machine, betterMachine }) => machine === betterMachine);
  const getWinPercent = (group) => 100 * mean(group, ({ coins }) => Number(coins > 0));
  assertClose(getWinPercent(plays.true), betterPercent, 2);
  assertClose(getWinPercent(plays.false), worsePercent, 2);
  // The agents' model has the same odds.
  assert.deepEqual(MODEL.A[1][2][0].slice(2), [betterPercent / 100, worsePercent / 100]);
});
testClaim("hint", (createRun) => {
  const { subject, winCoins } = playStrategy(createRun(), STRATEGIES.alwaysAsks).observe();
  assert.ok(subject.trials.every(({ hint, betterMachine }) => hint === betterMachine));
  assert.equal(Math.max(...subject.trials.map(({ coins }) => coins)), winCoins / 2);
});

// Agents

testClaim("same-luck", (createRun) => {
  const { subject, agent } = playStrategy(createRun(), STRATEGIES.alwaysAsks).observe();
  for (const [index, trial] of agent.trials.entries()) {
    const subjectTrial = subject.trials[index];
    assert.equal(trial.betterMachine, subjectTrial.betterMachine);
    if (trial.machine === subjectTrial.machine) assert.equal(trial.coins > 0, subjectTrial.coins > 0);
  }
  const [game, watch, fit] = ["game", "watch", "fit"].map((id) => document.getElementById(id).getAttribute("seed"));
  assert.deepEqual([watch, fit], [game, game]);
});
testClaim("asks-when-unsure", (createRun) => {
  const trials = playGames(createRun).flatMap(({ agent }) => agent.trials);
  const getConfidence = ({ beliefLeft }) => Math.max(beliefLeft, 1 - beliefLeft);
  assert.ok(getHintRate(trials.filter((trial) => getConfidence(trial) < 0.6)) > 0.6);
  assert.ok(getHintRate(trials.filter((trial) => getConfidence(trial) > 0.8)) < 0.2);
});
testClaim("asks-after-swap", (createRun) => {
  const getRate = (games, from) => getHintRate(games.flatMap(({ agent }) => agent.trials.slice(from, from + 4)));
  for (const games of [playGames(createRun), [runSteps(createRun(), 20)]])
    assert.ok(getRate(games, REVERSAL_TRIAL + 2) > 2 * getRate(games, REVERSAL_TRIAL - 4));
});
testClaim("hints-by-win", (createRun, smallWin, smallWinHints, largeWin, minHints, maxHints) => {
  const countHints = (win) => mean(playGames(createRun, { win }), ({ agent }) => agent.hintCount);
  assert.equal(Math.round(countHints(smallWin)), smallWinHints);
  assertClose(countHints(largeWin), (minHints + maxHints) / 2, (maxHints - minHints) / 2);
});
testClaim("perseveration", (createRun, baselineCount, trialCount, forgetting, agentCount) => {
  const games = playGames(createRun);
  const countWorsePlays = (player) => Math.round(mean(games, (game) => game[player].worsePlayCount));
  assert.deepEqual(["baseline", "agent"].map(countWorsePlays), [baselineCount, agentCount]);
  assert.deepEqual([20 - REVERSAL_TRIAL, createRun().settings.forgetting], [trialCount, forgetting]);
});
testClaim("forgetting-cost", (createRun) => {
  const games = playGames(createRun, { forgetting: 1 });
  const listStableTrials = (player) => games.flatMap((game) => game[player].trials.slice(0, REVERSAL_TRIAL));
  const getMeanCoins = (player) => mean(listStableTrials(player), ({ coins }) => coins);
  assert.ok(getMeanCoins("agent") < 0.92 * getMeanCoins("baseline"));
  const trialsAfterLoss = games.flatMap(({ agent: { trials } }) =>
    trials.slice(1, REVERSAL_TRIAL).filter((_, index) => {
      const { coins, hint, machine } = trials[index];
      return coins < 0 && !hint && machine === "left";
    }),
  );
  assert.ok(trialsAfterLoss.every(({ beliefLeft }) => beliefLeft < 0.5));
});

// Plans

const CUE = 3;
testClaim("curiosity-alone", (_) => {
  const policies = new DiscreteWorld({ model: MODEL }).plan();
  const [, hintThenLeft, , left] = policies.utility;
  assert.ok(hintThenLeft < left && policies.informationGain[1] > policies.informationGain[3]);
});
testClaim("arm-reliability", (createRun, winCount, playCount) =>
  assert.equal(createRun().settings.rewardProbability, winCount / playCount),
);
testClaim("fixed-plans", (createRun) => {
  const { next, prospects } = createRun().observe();
  assert.ok(next !== CUE && prospects[CUE].probability < 0.05);
});
testClaim("tree-plans", (createRun) => {
  const maze = createRun({ sophisticated: true });
  const { next, leftPays } = maze.observe();
  assert.deepEqual([maze.settings.curiosity, next, runSteps(maze, 1).next], [false, CUE, leftPays ? 1 : 2]);
});

// Fits

testClaim("bayes-rule", (createRun) => {
  const { grid, frames } = createRun().fit().complete();
  const log = toLog(MODEL, runSteps(createRun(), 20).subject);
  const getLogs = ([winIndex, forgettingIndex]) => [
    Math.log(frames.at(-1).posterior[winIndex * grid[1].length + forgettingIndex]),
    computeLogLikelihood(MODEL, log, { win: grid[0][winIndex], forgettingRate: grid[1][forgettingIndex] }),
  ];
  const [first, second] = [getLogs([6, 12]), getLogs([10, 3])];
  assertClose(first[0] - second[0], first[1] - second[1], 1e-9);
});
testClaim("landmarks", (createRun) => {
  const expectedCorners = { alwaysAsks: [false, true], switches: [true, true], neverSwitches: [true, false] };
  for (const [name, expected] of Object.entries(expectedCorners)) {
    for (const seed of [createRun().settings.seed, 1, 2]) {
      const { frames } = playStrategy(createRun({ seed }), STRATEGIES[name]).fit().complete();
      const [win, forgetting] = frames.at(-1).parameters;
      assert.deepEqual([win.mean > 4.5, forgetting.mean > 0.5], expected, `${name}, seed ${seed}`);
    }
  }
});
testClaim("style-thresholds", (createRun, _percent, winMidpoint, forgettingMidpoint) => {
  const classify = ({ interval: [low, high] }, midpoint, [below, above]) =>
    high < midpoint ? below : low > midpoint ? above : "unclear";
  const tasks = [createRun({ seed: 9 }), createRun({ seed: 10 }), playStrategy(createRun(), STRATEGIES.neverSwitches)];
  for (const task of tasks) {
    const { frames, riskStyle, memoryStyle } = task.fit().complete();
    const [win, forgetting] = frames.at(-1).parameters;
    assert.equal(riskStyle, classify(win, winMidpoint, ["cautious", "rash"]));
    assert.equal(memoryStyle, classify(forgetting, forgettingMidpoint, ["stubborn", "fickle"]));
  }
});

let recovery;
function getRecovery(createRun) {
  recovery ??= createRun().recovery().complete();
  return recovery;
}
testClaim("subject-count", (createRun, count) => assert.equal(getRecovery(createRun).subjects.length, count));
testClaim("interval-width", (createRun, fewTrials, manyTrials) => {
  const getWidth = (trialCount) => getRecovery(createRun).history[trialCount].parameters[0].meanIntervalWidth;
  assertClose(getWidth(fewTrials), 1 / 2, 0.08);
  assertClose(getWidth(manyTrials), 1 / 6, 0.02);
});

// This section has no figure.

testClaim("below-chance", (createRun) => {
  const beatsChance = (name) => playStrategy(createRun({}, "fit"), STRATEGIES[name]).fit().complete().beatsChance;
  assert.deepEqual(["alternates", "switches"].map(beatsChance), [false, true]);
});
testClaim("fixed-parameters", (createRun, reversalTrial, learningRate, precision) => {
  assert.equal(runSteps(createRun({}, "game"), 20).agent.reversalTrial, reversalTrial);
  assert.deepEqual(
    [REVERSAL_TRIAL, MODEL.parameters.learningRate.value, MODEL.parameters.actionPrecision.value],
    [reversalTrial, learningRate, precision],
  );
});

test("the essay calls precision by no other name", () =>
  assert.doesNotMatch(document.querySelector("main").textContent, /variance|trust/i));
