// A wasm panic can corrupt its instance, so it is tested in a child process.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInChild } from "./child.mjs";

test("every panic throws an Error with its message, and other runs still work", () => {
  const output = runInChild(`
    const engine = await import("./dist/engine.js");
    await engine.init();
    const lane = new engine.Lane();
    crypto.getRandomValues = () => { throw new Error("no entropy"); };
    for (const _ of [1, 2]) try { engine.newSeed(); } catch (error) { console.log(JSON.stringify(String(error))); }
    lane.step(3);
    console.log(lane.observe().step);`);
  const [firstError, secondError, step] = output.split("\n").map((line) => JSON.parse(line));
  assert.match(
    firstError,
    /^Error: Freewheel has failed: panicked at src.wasm.mod\.rs.*random source should be available/s,
  );
  assert.deepEqual([secondError, step], [firstError, 3]);
});
