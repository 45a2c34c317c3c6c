import type { FigureContent } from "../../element/card.js";
import { createLayer, type Layer, type Layers } from "../../element/layer.js";
import { renderTransport } from "../../element/transport.js";
import {
  type Markup,
  prefersReducedMotion,
  renderButton,
  renderButtonRow,
  renderGroup,
  renderResult,
  renderRow,
} from "../../element/widgets.js";
import type { BanditTypes, RegretReport } from "../../engine/index.js";
import { HistoryLoader, type StepRange } from "../../player/history-loader.js";
import { JobRunner } from "../../player/job-runner.js";
import { memoize } from "../../player/memoize.js";
import type { Player } from "../../player/player.js";
import type { CsvRows } from "../../share/csv.js";
import { Figure } from "../figure.js";
import { AbTestForm } from "./ab-test-form.js";
import { renderArmButtons } from "./arm-buttons.js";
import { hasBonus } from "./arm-scores.js";
import { paintBackground } from "./background.js";
import { paintCumulativePlot } from "./cumulative-plot.js";
import { type BanditContext, bandit, SIMULATION_PANELS, TEST_PANELS } from "./definition.js";
import { paintIconArrays } from "./icon-array.js";
import { getAgentTurn, getManualEndStep, isManual } from "./input-queries.js";
import { describeAbTest, describeRegretComparison, describeSimulation, getArmLetter } from "./messages.js";
import pastedTableStyles from "./pasted-table.css";
import { paintPosteriorAxes } from "./posterior-axes.js";
import { paintPosteriors, paintTransition } from "./posterior-plot.js";
import { renderRateEditor } from "./rate-editor.js";
import { paintFinalRegrets, paintMeanRegret } from "./regret-plots.js";
import { parseArmNames } from "./retelling.js";
import styles from "./styles.css";
import { createRegretRows, createResultRows, renderResultsTable } from "./tables.js";

/** The maximum number of history rows loaded for the plots. */
const MAX_HISTORY_ROWS = 256;
/** Above this playback rate, per-pull labels would flicker and are hidden. */
const MAX_LEGIBLE_STEPS_PER_SECOND = 6;
/** With more arms than this, the posterior plot is taller. */
const MAX_COMPACT_ARMS = 4;
/** The export options of a view that has no steps. */
const NO_TIMELINE = { hasAnimation: false, hasHistory: false };
/** The transition has smooth curves and no text, so it needs few pixels while it moves. */
const TRANSITION_PIXEL_RATIO = 1.5;
/** Stands in for the transition, so that the other layers keep their canvases. */
const EMPTY_LAYER: Layer = { ...createLayer(() => {}, { isEmpty: true }), cellSizePx: 20 };

export class BanditFigure extends Figure<BanditContext> {
  readonly styles = styles + pastedTableStyles;
  readonly player: Player = this.createPlayer({
    getEndStep: () => this.#endStep,
    getStepsPerSecond: (step) => this.#getStepsPerSecond(step),
    isOpenEnded: () => true,
  });
  readonly #footer = this.createFooter();
  readonly #abTestForm = new AbTestForm(this.context);
  readonly #getPosteriors = memoize((_observation: object) => this.run.simulation.posteriors());
  readonly #getSimulationNames = memoize((length: number, armNames: string) => {
    const authorNames = parseArmNames(armNames);
    return Array.from({ length }, (_, arm) => authorNames[arm] || getArmLetter(arm));
  });
  readonly #historyLoader = this.scheduler.addRequiredTask(
    new HistoryLoader<BanditTypes>(bandit.declaration.columns, this.run, () => this.#historyRange),
  );
  readonly #regretComparison = this.scheduler.addBackgroundTask(
    new JobRunner({
      getCacheKey: () => (this.#isComparing ? { ...this.run.settings, agent: null } : undefined),
      createJob: () => this.run.simulation.race(),
      reportsProgress: true,
    }),
  );

  get #isAbTest(): boolean {
    return this.run.settings.counts.length > 0;
  }

  get #isComparing(): boolean {
    return this.options.values.race && !this.#isAbTest;
  }

  get #armNames(): string[] {
    return this.#isAbTest
      ? this.#abTestForm.names
      : this.#getSimulationNames(this.run.observation.pulls.length, this.options.values.armNames);
  }

  /** If `race` is the only selected panel, the default panels replace it while the comparison is off. */
  #showsPanel(name: keyof typeof bandit.panels): boolean {
    if (this.options.getNames("panels").join() !== "race") return this.options.showsPanel(name);
    return (this.#isAbTest ? TEST_PANELS : SIMULATION_PANELS).split(" ").includes(name);
  }

  /** With the agent `manual`, playback ends at the last input, so that it adds no pulls. */
  get #endStep(): number {
    if (this.#isAbTest) return 0;
    return Math.max(
      getManualEndStep(this.run),
      isManual(this.run) ? this.run.lastInputStep : this.run.settings.visitors,
    );
  }

  /** Slow at step 0 and around the last manual pull; elsewhere the rate grows with the distance from those steps. */
  #getStepsPerSecond(step: number): number {
    const manualEndStep = getManualEndStep(this.run);
    return Math.max(
      1.5,
      0.3 * (step > manualEndStep ? step - manualEndStep : Math.min(step, 3 * (manualEndStep - step))),
    );
  }

  /** The history range to load. Its end and its sampling interval grow by factors of 4 with the current step. */
  get #historyRange(): StepRange {
    const to = 4 ** Math.ceil(Math.log2(Math.max(MAX_HISTORY_ROWS, this.run.observation.step)) / 2);
    return { from: 0, to: Math.min(to, this.player.endStep), every: to / MAX_HISTORY_ROWS };
  }

  #pullArm(arm: number): void {
    this.player.pause();
    if (this.run.tryEdit((run) => run.act({ pull: arm }))) this.player.step(1, !prefersReducedMotion());
  }

  /** Starts automatic play. A manual run switches to Thompson sampling at its end step, which preserves all inputs. */
  #startAgent(): void {
    if (!isManual(this.run)) {
      this.player.play();
      return;
    }
    const { endStep } = this.player;
    this.run.tryEdit((run) => {
      const currentStep = run.destination;
      run.seek(endStep);
      run.act({ agent: "thompson" });
      run.seek(currentStep);
    });
    this.player.resume();
  }

  get #showsPullLabels(): boolean {
    return !this.player.isPlaying || this.player.stepsPerSecond < MAX_LEGIBLE_STEPS_PER_SECOND;
  }

  /** A panel that is displayed whether or not `panels` names it. */
  #renderPanel(name: "beliefs" | "pages" | "icons" | "race" | "runs", layers: Layers): Markup {
    return this.context.renderDynamicPanel(name, this.intl.formatMessage(`bandit.panel.${name}`), layers);
  }

  #renderPosteriors(): Markup {
    if (!this.#showsPanel("beliefs")) return undefined;
    const { observation, settings } = this.run;
    const posteriors = this.#getPosteriors(observation);
    const { agent } = getAgentTurn(this.run);
    const showsPullLabels = this.#showsPullLabels;
    // In fast playback every frame has a new step, so a separate layer for the transition would only add its cost.
    const arm = showsPullLabels ? observation.visit?.button : undefined;
    const axes = createLayer(paintPosteriorAxes, {
      armCount: observation.pulls.length,
      minRate: posteriors.span[0],
      maxRate: posteriors.span[1],
      isTest: this.#isAbTest,
      scoringAgent: observation.visit?.byHand === false && hasBonus(agent) ? agent : "",
    });
    const rows = createLayer(paintPosteriors, {
      observation,
      settings,
      names: this.#armNames,
      posteriors,
      agent,
      animatedArm: arm,
      showsPullLabels,
      showsTrueRates: this.options.values.reveal && !this.#isAbTest,
    });
    if (arm === undefined) return this.#renderPanel("beliefs", [axes, EMPTY_LAYER, rows]);
    const createTransition = (): Layer => ({
      ...createLayer(paintTransition, { observation, posteriors, arm, phase: this.player.phase }),
      maxMovingPixelRatio: TRANSITION_PIXEL_RATIO,
    });
    return this.#renderPanel("beliefs", () => [axes, createTransition(), rows]);
  }

  #renderResultsTable(): Markup {
    const { observation } = this.run;
    return this.#showsPanel("table")
      ? renderResultsTable(this.intl, observation, this.#getPosteriors(observation), this.#armNames)
      : undefined;
  }

  #renderArmButtons(): Markup {
    if (!this.#showsPanel("buttons")) return undefined;
    const { observation } = this.run;
    const renderBackground = (): Markup =>
      this.options.values.look === "shop"
        ? this.#renderPanel("pages", [createLayer(paintBackground, { armCount: observation.pulls.length })])
        : this.#renderPanel("icons", [
            createLayer(paintIconArrays, { observation, marksLastTrial: this.#showsPullLabels }),
          ]);
    const visit = this.#showsPullLabels ? observation.visit : null;
    const background = this.#showsPanel("beliefs") ? renderBackground() : undefined;
    return renderArmButtons(this.context, this.#armNames, visit, (arm) => this.#pullArm(arm), background);
  }

  #renderPlaybackControls(): Markup {
    const { run, player, options } = this;
    const cannotStartAgent = player.isPlaying || (!isManual(run) && run.observation.step >= player.endStep);
    const { reveal } = options.values;
    return renderGroup("playback-controls", [
      renderButtonRow(
        renderButton(this.intl.formatMessage("bandit.action.startAgent"), () => this.#startAgent(), {
          disabled: cannotStartAgent,
        }),
        renderButton(this.intl.formatMessage("bandit.action.reveal"), () => options.update({ reveal: !reveal }), {
          pressed: reveal,
        }),
      ),
      renderTransport(this.context, player),
    ]);
  }

  #renderCumulativePlots(): Markup {
    const { observation } = this.run;
    const view = { observation, trace: this.#historyLoader.trace, endStep: this.player.endStep };
    const hidesRegret = observation.visit?.byHand === true && !this.options.values.reveal;
    return renderRow(
      this.context.renderPanel("clicks", [
        createLayer(paintCumulativePlot, { ...view, column: "reward", isHidden: false }),
      ]),
      this.context.renderPanel("regret", [
        createLayer(paintCumulativePlot, { ...view, column: "regret", isHidden: hidesRegret }),
      ]),
    );
  }

  #renderRegretPlots(): Markup {
    const view = { report: this.#regretComparison.report };
    return renderRow(
      this.#renderPanel("race", [createLayer(paintMeanRegret, view)]),
      this.#renderPanel("runs", [createLayer(paintFinalRegrets, view)]),
    );
  }

  /** The rows of the Results CSV, or `undefined` if no arm has been pulled. */
  get #resultsExport(): (() => CsvRows) | undefined {
    const getRows = (): CsvRows =>
      createResultRows(this.run.observation, this.#getPosteriors(this.run.observation), this.#armNames);
    return this.run.observation.pulls.some(Boolean) ? getRows : undefined;
  }

  #renderAbTest(armCountClass: string): FigureContent {
    const { observation, settings } = this.run;
    const { state } = this.#abTestForm;
    const form = this.#abTestForm.render();
    const showsForm = this.#showsPanel("counts") && !this.options.values.bare;
    const hasQuestion = Boolean(state.table?.question);
    const renderReplacementControls = (): Markup => [
      showsForm ? undefined : form,
      renderButtonRow(renderButton(this.intl.formatMessage("bandit.action.closeTest"), () => this.#abTestForm.close())),
    ];
    return {
      scene: renderGroup(`row ab-test ${armCountClass}`, [
        showsForm ? form : undefined,
        hasQuestion ? undefined : this.#renderPosteriors(),
      ]),
      summary: describeAbTest(this.intl, observation, state, this.#abTestForm.quotedNames, settings.priors.length > 0),
      details: hasQuestion ? undefined : this.#renderResultsTable(),
      compact: true,
      ...this.#footer.render({
        tables: { "bandit.export.results": this.#resultsExport },
        renderReplacementControls,
        ...NO_TIMELINE,
      }),
    };
  }

  render(): FigureContent {
    const { observation } = this.run;
    const armCountClass = observation.pulls.length > MAX_COMPACT_ARMS ? "many-arms" : "";
    if (this.#isAbTest) return this.#renderAbTest(armCountClass);
    const report = this.#regretComparison.report;
    const sliders = this.controls.render("sliders");
    const renderMoreControls = (): Markup =>
      renderRateEditor(this.context, this.#armNames, () => this.#abTestForm.open());
    const getRegretRows = this.#isComparing
      ? () => createRegretRows(this.#regretComparison.report as RegretReport)
      : undefined;
    // If `race` is the only panel, there is no single run to play, describe or export.
    if (this.#isComparing && this.options.getNames("panels").every((panel) => panel === "race")) {
      const footer = this.#footer.render({
        tables: { "bandit.export.race": getRegretRows },
        renderMoreControls,
        ...NO_TIMELINE,
      });
      return {
        scene: this.#renderRegretPlots(),
        summary: describeRegretComparison(this.intl, report),
        controls: sliders,
        ...footer,
      };
    }
    const comparison = this.#isComparing
      ? [this.#renderRegretPlots(), renderResult(describeRegretComparison(this.intl, report))]
      : undefined;
    return {
      scene: renderGroup(`arm-rows ${armCountClass}`, [this.#renderArmButtons(), this.#renderPosteriors()]),
      summary: describeSimulation(this.intl, observation, this.#armNames, getAgentTurn(this.run)),
      controls: [this.#renderPlaybackControls(), sliders],
      details: [this.#renderResultsTable(), this.#renderCumulativePlots(), comparison],
      ...this.#footer.render({
        tables: { "bandit.export.results": this.#resultsExport, "bandit.export.race": getRegretRows },
        renderMoreControls,
      }),
    };
  }
}
