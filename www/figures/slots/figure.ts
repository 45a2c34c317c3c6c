import { html, nothing } from "lit";
import type { Size } from "../../draw/geometry.js";
import type { FigureContent } from "../../element/card.js";
import { createLayer, type Layer } from "../../element/layer.js";
import { renderTransport } from "../../element/transport.js";
import { type Markup, renderButton, renderButtonRow } from "../../element/widgets.js";
import { memoize } from "../../player/memoize.js";
import type { Player } from "../../player/player.js";
import { Figure } from "../figure.js";
import { setCssProperties } from "../model/css-properties.js";
import { type AnimationFrame, getMachinesView, getRevealedObservation } from "./animation.js";
import { paintBackground } from "./background.js";
import type { Mode, SlotsContext, SlotsObservation } from "./definition.js";
import { FitPanel } from "./fit-panel.js";
import { GameController } from "./game-controller.js";
import { renderChoiceButtons } from "./manual-controls.js";
import { describeAgent, describeComparison, describePlay } from "./messages.js";
import { RecoveryPanel } from "./recovery-panel.js";
import { paintCabinets, paintMachines } from "./scene.js";
import styles from "./styles.css";
import { getBaseHeight, getFrameView, paintStripFrame, paintTrialStrip } from "./trial-strip.js";
import { createTrialStripView } from "./trial-strip-view.js";

/** An agent's trial at the machines takes longer than a column of the strip, so that its sentence can be read. */
const STEPS_PER_SECOND = { manual: 1.3, machines: 0.45, strip: 1.6 };

export class SlotsFigure extends Figure<SlotsContext> {
  readonly styles = styles;
  readonly #gameController = new GameController(this.context);
  readonly player: Player = this.createPlayer({
    getEndStep: () => this.#endStep,
    getStepsPerSecond: () =>
      STEPS_PER_SECOND[this.#mode === "play" ? "manual" : this.options.showsPanel("machines") ? "machines" : "strip"],
    getEndHoldSeconds: () => (this.options.values.loop ? 4 : 0),
  });
  readonly #footer = this.createFooter();
  readonly #fitPanel = new FitPanel(this.context);
  readonly #recoveryPanel = new RecoveryPanel(this.context);
  readonly #getStripView = memoize(createTrialStripView);

  get #mode(): Mode {
    return this.options.values.mode;
  }

  get #endStep(): number {
    const { trialCount, isExample } = this.run.observation;
    const { playedCount } = this.#gameController;
    if (this.#mode === "recovery") return 0;
    if (this.#mode === "play") return playedCount;
    return this.#mode === "fit" && !isExample ? playedCount : trialCount;
  }

  /** In plain view, the control `mode` is one of `#renderButtons`. */
  renderControl(name: string): Markup {
    return name === "mode" && this.options.getNames("sliders").includes(name) ? nothing : undefined;
  }

  #renderButtons(): Markup {
    const { formatMessage } = this.intl;
    const gameController = this.#gameController;
    const offersMode = this.options.getNames("sliders").includes("mode");
    if (this.#mode !== "play") {
      const label = formatMessage("slots.button.switchToPlay", { isExample: this.run.observation.isExample });
      return offersMode ? renderButtonRow(renderButton(label, () => gameController.startGame())) : nothing;
    }
    const state = { disabled: gameController.playedCount === 0 };
    return renderButtonRow(
      renderButton(formatMessage("slots.button.restart"), () => gameController.startGame(), state),
      offersMode ? renderButton(formatMessage("slots.button.fit"), () => gameController.showFit(), state) : nothing,
    );
  }

  get #animationFrame(): AnimationFrame {
    const { observation, previousObservation } = this.run;
    const player = this.#mode === "play" || this.#mode === "fit" ? "subject" : "agent";
    return { observation, previousObservation, phase: this.player.phase, player };
  }

  get #revealedObservation(): SlotsObservation {
    return this.options.showsPanel("machines") ? getRevealedObservation(this.#animationFrame) : this.run.observation;
  }

  getRenderKey(): unknown {
    return this.#revealedObservation;
  }

  #renderMachines(): Markup {
    const renderOverlay = (size: Size): Markup => renderChoiceButtons(this.intl, size, this.#gameController);
    const createLayers = (): Layer[] => [
      createLayer(paintBackground, {}),
      createLayer(paintCabinets, {}),
      createLayer(paintMachines, getMachinesView(this.#animationFrame)),
    ];
    return this.context.renderPanel("machines", createLayers, this.#mode === "play" ? renderOverlay : undefined);
  }

  #renderStrip(observation: SlotsObservation): Markup {
    if (!this.options.showsPanel("trials")) return undefined;
    const showsSubject = !observation.isExample || !this.options.showsPanel("machines");
    const view = this.#getStripView(this.intl, observation, this.#mode, this.run.settings.forgetting, showsSubject);
    const frameView = getFrameView(view);
    const properties = {
      "--base-height": `${getBaseHeight(this.intl, frameView)}px`,
      "--belief-count": frameView.beliefCount,
    };
    const layers = [createLayer(paintStripFrame, frameView), createLayer(paintTrialStrip, view)];
    const panel = this.context.renderPanel("trials", layers);
    return html`<div class="strip" ${setCssProperties(properties)}>${panel}</div>`;
  }

  #describe(): string {
    const describers: Record<Mode, () => string> = {
      // A screen reader announces this sentence as soon as the reader has chosen, so it cannot wait for the reels.
      play: () => describePlay(this.intl, this.run.observation),
      watch: () => describeAgent(this.intl, this.#revealedObservation),
      compare: () => describeComparison(this.intl, this.#revealedObservation),
      fit: () => this.#fitPanel.summary,
      recovery: () => this.#recoveryPanel.summary,
    };
    return describers[this.#mode]();
  }

  render(): FigureContent {
    const [fitPanel, recoveryPanel, mode] = [this.#fitPanel, this.#recoveryPanel, this.#mode];
    const hasTransport = mode !== "play" && mode !== "recovery";
    // Reset must not clear the inputs here, since they are the game that is being replayed.
    const rewind = (): void => this.player.seek(0);
    return {
      scene: [
        this.#renderMachines(),
        fitPanel.render(this.#renderStrip(this.#revealedObservation)),
        recoveryPanel.render(),
      ],
      summary: this.#describe(),
      controls: [
        html`<div class="action-row">
          ${hasTransport ? renderTransport(this.context, this.player, rewind) : nothing} ${this.#renderButtons()}
        </div>`,
        this.controls.render("sliders"),
      ],
      ...this.#footer.render({
        hasAnimation: mode !== "recovery",
        hasHistory: mode !== "recovery",
        tables: {
          "slots.export.posterior": fitPanel.isEnabled ? () => fitPanel.getRows() : undefined,
          "slots.export.subjects": recoveryPanel.isEnabled ? () => recoveryPanel.getRows() : undefined,
        },
      }),
    };
  }
}
