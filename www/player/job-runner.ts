import type { Job } from "../engine/index.js";
import type { Budget, FrameTask } from "./frame-task.js";

/** How long a stale report is retained, and the interval between progress reports. */
const STALE_RESULT_TIMEOUT_MS = 150;

export interface JobOptions<Report> {
  /** The job's dependencies as a JSON value, or undefined to disable it. The job restarts when the key changes. */
  getCacheKey(): unknown;
  createJob(): Job<Report, null>;
  /** Whether partial reports are published before the job completes. */
  reportsProgress?: boolean;
}

/** Runs one job at a time across frames. */
export class JobRunner<Report> implements FrameTask {
  /** The current report. A stale one is retained for `STALE_RESULT_TIMEOUT_MS`, so that a drag does not flicker. */
  report?: Report;
  /** The most recent report, even if stale. */
  lastReport?: Report;
  readonly #options: JobOptions<Report>;
  #job?: Job<Report, null>;
  #cacheKey?: string;
  /** The last time at which `report` was known to be current. */
  #reportValidAtMs = 0;

  constructor(options: JobOptions<Report>) {
    this.#options = options;
  }

  get isDone(): boolean {
    return !this.#job;
  }

  work(budget: Budget): boolean {
    const cacheKey = JSON.stringify(this.#options.getCacheKey());
    const hasKeyChanged = cacheKey !== this.#cacheKey;
    if (hasKeyChanged) {
      if (this.isDone) this.#reportValidAtMs = performance.now();
      this.free();
      this.#job = cacheKey === undefined ? undefined : this.#options.createJob();
      this.#cacheKey = cacheKey;
    }
    if (cacheKey === undefined) this.report = undefined;
    const job = this.#job;
    if (!job) return true;

    const isComplete = job.work(budget());
    const isExpired = performance.now() > this.#reportValidAtMs + STALE_RESULT_TIMEOUT_MS;
    if (isComplete || (this.#options.reportsProgress && (hasKeyChanged || isExpired))) {
      this.report = job.report() ?? undefined;
      this.lastReport = this.report ?? this.lastReport;
      this.#reportValidAtMs = performance.now();
    } else if (isExpired) this.report = undefined;
    if (isComplete) this.#freeJob();
    return isComplete;
  }

  #freeJob(): void {
    this.#job?.free();
    this.#job = undefined;
  }

  free(): void {
    // A completed job's report stays valid. An incomplete job must restart, so its key is cleared.
    if (this.#job) this.#cacheKey = undefined;
    this.#freeJob();
  }
}
