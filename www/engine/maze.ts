import { TMaze as declaration } from "../generated/declarations.js";
import { MazeRun } from "../generated/more/bindings.js";
import type * as types from "../generated/observations.js";
import type { TMazeSettings, TMazeTypes } from "../generated/settings.js";
import { Job } from "./job.js";
import { Simulation } from "./simulation.js";

/** The T-maze task: the agent can observe a cue before it selects an arm. */
export class TMaze extends Simulation<TMazeTypes, MazeRun> {
  constructor(settings?: Partial<TMazeSettings>) {
    super(declaration, MazeRun, settings);
  }

  /** The score statistics of 1,000 trials with curiosity and 1,000 without, in that order. */
  comparison(): Job<types.MazeScoreStats[]> {
    return new Job(this.withBinding((run) => run.comparison()));
  }
}
