// The choices of the run on screen, as the data of a fit.

import type { RunRecord, Subject } from "../../../engine/index.js";
import { memoize } from "../../../player/memoize.js";
import type { ModelContext } from "../definition.js";
import { createIdGenerator, JobTask } from "../job-task.js";
import type { LabeledModel } from "../labels.js";

export class RunChoices {
  readonly #context: ModelContext;
  readonly #getModel: () => LabeledModel;
  readonly #task: JobTask<RunRecord>;
  readonly #getContentId = createIdGenerator();
  /** The ID depends on the content, so a replay that yields the same choices does not restart the fit. */
  readonly #readRecord = memoize((record?: RunRecord) => {
    const trials = (record?.trials ?? []).map(({ outcomes, actions }) => ({ outcomes, actions }));
    const subjects = trials.some(({ actions }) => actions.length) ? [{ name: "", trials } as Subject] : [];
    return { subjects, id: this.#getContentId(JSON.stringify(trials)) };
  });

  constructor(context: ModelContext, getModel: () => LabeledModel, isEnabled: () => boolean) {
    this.#context = context;
    this.#getModel = getModel;
    this.#task = context.scheduler.addRequiredTask(
      new JobTask({
        getScope: () => getModel().id,
        getCacheKey: () => (isEnabled() ? [context.run.version, this.#endStep] : undefined),
        createJob: () => context.run.simulation.choices(this.#endStep),
      }),
    );
  }

  get #endStep(): number {
    return this.#context.player?.endStep ?? 0;
  }

  /** One subject, or none before the first trial is complete. */
  get subjects(): Subject[] {
    return this.#readRecord(this.#task.result).subjects;
  }

  get id(): number {
    return this.#readRecord(this.#task.result).id;
  }

  /** Who made the moves. */
  get author(): "log" | "agent" | "reader" | "both" {
    if (this.#getModel().lastStep !== null) return "log";
    const manualMoveCount = this.#context.run.inputs.filter(([, name]) => name === "move").length;
    return manualMoveCount === 0 ? "agent" : manualMoveCount >= this.#endStep ? "reader" : "both";
  }
}
