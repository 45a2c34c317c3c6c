import { Perception as declaration } from "../generated/declarations.js";
import { PerceptionRun } from "../generated/more/bindings.js";
import type * as types from "../generated/observations.js";
import type { PerceptionSettings, PerceptionTypes } from "../generated/settings.js";
import { Job } from "./job.js";
import { Simulation } from "./simulation.js";

/** A Gaussian belief about an object's size. Each step lowers its variational free energy. */
export class Perception extends Simulation<PerceptionTypes, PerceptionRun> {
  constructor(settings?: Partial<PerceptionSettings>) {
    super(declaration, PerceptionRun, settings);
  }

  /** The prior, the likelihood, the exact posterior and the belief, ready to plot. */
  densities(): types.Densities {
    return this.withBinding((run) => run.densities());
  }

  /** The minimum free energy over Gaussian beliefs, and whether the belief is within 0.1 nats of it. */
  lowest(): types.FreeEnergyMinimum {
    return this.withBinding((run) => run.lowest());
  }

  /**
   * A job that finds the step of convergence after the last input. Its report is null until replay reaches that input.
   */
  descent(): Job<types.ConvergenceReport, null> {
    return new Job(this.withBinding((run) => run.descent()));
  }
}
