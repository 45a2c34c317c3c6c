// Fits a model's parameters to the run on screen, to a table of choices, or to simulated subjects.

import { html, nothing } from "lit";
import { type Markup, renderAlert, renderButton, renderGroup, renderSlider } from "../../../element/widgets.js";
import { fitSubjects, type Recovery, recoverParameters, type SubjectFits } from "../../../engine/index.js";
import { FIT_SOURCES, type FitSource, type ModelContext } from "../definition.js";
import { JobTask, renderJobProgress } from "../job-task.js";
import type { LabeledModel } from "../labels.js";
import { renderLengthSlider } from "../length-slider.js";
import { ChoicesInput } from "./choices-input.js";
import { GridControls, listFittableParameters } from "./grid-controls.js";
import { RecoveryResult } from "./recovery.js";
import { FitResult } from "./result.js";
import { RunChoices } from "./run-choices.js";

/** The current report if it has subjects, or else the previous result, which is then stale. */
function selectReport<Report extends { subjects: unknown[] }>(
  task: JobTask<Report>,
): { report?: Report; isStale: boolean } {
  const { report, status } = task.attempt;
  if (report?.subjects.length) return { report, isStale: false };
  return { report: status === "running" ? task.result : undefined, isStale: true };
}

export class FitPanel {
  readonly #context: ModelContext;
  readonly #getModel: () => LabeledModel;
  readonly #gridControls: GridControls;
  readonly #choicesInput: ChoicesInput;
  readonly #runChoices: RunChoices;
  readonly #fitResult: FitResult;
  readonly #recoveryResult: RecoveryResult;
  readonly #fitTask: JobTask<SubjectFits>;
  readonly #recoveryTask: JobTask<Recovery>;

  constructor(context: ModelContext, getModel: () => LabeledModel) {
    this.#context = context;
    this.#getModel = getModel;
    this.#gridControls = new GridControls(context);
    this.#choicesInput = new ChoicesInput(context, getModel);
    this.#runChoices = new RunChoices(context, getModel, () => this.#source === "run");
    this.#fitResult = new FitResult(context);
    this.#recoveryResult = new RecoveryResult(context);
    const { run, scheduler } = context;
    const createGrid = () => this.#gridControls.createGrid(getModel());
    this.#fitTask = scheduler.addBackgroundTask(
      new JobTask({
        getScope: () => `${getModel().id} ${this.#source === "file" ? this.#choicesInput.id : "run"}`,
        getCacheKey: () => (this.#data?.subjects.length ? [this.#data.id, this.#getLikelihoodKey()] : undefined),
        createJob: () => fitSubjects(run.simulation.exportModel(), this.#data?.subjects ?? [], createGrid()),
        reportsProgress: true,
      }),
    );
    this.#recoveryTask = scheduler.addBackgroundTask(
      new JobTask({
        getScope: () => getModel().id,
        getCacheKey: () =>
          this.#source === "simulated" ? [this.#recoveryOptions, this.#getLikelihoodKey()] : undefined,
        createJob: () => recoverParameters(run.simulation.exportModel(), createGrid(), this.#recoveryOptions),
        reportsProgress: true,
      }),
    );
  }

  /** Simulated subjects need trials, and a world to play in. */
  get #sources(): FitSource[] {
    const { trialLength, lastStep } = this.#getModel();
    return FIT_SOURCES.filter((source) => source !== "simulated" || (trialLength !== null && lastStep === null));
  }

  /** Undefined while the panel is closed, or the model has nothing to fit. */
  get #source(): FitSource | undefined {
    const { fitting, fitSource } = this.#context.options.values;
    const model = this.#getModel();
    if (!fitting || !model.hasLikelihood || !listFittableParameters(model).length) return undefined;
    return this.#sources.includes(fitSource) ? fitSource : "run";
  }

  get #data(): RunChoices | ChoicesInput | undefined {
    return this.#source === "run" ? this.#runChoices : this.#source === "file" ? this.#choicesInput : undefined;
  }

  get #recoveryOptions(): { subjectCount: number; trialCount: number; seed: number } {
    const { options, run } = this.#context;
    const trialCount = Math.ceil(options.values.steps / (this.#getModel().trialLength ?? 1));
    return { subjectCount: options.values.subjectCount, trialCount, seed: run.settings.seed };
  }

  /** What a likelihood depends on. The values of the fitted parameters are not part of it. */
  #getLikelihoodKey(): unknown {
    const model = this.#getModel();
    const names = this.#gridControls.getNames(model);
    const fixedValues = model.parameters.map(({ name, value }) => (names.includes(name) ? null : value));
    const { depth, precision, curiosity, novelty, preferences, edits } = this.#context.run.settings;
    return [
      names,
      this.#context.options.values.grid,
      fixedValues,
      depth,
      precision,
      curiosity,
      novelty,
      preferences,
      edits,
    ];
  }

  #renderSourceButtons(source: FitSource): Markup {
    const { intl, options } = this.#context;
    const label = intl.formatMessage("model.fit.choices");
    const buttons = this.#sources.map((fitSource) =>
      renderButton(intl.formatMessage(`model.source.${fitSource}`), () => options.update({ fitSource }), {
        pressed: fitSource === source,
      }),
    );
    return html`<div class="buttons" role="group" aria-label=${label}>
      <span class="row-label" aria-hidden="true">${label}</span>${buttons}
    </div>`;
  }

  #renderRecoveryControls(model: LabeledModel): Markup {
    const { intl, options, controls } = this.#context;
    const onChange = (subjectCount: number): void => options.update({ subjectCount });
    return renderGroup("controls", [
      renderSlider(intl, controls.getField("subjectCount"), options.values.subjectCount, onChange),
      renderLengthSlider(this.#context, model),
    ]);
  }

  #renderResult(model: LabeledModel, source: FitSource): Markup {
    const { intl } = this.#context;
    const renderSection = (task: JobTask<{ progress: number }>, isStale: boolean, content: Markup): Markup =>
      html`<div class="job-status">${renderJobProgress(intl, task)}</div>
        <div class="fit-result" aria-busy=${isStale}>${content}</div>`;
    if (source === "simulated") {
      const { report, isStale } = selectReport(this.#recoveryTask);
      return renderSection(this.#recoveryTask, isStale, report && this.#recoveryResult.render(model, report));
    }
    if (!this.#data?.subjects.length) {
      return source === "run" ? html`<p class="caption">${intl.formatMessage("model.fit.noChoices")}</p>` : nothing;
    }
    const { report, isStale } = selectReport(this.#fitTask);
    const author = source === "run" ? this.#runChoices.author : "file";
    return renderSection(this.#fitTask, isStale, report && this.#fitResult.render(model, report, author));
  }

  render(): Markup {
    const { intl, options } = this.#context;
    if (!options.values.fitting) return nothing;
    const model = this.#getModel();
    const source = this.#source;
    const onTransfer = (event: DragEvent | ClipboardEvent): void => this.#choicesInput.handleTransfer(event);
    const content = source
      ? [
          this.#renderSourceButtons(source),
          source === "file" ? this.#choicesInput.render() : nothing,
          this.#gridControls.render(model),
          source === "simulated" ? this.#renderRecoveryControls(model) : nothing,
          this.#renderResult(model, source),
        ]
      : renderAlert(
          intl.formatMessage(
            listFittableParameters(model).length ? "model.fit.deterministic" : "model.fit.noParameters",
          ),
        );
    return html`<div class="fit-panel" role="group" aria-label=${intl.formatMessage("model.fit.group")}
      @dragover=${(event: DragEvent) => event.preventDefault()} @drop=${onTransfer} @paste=${onTransfer}>${content}</div>`;
  }
}
