import assert from "node:assert/strict";
import { test } from "node:test";
import { runInChild } from "./child.mjs";

/** Runs `code` in a child process. Returns the total size of both wasm instances' memories, which never shrink. */
function measureWasmMemoryMb(code) {
  const program = `
    const memories = [];
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...args) { super(...args); memories.push(this.exports.memory); }
    };
    const { init, Bandit, GridWorld, Lane, MountainCar, TMaze } = await import("./dist/engine.js");
    const { equal, throws } = await import("node:assert");
    await init();
    equal(memories.length, 2);
    ${code};
    console.log(memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0) / 1e6);`;
  return Number(runInChild(program, ["--max-old-space-size=128"]));
}

function testMemoryLimit(title, maxMb, code) {
  test(`${title} uses at most ${maxMb} MB`, (context) => {
    const usedMb = measureWasmMemoryMb(code);
    context.diagnostic(`${usedMb.toFixed(1)} MB`);
    assert.ok(usedMb <= maxMb, `used ${usedMb} MB`);
  });
}

testMemoryLimit(
  "a bandit run of a million pulls",
  64,
  "const run = new Bandit({ rates: Array(10).fill(0.5) }); run.step(1e6); run.observe(); run.seek(5e5)",
);

testMemoryLimit(
  "solving, reconfiguring and solving a 512×512 grid",
  64,
  `const map = Array(512).fill(".".repeat(512)).join("/").replace(".", "G");
  const run = new GridWorld({ map, slip: 0.2, discount: 0.99 }); run.step(1e5); run.observe();
  run.configure({ slip: 0.1 }); run.observe()`,
);

testMemoryLimit(
  "a million steps each of the lane and the car",
  12,
  "new Lane().step(1e6); new MountainCar({ horizon: 200 }).step(1e6)",
);

for (const [simulation, query] of [
  ["MountainCar", "verdict().complete()"],
  ["Lane", "observe()"],
]) {
  test(`a freed ${simulation} leaks no memory, and a retained one is detected`, () => {
    const measureRuns = (runCount, finalStatement) =>
      measureWasmMemoryMb(`const retained = [];
        for (let index = 0; index < ${runCount}; index++) {
          const run = new ${simulation}(); run.step(40); run.${query}; ${finalStatement};
        }`);
    const baselineMb = measureRuns(20, "run.free()");
    assert.equal(measureRuns(5000, "run.free()"), baselineMb);
    assert.ok(measureRuns(300, "retained.push(run)") > baselineMb);
  });
}

testMemoryLimit(
  "rejecting input that exceeds a limit",
  16,
  `
    throws(() => new GridWorld({ map: ".".repeat(3e7) }), /512/);
    throws(() => new GridWorld({ map: ". ".repeat(1e6) }), /512/);
    throws(() => GridWorld.clean(".".repeat(3e7)), /512/);
    throws(() => GridWorld.maze(1e5), /side/);
    throws(() => new Bandit({ rates: new Array(1e9) }), /2 to 10/);
    throws(() => new Bandit({ rates: new Float64Array(1e7) }), /2 to 10/);
    throws(() => new Bandit({ agent: "x".repeat(3e7) }), /one of/);
    throws(() => new Bandit().step(1e7 + 1), /count/);
    throws(() => new Bandit().history({ to: 1e7 }), /rows/);
    throws(() => new Bandit().restore({ inputs: Array(1e6).fill([0, "pull", 0]), step: 0 }), /10000/);
    throws(() => new MountainCar({ horizon: 201 }), /200/);
    throws(() => new MountainCar({ hill: new Float64Array(1e7) }), /65/);
    throws(() => Bandit.splitTest("1\\t2\\n".repeat(1e5)), /too large/);
    throws(() => new TMaze({ depth: 8 }), /depth/)`,
);
