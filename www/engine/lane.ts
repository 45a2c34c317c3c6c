import { Lane as declaration } from "../generated/declarations.js";
import { LaneRun } from "../generated/more/bindings.js";
import type { LaneSettings, LaneTypes } from "../generated/settings.js";
import { Simulation } from "./simulation.js";

/** A lane-keeping car, controlled by continuous active inference. */
export class Lane extends Simulation<LaneTypes, LaneRun> {
  constructor(settings?: Partial<LaneSettings>) {
    super(declaration, LaneRun, settings);
  }
}
