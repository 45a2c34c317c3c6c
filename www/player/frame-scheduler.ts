import { type Budget, createBudget, type FrameTask, TIME_SLICE_MS, yieldToEventLoop } from "./frame-task.js";
import type { AnySimulation, RunStore } from "./run-store.js";

/** Each frame's time for replay and the required tasks. */
const REQUIRED_BUDGET_MS = 8;
/** Each frame's time for background tasks, so that a short one is displayed in the frame of its edit. */
const BACKGROUND_BUDGET_MS = 3;
/** Between frames, background tasks run until this long after the frame's start. A frame lasts 16.7 ms at 60 Hz. */
const IDLE_DEADLINE_MS = 15;
/** Their minimum time between frames if nothing moves, so that they finish on a device whose frames are all late. */
const MIN_IDLE_BUDGET_MS = 6;

/** The subset of `Player` that the scheduler uses. */
interface Clock {
  readonly isMoving: boolean;
  syncWithRun(): void;
}

/** Divides each frame's time between a run's replay and the tasks that derive data from the run. */
export class FrameScheduler {
  readonly #run: RunStore<AnySimulation>;
  readonly #requiredTasks: FrameTask[] = [];
  readonly #backgroundTasks: FrameTask[] = [];
  /** The run's `changeCount` when replay and all required tasks were last complete. */
  #settledChangeCount?: number;
  #hasBackgroundWork = false;
  /** The run's `userEditVersion` at the last frame, and whether it was new in that frame. */
  #userEditVersion?: number;
  #wasEdited = false;

  constructor(run: RunStore<AnySimulation>) {
    this.#run = run;
    run.addCloseListener(() => {
      for (const task of [...this.#requiredTasks, ...this.#backgroundTasks]) task.free?.();
    });
  }

  /** Whether replay and all required tasks are complete for the run's current state. */
  get isSettled(): boolean {
    return this.#settledChangeCount === this.#run.changeCount;
  }

  /** Whether the last frame left background tasks unfinished. */
  get hasBackgroundWork(): boolean {
    return this.#hasBackgroundWork;
  }

  /** False during a drag, since its next edit restarts the background tasks. */
  get canWorkBetweenFrames(): boolean {
    return this.#hasBackgroundWork && this.isSettled && !this.#wasEdited;
  }

  /** Adds a task whose result is required for rendering. Tasks run in the order added. */
  addRequiredTask<Task extends FrameTask>(task: Task): Task {
    this.#requiredTasks.push(task);
    return task;
  }

  /** Adds a task that runs in the frame budget remaining after the required tasks. */
  addBackgroundTask<Task extends FrameTask>(task: Task): Task {
    this.#backgroundTasks.push(task);
    return task;
  }

  /** Replays, and then runs the required tasks. Returns `isSettled`. */
  runRequiredTasks(budget: Budget): boolean {
    // `map` does not short-circuit, so one slow task does not starve the others.
    const isComplete = this.#run.catchUp(budget) && this.#requiredTasks.map((task) => task.work(budget)).every(Boolean);
    this.#settledChangeCount = isComplete ? this.#run.changeCount : undefined;
    return isComplete;
  }

  /** Returns whether all background tasks are complete. */
  runBackgroundTasks(budget: Budget): boolean {
    return this.#backgroundTasks.every((task) => task.work(budget));
  }

  /** Completes replay and all tasks in time slices. Rejects if `signal` aborts. */
  async completeTasks(signal: AbortSignal): Promise<void> {
    const runSlice = (): boolean =>
      this.runRequiredTasks(createBudget(TIME_SLICE_MS)) && this.runBackgroundTasks(createBudget(TIME_SLICE_MS));
    while (!runSlice()) await yieldToEventLoop(signal);
  }

  /** Runs one frame's replay and tasks. `clock` is synchronized before the tasks, which may read its end step. */
  runFrame(clock?: Clock): void {
    const budget = createBudget(REQUIRED_BUDGET_MS);
    this.#run.catchUp(budget);
    clock?.syncWithRun();
    const isSettled = this.runRequiredTasks(budget);
    const backgroundBudget = createBudget(Math.min(BACKGROUND_BUDGET_MS, budget() + 1));
    this.#hasBackgroundWork = isSettled && !this.runBackgroundTasks(backgroundBudget);
    this.#wasEdited = this.#userEditVersion !== this.#run.userEditVersion;
    this.#userEditVersion = this.#run.userEditVersion;
  }

  /** Runs background tasks in the time that remains after the frame with the timestamp `frameTimeMs`. */
  runBetweenFrames(frameTimeMs: number, clock?: Clock): void {
    const remainingMs = frameTimeMs + IDLE_DEADLINE_MS - performance.now();
    const budgetMs = clock?.isMoving ? remainingMs : Math.max(remainingMs, MIN_IDLE_BUDGET_MS);
    if (this.canWorkBetweenFrames && budgetMs > 0) this.runBackgroundTasks(createBudget(budgetMs));
  }
}
