import { html } from "lit";
import type { Size } from "../../draw/geometry.js";
import type { FigureContent } from "../../element/card.js";
import { createLayer, type Layer, mergeLayers } from "../../element/layer.js";
import { getPanelPoint } from "../../element/pointer.js";
import { renderTransport } from "../../element/transport.js";
import { type Markup, renderButton, renderButtonRow, renderRow } from "../../element/widgets.js";
import type { LaneSettings, LaneTypes } from "../../engine/index.js";
import { HistoryLoader } from "../../player/history-loader.js";
import type { Player } from "../../player/player.js";
import { Figure } from "../figure.js";
import { paintRoad, paintScrollingBackground } from "./background.js";
import type { LaneContext } from "./definition.js";
import { lane } from "./definition.js";
import { HISTORY_STEPS, paintErrorPlot } from "./error-plot.js";
import { describeDriving, hasPendingSwitch } from "./messages.js";
import { paintLaneScene } from "./scene.js";
import styles from "./styles.css";

const GUST_IMPULSE = 0.12;
const MIN_RUN_STEPS = 300;
const HISTORY_BLOCK_STEPS = 50;
const DEFAULT_PRESET = { perception: true, action: true, sensoryTrust: 1 };
const PRESETS = [
  ["default", DEFAULT_PRESET],
  ["noAction", { ...DEFAULT_PRESET, action: false }],
  ["noPerception", { ...DEFAULT_PRESET, perception: false }],
  ["highPrecision", { ...DEFAULT_PRESET, sensoryTrust: 1000 }],
  ["lowPrecision", { ...DEFAULT_PRESET, sensoryTrust: 0.001 }],
] as const;

export class LaneFigure extends Figure<LaneContext> {
  readonly styles = styles;
  readonly player: Player = this.createPlayer({
    // After an interaction, the end step keeps extending ahead of the playhead.
    getEndStep: (furthestStep) => {
      const lastUsedStep = this.context.hasInteracted
        ? Math.max(furthestStep, this.run.lastInputStep)
        : this.run.lastInputStep;
      return Math.max(MIN_RUN_STEPS, (Math.floor(lastUsedStep / 100) + 2) * 100);
    },
    getStepsPerSecond: () => 12,
    isOpenEnded: () => true,
    getPosterStep: () => Math.max(HISTORY_STEPS, this.run.lastInputStep + 20),
  });
  readonly #footer = this.createFooter();
  readonly #historyLoader = this.scheduler.addRequiredTask(
    new HistoryLoader<LaneTypes>(lane.declaration.columns, this.run, () => {
      const blockStart = Math.floor(this.run.observation.step / HISTORY_BLOCK_STEPS) * HISTORY_BLOCK_STEPS;
      return { from: Math.max(0, blockStart - HISTORY_STEPS), to: blockStart + HISTORY_BLOCK_STEPS };
    }),
  );

  #applyGust(gust: number): void {
    if (this.run.tryEdit((simulation) => simulation.act({ gust }))) this.player.resume();
  }

  #renderGustButtons(): Markup {
    return [
      renderButton(this.intl.formatMessage("lane.gust.up"), () => this.#applyGust(GUST_IMPULSE)),
      renderButton(this.intl.formatMessage("lane.gust.down"), () => this.#applyGust(-GUST_IMPULSE)),
    ];
  }

  #createSceneLayers(): Layer[] {
    const { observation, previousObservation, settings } = this.run;
    const view = {
      observation,
      previousObservation,
      phase: this.player.phase,
      trace: this.#historyLoader.trace,
      precision: settings.sensoryTrust,
    };
    const scrollingLayer = createLayer(paintScrollingBackground, { time: this.player.time });
    return [createLayer(paintRoad, {}), mergeLayers(scrollingLayer, createLayer(paintLaneScene, view))];
  }

  #renderScene(): Markup {
    const renderOverlay = ({ height }: Size): Markup => [
      html`<div class="cover" @click=${(event: MouseEvent) => this.#applyGust(getPanelPoint(event)[1] < height / 2 ? GUST_IMPULSE : -GUST_IMPULSE)}></div>`,
      renderButtonRow(this.#renderGustButtons()),
    ];
    return this.context.renderPanel("scene", () => this.#createSceneLayers(), renderOverlay);
  }

  #renderPresetButtons(): Markup {
    return PRESETS.map(([name, preset]) => {
      const pressed = Object.entries(preset).every(
        ([key, value]) => this.run.settings[key as keyof LaneSettings] === value,
      );
      const label = this.intl.formatMessage(`lane.preset.${name}`);
      return renderButton(label, () => this.run.restart(preset) && this.player.resume(), { pressed });
    });
  }

  #renderErrorPlot(panel: "senses" | "goal", mechanism: "perception" | "action"): Markup {
    const view = {
      trace: this.#historyLoader.trace,
      step: this.run.observation.step,
      mechanism,
      isEnabled: this.run.settings[mechanism],
    };
    return this.context.renderPanel(panel, [createLayer(paintErrorPlot, view)]);
  }

  render(): FigureContent {
    const { options } = this;
    const { observation, settings } = this.run;
    const isSwitchPending = !this.player.isPlaying && hasPendingSwitch(observation.verdict, settings);
    return {
      scene: this.#renderScene(),
      summary: describeDriving(this.intl, observation, isSwitchPending),
      controls: [
        renderTransport(this.context, this.player),
        this.controls.render("sliders"),
        renderButtonRow(
          options.showsPanel("scene") ? undefined : this.#renderGustButtons(),
          options.showsPanel("presets") ? this.#renderPresetButtons() : undefined,
        ),
      ],
      details: renderRow(this.#renderErrorPlot("senses", "perception"), this.#renderErrorPlot("goal", "action")),
      ...this.#footer.render(),
    };
  }
}
