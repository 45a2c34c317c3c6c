import { html } from "lit";
import { clamp, createScale, type Size } from "../../draw/geometry.js";
import type { FigureContent } from "../../element/card.js";
import { createLayer, type Layer } from "../../element/layer.js";
import { renderTransport } from "../../element/transport.js";
import { type Markup, renderResult, renderRow } from "../../element/widgets.js";
import { JobRunner } from "../../player/job-runner.js";
import type { Player } from "../../player/player.js";
import type { CsvRows } from "../../share/csv.js";
import { Figure } from "../figure.js";
import { ManualPlay } from "../manual-play.js";
import { paintActionValues } from "./action-values.js";
import { paintBackground } from "./background.js";
import type { MazeContext } from "./definition.js";
import { renderMoveButtons } from "./manual-controls.js";
import { describeComparison, describePlan, describeStep } from "./messages.js";
import { paintMazeTree } from "./plan-tree.js";
import { paintPolicies } from "./policies.js";
import { type MouseView, paintMaze, paintMouse, paintSign } from "./scene.js";
import { createMazeView, createSignView, type MazeFrame } from "./scene-view.js";
import { paintScorePlot } from "./score-plot.js";
import styles from "./styles.css";

const DEFAULT_STEP_COUNT = 30;
/** The row names of the CSV, in the order of the results of `TMaze.comparison`. */
const AGENT_NAMES = ["curious", "incurious"];
/**
 * The animation of one step, keyed by the source of its action. `getProgress` maps the player's phase to the
 * fraction of the path covered. The agent's step starts with a pause, in which its decision is displayed.
 */
const STEP_TIMINGS = {
  agent: { stepsPerSecond: 0.45, getProgress: createScale([0.3, 0.6], [0, 1]) },
  manual: { stepsPerSecond: 0.9, getProgress: createScale([0, 0.4], [0, 1]) },
};

export class MazeFigure extends Figure<MazeContext> {
  readonly styles = styles;
  readonly #manualPlay = new ManualPlay<number>(this.context, {
    getBlockStepCount: () => DEFAULT_STEP_COUNT,
  });
  readonly player: Player = this.createPlayer({
    getEndStep: () => this.#manualPlay.endStep,
    getStepsPerSecond: () => this.#stepTiming.stepsPerSecond,
    isOpenEnded: () => true,
    getPosterStep: () => this.#manualPlay.posterStep,
  });
  readonly #footer = this.createFooter();
  readonly #comparisonJob = this.scheduler.addBackgroundTask(
    new JobRunner({
      getCacheKey: () =>
        this.options.showsPanel("tally") ? { ...this.run.settings, curiosity: null, agent: null } : undefined,
      createJob: () => this.run.simulation.comparison(),
      reportsProgress: true,
    }),
  );

  get #stepTiming(): (typeof STEP_TIMINGS)["agent"] {
    return STEP_TIMINGS[this.run.observation.moves.at(-1)?.byHand ? "manual" : "agent"];
  }

  #getComparisonRows(): CsvRows {
    const columns = ["trials", "score", "standardError", "cueFirst"] as const;
    const results = this.#comparisonJob.report ?? [];
    return [
      ["mouse", ...columns],
      ...results.map((stats, index) => [AGENT_NAMES[index], ...columns.map((column) => stats[column])]),
    ];
  }

  #getFrame(): MazeFrame & { mouse: MouseView } {
    const { observation, previousObservation } = this.run;
    const { phase } = this.player;
    const isAnimated = phase < 1 && previousObservation !== observation;
    const progress = isAnimated ? clamp(this.#stepTiming.getProgress(phase), 0, 1) : 1;
    const isTrialEnd = isAnimated && progress === 1 && observation.trial !== previousObservation.trial;
    // The previous decision is displayed until the mouse arrives or, at the end of a trial, until the step ends.
    const decision = progress < 1 || isTrialEnd ? previousObservation : observation;
    const origin = (isAnimated ? previousObservation : observation).place;
    const destination = isAnimated ? observation.moves[observation.moves.length - 1].place : origin;
    return { observation, decision, isTrialEnd, mouse: { origin, destination, progress } };
  }

  #createMazeLayers(): Layer[] {
    const frame = this.#getFrame();
    return [
      createLayer(paintBackground, {}),
      // The sign moves only while its blur is adjusted.
      { ...createLayer(paintSign, createSignView(frame, this.run.settings.cueValidity)), maxMovingPixelRatio: 1 },
      createLayer(paintMaze, createMazeView(frame)),
      createLayer(paintMouse, frame.mouse),
    ];
  }

  getRenderKey(): unknown {
    return this.#getFrame().decision;
  }

  #renderOverlay(panelSize: Size): Markup {
    const isManual = this.run.settings.agent === "manual";
    return [
      isManual
        ? renderMoveButtons(this.intl, panelSize, (location) => this.#manualPlay.takeAction(location))
        : undefined,
      html`<div class="buttons mode-toggle">${this.#manualPlay.renderModeButton()}</div>`,
    ];
  }

  render(): FigureContent {
    const { context } = this;
    const { decision } = this.#getFrame();
    const { settings } = this.run;
    const { curiosity, sophisticated } = settings;
    const results = this.#comparisonJob.report;
    const showsComparison = this.options.showsPanel("tally");
    return {
      scene: renderRow(
        context.renderPanel(
          "maze",
          () => this.#createMazeLayers(),
          (size) => this.#renderOverlay(size),
        ),
        context.renderPanel("worths", [createLayer(paintActionValues, { decision, settings })]),
        context.renderPanel("choices", [createLayer(paintPolicies, { decision, settings })]),
        context.renderPanel("tree", [createLayer(paintMazeTree, { tree: decision.tree, sophisticated })]),
      ),
      summary: this.options.showsPanel("tree")
        ? describePlan(this.intl, decision, sophisticated)
        : describeStep(this.intl, decision),
      controls: [renderTransport(this.context, this.player), this.controls.render("sliders")],
      details: showsComparison
        ? [
            context.renderPanel("tally", [createLayer(paintScorePlot, { results, curiosity })]),
            renderResult(describeComparison(this.intl, results)),
          ]
        : [],
      ...this.#footer.render({
        tables: { "maze.export.tally": showsComparison ? () => this.#getComparisonRows() : undefined },
      }),
    };
  }
}
