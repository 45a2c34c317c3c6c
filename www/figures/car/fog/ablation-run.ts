import type { MountainCar, MountainCarTypes, OutcomeReport } from "../../../engine/index.js";
import { FrameScheduler } from "../../../player/frame-scheduler.js";
import type { Budget, FrameTask } from "../../../player/frame-task.js";
import { HistoryLoader, type StepRange, type Trace } from "../../../player/history-loader.js";
import { JobRunner } from "../../../player/job-runner.js";
import { RunStore } from "../../../player/run-store.js";
import { car } from "../definition.js";

/** A copy of the primary run with `curiosity` inverted, whose playhead follows the primary run's. */
export class AblationRun implements FrameTask {
  readonly run: RunStore<MountainCar>;
  readonly #scheduler: FrameScheduler;
  readonly #primaryRun: RunStore<MountainCar>;
  readonly #isEnabled: () => boolean;
  readonly #outcomeJob: JobRunner<OutcomeReport>;
  readonly #historyLoader: HistoryLoader<MountainCarTypes>;
  /** The `version` of the primary run from which this one was created. */
  #sourceVersion?: number;

  constructor(primaryRun: RunStore<MountainCar>, isEnabled: () => boolean, getStepRange: () => StepRange) {
    // It changes only during a frame, so it need not request updates.
    const run = new RunStore(car, () => {});
    this.run = run;
    this.#scheduler = new FrameScheduler(run);
    this.#primaryRun = primaryRun;
    this.#isEnabled = isEnabled;
    this.#outcomeJob = this.#scheduler.addRequiredTask(
      new JobRunner({ getCacheKey: () => run.version, createJob: () => run.simulation.verdict() }),
    );
    this.#historyLoader = this.#scheduler.addRequiredTask(
      new HistoryLoader(car.declaration.columns, run, getStepRange),
    );
  }

  get isShown(): boolean {
    return this.run.isOpen && this.#isEnabled();
  }

  get outcomeReport(): OutcomeReport | undefined {
    return this.#outcomeJob.report;
  }

  /** The outcome report's `end` step. It is 0 for a car that never moves, which must not extend playback. */
  get endStep(): number {
    const { lastReport } = this.#outcomeJob;
    return this.isShown && lastReport && lastReport.outcome !== "stayedPut" ? lastReport.end : 0;
  }

  get trace(): Trace<MountainCarTypes> {
    return this.#historyLoader.trace;
  }

  work(budget: Budget): boolean {
    if (!this.#isEnabled()) {
      this.free();
      return true;
    }
    const { version, observation } = this.#primaryRun;
    if (version !== this.#sourceVersion) this.#open();
    this.#sourceVersion = version;
    if (this.run.simulation.destination !== observation.step)
      this.run.movePlayhead((simulation) => simulation.seek(observation.step));
    return this.#scheduler.runRequiredTasks(budget);
  }

  #open(): void {
    const simulation = this.#primaryRun.simulation.twin();
    try {
      const { settings, ...savedRun } = simulation.save();
      this.run.open({ ...savedRun, settings: { ...settings } });
    } finally {
      simulation.free();
    }
  }

  free(): void {
    this.run.close();
    this.#sourceVersion = undefined;
  }
}
