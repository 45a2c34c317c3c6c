import assert from "node:assert/strict";
import { test } from "node:test";
import { createBudget, createFakeClock, JobRunner, openRun } from "./playback-helpers.mjs";

/** A task that takes `costMs` on each call, and appends its name and its budget to `calls`. */
const createTask = (name, calls, clock, { costMs = 0, isComplete = true } = {}) => ({
  isComplete,
  work(budget) {
    calls.push(`${name} ${budget()}`);
    clock.nowMs += costMs;
    return this.isComplete;
  },
  free: () => calls.push(`free ${name}`),
});

test("a budget counts down to a minimum of 0.5 ms", (t) => {
  const clock = createFakeClock(t);
  const budget = createBudget(8);
  clock.nowMs = 3;
  assert.equal(budget(), 5);
  clock.nowMs = 100;
  assert.equal(budget(), 0.5);
});

test("replay gets 8 ms per frame, and the observation and the tasks wait for it", (t) => {
  const { clock, run, scheduler } = openRun(t, { stepCostMs: 0.5 });
  const calls = [];
  scheduler.addRequiredTask(createTask("required", calls, clock));
  run.movePlayhead((simulation) => simulation.seek(40));
  // The replay takes 20 ms. A frame spends 8 ms, and then the minimum budget of 0.5 ms on a second call.
  for (const expectedMs of [8.5, 17]) {
    scheduler.runFrame();
    assert.deepEqual([clock.nowMs, run.observation.step, scheduler.isSettled, calls], [expectedMs, 0, false, []]);
  }
  scheduler.runFrame();
  assert.deepEqual([clock.nowMs, run.observation.step, scheduler.isSettled, calls], [20, 40, true, ["required 5"]]);
});

test("all required tasks share a frame, and background tasks wait until they are complete", (t) => {
  const { clock, scheduler } = openRun(t);
  const calls = [];
  scheduler.addBackgroundTask(createTask("background", calls, clock));
  const first = scheduler.addRequiredTask(createTask("first", calls, clock, { costMs: 5, isComplete: false }));
  scheduler.addRequiredTask(createTask("second", calls, clock, { costMs: 1 }));
  scheduler.runFrame();
  assert.deepEqual(calls.splice(0), ["first 8", "second 3"]);
  first.isComplete = true;
  scheduler.runFrame();
  // Background tasks get the remaining 2 ms, plus 1.
  assert.deepEqual(calls, ["first 8", "second 3", "background 3"]);
});

test("background tasks get 3 ms in a frame, and the rest of it afterwards unless the run was just edited", (t) => {
  const { clock, run, scheduler } = openRun(t);
  const calls = [];
  scheduler.addBackgroundTask(createTask("background", calls, clock, { isComplete: false }));
  /** Returns the budgets of a frame at time 0 that takes `frameMs`. */
  const runFrame = (frameMs, isMoving) => {
    clock.nowMs = 0;
    scheduler.runFrame();
    clock.nowMs = frameMs;
    scheduler.runBetweenFrames(0, { isMoving });
    return calls.splice(0).map((call) => Number(call.split(" ")[1]));
  };
  run.configure({ gain: 2 });
  assert.deepEqual(runFrame(5, false), [3]);
  assert.deepEqual(runFrame(5, true), [3, 10]);
  assert.deepEqual(runFrame(20, true), [3]);
  assert.deepEqual(runFrame(20, false), [3, 6]);
});

test("isSettled ignores background tasks, and is false from any edit or seek until the next frame", (t) => {
  const { clock, run, scheduler } = openRun(t);
  const task = scheduler.addBackgroundTask(createTask("background", [], clock, { isComplete: false }));
  for (const change of [() => run.configure({ gain: 2 }), () => run.movePlayhead((simulation) => simulation.step(1))]) {
    scheduler.runFrame();
    assert.deepEqual([scheduler.isSettled, scheduler.hasBackgroundWork], [true, true]);
    change();
    assert.equal(scheduler.isSettled, false);
  }
  task.isComplete = true;
  scheduler.runFrame();
  assert.deepEqual([scheduler.isSettled, scheduler.hasBackgroundWork], [true, false]);
});

test("completeTasks continues across time slices, and rejects once aborted", async (t) => {
  const { clock, run, scheduler } = openRun(t, { stepCostMs: 1 });
  run.movePlayhead((simulation) => simulation.seek(30));
  await assert.rejects(scheduler.completeTasks(AbortSignal.abort()), { name: "AbortError" });
  assert.deepEqual([clock.nowMs, scheduler.isSettled], [12, false]);
  await scheduler.completeTasks(new AbortController().signal);
  assert.equal(run.observation.step, 30);
});

test("closing the run frees every task and the simulation once", (t) => {
  const { clock, run, scheduler } = openRun(t);
  const calls = [];
  scheduler.addRequiredTask(createTask("required", calls, clock));
  scheduler.addBackgroundTask(createTask("background", calls, clock));
  const { simulation } = run;
  run.close();
  assert.deepEqual([calls, simulation.freeCount, run.isOpen], [["free required", "free background"], 1, false]);
});

/** A runner whose jobs each need 10 ms of work, and report their key and the milliseconds done. */
function createJobRunner(testContext, { reportsProgress } = {}) {
  const clock = createFakeClock(testContext);
  const freedKeys = [];
  let currentKey;
  const createJob = () => {
    const key = currentKey;
    let doneMs = 0;
    const work = (budgetMs) => {
      doneMs += budgetMs;
      return doneMs >= 10;
    };
    return { work, report: () => `${key} ${doneMs}`, free: () => freedKeys.push(key) };
  };
  const runner = new JobRunner({ getCacheKey: () => currentKey, createJob, reportsProgress });
  /** Works on the job for `key` at the time `nowMs`, and returns the report. */
  const runJob = (key, nowMs, budgetMs) => {
    currentKey = key;
    clock.nowMs = nowMs;
    runner.work(() => budgetMs);
    return runner.report;
  };
  return { runner, runJob, freedKeys };
}

test("a stale report is retained for 150 ms from the first key change, however often the key changes", (t) => {
  const { runner, runJob, freedKeys } = createJobRunner(t);
  assert.equal(runJob("a", 0, 10), "a 10");
  assert.equal(runJob("b", 1000, 1), "a 10");
  assert.equal(runJob("c", 1150, 1), "a 10");
  assert.equal(runJob("c", 1151, 1), undefined);
  assert.equal(runner.lastReport, "a 10");
  assert.equal(runJob("c", 1152, 8), "c 10");
  assert.deepEqual(freedKeys, ["a", "b", "c"]);
});

test("with reportsProgress, a partial report is published at once and then every 150 ms", (t) => {
  const { runJob } = createJobRunner(t, { reportsProgress: true });
  const reports = [0, 150, 151, 301, 302].map((nowMs) => runJob("a", nowMs, 1));
  assert.deepEqual(reports, ["a 1", "a 1", "a 3", "a 3", "a 5"]);
});

test("free restarts an incomplete job but keeps a complete report, and an undefined key clears it", (t) => {
  const { runner, runJob } = createJobRunner(t);
  runJob("a", 0, 6);
  runner.free();
  assert.equal(runJob("a", 0, 6), undefined);
  assert.equal(runJob("a", 0, 6), "a 12");
  runner.free();
  assert.equal(runJob("a", 1000, 1), "a 12");
  assert.equal(runJob(undefined, 1000, 1), undefined);
});
