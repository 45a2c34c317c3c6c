import { formatError } from "../../element/serialization.js";
import { MountainCar, type TimedInput } from "../../engine/index.js";
import type { Budget, FrameTask } from "../../player/frame-task.js";
import type { Player } from "../../player/player.js";
import type { RunStore } from "../../player/run-store.js";
import { type AnySavedRun, isJsonEqual } from "../../player/values.js";
import type { CarController } from "../../public.js";

function describeValue(value: unknown): string {
  if (value instanceof Promise) return "a promise";
  if (typeof value === "string") return `the text “${value.slice(0, 20)}”`;
  return typeof value === "number" || value == null ? String(value) : `a value of type ${typeof value}`;
}

function callController(controller: CarController, observation: Parameters<CarController>[0]): number {
  const { step } = observation;
  let force: unknown;
  try {
    force = controller(observation);
  } catch (error) {
    throw new Error(`controller threw at step ${step}: ${formatError(error)}`);
  }
  if (Number.isFinite(force)) return force as number;
  throw new Error(`controller must return a finite number, but at step ${step} it gave ${describeValue(force)}`);
}

const isForceInput = ([, name]: TimedInput): boolean => name === "force";

/** The first step at which `run` has a setting or an input that `reference` does not; Infinity if there is none. */
function findDivergenceStep(run: AnySavedRun, reference?: AnySavedRun): number {
  if (!reference || !isJsonEqual(run.settings, reference.settings)) return 0;
  return run.inputs.find((input, index) => !isJsonEqual(input, reference.inputs[index]))?.[0] ?? Infinity;
}

/** Calls the user's `controller` once for each step that has no force yet, and records its results as inputs. */
export class ControllerRunner implements FrameTask {
  readonly #run: RunStore<MountainCar>;
  readonly #player: Player;
  #controller: CarController | null = null;
  #hasHadController = false;
  #isSelected = false;
  #isCalling = false;
  /** Whether the car is parked at the last force, but for fewer steps than a score requires. */
  #isParkingUnconfirmed = false;
  /** The last run in which every force came from the current controller, and its `version`. */
  #lastVerified?: { savedRun: AnySavedRun; version: number };

  constructor(run: RunStore<MountainCar>, player: Player) {
    this.#run = run;
    this.#player = player;
  }

  get controller(): CarController | null {
    return this.#controller;
  }

  /** If true, forces in the run may be those of a controller that has since been replaced. */
  get hasHadController(): boolean {
    return this.#hasHadController;
  }

  /** Undo can restore a run with pedal inputs or a change of driver, which the controller must not overwrite. */
  get isDriving(): boolean {
    if (!this.#isSelected) return false;
    const { settings, inputs } = this.#run.savedRun;
    return settings.agent === "manual" && !inputs.some(([, name]) => name === "pedal" || name === "agent");
  }

  /** Whether the run has a drag or a timed change of a setting. */
  get hasNonForceInputs(): boolean {
    return !this.#run.inputs.every(isForceInput);
  }

  setController(controller: CarController | null): void {
    // These forces are not the reader's edits, so they are discarded without an undo entry.
    if (controller && this.#run.isOpen && this.isDriving) this.#discardForces(0);
    this.#controller = controller;
    this.#hasHadController ||= controller !== null;
    this.#lastVerified = undefined;
    this.deselect();
  }

  /** Restarts the run with the controller as its driver. */
  select(): void {
    this.#isSelected = this.#run.restart({ agent: "manual" });
  }

  deselect(): void {
    this.#isSelected = false;
  }

  #discardForces(fromStep: number): void {
    const { inputs, step } = this.#run.savedRun;
    const retainedInputs = inputs.filter((input) => !isForceInput(input) || input[0] < fromStep);
    if (retainedInputs.length === inputs.length) return;
    this.#run.simulation.restore({ inputs: retainedInputs, step });
    this.#run.syncInputs();
  }

  #markVerified(): void {
    this.#lastVerified = { savedRun: this.#run.savedRun, version: this.#run.version };
  }

  /** Discards forces that were computed by another controller, for other settings or before a drag. */
  #discardStaleForces(): void {
    if (this.#run.version === this.#lastVerified?.version) return;
    this.#discardForces(findDivergenceStep(this.#run.savedRun, this.#lastVerified?.savedRun));
    this.#isParkingUnconfirmed = false;
    this.#markVerified();
  }

  /**
   * Records forces from `firstStep` to `targetStep`, and further while parking is unconfirmed, so that
   * the score is available immediately. Returns false if `deadline` passed first.
   */
  #recordForces(controller: CarController, firstStep: number, targetStep: number, deadline: number): boolean {
    const car = this.#run.simulation;
    const minParkedSteps = MountainCar.getMinParkedSteps();
    // `act` drops all later inputs, so the user's inputs are reapplied at their steps.
    let laterInputs = this.#run.inputs.filter(([inputStep]) => inputStep > firstStep);
    let step = firstStep;
    const isComplete = (): boolean => step >= targetStep && !this.#isParkingUnconfirmed;
    try {
      do {
        car.seek(step);
        for (const [inputStep, name, value] of laterInputs) if (inputStep === step) car.act({ [name]: value });
        laterInputs = laterInputs.filter(([inputStep]) => inputStep > step);
        car.catchUp();
        const observation = car.observe();
        const { finished, parkedAt } = observation;
        this.#isParkingUnconfirmed = false;
        if (finished) return true;
        car.act({ force: callController(controller, observation) });
        step++;
        this.#isParkingUnconfirmed = parkedAt !== null && step - parkedAt < minParkedSteps;
      } while (!isComplete() && performance.now() < deadline);
      car.seek(targetStep);
      return isComplete();
    } finally {
      const { inputs, step: currentStep } = car.save();
      const pastInputs = inputs.filter(([inputStep]) => inputStep < (laterInputs[0]?.[0] ?? Infinity));
      if (laterInputs.length) car.restore({ inputs: [...pastInputs, ...laterInputs], step: currentStep });
      this.#run.syncInputs();
      this.#markVerified();
    }
  }

  work(budget: Budget): boolean {
    // A controller may itself observe the element.
    if (!this.#controller || !this.isDriving || this.#isCalling) return true;
    this.#discardStaleForces();
    const firstStep = (this.#run.inputs.findLast(isForceInput)?.[0] ?? -1) + 1;
    const targetStep = this.#run.simulation.destination;
    if (firstStep >= targetStep && !this.#isParkingUnconfirmed) return true;
    this.#isCalling = true;
    try {
      return this.#recordForces(this.#controller, firstStep, targetStep, performance.now() + budget());
    } catch (error) {
      this.#run.reportError(error);
      this.#player.pause();
      return true;
    } finally {
      this.#isCalling = false;
    }
  }
}
