import type { JobBinding } from "../generated/car/bindings.js";
import { WasmHandle } from "./handle.js";

/**
 * An incremental computation that can be spread across frames, or cancelled. Later changes to its run do not
 * affect it. `Early` is `null` for a job that must first replay its run, and has no report until then.
 */
export class Job<Report, Early extends null = never> {
  readonly #job: WasmHandle<JobBinding>;

  /** @internal */
  constructor(job: JobBinding) {
    this.#job = new WasmHandle("job", () => job);
  }

  /** Works for about `milliseconds` at most, and always makes progress. Returns whether the job is complete. */
  work(milliseconds = Infinity): boolean {
    return this.#job.use((job) => job.work(milliseconds));
  }

  /** The result so far. */
  report(): Report | Early {
    return this.#job.use((job) => job.report()) as Report | Early;
  }

  /** Runs the job to completion, frees it and returns its report. */
  complete(): Report {
    this.work();
    const report = this.report() as Report;
    this.free();
    return report;
  }

  /** Frees the wasm memory without waiting for garbage collection. Idempotent. */
  free(): void {
    this.#job.free();
  }
}
