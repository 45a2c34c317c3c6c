import { Springs as declaration } from "../generated/declarations.js";
import { SpringsRun } from "../generated/more/bindings.js";
import type { SpringsSettings, SpringsTypes } from "../generated/settings.js";
import { Simulation } from "./simulation.js";

/** A point estimate between a Gaussian prior and a Gaussian likelihood, modeled as two springs. */
export class Springs extends Simulation<SpringsTypes, SpringsRun> {
  constructor(settings?: Partial<SpringsSettings>) {
    super(declaration, SpringsRun, settings);
  }
}
