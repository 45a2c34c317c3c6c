import type { CarRun } from "../generated/car/bindings.js";
import type { Declaration, SimulationTypes, Value } from "./declaration.js";
import { WasmHandle } from "./handle.js";
import { observe } from "./observe.js";

/** An input at a step: `[step, name, value]`. */
export type TimedInput = [number, string, Value];

/** The complete, JSON-serializable state from which a run can be restored. */
export interface SavedRun<Settings> {
  settings: Settings;
  inputs: TimedInput[];
  step: number;
}

export type Observation<T extends SimulationTypes> = T["observation"] & {
  /** The number of steps taken. */
  step: number;
  /** Whether there are no more steps to take. */
  finished: boolean;
};

/** One array per column. `whole` is false if the time limit expired before the last row. */
export type History<T extends SimulationTypes> = Record<keyof T["columns"] | "step", Float64Array> & { whole: boolean };

/** Selects the rows of a history. */
export interface HistoryOptions {
  /** The first step. Default: 0. */
  from?: number;
  /** The last step, which may be later than the current one. Default: the current step. */
  to?: number;
  /** The steps from one row to the next. Default: 1. */
  every?: number;
  /** The approximate time limit. If it expires, call again with `from` at the first missing step. */
  milliseconds?: number;
}

/** The methods common to all simulations' bindings. One macro generates them, so `CarRun` is representative. */
type RunBinding = Pick<
  CarRun,
  | "act"
  | "adjust"
  | "advance"
  | "catchUp"
  | "configure"
  | "destination"
  | "finished"
  | "free"
  | "history"
  | "inputs"
  | "observe"
  | "presentSettings"
  | "reset"
  | "restore"
  | "seek"
  | "startingSettings"
  | "step"
  | "stepOnce"
>;

/** A run: its settings, its seed and its timed inputs. A call that throws has changed nothing. */
export class Simulation<T extends SimulationTypes, Run extends RunBinding = RunBinding> {
  readonly #run: WasmHandle<Run>;
  /** The settings, inputs and columns, as declared. */
  readonly declaration: Declaration;
  /**
   * If true, a change only sets the target step, and `catchUp` replays to it. Until then, `observe` returns an
   * intermediate step. The final state is the same as for an eager run.
   */
  lazy = false;

  /** @internal */
  constructor(declaration: Declaration, Binding: new (settings: object) => Run, settings: object = {}) {
    this.declaration = declaration;
    // `derive` passes an existing binding as `settings`.
    this.#run = new WasmHandle(declaration.name, () =>
      settings instanceof Binding ? settings : new Binding(settings),
    );
  }

  /** @internal Calls `callback` with the simulation's wasm binding. */
  protected withBinding<Result>(callback: (run: Run) => Result): Result {
    return this.#run.use(callback);
  }

  /** @internal Wraps the binding that `createRun` returns in an instance of this class, with the same `lazy`. */
  protected derive(createRun: (run: Run) => Run): this {
    const SimulationClass = this.constructor as new (run: Run) => this;
    const derived = new SimulationClass(this.withBinding(createRun));
    derived.lazy = this.lazy;
    if (!derived.lazy) derived.catchUp();
    return derived;
  }

  #applyChange(change: (run: Run) => void): void {
    this.withBinding((run) => {
      change(run);
      if (!this.lazy) run.catchUp(Infinity);
    });
  }

  /** Takes `count` steps, or fewer if the run finishes. */
  step(count = 1): void {
    if (count === 1 && !this.lazy) this.withBinding((run) => run.stepOnce());
    else this.#applyChange((run) => run.advance(count));
  }

  /** Moves backward or forward to `step`, or to the step at which the run finishes if that is earlier. */
  seek(step: number): void {
    this.#applyChange((run) => run.seek(step));
  }

  /** Returns to step 0 and clears the inputs. Keeps the settings. */
  reset(): void {
    this.#applyChange((run) => run.reset());
  }

  /**
   * Merges `settings` into the initial settings, and replays to the last requested step, even if the run
   * finished before that step under the previous settings.
   */
  configure(settings: Partial<T["settings"]>): void {
    this.#applyChange((run) => run.configure(settings));
  }

  /** Records inputs, or changes of live settings, at the current step. Discards any later inputs. */
  act(input: Partial<T["input"]>): void {
    this.#applyChange((run) => run.act(input));
  }

  /**
   * Applies `settings` as a figure's control does: by `configure`, or by `act` where earlier steps should be
   * preserved. In a continuing run, such as the lane, a live setting is recorded as an input, except at step 0
   * with no inputs. In other runs it is recorded as an input after a manual step or after an input has assigned
   * that setting, as is the car's `hill` in fog after step 0.
   */
  adjust(settings: Partial<T["settings"]>): void {
    this.#applyChange((run) => run.adjust(settings));
  }

  /** Returns `fields` of the current observation, and `step`. The other fields are not computed. */
  observe<Name extends keyof Observation<T>>(fields: readonly Name[]): Pick<Observation<T>, Name | "step">;
  /** Returns the current observation, as a plain object that the caller owns. */
  observe(): Observation<T>;
  observe(fields?: readonly PropertyKey[]): object {
    return this.withBinding((run) => observe(run, this.declaration.fields, fields));
  }

  /** The settings at `destination`: the initial settings, as changed by inputs. */
  get settings(): T["settings"] {
    return this.withBinding((run) => run.presentSettings());
  }

  /** The current step; for a lazy run, the target step of the pending replay. */
  get destination(): number {
    return this.withBinding((run) => run.destination());
  }

  /** Replays for about `milliseconds` at most, and always makes progress. Returns whether it reached `destination`. */
  catchUp(milliseconds = Infinity): boolean {
    return this.withBinding((run) => run.catchUp(milliseconds));
  }

  /** The starting settings, the inputs and the step. */
  save(): SavedRun<T["settings"]> {
    return this.withBinding((run) => ({
      settings: run.startingSettings(),
      inputs: run.inputs() as TimedInput[],
      step: run.destination(),
    }));
  }

  /** Replaces the inputs and seeks to the step of a saved run. Its settings must be passed to the constructor. */
  restore(moment: Omit<SavedRun<unknown>, "settings">): void {
    this.#applyChange((run) => run.restore(moment));
  }

  /** The run's columns at steps `from`, `from + every` and so on to `to`, or to the run's end. */
  history(options: HistoryOptions = {}): History<T> {
    const { columns, whole } = this.withBinding((run) => run.history(options));
    const names = ["step", ...this.declaration.columns];
    return { ...Object.fromEntries(names.map((name, index) => [name, columns[index]])), whole } as History<T>;
  }

  /** Frees the wasm memory without waiting for garbage collection. Idempotent. */
  free(): void {
    this.#run.free();
  }
}
