import type { History, SimulationTypes } from "../engine/index.js";
import type { Budget, FrameTask } from "./frame-task.js";
import type { AnySimulation } from "./run-store.js";

/** A range of a run's history, with one array per column. */
export type Trace<T extends SimulationTypes> = Record<keyof T["columns"] | "step", number[]>;

export interface StepRange {
  from: number;
  to: number;
  /** The steps between rows. */
  every?: number;
}

/** A simulation, and a `version` that changes whenever its history may have changed. */
interface VersionedRun {
  simulation: AnySimulation;
  version: unknown;
}

/** Loads a range of a run's history across frames. `trace` keeps its previous value until the new one is complete. */
export class HistoryLoader<T extends SimulationTypes> implements FrameTask {
  trace: Trace<T>;
  readonly #columns: string[];
  readonly #run: VersionedRun;
  readonly #getRange: () => StepRange;
  #cacheKey = "";
  #pendingTrace?: Trace<T>;

  constructor(columns: string[], run: VersionedRun, getRange: () => StepRange) {
    this.#columns = ["step", ...columns];
    this.#run = run;
    this.#getRange = getRange;
    this.trace = this.#createEmptyTrace();
  }

  #createEmptyTrace(): Trace<T> {
    return Object.fromEntries(this.#columns.map((name) => [name, [] as number[]])) as Trace<T>;
  }

  work(budget: Budget): boolean {
    const { simulation, version } = this.#run;
    const range = this.#getRange();
    const cacheKey = JSON.stringify([version, range]);
    if (cacheKey !== this.#cacheKey) this.#pendingTrace = this.#createEmptyTrace();
    this.#cacheKey = cacheKey;
    const pendingTrace = this.#pendingTrace;
    if (!pendingTrace) return true;

    const { every = 1 } = range;
    const to = Math.min(range.to, simulation.declaration.maxSteps);
    const from = Math.min(to, range.from + every * pendingTrace.step.length);
    const rows = simulation.history({ from, to, every, milliseconds: budget() }) as History<T>;
    for (const name of this.#columns as (keyof Trace<T>)[]) pendingTrace[name].push(...rows[name]);
    if (rows.whole) {
      this.trace = pendingTrace;
      this.#pendingTrace = undefined;
    }
    return rows.whole;
  }
}
