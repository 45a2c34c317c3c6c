// Reports where a log's recorded agent differs from exact inference, with a button that seeks there.

import { html, nothing } from "lit";
import { type Markup, renderButton } from "../../../element/widgets.js";
import type { LogComparison, ModelObservation } from "../../../engine/index.js";
import { JobRunner } from "../../../player/job-runner.js";
import type { ModelContext } from "../definition.js";
import type { LabeledModel } from "../labels.js";
import { describeLogComparison, describeStepComparison } from "./messages.js";

export class ComparisonPanel {
  readonly #context: ModelContext;
  readonly #getModel: () => LabeledModel;
  readonly #comparisonJob: JobRunner<LogComparison>;

  constructor(context: ModelContext, getModel: () => LabeledModel) {
    this.#context = context;
    this.#getModel = getModel;
    this.#comparisonJob = context.scheduler.addBackgroundTask(
      new JobRunner({
        getCacheKey: () => (getModel().recordedAgent ? getModel().id : undefined),
        createJob: () => context.run.simulation.compareLog(),
        reportsProgress: true,
      }),
    );
  }

  #renderSeekButton(step: number): Markup {
    const { player, run, intl } = this.#context;
    const seek = (): void => {
      player?.pause();
      player?.seek(step);
    };
    return renderButton(intl.formatMessage("model.log.goToStep", { step }), seek, {
      disabled: run.observation.step === step && !player?.isPlaying,
    });
  }

  render(observation: ModelObservation): Markup {
    const model = this.#getModel();
    if (!model.recordedAgent) return nothing;
    const { report, isDone } = this.#comparisonJob;
    const firstDifference = report?.firstDifference;
    const stepText = describeStepComparison(this.#context.intl, model, observation);
    return html`<div class="comparison ${firstDifference ? "differs" : ""}" part="note">
      <div data-pictured>
        <p>${describeLogComparison(this.#context.intl, report, isDone)}</p>
        ${stepText ? html`<p>${stepText}</p>` : nothing}
      </div>
      ${firstDifference ? this.#renderSeekButton(firstDifference.step) : nothing}
    </div>`;
  }
}
