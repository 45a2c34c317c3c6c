import { HintTask as declaration } from "../generated/declarations.js";
import { HintTaskRun } from "../generated/more/bindings.js";
import type * as types from "../generated/observations.js";
import type { HintTaskSettings, HintTaskTypes } from "../generated/settings.js";
import { Job } from "./job.js";
import { Simulation } from "./simulation.js";

/** The hint task as a game: a subject and two agents play the same 20 trials on two slot machines. */
export class HintTask extends Simulation<HintTaskTypes, HintTaskRun> {
  constructor(settings?: Partial<HintTaskSettings>) {
    super(declaration, HintTaskRun, settings);
  }

  /** The posterior over the subject's `win` and `forgetting` after each trial, whatever the current step. */
  fit(): Job<types.HintFit, null> {
    return new Job(this.withBinding((run) => run.fit()));
  }

  /** The estimates of `forgetting` for 20 simulated subjects whose true values are known, from up to 160 trials. */
  recovery(): Job<types.Recovery> {
    return new Job(this.withBinding((run) => run.recovery()));
  }
}
