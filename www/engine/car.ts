import { CarRun } from "../generated/car/bindings.js";
import { MountainCar as declaration } from "../generated/declarations.js";
import type * as types from "../generated/observations.js";
import type { MountainCarSettings, MountainCarTypes } from "../generated/settings.js";
import { callWasm } from "./handle.js";
import { Job } from "./job.js";
import { Simulation } from "./simulation.js";

/** An underpowered car that must build momentum to reach a goal position on a hill. */
export class MountainCar extends Simulation<MountainCarTypes, CarRun> {
  constructor(settings?: Partial<MountainCarSettings>) {
    super(declaration, CarRun, settings);
  }

  /** The height of the classic hill at `position`, which is from −1000 to 1000. */
  static height(position: number): number {
    return callWasm(() => CarRun.height(position));
  }

  /**
   * The hill after the terrain around `position` is raised by `lift`, in the units of `ground`. It is
   * always a valid hill, of at least 33 heights to three decimals. An empty hill is the classic one.
   */
  static sculpt(hill: readonly number[], position: number, lift: number): number[] {
    return callWasm(() => CarRun.sculpt(hill, position, lift));
  }

  /**
   * The hill fitted to `path`: up to 10,000 `[position, height]` points, in the units of `ground`.
   * Each knot takes the height at which `path` last crosses it, within the limits of a valid hill.
   */
  static stroke(hill: readonly number[], path: readonly (readonly [number, number])[]): number[] {
    return callWasm(() => CarRun.stroke(hill, path));
  }

  /** Predefined terrains, designed for the default engine, friction and horizon. */
  static presets(): types.Preset[] {
    return callWasm(() => CarRun.presets());
  }

  /**
   * Whether `score` ranks above `other`: fewer `steps`, or equal `steps` and less `energy`. A score with
   * `fair` false or `steps` null ranks above none, and below every other.
   */
  static beats(score: types.Score, other: types.Score): boolean {
    return callWasm(() => CarRun.beats(score, other));
  }

  /** The number of steps for which a parked car must stay in the goal region to score. */
  static getMinParkedSteps(): number {
    return callWasm(() => CarRun.getMinParkedSteps());
  }

  /**
   * A force for each subsequent step that keeps the car parked in the goal region and brings it to rest.
   * The last force then holds it indefinitely. Null if no such forces are found.
   */
  computeHoldingForces(): number[] | null {
    return this.withBinding((run) => run.computeHoldingForces());
  }

  /** The terrain heights at `positions`. A custom `hill` is flat beyond its walls at ±2. */
  ground(positions: ArrayLike<number>): Float64Array {
    return this.withBinding((run) => run.ground(positions));
  }

  /**
   * In fog: the heights of the posterior mean terrain at `positions`, then of 16 posterior
   * samples. Each passes through the ground under the car. Without fog there are none.
   */
  possibleHills(positions: ArrayLike<number>): Float64Array[] {
    return this.withBinding((run) => run.possibleHills(positions));
  }

  /**
   * In fog: the posterior standard deviation of the terrain's height at `positions`, relative to the
   * ground under the car. Without fog it is empty.
   */
  computeHeightStdDevs(positions: ArrayLike<number>): Float64Array {
    return this.withBinding((run) => run.computeHeightStdDevs(positions));
  }

  /**
   * A random terrain on which the `active` agent parks with the current settings and an exact
   * sensor, and if possible one on which `naive` fails. In fog it is evaluated with learning and
   * curiosity on. Throws if none is found.
   */
  surprise(seed: number): types.CarScenario {
    return this.withBinding((run) => run.surprise(seed));
  }

  /** A new run with these settings and inputs, at this step, but with `agent` driving throughout. */
  rival(agent: MountainCarSettings["agent"]): MountainCar {
    return this.derive((run) => run.rival(agent));
  }

  /** A new run like `rival`, but with the opposite value of `curiosity` throughout. */
  twin(): MountainCar {
    return this.derive((run) => run.twin());
  }

  /** Whether this run or its `rival` parks first. The report is null until the job is complete. */
  contest(agent: MountainCarSettings["agent"]): Job<types.DriverComparison, null> {
    return new Job(this.withBinding((run) => run.contest(agent)));
  }

  /**
   * This run's score, with all of its inputs. The car must stay in the goal region. The report is null until the
   * job is complete.
   */
  score(): Job<types.Score, null> {
    return new Job(this.withBinding((run) => run.score()));
  }

  /** The reference scores for the current settings. The report is null until the job is complete. */
  benchmarks(): Job<types.Benchmarks, null> {
    return new Job(this.withBinding((run) => run.benchmarks()));
  }

  /** The outcome after the last input, and its cause. The report is null until the job is complete. */
  verdict(): Job<types.OutcomeReport, null> {
    return new Job(this.withBinding((run) => run.verdict()));
  }

  /** The outcome at each of 40 horizons and 40 engine limits. */
  outcomes(): Job<types.OutcomeGrid> {
    return new Job(this.withBinding((run) => run.outcomes()));
  }

  /**
   * The states that the `active` agent's search reaches after the last input, and the resulting plan.
   * The report is null until the job is complete, and if the driver is not `active` or `fog` is on.
   */
  reach(): Job<types.ReachableSet | null, null> {
    return new Job(this.withBinding((run) => run.reach()));
  }

  /** The iterations that produced the current plan. Null unless the driver is `active`. */
  deliberation(): types.OptimizerTrace | null {
    return this.withBinding((run) => run.deliberation());
  }
}
