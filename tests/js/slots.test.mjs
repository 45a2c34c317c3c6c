// The hint task as a game, and the marks and sentences of its figure.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sum } from "d3-array";
import { HintTask, init } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";
import { getCircles, runSteps } from "./painter-helpers.mjs";
import { recordMarks } from "./recorder.mjs";
import { playStrategy, STRATEGIES } from "./slots-helpers.mjs";

await init();
const source = await importSource(
  ...["animation", "messages", "scene", "trial-strip", "trial-strip-view"].map((name) => `figures/slots/${name}.ts`),
);
const intl = createTestLocalizer("slots");
const SIZE = { width: 800, height: 300 };

test("the coins are 4 for a win, 2 for a win after a hint and −1 for a loss", () => {
  const listPayoffs = (strategy) => {
    const { trials, coins } = playStrategy(new HintTask(), strategy).observe().subject;
    assert.equal(coins, sum(trials.map((trial) => trial.coins)));
    return [...new Set(trials.map((trial) => trial.coins))].sort();
  };
  assert.deepEqual([STRATEGIES.neverSwitches, STRATEGIES.alwaysAsks].map(listPayoffs), [
    [-1, 4],
    [-1, 2],
  ]);
});

test("the subject's game stops with its inputs, while the agents play on", () => {
  const task = runSteps(playStrategy(new HintTask(), STRATEGIES.switches, 3), 100);
  const { subject, agent, isExample, finished } = task.observe();
  assert.deepEqual([subject.trials.length, agent.trials.length, isExample, finished], [3, 20, false, true]);
  assert.equal(task.fit().complete().frames.length, 4);
});

test("a hint without a play leaves the subject an example", () => {
  const task = runSteps(new HintTask(), 20, { hint: true });
  assert.deepEqual(task.observe(), runSteps(new HintTask(), 20).observe());
});

test("the fit does not depend on the playhead or on the agent's settings", () => {
  const task = playStrategy(new HintTask(), STRATEGIES.switches, 4);
  const expected = task.fit().complete();
  task.seek(1);
  task.configure({ win: 8, forgetting: 0 });
  assert.deepEqual(task.fit().complete(), expected);
});

test("under the flat prior, 90% of the probability takes 90% of the points", () => {
  const [prior] = playStrategy(new HintTask(), STRATEGIES.switches, 1).fit().complete().frames;
  assert.equal(prior.crediblePointCount, Math.ceil(0.9 * prior.posterior.length));
});

test("nothing in the game reveals the better machine before its end", () => {
  const observation = playStrategy(new HintTask(), STRATEGIES.neverSwitches, 19).observe();
  const disguised = structuredClone(observation);
  for (const trial of disguised.subject.trials) trial.betterMachine = "right";
  disguised.subject.reversalTrial = null;
  const render = (shown) => [
    source.describePlay(intl, shown),
    recordMarks(source.paintTrialStrip, source.createTrialStripView(intl, shown, "play", 0, true), SIZE),
    recordMarks(
      source.paintMachines,
      source.getMachinesView({ observation: shown, previousObservation: shown, phase: 1, player: "subject" }),
      SIZE,
    ),
  ];
  assert.deepEqual(render(disguised), render(observation));
});

test("the strip has a coin for each win, with the left machine's above the right one's", () => {
  const observation = playStrategy(new HintTask(), STRATEGIES.alwaysAsks).observe();
  const view = source.createTrialStripView(intl, observation, "play", 0, true);
  const coinYs = getCircles(recordMarks(source.paintTrialStrip, view, SIZE), "goal").map(({ center }) => center[1]);
  const wins = observation.subject.trials.filter(({ coins }) => coins > 0);
  assert.deepEqual(
    coinYs.map((y) => (y === Math.min(...coinYs) ? "left" : "right")),
    wins.map(({ machine }) => machine),
  );
});

test("the headline asks until the last trial, and then names only what the intervals support", () => {
  const formatHeadlines = (strategy, trialCount) => {
    const fit = playStrategy(new HintTask({ seed: 15 }), strategy, trialCount)
      .fit()
      .complete();
    return [trialCount - 1, trialCount].map((usedCount) => source.formatFitHeadline(intl, fit, usedCount, false));
  };
  assert.deepEqual(formatHeadlines(STRATEGIES.neverSwitches, 20), [
    "Which agent plays like you?",
    "You played like a rash agent that is slow to forget.",
  ]);
  assert.equal(formatHeadlines(STRATEGIES.neverSwitches, 1)[1], "Your choices do not single out one kind of agent.");
  assert.equal(formatHeadlines(STRATEGIES.alternates, 20)[1], "None of these agents plays like you.");
});
