import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  Bandit,
  DiscreteAgent,
  GridWorld,
  init,
  Lane,
  MountainCar,
  newSeed,
  Perception,
  readValue,
  TMaze,
} from "../../dist/engine.js";
import { observeAll, RUNS } from "./runs.mjs";

assert.throws(() => new MountainCar(), /await init\(\)/);
await init();

test("an observation is a copy, and not a view of wasm memory", () => {
  // The two classes are in different wasm instances.
  for (const run of [new MountainCar(), new GridWorld()]) {
    const observation = run.observe();
    const copy = structuredClone(observation);
    run.step(30);
    assert.notDeepEqual(run.observe(), copy);
    assert.deepEqual(observation, copy);
    const typedArrays = Object.values(observation).filter(ArrayBuffer.isView);
    assert.ok(typedArrays.length > 0);
    for (const { buffer, byteLength } of typedArrays) assert.equal(buffer.byteLength, byteLength);
  }
});

test("a saved run round-trips through JSON", () => {
  const car = new MountainCar({ sensorNoise: 0.01, seed: newSeed() });
  car.step(7);
  car.act({ position: -1, goal: 0.7 });
  car.step(9);
  const savedRun = JSON.parse(JSON.stringify(car.save()));
  const restored = new MountainCar(savedRun.settings);
  restored.restore(savedRun);
  assert.deepEqual(restored.observe(), car.observe());
  assert.deepEqual([savedRun.settings.goal, restored.settings.goal], [0.5, 0.7]);
});

test("a lazy run replays incrementally, and a later seek cancels the replay", () => {
  const bandit = new Bandit();
  bandit.lazy = true;
  bandit.seek(5_000_000);
  assert.equal(bandit.catchUp(0), false);
  bandit.seek(10);
  assert.equal(bandit.catchUp(), true);
  assert.equal(bandit.observe().step, 10);
});

test("a value of the wrong type is rejected with its field name, and changes nothing", () => {
  const [bandit, circular] = [new Bandit(), []];
  circular.push(circular);
  bandit.step(5);
  const before = bandit.observe();
  for (const invalid of [
    null,
    "0.5",
    1n,
    Symbol(),
    {},
    () => {},
    circular,
    new Array(2 ** 32 - 1),
    [0.5, undefined],
    new DataView(new ArrayBuffer(8)),
  ]) {
    assert.throws(
      () => bandit.configure({ rates: invalid }),
      /^Error: rates must be a list of 2 to 10 items, each a number from 0 to 1; (received|item \d) .+$/,
    );
    assert.throws(() => bandit.act({ pull: invalid }), /pull must be a whole number/);
    assert.throws(() => bandit.step(invalid), /count must be a whole number from 0 to 10000000/);
    assert.throws(() => bandit.seek(invalid), /step must be/);
    assert.throws(() => bandit.restore({ inputs: [invalid], step: 0 }), /inputs must be/);
    assert.throws(() => bandit.history({ to: invalid }), /to must be/);
  }
  for (const invalid of [null, 5, "x", []])
    assert.throws(() => bandit.configure(invalid), /settings must be an object/);
  assert.throws(() => bandit.configure({ preference: 1, Rates: [0, 1] }), /Rates is not a setting; use agent, rates, /);
  assert.throws(() => bandit.act({ seed: 2 }), /seed is not an input; use pull, agent/);
  assert.deepEqual(bandit.observe(), before);
  assert.equal(bandit.settings.preference, 0.2);
  bandit.configure({ rates: Float64Array.of(0, 1), agent: undefined });
  assert.deepEqual(bandit.settings.rates, [0, 1]);
});

test("a list is validated against its schema, and the error identifies the invalid item", () => {
  const bandit = new Bandit({ agent: " UCB" });
  assert.equal(bandit.settings.agent, "ucb");
  assert.throws(() => bandit.configure({ rates: [0.5, 2] }), { field: "rates", message: /item 2 is 2$/ });
  for (const pair of [[1], [1, 1, 1], "11"])
    assert.throws(() => bandit.configure({ priors: [pair, [1, 1], [1, 1]] }), { field: "priors" });
  assert.throws(() => bandit.configure(new Map([["seed", 2]])), { field: "settings" });
});

test("an invalid method argument is rejected with its parameter name", () => {
  const [car, grid] = [new MountainCar(), new GridWorld()];
  const job = car.verdict();
  for (const invalid of [Number.NaN, "1", null, {}, [1], 1n]) {
    for (const [field, call] of [
      ["seed", () => GridWorld.maze(5, invalid)],
      ["side", () => GridWorld.maze(invalid)],
      ["cell", () => grid.backups(invalid)],
      ["position", () => MountainCar.height(invalid)],
      ["milliseconds", () => car.catchUp(invalid)],
      ["milliseconds", () => job.work(invalid)],
      ["milliseconds", () => car.history({ milliseconds: invalid })],
      ["from", () => car.history({ from: invalid })],
      ["every", () => car.history({ every: invalid })],
      ["step", () => car.restore({ inputs: [], step: invalid })],
    ]) {
      assert.throws(call, { field, message: new RegExp(`^${field} must be`) });
    }
  }
  for (const seed of [-1, 0.5, 2 ** 53]) assert.throws(() => GridWorld.maze(5, seed), { field: "seed" });
  assert.notEqual(GridWorld.maze(21, 1), GridWorld.maze(21, 2 ** 32 + 1));
  assert.throws(() => car.history(20), { field: "options" });
  assert.throws(() => car.history({ until: 20 }), { field: "until" });
  assert.throws(() => car.restore(), { field: "moment" });
  assert.throws(() => new Bandit().history({ to: 1e7 }), { field: "to", message: /rows/ });
});

test("every member throws after free(), and free() is idempotent", () => {
  const runs = [MountainCar, Bandit, GridWorld, Perception, Lane, TMaze].map((Class) => new Class());
  const agent = new DiscreteAgent({ A: [[[1]]], B: [[[[1]]]], C: [[0]], D: [[1]] });
  for (const freed of [...runs, new MountainCar().verdict(), agent]) {
    freed.free();
    freed.free();
    for (
      let prototype = Object.getPrototypeOf(freed);
      prototype !== Object.prototype;
      prototype = Object.getPrototypeOf(prototype)
    ) {
      const members = Object.getOwnPropertyNames(prototype).filter((name) => !["constructor", "free"].includes(name));
      for (const name of members) assert.throws(() => freed[name](), /^Error: This \w+ has been freed/, name);
    }
  }
});

test("verdict() and history() respect a zero time budget when a long replay is needed", () => {
  const car = new MountainCar();
  car.restore({ inputs: [[999_000, "position", -1]], step: 0 });
  const job = car.verdict();
  assert.deepEqual([job.report(), job.work(0), job.report()], [null, false, null]);
  const { step, whole } = car.history({ from: 999_000, to: 999_010, milliseconds: 0 });
  assert.deepEqual([step.length, whole], [0, false]);
});

test("readValue parses text with a declared field or an ad hoc schema", () => {
  const { settings } = new Bandit().declaration;
  assert.deepEqual(readValue("rates", settings.rates, "0,25; 60%"), [0.25, 0.6]);
  assert.equal(readValue("autoplay", { kind: "flag" }, "off"), false);
  const speed = { kind: "number", min: 0.1, max: 10 };
  assert.throws(() => readValue("speed", speed, "11"), {
    field: "speed",
    message: 'speed must be a number from 0.1 to 10; received "11"',
  });
  assert.throws(() => readValue("speed", speed, "1,000"), { field: "speed", message: /ambiguous/ });
  assert.throws(() => readValue("speed", { kind: "list", item: { kind: "real" } }, "1"), /shape .* at item\.kind/);
});

test("DiscreteAgent accepts nested and typed arrays, and its errors name the invalid array", () => {
  const identity = [
    [1, 0],
    [0, 1],
  ];
  const model = {
    A: [identity],
    B: [identity.map((row) => row.map((entry) => [entry]))],
    C: [[0, 0]],
    D: [[0.5, 0.5]],
  };
  const agent = new DiscreteAgent(model);
  // A noiseless observation of a uniform binary state gains ln 2 nats.
  assert.ok(Math.abs(agent.plan().informationGain[0] - Math.LN2) < 1e-12);
  const typedAgent = new DiscreteAgent({ ...model, A: [identity.map((row) => Float32Array.from(row))] });
  assert.deepEqual(typedAgent.plan(), agent.plan());
  agent.observe([1]);
  assert.deepEqual(agent.beliefs(), [[0, 1]]);
  for (const [overrides, message] of [
    [{ A: [[[1, 0], [0]]] }, /A\[0\] must be nested arrays of numbers.*item \[1\]/],
    [
      {
        A: [
          [
            [1, 0],
            [1, 1],
          ],
        ],
      },
      /A\[0\] must sum to 1 .* column \[:, 0\]/,
    ],
    [{ B: [identity] }, /B\[0\] must have shape 2×2×1, not 2×2/],
    [{ B: undefined }, /B must be a list of 1 to 64 arrays/],
    [{ C: [new Array(2 ** 32 - 1)] }, /model must be at most 200 MB/],
    [{ A: [Array(4e6).fill(Array(4e6))] }, /model must be at most 200 MB/],
    [{ A: [Array(1e3).fill(Array(1e3).fill(Array(1e3).fill([])))] }, /model must be at most 200 MB/],
    [{ depth: 1.5 }, /depth must be a whole number from 1 to 16/],
    [{ gamma: 16 }, /gamma is not part of a model/],
  ]) {
    assert.throws(() => new DiscreteAgent({ ...model, ...overrides }), message);
  }
});

test("seeded runs are bit-identical natively and in wasm", async () => {
  const wasmObservations = JSON.parse(await observeAll(new URL("../../dist/engine.js", import.meta.url).href, RUNS));
  const cargoArgs = ["run", "--quiet", "--profile", "test", "--example", "observe", "--"];
  RUNS.forEach(([name, settings, steps], index) => {
    const args = [...cargoArgs, name, JSON.stringify(settings), String(steps)];
    // JSON.stringify normalizes −0 to 0, as it has for the wasm observations.
    const native = JSON.parse(JSON.stringify(JSON.parse(execFileSync("cargo", args))));
    const { step, finished, ...observation } = wasmObservations[index];
    assert.deepEqual(observation, native, name);
  });
});
