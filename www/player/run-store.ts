import type { Declaration, Simulation, SimulationTypes, TimedInput } from "../engine/index.js";
import { ErrorStore } from "./error-store.js";
import type { Budget, FrameTask } from "./frame-task.js";
import { type GestureId, UndoHistory } from "./undo-history.js";
import type { AnySavedRun, Values } from "./values.js";

export type AnySimulation = Simulation<SimulationTypes>;
export type ObservationOf<S extends AnySimulation> = ReturnType<S["observe"]>;

/** A simulation's declaration and factory, with a figure's options for running it. */
export interface SimulationSource<S extends AnySimulation> {
  declaration: Declaration;
  create(settings: Values): S;
  /** Throws for settings that the simulation accepts but the figure cannot display. */
  validateSettings?(settings: Values): void;
  /** Whether the intermediate steps of a long replay are displayed. If not, the previous observation stays. */
  showsReplay?: boolean;
  /** The settings and inputs whose changes can be undone even if they discard nothing. */
  undoableNames?: readonly string[];
}

/** Creates a lazy simulation at `savedRun`, which the caller must free. Throws if `savedRun` is invalid. */
export function createSimulation<S extends AnySimulation>(source: SimulationSource<S>, savedRun: AnySavedRun): S {
  source.validateSettings?.(savedRun.settings);
  const simulation = source.create(savedRun.settings);
  simulation.lazy = true;
  try {
    simulation.restore(savedRun);
    return simulation;
  } catch (error) {
    simulation.free();
    throw error;
  }
}

/** The state of one run on a page. Edits return immediately; `catchUp` replays them within a time budget. */
export class RunStore<S extends AnySimulation> {
  readonly undoHistory: UndoHistory;
  readonly requestUpdate: () => void;
  readonly #source: SimulationSource<S>;
  readonly #errors: ErrorStore;
  readonly #closeListeners: (() => void)[] = [];
  #simulation?: S;
  #inputSource?: FrameTask;
  #observation!: ObservationOf<S>;
  #previousObservation!: ObservationOf<S>;
  #settings!: S["settings"];
  #finalSettings: S["settings"] = {};
  /** The simulation's `save()` after the last edit. */
  #lastSave: AnySavedRun = { settings: {}, inputs: [], step: 0 };
  #changeCount = 0;
  #version = 0;
  #userEditVersion = 0;
  #isStale = true;
  #isDragging = false;

  constructor(source: SimulationSource<S>, requestUpdate: () => void, errors = new ErrorStore(requestUpdate)) {
    this.#source = source;
    this.#errors = errors;
    this.requestUpdate = requestUpdate;
    this.undoHistory = new UndoHistory(source.declaration, source.undoableNames);
  }

  get isOpen(): boolean {
    return this.#simulation !== undefined;
  }

  get simulation(): S {
    if (!this.#simulation) throw new Error("The figure has not loaded: add it to the page and await its `ready`.");
    return this.#simulation;
  }

  /** The displayed observation. It is a new object only when it may have changed, so it can key a cache. */
  get observation(): ObservationOf<S> {
    return this.#observation;
  }

  /** The observation one step earlier, if the run has just advanced by one step; otherwise `observation` itself. */
  get previousObservation(): ObservationOf<S> {
    return this.#previousObservation;
  }

  /** The settings that belong to `observation`. */
  get settings(): S["settings"] {
    return this.#settings;
  }

  /** The settings at the playhead, even while `observation` is stale. */
  get currentSettings(): S["settings"] {
    return this.#isStale ? this.simulation.settings : this.#settings;
  }

  /** The settings after the last input. */
  get finalSettings(): S["settings"] {
    return this.#finalSettings;
  }

  get savedRun(): AnySavedRun {
    return { ...this.#lastSave, step: this.simulation.destination };
  }

  get inputs(): TimedInput[] {
    return this.#lastSave.inputs;
  }

  /** 0 if there are no inputs. */
  get lastInputStep(): number {
    return this.inputs.at(-1)?.[0] ?? 0;
  }

  /** Increases with each edit and each move of the playhead. */
  get changeCount(): number {
    return this.#changeCount;
  }

  /** Increases with each change of the settings or inputs. */
  get version(): number {
    return this.#version;
  }

  /** As `version`, but without the inputs that come from the input source. */
  get userEditVersion(): number {
    return this.#userEditVersion;
  }

  /** Whether `observation` lags behind the playhead. */
  get isStale(): boolean {
    return this.#isStale;
  }

  /** Whether a drag is in progress. Playback is suspended while it is. */
  get isDragging(): boolean {
    return this.#isDragging;
  }

  /** Whether the reader's last edit was rejected. */
  get hasEditError(): boolean {
    return this.#errors.get("edit") !== undefined;
  }

  setDragging(isDragging: boolean): void {
    this.#isDragging = isDragging;
    this.requestUpdate();
  }

  /** Sets a task that records inputs up to the playhead before each replay. The task must call `syncInputs`. */
  setInputSource(inputSource: FrameTask): void {
    this.#inputSource = inputSource;
  }

  /** `listener` is called before the simulation is freed or replaced. */
  addCloseListener(listener: () => void): void {
    this.#closeListeners.push(listener);
  }

  /** Replaces the simulation. If `savedRun` is invalid, it throws and changes nothing. */
  open(savedRun: AnySavedRun): void {
    const simulation = createSimulation(this.#source, savedRun);
    this.close();
    this.#simulation = simulation;
    this.#refreshObservation();
    this.#previousObservation = this.#observation;
    this.#recordUserEdit();
  }

  close(): void {
    for (const listener of this.#closeListeners) listener();
    this.#simulation?.free();
    this.#simulation = undefined;
  }

  /** Calls `move`, which steps or seeks. */
  movePlayhead(move: (simulation: S) => void): void {
    move(this.simulation);
    this.undoHistory.endGesture();
    this.#markStale();
  }

  /** Calls `change`, which edits the settings or inputs, and records it for undo. Throws what `change` throws. */
  edit(change: (simulation: S) => void, gesture?: GestureId): void {
    const before = this.savedRun;
    change(this.simulation);
    this.#recordUserEdit();
    this.undoHistory.record(before, this.savedRun, gesture);
  }

  /** As `edit`, but an error is displayed to the reader. Returns whether the edit was applied. */
  tryEdit(change: (simulation: S) => void, gesture?: GestureId): boolean {
    try {
      this.edit(change, gesture);
      return true;
    } catch (error) {
      this.reportError(error);
      return false;
    }
  }

  /** Displays `error` to the reader until the next successful edit. */
  reportError(error: unknown): void {
    this.#errors.report("edit", error);
  }

  /** Merges into the initial settings, and keeps the playhead. Throws if `settings` are invalid. */
  configure(settings: Values): void {
    this.#source.validateSettings?.(settings);
    this.edit((simulation) => simulation.configure(settings));
  }

  /** Returns to step 0 without the inputs, with the current settings and `overrides`. Returns whether it did. */
  restart(overrides: Partial<S["settings"]> = {}): boolean {
    return this.tryEdit((simulation) => {
      simulation.configure({ ...simulation.settings, ...overrides });
      simulation.reset();
    });
  }

  /** Restarts with a new simulation. The old one is not freed, because after a panic that may throw too. */
  recover(): void {
    const before = { ...this.#lastSave, step: this.#observation.step };
    this.#simulation = undefined;
    this.open({ ...before, inputs: [], step: 0 });
    this.undoHistory.record(before, this.savedRun);
  }

  undo(): void {
    const savedRun = this.undoHistory.undo(this.savedRun);
    if (savedRun) this.open(savedRun);
  }

  redo(): void {
    const savedRun = this.undoHistory.redo(this.savedRun);
    if (savedRun) this.open(savedRun);
  }

  /** Reads the settings and inputs back from `simulation`, after a change that was made to it directly. */
  syncInputs(): void {
    this.#lastSave = this.simulation.save() as AnySavedRun;
    const { settings, inputs } = this.#lastSave;
    const changes = inputs.filter(([, name]) => name in settings).map(([, ...change]) => change);
    this.#finalSettings = { ...settings, ...Object.fromEntries(changes) };
    this.#errors.clear("edit");
    this.#version++;
    this.#markStale();
  }

  /** Replays toward the playhead within `budget`. Returns whether `observation` is up to date. */
  catchUp(budget: Budget): boolean {
    if (!this.#isStale) return true;
    const isCaughtUp = (this.#inputSource?.work(budget) ?? true) && this.simulation.catchUp(budget());
    if (isCaughtUp || this.#source.showsReplay) this.#refreshObservation();
    this.#isStale = !isCaughtUp;
    return isCaughtUp;
  }

  #recordUserEdit(): void {
    this.#userEditVersion++;
    this.syncInputs();
  }

  #markStale(): void {
    this.#isStale = true;
    this.#changeCount++;
    this.requestUpdate();
  }

  #refreshObservation(): void {
    const observation = this.simulation.observe() as ObservationOf<S>;
    this.#previousObservation = observation.step === this.#observation?.step + 1 ? this.#observation : observation;
    this.#observation = observation;
    this.#settings = this.simulation.settings;
  }
}
