// Frames are 1/16 s apart and the default rate is 4 steps per second, so each frame is exactly 1/4 step.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openRun, Player } from "./playback-helpers.mjs";

const FRAME_INTERVAL_MS = 62.5;

/** Creates a player that is playing at step 0, and whose clock has started. */
function startPlayer(testContext, { speed = 1, loops = false, config, ...runOptions } = {}) {
  const { clock, run, scheduler } = openRun(testContext, runOptions);
  const fullConfig = { getEndStep: () => 100, getStepsPerSecond: () => 4, ...config };
  const player = new Player(run, scheduler, () => ({ speed, loops }), fullConfig);
  /** Runs frames in the order of `FigureElement`, and returns the displayed time in steps. */
  const runFrames = (frameCount, { intervalMs = FRAME_INTERVAL_MS, isVisible = true } = {}) => {
    for (let index = 0; index < frameCount; index++) {
      clock.nowMs += intervalMs;
      player.tick(clock.nowMs, isVisible);
      scheduler.runFrame(player);
    }
    return player.time;
  };
  player.resume();
  runFrames(1);
  return { run, scheduler, player, runFrames };
}

for (const speed of [0.5, 1, 8]) {
  test(`time advances by rate × speed × elapsed seconds at speed ${speed}`, (t) => {
    const { run, runFrames } = startPlayer(t, { speed });
    for (let frame = 1; frame <= 20; frame++) {
      const expectedTime = (speed * frame) / 4;
      assert.equal(runFrames(1), expectedTime);
      assert.equal(run.observation.step, Math.ceil(expectedTime));
    }
  });
}

test("an interactive run takes at most one step per frame", (t) => {
  assert.equal(startPlayer(t, { speed: 8, config: { isInteractive: () => true } }).runFrames(5), 5);
});

test("a one-minute gap between frames counts as 0.1 s", (t) => {
  const { runFrames } = startPlayer(t, { speed: 10 });
  assert.equal(runFrames(1, { intervalMs: 60_000 }), 4 * 10 * 0.1);
});

test("the clock stops while the figure is invisible, and resumes without a jump", (t) => {
  const { runFrames } = startPlayer(t);
  assert.equal(runFrames(2), 0.5);
  assert.equal(runFrames(50, { isVisible: false }), 0.5);
  assert.equal(runFrames(1), 0.5);
  assert.equal(runFrames(1), 0.75);
});

test("a drag displays the whole current step and stops the clock until it ends", (t) => {
  const { run, player, runFrames } = startPlayer(t);
  assert.equal(runFrames(5), 1.25);
  run.setDragging(true);
  assert.equal(runFrames(50), 2);
  assert.deepEqual([player.isPlaying, player.isMoving], [true, false]);
  run.setDragging(false);
  // The first frame only restarts the clock.
  assert.equal(runFrames(1 + 4), 3);
});

for (const loops of [false, true]) {
  test(`after the end hold, playback ${loops ? "loops to step 0" : "stops at the end step"}`, (t) => {
    const { player, runFrames } = startPlayer(t, {
      loops,
      config: { getEndStep: () => 3, getEndHoldSeconds: () => 0.5 },
    });
    // 3 steps take 12 frames, and the hold takes 8.
    assert.equal(runFrames(12), 3);
    assert.equal(runFrames(8), 3);
    assert.deepEqual([player.secondsPastEnd, player.isPlaying], [0.5, true]);
    assert.equal(runFrames(1), loops ? 0 : 3);
    assert.equal(player.isPlaying, loops);
  });
}

test("playback stops where the simulation terminates, and play restarts from step 0", (t) => {
  const { player, runFrames } = startPlayer(t, { terminalStep: 2 });
  assert.equal(runFrames(30), 2);
  assert.equal(player.isPlaying, false);
  player.play();
  assert.deepEqual([player.destination, player.isPlaying], [0, true]);
});

test("playback does not stop at the end step while a required task is incomplete", (t) => {
  const { scheduler, player, runFrames } = startPlayer(t, { config: { getEndStep: () => 1 } });
  let isComplete = false;
  scheduler.addRequiredTask({ work: () => isComplete });
  runFrames(30);
  assert.equal(player.isPlaying, true);
  isComplete = true;
  runFrames(2);
  assert.equal(player.isPlaying, false);
});

test("scrubbing freezes an end step that would otherwise grow with the playhead", (t) => {
  const { player, runFrames } = startPlayer(t, { config: { getEndStep: (furthestStep) => furthestStep + 10 } });
  for (const step of [4, 10]) {
    player.scrub(step);
    assert.equal(runFrames(1), step);
    assert.equal(player.endStep, 10);
  }
  player.resume();
  runFrames(1);
  assert.equal(player.endStep, 20);
});

test("the end step keeps the furthest step reached until an edit, and never exceeds maxSteps", (t) => {
  const { run, player, runFrames } = startPlayer(t, { config: { getEndStep: (furthestStep) => furthestStep + 10 } });
  for (const step of [995, 5]) {
    player.seek(step);
    runFrames(1);
    assert.equal(player.endStep, 1000);
  }
  run.configure({ gain: 2 });
  runFrames(1);
  assert.equal(player.endStep, 15);
});

test("an animated single step runs at no less than 2 steps per second, and stays paused", (t) => {
  const { player, runFrames } = startPlayer(t, { speed: 0.1 });
  player.step(1, true);
  // The first frame only replays.
  assert.equal(runFrames(1 + 4), 0.5);
  assert.equal(runFrames(20), 1);
  assert.equal(player.isMoving, false);
});

test("listFrameTimes includes the end hold only if it ends at the end step", (t) => {
  const { player } = startPlayer(t, { config: { getEndStep: () => 2, getEndHoldSeconds: () => 0.5 } });
  const listFrames = (lastStep) =>
    [...player.listFrameTimes(lastStep, 0.25)].map(({ time, secondsPastEnd }) => `${time}+${secondsPastEnd}`);
  assert.deepEqual(listFrames(1), ["0+0", "1+0"]);
  assert.deepEqual(listFrames(2), ["0+0", "1+0", "2+0", "2+0.25", "2+0.5"]);
});
