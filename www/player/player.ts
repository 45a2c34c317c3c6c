import type { FrameScheduler } from "./frame-scheduler.js";
import { createBudget } from "./frame-task.js";
import type { AnySimulation, RunStore } from "./run-store.js";
import type { Values } from "./values.js";

/** Caps the time between frames, so that playback does not jump after a hidden tab or a stall. */
const MAX_FRAME_GAP_SECONDS = 0.1;
/** The minimum rate at which a single step is animated while paused. */
const MIN_STEPS_PER_SECOND = 2;

/** A figure's playback parameters. */
export interface PlaybackConfig {
  /** The step at which playback stops. `furthestStep` is the highest step reached since the last edit. */
  getEndStep(furthestStep: number): number;
  /** Steps per second at normal speed. */
  getStepsPerSecond(step: number): number;
  /** How long playback continues at the end step before it loops or stops, at normal speed. */
  getEndHoldSeconds?(): number;
  /** Whether the run has no predetermined end, so that steps beyond the playhead are not displayed or exported. */
  isOpenEnded?(): boolean;
  /** Whether the reader gives input in real time. If so, a frame takes at most one step, and `restart` pauses. */
  isInteractive?(): boolean;
  /** The step to show in a still image, such as in print. Default: the end step. */
  getPosterStep?(): number;
}

export interface PlaybackPreferences {
  /** The multiple of the normal speed. */
  speed: number;
  /** Whether playback restarts at the end. */
  loops: boolean;
}

/** The position of one animation frame. */
export interface FrameTime {
  /** In steps. */
  time: number;
  secondsPastEnd: number;
}

/** Advances a run's playhead in real time. */
export class Player {
  isPlaying = false;
  /** The interpolation fraction from the previous step (0) to the current step (1). */
  phase = 1;
  /** The seconds played since the run reached its end, at normal speed. */
  secondsPastEnd = 0;
  readonly config: PlaybackConfig;
  readonly #run: RunStore<AnySimulation>;
  readonly #scheduler: FrameScheduler;
  readonly #getPreferences: () => PlaybackPreferences;
  #furthestStep = 0;
  #userEditVersion = 0;
  /** The value of `endStep` when scrubbing started. Frozen so that the slider's `max` does not grow during the drag. */
  #frozenEndStep?: number;
  /** The timestamp of the previous `tick`, or undefined while the clock is stopped. */
  #lastTickMs?: number;

  constructor(
    run: RunStore<AnySimulation>,
    scheduler: FrameScheduler,
    getPreferences: () => PlaybackPreferences,
    config: PlaybackConfig,
  ) {
    this.#run = run;
    this.#scheduler = scheduler;
    this.#getPreferences = getPreferences;
    this.config = config;
  }

  get endStep(): number {
    if (this.#frozenEndStep !== undefined) return this.#frozenEndStep;
    const { observation, simulation } = this.#run;
    const endStep = Math.max(this.config.getEndStep(this.#furthestStep), this.#furthestStep, observation.step);
    return Math.min(endStep, simulation.declaration.maxSteps);
  }

  /** The last displayed step: `endStep`, or for an open-ended run the later of the playhead and the last input. */
  get lastShownStep(): number {
    const { observation, inputs, lastInputStep } = this.#run;
    if (!this.config.isOpenEnded?.()) return this.endStep;
    return Math.max(observation.step, inputs.length && lastInputStep > observation.step ? lastInputStep + 1 : 0);
  }

  /** The playhead's step. It differs from the observed step while a replay is pending. */
  get destination(): number {
    return this.#run.isStale ? this.#run.simulation.destination : this.#run.observation.step;
  }

  /** The time shown, in steps. */
  get time(): number {
    return Math.max(0, this.#run.observation.step - 1 + this.phase);
  }

  get isMoving(): boolean {
    return (this.isPlaying || this.phase < 1) && !this.#run.isDragging;
  }

  /** The playback rate at the current step and speed. */
  get stepsPerSecond(): number {
    return this.config.getStepsPerSecond(this.#run.observation.step) * this.#getPreferences().speed;
  }

  /** Starts playback, from step 0 if the playhead is at the end. */
  play(): void {
    const { observation, isStale } = this.#run;
    if (!isStale && (observation.finished || observation.step >= this.endStep)) this.#setPlayhead(0);
    this.resume();
  }

  /** Starts playback from the current step. */
  resume(): void {
    this.isPlaying = true;
    this.#frozenEndStep = undefined;
    this.#run.requestUpdate();
  }

  pause(): void {
    this.isPlaying = false;
    this.phase = 1;
    this.#run.requestUpdate();
  }

  /** Pauses and moves the playhead to `step`. */
  seek(step: number): void {
    this.#setPlayhead(step);
    this.pause();
  }

  /** As `seek`, but freezes `endStep` until the next other move of the playhead, edit or `resume`. */
  scrub(step: number): void {
    // `endStep` may depend on the required tasks, so it is valid only once they are complete.
    const frozenEndStep = this.#scheduler.isSettled ? this.endStep : this.#frozenEndStep;
    this.seek(step);
    this.#frozenEndStep = frozenEndStep;
  }

  /** Restarts the run with the current settings and `changes`. Returns whether it restarted. */
  restart(changes?: Values): boolean {
    const hasRestarted = this.#run.restart(changes);
    if (hasRestarted && this.config.isInteractive?.()) this.pause();
    return hasRestarted;
  }

  /** Pauses and advances by `count` steps. `isAnimated` interpolates the last of them. */
  step(count = 1, isAnimated = false): void {
    this.#run.movePlayhead((simulation) => simulation.step(count));
    this.pause();
    this.#frozenEndStep = undefined;
    if (isAnimated && !this.#run.observation.finished) this.phase = 0;
  }

  #setPlayhead(step: number): void {
    this.#run.movePlayhead((simulation) => simulation.seek(step));
    this.phase = 1;
    this.secondsPastEnd = 0;
    this.#frozenEndStep = undefined;
  }

  /** Advances playback to the frame timestamp `nowMs`. The clock is stopped unless `isVisible`. */
  tick(nowMs: number, isVisible: boolean): void {
    const seconds = Math.min((nowMs - (this.#lastTickMs ?? nowMs)) / 1000, MAX_FRAME_GAP_SECONDS);
    const isRunning = isVisible && this.isMoving;
    if (this.#run.isDragging) this.phase = 1;
    if (isRunning && seconds > 0 && !this.#run.isStale) this.#advancePlayback(seconds);
    if (isRunning && !this.isMoving) this.#run.requestUpdate();
    this.#lastTickMs = isRunning ? nowMs : undefined;
  }

  /** Updates the furthest step reached, and resets it after a user edit. */
  syncWithRun(): void {
    const { userEditVersion, observation, isStale } = this.#run;
    if (userEditVersion !== this.#userEditVersion) {
      this.#userEditVersion = userEditVersion;
      this.#furthestStep = 0;
      this.#frozenEndStep = undefined;
      this.secondsPastEnd = 0;
    }
    if (!isStale && this.#frozenEndStep === undefined)
      this.#furthestStep = Math.max(this.#furthestStep, observation.step);
  }

  #advancePlayback(seconds: number): void {
    const { observation } = this.#run;
    const phase = this.phase + seconds * Math.max(this.stepsPerSecond, this.isPlaying ? 0 : MIN_STEPS_PER_SECOND);
    const remainingSteps = this.isPlaying && !observation.finished ? this.endStep - observation.step : 0;
    const maxStepCount = this.config.isInteractive?.() ? 1 : Infinity;
    const stepCount = Math.max(0, Math.min(remainingSteps, maxStepCount, Math.ceil(phase) - 1));
    this.phase = Math.min(1, phase - stepCount);
    if (stepCount) this.#run.movePlayhead((simulation) => simulation.step(stepCount));
    // `endStep` may depend on the required tasks, so it is valid only once they are complete.
    if (!this.isPlaying || stepCount || phase <= 1 || !this.#scheduler.isSettled) return;

    this.secondsPastEnd += seconds * this.#getPreferences().speed;
    if (this.secondsPastEnd <= (this.config.getEndHoldSeconds?.() ?? 0)) return;
    if (this.#getPreferences().loops && this.endStep > 0) this.#setPlayhead(0);
    else this.isPlaying = false;
  }

  /** Yields the frames of playback from step 0 to `lastStep`, `intervalSeconds` apart, including any end hold. */
  *listFrameTimes(lastStep: number, intervalSeconds: number): Generator<FrameTime> {
    const scaledInterval = intervalSeconds * this.#getPreferences().speed;
    for (let time = 0; time < lastStep; time += scaledInterval * this.config.getStepsPerSecond(Math.ceil(time)))
      yield { time, secondsPastEnd: 0 };
    const endHoldSeconds = lastStep === this.endStep ? (this.config.getEndHoldSeconds?.() ?? 0) : 0;
    for (let secondsPastEnd = 0; secondsPastEnd < endHoldSeconds; secondsPastEnd += scaledInterval)
      yield { time: lastStep, secondsPastEnd };
    yield { time: lastStep, secondsPastEnd: endHoldSeconds };
  }

  /** Synchronously sets the state that playback has at one frame. Used for exports from an offscreen clone. */
  showFrame({ time, secondsPastEnd }: FrameTime): void {
    const step = Math.ceil(time);
    for (const targetStep of [Math.max(0, step - 1), step]) {
      this.#setPlayhead(targetStep);
      this.#run.catchUp(createBudget(Infinity));
    }
    this.isPlaying = true;
    this.phase = 1 - (step - time);
    this.secondsPastEnd = secondsPastEnd;
  }
}
