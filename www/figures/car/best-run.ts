import { formatError, readInputs, toKebabCase, writeInputs } from "../../element/serialization.js";
import { MountainCar, type Score, type TimedInput } from "../../engine/index.js";
import type { Budget, FrameTask } from "../../player/frame-task.js";
import { JobRunner } from "../../player/job-runner.js";
import { createSimulation } from "../../player/run-store.js";
import type { CarContext } from "./definition.js";
import { car } from "./definition.js";
import { isDrivingInput } from "./driving-input.js";

type BestRunOption = "bestDrive" | "bestControllerRun";

const NO_SCORE: Score = { steps: null, energy: 0, fair: true };

/**
 * One driver's best run for each combination of terrain, engine limit and goal. The inputs of the displayed
 * run are mirrored in an option, so a link holds no score: it is recomputed by replay.
 */
export class BestRun implements FrameTask {
  readonly #context: CarContext;
  readonly #optionName: BestRunOption;
  readonly #inputName: string;
  readonly #runsByEnvironment = new Map<string, { score: Score; text: string }>();
  /** The option's value as last written here. Any other value came from an attribute. */
  #writtenText = "";
  readonly #replayJob = new JobRunner<Score>({
    getCacheKey: () => (this.#importedText ? [this.#importedText, this.#environmentKey] : undefined),
    createJob: () => {
      const settings = { ...this.#context.run.settings, agent: "manual" };
      const simulation = createSimulation(car, { settings, inputs: this.#readImportedInputs(), step: 0 });
      const job = simulation.score();
      simulation.free();
      return job;
    },
  });

  /** `inputName` is the only input that this driver may use to reach the goal. */
  constructor(context: CarContext, optionName: BestRunOption, inputName: "pedal" | "force") {
    this.#context = context;
    this.#optionName = optionName;
    this.#inputName = inputName;
  }

  get score(): Score | undefined {
    return this.#runsByEnvironment.get(this.#environmentKey)?.score;
  }

  /** The settings that determine how the car moves and what its driver can observe. */
  get #environmentKey(): string {
    const { hill, engineLimit, friction, start, goal, fog, hiddenCamp, sensorNoise, seed } = this.#context.run.settings;
    return JSON.stringify([
      hill,
      engineLimit,
      friction,
      start,
      goal,
      fog,
      hiddenCamp,
      sensorNoise && [sensorNoise, seed],
    ]);
  }

  get #importedText(): string {
    const text = this.#context.options.values[this.#optionName];
    return text === this.#writtenText ? "" : text;
  }

  #readImportedInputs(): TimedInput[] {
    return readInputs(car.declaration, this.#importedText);
  }

  /** Stores a run with the current settings, if it is this driver's and outranks the stored score. */
  submit(score: Score, inputs: TimedInput[]): void {
    const { steps } = score;
    if (steps === null || !MountainCar.beats(score, this.score ?? NO_SCORE)) return;
    if (inputs.some(([, name, value]) => name === "agent" && value !== "manual")) return;
    const drivingInputs = inputs.filter(isDrivingInput);
    if (drivingInputs.some(([step, name]) => step < steps && name !== this.#inputName)) return;
    // A replay ends at its last input, which must not be before the car has parked.
    const [lastStep, name, value] = drivingInputs.at(-1) ?? [-1, this.#inputName, 0];
    if (lastStep < steps) drivingInputs.push([steps, name, value]);
    this.#runsByEnvironment.set(this.#environmentKey, { score, text: writeInputs(drivingInputs) });
  }

  clear(): void {
    this.#runsByEnvironment.clear();
    this.#writeOption("");
  }

  #writeOption(text: string): void {
    const { options } = this.#context;
    this.#writtenText = text;
    if (options.values[this.#optionName] !== text) options.update({ [this.#optionName]: text });
  }

  work(budget: Budget): boolean {
    try {
      if (!this.#replayJob.work(budget)) return false;
      if (this.#replayJob.report) this.submit(this.#replayJob.report, this.#readImportedInputs());
    } catch (error) {
      this.#context.run.reportError(new Error(`${toKebabCase(this.#optionName)} is invalid: ${formatError(error)}`));
    }
    this.#writeOption(this.#runsByEnvironment.get(this.#environmentKey)?.text ?? "");
    return true;
  }

  free(): void {
    this.#replayJob.free();
  }
}
