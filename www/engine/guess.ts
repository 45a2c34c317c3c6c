import { ParkedCar as declaration } from "../generated/declarations.js";
import { ParkedCarRun } from "../generated/more/bindings.js";
import type { ParkedCarSettings, ParkedCarTypes } from "../generated/settings.js";
import { Simulation } from "./simulation.js";

/** Bayesian estimation of a parked car's position. Each step takes one noisy reading. */
export class ParkedCar extends Simulation<ParkedCarTypes, ParkedCarRun> {
  constructor(settings?: Partial<ParkedCarSettings>) {
    super(declaration, ParkedCarRun, settings);
  }
}
