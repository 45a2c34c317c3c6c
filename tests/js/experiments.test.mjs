// The experiment functions convert their arguments, reports and errors. Their logic is tested in the crate.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as engine from "../../dist/engine.js";
import { MODELS } from "../../scripts/build/models.mjs";

await engine.init();

const model = MODELS["hint-task"];
const log = engine.simulateTrials(model, { trialCount: 12, seed: 5, parameters: { win: 3 } });

test("a likelihood equals that of an agent that is stepped along the log", () => {
  const agent = new engine.DiscreteAgent(model, { win: 5 });
  let expected = 0;
  for (const { outcomes, actions, moves } of log.trials) {
    for (const [index, move] of moves.entries()) {
      agent.observe(outcomes[index]);
      assert(agent.allowedMoves().includes(move));
      expected += Math.log(agent.moveChances()[move]);
      agent.act(actions[index]);
    }
    agent.observe(outcomes.at(-1));
    assert.throws(() => agent.plan(), /end the trial/);
    agent.endTrial();
  }
  assert.deepEqual(agent.counts().pD, [log.trials.at(-1).counts.at(-1), null]);
  const fit = engine.fitParameters(model, log, { win: Float64Array.of(2, 5) }).complete();
  for (const actual of [engine.computeLogLikelihood(model, log, { win: 5 }), fit.logLikelihood[1]]) {
    assert(Math.abs(actual - expected) < 1e-9, `actual ${actual}, expected ${expected}`);
  }
});

test("a fit works in slices, and throws if the log is impossible at every point", () => {
  const job = engine.fitParameters(model, log, ["win", "actionPrecision"]);
  assert.equal(job.work(0), false);
  assert.deepEqual([job.report().isComplete, job.report().grid[1].length], [false, 41]);
  job.free();
  const [first] = log.trials;
  const impossible = { trials: [{ ...first, outcomes: first.outcomes.with(0, [0, 2, 0]) }] };
  assert.throws(() => engine.fitParameters(model, impossible, ["win"]).complete(), {
    field: "trials[0].outcomes[0][1]",
  });
});

test("a lazy run's table reads back as the simulated log, and its rival has other parameters", () => {
  const world = new engine.DiscreteWorld({ model, seed: 5 });
  world.lazy = true;
  world.seek(24);
  world.configure({ parameters: { win: 3 } });
  assert.equal(world.settings.parameters, "win=3");
  assert.deepEqual(world.record(24).complete(), log);
  const csv = world.stepTable(24).complete().rows.join("\n");
  const [{ fit }] = engine.fitSubjects(model, engine.readChoices(model, csv), { win: [4] }).complete().subjects;
  assert.equal(fit.bestLogLikelihood, engine.computeLogLikelihood(model, log));
  const { parameters } = world.rival({ forgettingRate: 0.5 }).outline();
  assert.deepEqual([parameters[0].value, parameters[3].value], [3, 0.5]);
});

test("invalid arguments are rejected by name", () => {
  for (const [field, call] of [
    ["trials", () => engine.simulateTrials(model, { trials: 3 })],
    ["trialCount", () => engine.simulateTrials(model, {})],
    ["seed", () => engine.simulateTrials(model, { trialCount: 1, seed: -1 })],
    ["parameters.win", () => engine.computeLogLikelihood(model, log, { win: Number.NaN })],
    ["log", () => engine.computeLogLikelihood(model, log.trials)],
    ["trials[0]", () => engine.computeLogLikelihood(model, { trials: [null] })],
    ["grid", () => engine.fitParameters(model, log)],
    ["subjects[1].trials", () => engine.fitSubjects(model, [log, { trials: [] }], ["win"])],
    ["subjectCount", () => engine.recoverParameters(model, ["win"], { trialCount: 4, subjectCount: 1e6 })],
    ["choices", () => engine.readChoices(model, 7)],
  ]) {
    assert.throws(call, { field });
  }
});
