import { html, nothing } from "lit";
import type { FigureContent } from "../../element/card.js";
import { renderTransport } from "../../element/transport.js";
import { type Markup, renderButtonRow, renderGroup } from "../../element/widgets.js";
import type { DiscreteWorldSettings } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { memoize } from "../../player/memoize.js";
import type { Player } from "../../player/player.js";
import { Figure } from "../figure.js";
import { ManualPlay } from "../manual-play.js";
import { type AnimationFrame, getAnimationFrame, getStepTiming } from "./animation.js";
import { ArraysPanel } from "./arrays/panel.js";
import { ComparisonPanel } from "./comparison/panel.js";
import type { ModelContext } from "./definition.js";
import experimentStyles from "./experiments.css";
import { getExportOptions } from "./exports.js";
import { listFittableParameters } from "./fit/grid-controls.js";
import { FitPanel } from "./fit/panel.js";
import { createIdGenerator } from "./job-task.js";
import { type LabeledModel, labelModel } from "./labels.js";
import { renderLengthSlider } from "./length-slider.js";
import { ManualControls } from "./manual-controls.js";
import { MeansPanel } from "./means/panel.js";
import { describeStep } from "./messages.js";
import { OverrideControls } from "./override-controls.js";
import { renderParameterControls } from "./parameter-controls.js";
import { ModelScene } from "./scene.js";
import { SecondAgent } from "./second-agent.js";
import { ModelSource } from "./source.js";
import { StripPanel } from "./strip/panel.js";
import styles from "./styles.css";
import { TreePanel } from "./tree.js";

export class ModelFigure extends Figure<ModelContext> {
  readonly styles = styles + experimentStyles;
  readonly #getModelId = createIdGenerator();
  /** The arguments after `id` are the other settings that the outline depends on. */
  readonly #labelModel = memoize((intl: Localizer, id: number, ..._settings: string[]) =>
    labelModel(intl, this.run.simulation.outline(), id),
  );
  /** Comparing a model's JSON is slow, so it is done only when `finalSettings` is replaced. */
  readonly #getLabeledModel = memoize(
    (intl: Localizer, { model, parameters, agentParameters, edits }: DiscreteWorldSettings) =>
      this.#labelModel(intl, this.#getModelId(model), parameters, agentParameters, edits),
  );
  readonly #manualPlay = new ManualPlay<number[]>(this.context, {
    getBlockStepCount: () => this.options.values.steps,
    getLogEndStep: () => this.#model.lastStep,
  });
  readonly player: Player = this.createPlayer({
    getEndStep: () => this.#manualPlay.endStep,
    getStepsPerSecond: () => getStepTiming(this.run.previousObservation).stepsPerSecond,
    isOpenEnded: () => this.#model.lastStep === null,
    getPosterStep: () => this.#manualPlay.posterStep,
  });
  readonly #source = new ModelSource(this.context);
  readonly #footer = this.createFooter();
  readonly #scene = new ModelScene(this.context, () => this.#frame.progress);
  readonly #overrideControls = new OverrideControls(this.context);
  readonly #manualControls = new ManualControls(this.context, this.#manualPlay);
  readonly #arraysPanel = new ArraysPanel(this.context);
  readonly #comparisonPanel = new ComparisonPanel(this.context, () => this.#model);
  readonly #treePanel = new TreePanel(this.context);
  readonly #secondAgent = new SecondAgent(this.context, () => this.#model);
  readonly #stripPanel = new StripPanel(this.context, () => this.#model, this.#secondAgent);
  readonly #meansPanel = new MeansPanel(this.context, () => this.#model, this.#secondAgent);
  readonly #fitPanel = new FitPanel(this.context, () => this.#model);

  /** Returns "" for a control that the model has no use for. A switch that is on stays, so that it can be turned off. */
  renderControl(name: string): Markup {
    const model = this.#model;
    const hasParameters = listFittableParameters(model).length > 0;
    switch (name) {
      case "parameters":
        return renderParameterControls(this.context, model, this.#secondAgent);
      case "steps":
        return renderLengthSlider(this.context, model);
      case "compare":
      case "fitting":
        return hasParameters || this.options.values[name] ? undefined : "";
      default:
        return this.#overrideControls.renderControl(name, model);
    }
  }

  loadResources(): Promise<void> {
    return this.#source.load();
  }

  /** Markup changes when a transition starts, when it ends, and when a new trial's first step replaces it. */
  getRenderKey(): string {
    const { decision, progress, to } = this.#frame;
    return `${decision.step} ${progress < 1} ${decision === to}`;
  }

  get #frame(): AnimationFrame {
    return getAnimationFrame(this.run.observation, this.run.previousObservation, this.player.phase);
  }

  get #model(): LabeledModel {
    return this.#getLabeledModel(this.intl, this.run.finalSettings);
  }

  #renderNotes({ notes, recordedAgent }: LabeledModel): Markup {
    const hasCorrelatedFactors = this.run.observation.entangled && !recordedAgent?.hasBeliefs;
    const allNotes = hasCorrelatedFactors ? [...notes, this.intl.formatMessage("model.note.correlatedFactors")] : notes;
    return allNotes.map((note) => html`<p class="note" part="note" data-pictured>${note}</p>`);
  }

  render(): FigureContent {
    const { run, intl } = this;
    // If the specified model is invalid, the run falls back to the default model, which must not be displayed.
    if (this.#source.isSpecified && !this.context.hasAcceptedAttributes) {
      return { scene: undefined, summary: intl.formatMessage("model.summary.noModel") };
    }
    const model = this.#model;
    const frame = this.#frame;
    // A log fixes the actions, and a model with one joint action has no choice.
    const isControllable = model.lastStep === null && model.controlledFactors.length > 0;
    const isManual = isControllable && this.#manualPlay.isManualAtEnd && run.settings.agent === "manual";
    const isAwaitingAction = isManual && frame.decision.step >= this.#manualPlay.endStep;
    const modeButton = isControllable ? renderButtonRow(this.#manualPlay.renderModeButton()) : nothing;
    return {
      scene: [
        this.#scene.render(model, frame),
        this.#treePanel.render(model, frame.decision),
        renderGroup("row overview", [this.#stripPanel.render(), this.#meansPanel.render(this.#stripPanel.selection)]),
        this.#secondAgent.renderDifferences(),
      ],
      summary: describeStep(intl, model, frame.decision, isAwaitingAction, this.#stripPanel.record),
      controls: [
        isManual ? this.#manualControls.render(model) : nothing,
        renderGroup("playback-controls", [renderTransport(this.context, this.player), modeButton]),
        this.controls.render("sliders"),
      ],
      details: [
        this.#comparisonPanel.render(frame.decision),
        this.#fitPanel.render(),
        this.options.showsPanel("arrays") ? this.#arraysPanel.render(model) : nothing,
        this.#renderNotes(model),
      ],
      ...this.#footer.render({
        ...getExportOptions(run, model),
        renderMoreControls: () => this.#stripPanel.renderControls(),
      }),
    };
  }
}
