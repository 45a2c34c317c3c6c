// A job that can fail or be cancelled without stopping the figure.

import { html, nothing } from "lit";
import { formatError } from "../../element/serialization.js";
import { type Markup, renderButton, renderButtonRow } from "../../element/widgets.js";
import type { Localizer } from "../../i18n/localizer.js";
import type { Budget, FrameTask } from "../../player/frame-task.js";
import { type JobOptions, JobRunner } from "../../player/job-runner.js";
import { memoize } from "../../player/memoize.js";

export interface JobTaskOptions<Report> extends JobOptions<Report> {
  /** A stale result stays available only while this value is unchanged. */
  getScope(): string | number;
}

/** One attempt at the job, for one cache key. */
interface Attempt<Report> {
  key: string | undefined;
  status: "running" | "complete" | "cancelled" | "failed";
  report?: Report;
  error?: unknown;
}

/** Creates a function that maps each new argument to a new number, for values too large to serialize in a cache key. */
export function createIdGenerator(): (value: unknown) => number {
  let count = 0;
  return memoize((_value: unknown) => ++count);
}

export class JobTask<Report> implements FrameTask {
  readonly #options: JobTaskOptions<Report>;
  #runner?: JobRunner<Report>;
  #attempt: Attempt<Report> = { key: undefined, status: "complete" };
  #lastResult?: { scope: string | number; report: Report };

  constructor(options: JobTaskOptions<Report>) {
    this.#options = options;
  }

  /** The state for the current cache key. `report` is partial unless `status` is "complete". */
  get attempt(): Readonly<Attempt<Report>> {
    const cacheKey = this.#options.getCacheKey();
    const key = cacheKey === undefined ? undefined : JSON.stringify([this.#options.getScope(), cacheKey]);
    if (key !== this.#attempt.key) this.#startAttempt(key);
    return this.#attempt;
  }

  /** The last complete report in the current scope. It is stale unless `attempt.status` is "complete". */
  get result(): Report | undefined {
    return this.#lastResult?.scope === this.#options.getScope() ? this.#lastResult.report : undefined;
  }

  #startAttempt(key: string | undefined): void {
    this.free();
    this.#attempt = { key, status: key === undefined ? "complete" : "running" };
  }

  work(budget: Budget): boolean {
    const attempt: Attempt<Report> = this.attempt;
    if (attempt.status !== "running") return true;
    try {
      this.#runner ??= new JobRunner({ ...this.#options, getCacheKey: () => attempt.key });
      const isComplete = this.#runner.work(budget);
      attempt.report = this.#runner.report;
      if (!isComplete) return false;
      attempt.status = "complete";
      this.#lastResult = { scope: this.#options.getScope(), report: attempt.report as Report };
    } catch (error) {
      Object.assign(attempt, { status: "failed", error });
      this.#lastResult = undefined;
    }
    this.free();
    return true;
  }

  /** Stops until the cache key changes or `restart` is called. The partial report is retained. */
  cancel(): void {
    this.free();
    this.#attempt.status = "cancelled";
    this.#lastResult = undefined;
  }

  restart(): void {
    this.#startAttempt(this.#attempt.key);
  }

  free(): void {
    this.#runner?.free();
    this.#runner = undefined;
  }
}

/** An alert with a translated sentence, followed by the engine's message, which is English. */
export const renderEngineError = (sentence: string, error: unknown): Markup =>
  html`<p role="alert" part="error">${sentence} <span lang="en" dir="ltr">${formatError(error)}</span></p>`;

/** The combined progress of `tasks` with Cancel while any is running, or else why they stopped early. */
export function renderJobProgress({ formatMessage }: Localizer, ...tasks: JobTask<{ progress: number }>[]): Markup {
  const attempts = tasks.map(({ attempt }) => attempt).filter(({ key }) => key !== undefined);
  const failure = attempts.find(({ status }) => status === "failed");
  if (failure) return renderEngineError(formatMessage("model.job.failed"), failure.error);
  if (attempts.every(({ status }) => status === "complete")) return nothing;
  const progress = attempts.reduce((total, { report }) => total + (report?.progress ?? 0), 0) / attempts.length;
  const isCancelled = attempts.some(({ status }) => status === "cancelled");
  const toggle = (): void => {
    for (const task of tasks) task[isCancelled ? "restart" : "cancel"]();
  };
  return renderButtonRow(
    html`<progress aria-label=${formatMessage("common.progress")} value=${progress}></progress>`,
    renderButton(formatMessage(isCancelled ? "model.job.restart" : "common.cancel"), toggle),
  );
}
