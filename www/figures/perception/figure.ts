import { nothing } from "lit";
import type { Size } from "../../draw/geometry.js";
import type { FigureContent } from "../../element/card.js";
import { renderDragHandle } from "../../element/drag-handle.js";
import type { FigureElement } from "../../element/figure-element.js";
import { createLayer } from "../../element/layer.js";
import { renderTransport } from "../../element/transport.js";
import { type Markup, prefersReducedMotion, renderButton, renderButtonRow, renderRow } from "../../element/widgets.js";
import type { PerceptionInput, Value } from "../../engine/index.js";
import { roundSignificant } from "../../i18n/number-formats.js";
import { JobRunner } from "../../player/job-runner.js";
import { memoize } from "../../player/memoize.js";
import type { Player } from "../../player/player.js";
import { Figure } from "../figure.js";
import { paintBackground } from "./background.js";
import type { PerceptionContext } from "./definition.js";
import { type DensitiesView, layOutDensities, paintDensities } from "./densities.js";
import { paintDiagram } from "./diagram.js";
import { paintEnergyBar } from "./energy-bar.js";
import { paintDecompositions } from "./energy-decompositions.js";
import { describeBelief } from "./messages.js";
import { renderPrecisionSlider } from "./precision-sliders.js";
import styles from "./styles.css";

export class PerceptionFigure extends Figure<PerceptionContext> {
  readonly styles = styles;
  readonly player: Player = this.createPlayer({
    getEndStep: () => this.#convergenceJob.lastReport?.end ?? 0,
    getStepsPerSecond: () => 12,
  });
  readonly #footer = this.createFooter();
  readonly #convergenceJob = this.scheduler.addRequiredTask(
    new JobRunner({ getCacheKey: () => this.run.version, createJob: () => this.run.simulation.descent() }),
  );
  readonly #getDensities = memoize((_observation: object) => this.run.simulation.densities());
  readonly #getMinimum = memoize((_observation: object) => this.run.simulation.lowest());
  /** Set when a setting changes after convergence. The playhead then moves to the new convergence step. */
  #needsSeekToConvergence = false;

  constructor(element: FigureElement) {
    super(element);
    this.scheduler.addRequiredTask({
      work: (budget) => !this.#needsSeekToConvergence || (this.#seekToConvergence() && this.run.catchUp(budget)),
    });
  }

  onSettingChange(name: string, value: Value): void {
    this.#needsSeekToConvergence ||= this.run.observation.settled;
    this.controls.applySetting(name, value);
  }

  renderControl(name: string): Markup {
    if (name === "priorVariance" || name === "sensoryVariance") return renderPrecisionSlider(this.context, name);
    // The switch `split` has no effect without the bar.
    return name === "split" && !this.#showsBar ? nothing : undefined;
  }

  #runDescent(): void {
    if (prefersReducedMotion()) this.player.seek(this.player.endStep);
    else this.player.resume();
  }

  #seekToConvergence(): boolean {
    const { isDone, report } = this.#convergenceJob;
    if (!isDone || !report) return false;
    this.#needsSeekToConvergence = false;
    this.run.movePlayhead((run) => run.seek(Math.max(run.destination, report.end)));
    return true;
  }

  #renderHandles(size: Size, view: DensitiesView): Markup {
    const { meanHandle, widthHandle, perPixel } = layOutDensities(size, view);
    const [low, high] = view.densities.span;
    const applyInput = (gesture: string, input: Partial<PerceptionInput>): void => {
      this.player.pause();
      this.run.tryEdit((run) => run.act(input), gesture);
    };
    return [
      renderDragHandle(this.run, size, {
        label: this.intl.formatMessage("perception.handle.mean"),
        position: meanHandle,
        value: view.mean,
        range: [low, high],
        step: 0.05,
        perPixel,
        onChange: (mean) => applyInput("mean", { mean }),
      }),
      renderDragHandle(this.run, size, {
        label: this.intl.formatMessage("perception.handle.width"),
        position: widthHandle,
        value: Math.sqrt(view.variance),
        range: [0.02, (high - low) / 2],
        step: 0.02,
        perPixel,
        onChange: (standardDeviation) =>
          applyInput("variance", { variance: roundSignificant(standardDeviation * standardDeviation, 4) }),
      }),
    ];
  }

  /** The panel `energy` replaces `bar` if both are selected, as `densities` replaces `bell`. */
  get #showsBar(): boolean {
    return this.options.showsPanel("bar") && !this.options.showsPanel("energy");
  }

  #renderDensities(): Markup {
    const { observation } = this.run;
    const isSimplified = !this.options.showsPanel("densities");
    const { mean, variance, predicted } = observation;
    const { sensation } = this.run.settings;
    const view = {
      densities: this.#getDensities(observation),
      mean,
      variance,
      predicted,
      sensation,
      isSimplified,
      showsDragHint: this.context.showsHints && !observation.step && !this.run.inputs.length,
      isDraggable: !this.options.values.bare,
    };
    const layers = [...(isSimplified ? [createLayer(paintBackground, {})] : []), createLayer(paintDensities, view)];
    return this.context.renderPanel(isSimplified ? "bell" : "densities", layers, (size) =>
      this.#renderHandles(size, view),
    );
  }

  render(): FigureContent {
    const { observation, settings } = this.run;
    const { reached: isAtMinimum } = this.#getMinimum(observation);
    const isSplit = this.#showsBar && this.options.values.split;
    const energyPanel = this.#showsBar
      ? this.context.renderPanel("bar", [createLayer(paintEnergyBar, { observation, isSplit, isAtMinimum })])
      : this.context.renderPanel("energy", [createLayer(paintDecompositions, { observation })]);
    const descentButton = renderButton(this.intl.formatMessage("perception.button.descend"), () => this.#runDescent(), {
      disabled: observation.settled,
    });
    return {
      scene: [
        this.context.renderPanel("story", [createLayer(paintDiagram, { observation, settings })]),
        renderRow(this.#renderDensities(), energyPanel),
      ],
      summary: describeBelief(this.intl, observation, isAtMinimum, isSplit),
      controls: [
        this.#showsBar ? undefined : renderTransport(this.context, this.player),
        renderButtonRow(this.controls.render("sliders"), descentButton),
      ],
      ...this.#footer.render(),
    };
  }
}
