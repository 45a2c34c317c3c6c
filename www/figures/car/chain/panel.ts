import { html } from "lit";
import { createLayer } from "../../../element/layer.js";
import { type Markup, renderButton, renderButtonRow, renderRow } from "../../../element/widgets.js";
import type { OptimizerTrace } from "../../../engine/index.js";
import type { FrameTask } from "../../../player/frame-task.js";
import { memoize } from "../../../player/memoize.js";
import type { CarContext } from "../definition.js";
import { paintCosts, paintForces, paintPositions } from "./iteration-plots.js";
import { describePhase } from "./messages.js";
import { paintChain } from "./painter.js";
import { ACT_PHASE, getFirstPhase, getSlidePhase, INITIAL_GUESS_PHASE, OBSERVE_PHASE } from "./phases.js";

/** The panel `chain`: the agent's model as a chain of states, and buttons that step through its latest inference. */
export class ChainPanel implements FrameTask {
  readonly #context: CarContext;
  readonly #getOptimizerTrace = memoize((_observation: object) => this.#context.run.simulation.deliberation());
  /** The run's version and step in the previous frame, and the value of the `beat` option then. */
  #lastState?: { runKey: string; phaseOffset: number };

  constructor(context: CarContext) {
    this.#context = context;
  }

  get #optimizerTrace(): OptimizerTrace | null {
    return this.#getOptimizerTrace(this.#context.run.observation);
  }

  #setPhase(phase: number): void {
    const { options, run } = this.#context;
    const phaseOffset = Math.max(0, phase - getFirstPhase(run.observation));
    if (phaseOffset !== options.values.beat) options.update({ beat: phaseOffset });
  }

  /** Resets the phase at a new step, unless `beat` changed in the same frame. During playback, shows the final plan. */
  work(): boolean {
    const { options, run, player } = this.#context;
    if (!options.showsPanel("chain")) return true;
    const runKey = `${run.version} ${run.observation.step}`;
    const isNewStep =
      this.#lastState && this.#lastState.runKey !== runKey && this.#lastState.phaseOffset === options.values.beat;
    if (player?.isPlaying && this.#optimizerTrace) this.#setPhase(getSlidePhase(this.#optimizerTrace) - 1);
    else if (isNewStep) this.#setPhase(ACT_PHASE);
    this.#lastState = { runKey, phaseOffset: options.values.beat };
    return true;
  }

  /** Whether this is the figure's first panel, which supplies the summary. */
  get isPrimary(): boolean {
    return this.#context.options.getNames("panels")[0] === "chain";
  }

  #getPhase(optimizerTrace: OptimizerTrace): number {
    const { renderMode, options, run } = this.#context;
    const phaseOffset = options.values.beat;
    // Print has no Next button, so a `beat` of 0 is printed with the final plan.
    if (renderMode === "print" && !phaseOffset) return getSlidePhase(optimizerTrace) - 1;
    return Math.min(getFirstPhase(run.observation) + phaseOffset, getSlidePhase(optimizerTrace));
  }

  get summary(): string {
    const optimizerTrace = this.#optimizerTrace;
    const { intl, run } = this.#context;
    return optimizerTrace
      ? describePhase(intl, this.#getPhase(optimizerTrace), run.observation, optimizerTrace)
      : intl.formatMessage("car.chain.unavailable");
  }

  #renderPhaseButtons(phase: number, slidePhase: number): Markup {
    const { formatMessage } = this.#context.intl;
    const goToPhase = (targetPhase: number): void => {
      this.#context.player?.pause();
      if (targetPhase > slidePhase) this.#context.player?.step();
      else this.#setPhase(targetPhase);
    };
    return renderButtonRow(
      renderButton(formatMessage("car.chain.button.act"), () => goToPhase(slidePhase + 1), {
        pressed: phase === ACT_PHASE,
      }),
      renderButton(formatMessage("car.chain.button.observe"), () => goToPhase(OBSERVE_PHASE), {
        pressed: phase === OBSERVE_PHASE,
      }),
      renderButton(formatMessage("car.chain.button.infer"), () => goToPhase(INITIAL_GUESS_PHASE), {
        pressed: phase >= INITIAL_GUESS_PHASE && phase < slidePhase,
      }),
      renderButton(formatMessage("car.chain.button.slide"), () => goToPhase(slidePhase), {
        pressed: phase === slidePhase,
      }),
      html`<button class="next" part="button" @click=${() => goToPhase(phase + 1)}>${formatMessage("car.chain.button.next")}</button>`,
    );
  }

  render(): Markup {
    const context = this.#context;
    const { observation, settings } = context.run;
    if (!context.options.showsPanel("chain")) return;
    const optimizerTrace = this.#optimizerTrace;
    const summaryMarkup = this.isPrimary
      ? undefined
      : html`<p class="panel-summary" aria-live=${context.player?.isPlaying ? "off" : "polite"} data-pictured>${this.summary}</p>`;
    if (!optimizerTrace) return summaryMarkup;
    const { formatMessage } = context.intl;
    const phase = this.#getPhase(optimizerTrace);
    const view = {
      observation,
      optimizerTrace,
      phase,
      goal: observation.heading ? optimizerTrace.goal : settings.goal,
      engineLimit: settings.engineLimit,
    };
    return [
      context.renderPanel("chain", [createLayer(paintChain, { observation, optimizerTrace, phase })]),
      renderRow(
        context.renderDynamicPanel("planned", formatMessage("car.panel.chainPositions"), [
          createLayer(paintPositions, view),
        ]),
        context.renderDynamicPanel("forces", formatMessage("car.panel.chainForces"), [createLayer(paintForces, view)]),
        context.renderDynamicPanel("costs", formatMessage("car.panel.chainCosts"), [createLayer(paintCosts, view)]),
      ),
      this.#renderPhaseButtons(phase, getSlidePhase(optimizerTrace)),
      summaryMarkup,
    ];
  }
}
