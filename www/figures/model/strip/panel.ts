// The panel `strip`: the whole run of one or two agents, which is also a slider for the playhead.

import { html, nothing } from "lit";
import type { Size } from "../../../draw/geometry.js";
import { includesPanel } from "../../../element/definition.js";
import { createLayer } from "../../../element/layer.js";
import { type Markup, renderGroup, renderLabelledControl, renderSelect } from "../../../element/widgets.js";
import type { RunRecord } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { memoize } from "../../../player/memoize.js";
import { setCssProperties } from "../css-properties.js";
import type { ModelContext } from "../definition.js";
import { JobTask, renderEngineError } from "../job-task.js";
import { createIndexChoices, type LabeledModel } from "../labels.js";
import { paintStrip, paintStripCursor } from "../plots/strip.js";
import { getStripHeight, type StripView } from "../plots/strip-layout.js";
import { renderStripSlider } from "../plots/strip-slider.js";
import { findRewardModality } from "../preferences.js";
import type { SecondAgent } from "../second-agent.js";
import { type Column, findColumn, hasTrialColumns, listColumns } from "./columns.js";
import { createStripSections, describeColumn, type StripData, type StripSelection } from "./view.js";

/** A longer run is displayed one page at a time: the page that contains the playhead. */
const MAX_COLUMN_COUNT = 200;

/** Whether a model's behavior can change over a run, or between runs, so that an overview is useful. */
const needsStrip = ({ parameters, learned, trialLength, hasFixedDepth, lastStep }: LabeledModel): boolean =>
  parameters.length > 0 || learned.length > 0 || (trialLength !== null && (hasFixedDepth || lastStep !== null));

/** The first learned entry that changes in `record`, or else 0. */
function findChangingEntry({ trials }: RunRecord): number {
  const [first = [], last = []] = [trials[0]?.learned[0], trials.at(-1)?.learned.at(-1)];
  return Math.max(
    0,
    first.findIndex((value, entry) => value !== last[entry]),
  );
}

/** The first factor that the agent does not control, or else 0. */
const findHiddenFactor = ({ factors, controlledFactors }: LabeledModel): number =>
  Math.max(
    0,
    factors.findIndex(({ states }, factor) => states.length > 1 && !controlledFactors.includes(factor)),
  );

function createStripView(data: StripData, firstColumn: number, totalColumnCount: number): StripView {
  const { intl, model } = data;
  const agents = data.agents.map((columns) => columns.slice(firstColumn, firstColumn + MAX_COLUMN_COUNT));
  const isByTrial = hasTrialColumns(model);
  const startsTrial = ({ step, trial }: Column, index: number): boolean => index > 0 && step === trial.firstStep;
  return {
    columnCount: Math.min(MAX_COLUMN_COUNT, totalColumnCount),
    firstNumber: firstColumn + Number(isByTrial),
    axisLabel: intl.formatMessage("model.strip.axis", { isByTrial }),
    sections: createStripSections({ ...data, agents }),
    boundaries: isByTrial
      ? []
      : agents[0].flatMap((column, index) => (startsTrial(column, index) ? { column: index } : [])),
  };
}

export class StripPanel {
  readonly #context: ModelContext;
  readonly #getModel: () => LabeledModel;
  readonly #secondAgent: SecondAgent;
  readonly #recordTask: JobTask<RunRecord>;
  readonly #secondRecordTask: JobTask<RunRecord>;
  readonly #getView = memoize(createStripView);
  /** `second` is null without a second agent. A record is undefined until its first job completes. */
  readonly #getData = memoize(
    (
      intl: Localizer,
      model: LabeledModel,
      selectionJson: string,
      first?: RunRecord,
      second?: RunRecord | null,
    ): StripData => {
      const records = second === null ? [first] : [first, second];
      const agents = records.map((record) => (record ? listColumns(model, record) : []));
      return { intl, model, agents, ...JSON.parse(selectionJson) };
    },
  );

  constructor(context: ModelContext, getModel: () => LabeledModel, secondAgent: SecondAgent) {
    this.#context = context;
    this.#getModel = getModel;
    this.#secondAgent = secondAgent;
    const { run, scheduler } = context;
    const getScope = (): number => getModel().id;
    const getCacheKey = (agentKey?: string) =>
      this.isVisible && agentKey !== undefined ? [run.version, this.#endStep, agentKey] : undefined;
    // They are required tasks, so that a parameter's slider redraws the strip in the same frame.
    this.#recordTask = scheduler.addRequiredTask(
      new JobTask({
        getScope,
        getCacheKey: () => getCacheKey(""),
        createJob: () => run.simulation.record(this.#endStep),
      }),
    );
    this.#secondRecordTask = scheduler.addRequiredTask(
      new JobTask({
        getScope,
        getCacheKey: () => getCacheKey(secondAgent.cacheKey),
        createJob: () => secondAgent.useWorld((world) => world.record(this.#endStep)),
      }),
    );
  }

  get #endStep(): number {
    return this.#context.player?.endStep ?? 0;
  }

  get isVisible(): boolean {
    const { options } = this.#context;
    // In a limited height, Instruments leaves the space to the arrays.
    const isInstrument = options.values.instruments && !options.values.fit;
    const isRequested = includesPanel(options.values, "strip") || isInstrument || this.#secondAgent.isEnabled;
    return options.showsPanel("strip") && (isRequested || needsStrip(this.#getModel()));
  }

  /** The first agent's run, if it is displayed and up to date. */
  get record(): RunRecord | undefined {
    return this.#recordTask.attempt.report;
  }

  get selection(): StripSelection {
    const model = this.#getModel();
    const { stripSense, stripFactor, stripEntry } = this.#context.options.values;
    const record = this.#recordTask.result;
    return {
      modality: model.modalities[stripSense - 1] ? stripSense - 1 : findRewardModality(model),
      factor: model.factors[stripFactor - 1] ? stripFactor - 1 : findHiddenFactor(model),
      entry: model.learned[stripEntry - 1]
        ? stripEntry - 1
        : record
          ? Math.min(findChangingEntry(record), model.learned.length - 1)
          : 0,
    };
  }

  /** The menus that select what the strip displays. */
  renderControls(): Markup {
    if (!this.isVisible) return nothing;
    const { intl, options } = this.#context;
    const { modalities, factors, learned } = this.#getModel();
    const { modality, factor, entry } = this.selection;
    const renderMenu = (
      option: "stripSense" | "stripFactor" | "stripEntry",
      labels: string[],
      index: number,
    ): Markup => {
      if (labels.length < 2) return nothing;
      const label = intl.formatMessage(`model.menu.${option}`);
      const onSelect = (value: string): void => options.update({ [option]: Number(value) + 1 });
      return renderLabelledControl(label, renderSelect(label, createIndexChoices(labels), String(index), onSelect));
    };
    return renderGroup("controls", [
      renderMenu(
        "stripSense",
        modalities.map(({ name }) => name),
        modality,
      ),
      renderMenu(
        "stripFactor",
        factors.map(({ name }) => name),
        factor,
      ),
      renderMenu(
        "stripEntry",
        learned.map(({ label }) => label),
        entry,
      ),
    ]);
  }

  /** A run that the reader plays has empty columns for the steps that are still to come. */
  #countColumns({ model, agents: [columns] }: StripData): number {
    const stepsPerColumn = hasTrialColumns(model) ? (model.trialLength as number) : 1;
    const plannedStepCount = model.lastStep === null ? this.#context.options.values.steps : 0;
    return Math.max(1, columns.length, Math.ceil(plannedStepCount / stepsPerColumn));
  }

  #describeColumn(data: StripData, index: number): string {
    const { formatMessage } = data.intl;
    const isByTrial = hasTrialColumns(data.model);
    const descriptions = data.agents.flatMap((columns, agent) => {
      if (!columns[index]) return [];
      const text = describeColumn(data, columns[index]);
      return data.agents.length > 1 ? [formatMessage("model.strip.spokenAgent", { number: agent + 1 }), text] : text;
    });
    return [
      formatMessage("model.strip.spokenColumn", { isByTrial, number: index + Number(isByTrial) }),
      ...descriptions,
    ].join(" ");
  }

  render(): Markup {
    if (!this.isVisible) return nothing;
    const { intl, run, player } = this.#context;
    const failure = [this.#recordTask.attempt, this.#secondRecordTask.attempt].find(({ error }) => error);
    if (failure) return renderEngineError(intl.formatMessage("model.job.failed"), failure.error);
    const secondRecord = this.#secondAgent.cacheKey === undefined ? null : this.#secondRecordTask.result;
    const data = this.#getData(
      intl,
      this.#getModel(),
      JSON.stringify(this.selection),
      this.#recordTask.result,
      secondRecord,
    );
    const [columns] = data.agents;
    const columnCount = this.#countColumns(data);
    const currentColumn = Math.min(findColumn(data.model, columns, run.observation.step), columnCount - 1);
    const pageStart = currentColumn - (currentColumn % MAX_COLUMN_COUNT);
    const firstColumn = Math.max(0, Math.min(pageStart, columnCount - MAX_COLUMN_COUNT));
    const view = this.#getView(data, firstColumn, columnCount);
    const column = currentColumn - firstColumn;
    const renderSlider = (size: Size): Markup =>
      renderStripSlider({
        view,
        size,
        column,
        label: intl.formatMessage("model.strip.slider"),
        valueText: this.#describeColumn(data, currentColumn),
        keyRange: [-firstColumn, Math.min(columns.length, columnCount - 1) - firstColumn],
        onSelect: (selected) => player?.scrub(columns[firstColumn + selected]?.step ?? this.#endStep),
      });
    const layers = [createLayer(paintStripCursor, { strip: view, column }), createLayer(paintStrip, view)];
    return html`<div class="timeline" ${setCssProperties({ "--min-height": `${getStripHeight(view)}px` })}>
      ${this.#context.renderPanel("strip", layers, renderSlider)}
    </div>`;
  }
}
