import assert from "node:assert/strict";
import { test } from "node:test";
import { openRun } from "./playback-helpers.mjs";

const configure = (run, settings, gesture) => run.edit((simulation) => simulation.configure(settings), gesture);

test("undo restores the inputs and the step that a restart discarded, and redo discards them again", (t) => {
  const { run } = openRun(t);
  run.movePlayhead((simulation) => simulation.seek(7));
  run.edit((simulation) => simulation.act({ push: 1 }));
  assert.equal(run.undoHistory.canUndo, false);
  run.restart();
  run.undo();
  assert.deepEqual([run.inputs, run.savedRun.step], [[[7, "push", 1]], 7]);
  run.redo();
  assert.deepEqual([run.inputs, run.savedRun.step], [[], 0]);
});

test("undo reverts only the settings that the edit changed", (t) => {
  const { run } = openRun(t);
  configure(run, { map: "b" });
  configure(run, { gain: 2 });
  run.undo();
  assert.deepEqual(run.savedRun.settings, { gain: 2, map: "a" });
  assert.equal(run.undoHistory.canUndo, false);
});

test("the edits of one gesture form one entry, and moving the playhead ends the gesture", (t) => {
  const { run } = openRun(t, { undoableNames: ["gain"] });
  for (const gain of [2, 3]) configure(run, { gain }, "drag");
  run.movePlayhead((simulation) => simulation.step(1));
  for (const gain of [4, 5]) configure(run, { gain }, "drag");
  for (const expectedGain of [3, 1]) {
    run.undo();
    assert.equal(run.savedRun.settings.gain, expectedGain);
  }
});

test("a new undoable edit clears the redo stack", (t) => {
  const { run } = openRun(t);
  configure(run, { map: "b" });
  run.undo();
  assert.equal(run.undoHistory.canRedo, true);
  configure(run, { map: "c" });
  assert.equal(run.undoHistory.canRedo, false);
});

test("the undo stack holds the last 100 edits", (t) => {
  const { run } = openRun(t);
  for (let index = 1; index <= 120; index++) configure(run, { map: `map ${index}` });
  for (let index = 1; index <= 120; index++) run.undo();
  assert.equal(run.savedRun.settings.map, "map 20");
});
