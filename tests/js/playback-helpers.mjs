// A fake clock and a fake simulation, for unit tests of www/player that do not depend on real time.

import { importSource } from "../../scripts/build/bundles.mjs";

export const { createBudget, FrameScheduler, JobRunner, Player, RunStore } = await importSource(
  ...["frame-scheduler", "frame-task", "job-runner", "player", "run-store"].map((name) => `player/${name}.ts`),
);

/** Replaces `performance.now` until the test ends. Time passes only when `nowMs` is assigned. */
export function createFakeClock(testContext) {
  const clock = { nowMs: 0 };
  testContext.mock.method(performance, "now", () => clock.nowMs);
  return clock;
}

const DECLARATION = { maxSteps: 1000, settings: { gain: { kind: "number" }, map: { kind: "text" } } };
const DEFAULT_SETTINGS = { gain: 1, map: "a" };

/** A lazy simulation whose state is its step. Replay takes `stepCostMs` of `clock` for each step. */
class FakeSimulation {
  declaration = DECLARATION;
  destination = 0;
  inputs = [];
  freeCount = 0;
  #step = 0;
  #options;

  constructor(settings, options) {
    this.settings = settings;
    this.#options = options;
  }

  step(count) {
    this.seek(this.destination + count);
  }

  seek(step) {
    this.destination = Math.min(step, this.#options.terminalStep);
  }

  reset() {
    this.restore({ inputs: [], step: 0 });
  }

  configure(settings) {
    this.settings = { ...this.settings, ...settings };
  }

  act(input) {
    const entries = Object.entries(input).map((entry) => [this.destination, ...entry]);
    this.inputs = [...this.inputs.filter(([step]) => step < this.destination), ...entries];
  }

  catchUp(milliseconds) {
    const { clock, stepCostMs } = this.#options;
    const startStep = Math.min(this.#step, this.destination);
    this.#step = Math.min(this.destination, startStep + Math.ceil(milliseconds / stepCostMs));
    clock.nowMs += (this.#step - startStep) * stepCostMs;
    return this.#step === this.destination;
  }

  observe() {
    return { step: this.#step, finished: this.#step === this.#options.terminalStep };
  }

  save() {
    return { settings: this.settings, inputs: this.inputs, step: this.destination };
  }

  restore({ inputs, step }) {
    this.inputs = inputs;
    this.seek(step);
  }

  free() {
    this.freeCount++;
  }
}

/** Opens a fake simulation at step 0, with a scheduler that has not yet run a frame. */
export function openRun(testContext, { stepCostMs = 0, terminalStep = Infinity, undoableNames } = {}) {
  const clock = createFakeClock(testContext);
  const create = (settings) => new FakeSimulation(settings, { clock, stepCostMs, terminalStep });
  const run = new RunStore({ declaration: DECLARATION, create, undoableNames }, () => {});
  const scheduler = new FrameScheduler(run);
  run.open({ settings: DEFAULT_SETTINGS, inputs: [], step: 0 });
  return { clock, run, scheduler };
}
