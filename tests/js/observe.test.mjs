import assert from "node:assert/strict";
import { test } from "node:test";
import * as engine from "../../dist/engine.js";

await engine.init();

const simulations = Object.values({ ...engine }).filter((value) => value.prototype instanceof engine.Simulation);

test("the engine exports all ten simulations", () => assert.equal(simulations.length, 10));

for (const Simulation of simulations) {
  test(`${Simulation.name}: observe(fields) returns that subset of the full observation`, () => {
    const run = new Simulation();
    run.step(3);
    const full = run.observe();
    const names = Object.keys(full);
    assert.deepEqual(run.observe([]), { step: full.step });
    for (const name of names) assert.deepEqual(run.observe([name, name]), { step: full.step, [name]: full[name] });
    assert.deepEqual(run.observe(names.toReversed()), full);
  });

  test(`${Simulation.name}: 120 calls of step() equal one step(120)`, () => {
    const [stepped, batched] = [new Simulation(), new Simulation()];
    for (let step = 0; step < 120; step++) stepped.step();
    batched.step(120);
    assert.deepEqual([stepped.observe(), stepped.save()], [batched.observe(), batched.save()]);
  });

  test(`${Simulation.name}: save, restore and history work for each of several seeds`, () => {
    for (let seed = 0; seed < 10; seed++) {
      const run = new Simulation({ seed });
      run.step(2);
      const savedRun = run.save();
      const restored = new Simulation(savedRun.settings);
      restored.restore(savedRun);
      assert.equal(restored.settings.seed, seed);
      assert.deepEqual([restored.observe(), restored.history()], [run.observe(), run.history()]);
      run.free();
      restored.free();
    }
  });
}

test("an unknown field is rejected with the list of valid fields", () => {
  const bandit = new engine.Bandit();
  for (const fields of [["rewards"], ["reward", 0], ["toString"], [Symbol("reward")], "reward", null, {}]) {
    assert.throws(() => bandit.observe(fields), { field: "fields", message: /^fields .*use step, .*reward/ });
  }
});
