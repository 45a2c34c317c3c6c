import type { FigureContent } from "../../element/card.js";
import { createLayer } from "../../element/layer.js";
import { renderTransport } from "../../element/transport.js";
import { type Markup, renderGroup, renderResult, renderRow } from "../../element/widgets.js";
import type { DriverComparison, MountainCarTypes, OutcomeReport, Score, Value } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { HistoryLoader, type StepRange, type Trace } from "../../player/history-loader.js";
import { JobRunner } from "../../player/job-runner.js";
import { memoize } from "../../player/memoize.js";
import type { Player } from "../../player/player.js";
import type { CarController } from "../../public.js";
import type { Tables } from "../../share/drawer.js";
import { Figure } from "../figure.js";
import { ChainPanel } from "./chain/panel.js";
import { type ComparedDrivers, describeComparison } from "./comparison-messages.js";
import { ComparisonRun, collectComparisonRows } from "./comparison-run.js";
import type { CarContext } from "./definition.js";
import { car } from "./definition.js";
import { describeDrive } from "./drive-messages.js";
import { DriverController } from "./driver-controller.js";
import { type Driver, getCapitalizedDriverName, type Subject } from "./drivers.js";
import { FogPanels } from "./fog/panel.js";
import { OutcomeMapPanel } from "./map/panel.js";
import { describeOutcome } from "./messages.js";
import { paintError, paintForce, paintPosition } from "./plots.js";
import { ReachPanel } from "./reach/panel.js";
import { ScenePanel } from "./scene-panel.js";
import { Scoreboard } from "./scoreboard.js";
import styles from "./styles.css";

/** The maximum width of the time plots, and the interval at which they scroll. */
const PLOT_WINDOW_STEPS = 300;
const PLOT_SCROLL_STEPS = 50;
const MIN_RUN_STEPS = 40;
/** The duration of the search animation, if `reach` is the only panel. */
const SEARCH_ANIMATION_STEPS = 30;
/** The steps shown after the reader's furthest step, or after a controller has parked. */
const TRAILING_STEPS = 10;

export class CarFigure extends Figure<CarContext> {
  readonly styles = styles;
  readonly player: Player = this.createPlayer({
    getEndStep: (furthestStep) => this.#getEndStep(furthestStep),
    getStepsPerSecond: () =>
      Math.min(this.#driverController.isReaderDriving ? 5 : 6, this.#fogPanels.maxStepsPerSecond),
    getEndHoldSeconds: () => this.#fogPanels.endHoldSeconds,
    isOpenEnded: () =>
      this.#driverController.isManual &&
      (this.#parkedStep === null || this.#driverController.manualDriver === "reader"),
    isInteractive: () => this.#driverController.isReaderDriving,
    getPosterStep: () => this.#posterStep,
  });
  readonly #footer = this.createFooter();
  readonly #driverController: DriverController = new DriverController(this.context, this.player);
  readonly #manualScoreJob: JobRunner<Score> = this.scheduler.addRequiredTask(
    new JobRunner({
      getCacheKey: () => {
        const { version, observation, lastInputStep } = this.run;
        return this.#isFinalDriverManual
          ? [version, observation.step > lastInputStep && observation.parkedAt]
          : undefined;
      },
      createJob: () => this.run.simulation.score(),
    }),
  );
  readonly #outcomeJob = this.scheduler.addRequiredTask(
    new JobRunner({
      getCacheKey: () => (this.#isFinalDriverManual || this.#showsOnlySearch ? undefined : this.run.version),
      createJob: () => this.run.simulation.verdict(),
    }),
  );
  readonly #historyLoader = this.scheduler.addRequiredTask(
    new HistoryLoader<MountainCarTypes>(car.declaration.columns, this.run, () => this.#plottedRange),
  );
  readonly #comparisonRun = this.scheduler.addRequiredTask(
    new ComparisonRun(
      this.run,
      () => this.#comparisonDriver,
      () => this.#plottedRange,
    ),
  );
  readonly #fogPanels: FogPanels = new FogPanels(
    this.context,
    this.player,
    this.#driverController,
    () => this.#plottedRange,
  );
  readonly #scenePanel = new ScenePanel(
    this.context,
    this.player,
    this.#driverController,
    this.#fogPanels,
    () => this.#historyLoader.trace,
  );
  readonly #reachPanel = new ReachPanel(this.context, this.player);
  readonly #chainPanel = this.scheduler.addRequiredTask(new ChainPanel(this.context));
  readonly #comparisonJob = this.scheduler.addBackgroundTask(
    new JobRunner({
      getCacheKey: () =>
        this.#comparisonDriver && [
          this.#comparisonDriver,
          this.run.version,
          this.#driverController.isManual && this.run.observation.parkedAt,
        ],
      createJob: () => this.run.simulation.contest(this.#comparisonDriver as Driver),
    }),
  );
  readonly #scoreboard = this.scheduler.addBackgroundTask(
    new Scoreboard(this.context, this.#driverController, () => this.#manualScoreJob.report),
  );
  // A stale report stays visible briefly after an edit. Memoizing keeps its message from mixing with the new settings.
  readonly #describeOutcome = memoize((intl: Localizer, subject: Subject, outcomeReport?: OutcomeReport) =>
    describeOutcome(intl, outcomeReport, this.run.finalSettings, subject),
  );
  readonly #describeComparison = memoize((intl: Localizer, comparison?: DriverComparison) =>
    describeComparison(intl, comparison, this.#comparedDrivers),
  );
  readonly #outcomeMapPanel = new OutcomeMapPanel(this.context);
  /** Whether a controller was set before the run opened. */
  #isControllerPending = false;

  get controller(): CarController | null {
    return this.#driverController.runner.controller;
  }

  setController(controller: CarController | null): void {
    if (controller === this.controller) return;
    this.#driverController.runner.setController(controller);
    this.#scoreboard.resetControllerRow(controller !== null);
    this.#isControllerPending = controller !== null;
    if (this.run.isOpen) {
      this.onOpen();
      this.#driverController.pedals.sync();
    }
    this.context.requestUpdate();
  }

  onSettingChange(name: string, value: Value): void {
    if (value === "rxinfer" && this.run.settings.fog)
      this.run.reportError(new Error(this.intl.formatMessage("car.fog.noRxInfer")));
    else if (this.#fogPanels.needsRestart(name)) this.#fogPanels.restartWith(name, value);
    else this.#driverController.applySetting(name, value);
  }

  renderControl(name: string): Markup {
    return name === "agent" ? this.#driverController.renderDriverMenu() : undefined;
  }

  onOpen(): void {
    if (this.#isControllerPending) this.#driverController.runner.select();
    this.#isControllerPending = false;
  }

  /** Whether `reach` is the only panel, in which case neither the run's history nor its outcome is displayed. */
  get #showsOnlySearch(): boolean {
    return String(this.options.getNames("panels")) === "reach";
  }

  /** Whether the driver after the last input is `manual`, in which case the outcome cannot be computed. */
  get #isFinalDriverManual(): boolean {
    return this.run.finalSettings.agent === "manual";
  }

  get #comparisonDriver(): Exclude<Driver, "manual"> | undefined {
    const compare = this.options.values.compare;
    // RxInfer's agent requires the true terrain.
    const isUnsupported = compare === "rxinfer" && this.run.settings.fog;
    return compare === "none" || isUnsupported ? undefined : compare;
  }

  /** Undefined until the user's first input, since the trace shows the solution. */
  get #comparisonTrace(): Trace<MountainCarTypes> | undefined {
    return this.#driverController.isAwaitingFirstInput ? undefined : this.#comparisonRun.trace;
  }

  get #comparedDrivers(): ComparedDrivers {
    const { isManual, namedDriver } = this.#driverController;
    const hasDriverChange = this.run.inputs.some(([step, name]) => step > 0 && name === "agent");
    const own = hasDriverChange ? "unknown" : namedDriver;
    return { own, rival: this.#comparisonDriver ?? "unknown", isInProgress: isManual };
  }

  /** The step from which the `manual` driver stays parked at the goal, or null. */
  get #parkedStep(): number | null {
    return this.#manualScoreJob.report?.steps ?? null;
  }

  #getEndStep(furthestStep: number): number {
    const { settings, lastInputStep } = this.run;
    if (this.#showsOnlySearch) return lastInputStep + SEARCH_ANIMATION_STEPS;
    // A controller's later forces only verify that the car stays parked.
    if (this.#parkedStep !== null && this.#driverController.manualDriver !== "reader")
      return this.#parkedStep + TRAILING_STEPS;
    const contentEndStep = this.#isFinalDriverManual
      ? Math.max(furthestStep, lastInputStep) + TRAILING_STEPS
      : (this.#outcomeJob.lastReport?.end ?? 0);
    // The `rxinfer` driver's behavior takes `2 * horizon` steps to appear.
    const minEndStep = this.#comparisonDriver === "rxinfer" ? 2 * settings.horizon : MIN_RUN_STEPS;
    return Math.ceil(Math.max(minEndStep, contentEndStep, this.#fogPanels.ablationRun.endStep) / 10) * 10;
  }

  /** With the panel `chain`, this is the step of the first plan, which contains the swing. */
  get #posterStep(): number {
    if (this.options.showsPanel("chain") || this.#isFinalDriverManual)
      return Math.min(this.run.lastInputStep, this.player.endStep);
    return this.player.endStep;
  }

  get #plottedRange(): Required<StepRange> {
    if (this.#showsOnlySearch) return { from: 0, to: 0, every: 1 };
    const to = Math.min(
      this.player.endStep,
      Math.floor(this.run.observation.step / PLOT_SCROLL_STEPS) * PLOT_SCROLL_STEPS +
        PLOT_WINDOW_STEPS -
        PLOT_SCROLL_STEPS,
    );
    return { from: Math.max(0, to - PLOT_WINDOW_STEPS), to, every: 1 };
  }

  get #summary(): string {
    const { intl } = this;
    const { observation, settings, finalSettings } = this.run;
    const { namedDriver } = this.#driverController;
    if (settings.agent === "manual") return describeDrive(intl, observation, namedDriver, this.#parkedStep);
    if (this.#isFinalDriverManual)
      return intl.formatMessage("car.drive.handover", { driverName: getCapitalizedDriverName(intl, namedDriver) });
    const getSubject = (driver: Driver): Subject => (this.#comparisonDriver ? driver : "only");
    return settings.fog
      ? this.#fogPanels.getSummary(getSubject(settings.agent), this.#outcomeJob.report)
      : this.#describeOutcome(intl, getSubject(finalSettings.agent), this.#outcomeJob.report);
  }

  #renderPlots(): Markup {
    const { observation, settings } = this.run;
    const { from, to } = this.#plottedRange;
    const { left, right } = this.#scenePanel.terrain;
    const view = { observation, trace: this.#historyLoader.trace, from, to, isFutureKnown: !this.#isFinalDriverManual };
    const comparison = { comparisonTrace: this.#comparisonTrace, comparisonDriver: this.#comparisonDriver };
    return renderRow(
      this.context.renderPanel("position", [
        createLayer(paintPosition, { ...view, ...comparison, left, right, hasSensorNoise: settings.sensorNoise > 0 }),
      ]),
      this.context.renderPanel("force", [createLayer(paintForce, view)]),
      this.context.renderPanel("error", [createLayer(paintError, view)]),
    );
  }

  get #tables(): Tables {
    const driver = this.#comparisonDriver;
    return {
      "car.export.drivers":
        driver && ((progress, lastStep) => collectComparisonRows(this.run, driver, lastStep, progress)),
      "car.export.scores": this.#scoreboard.isShown ? () => this.#scoreboard.getCsvRows() : undefined,
      "car.export.outcomes": this.options.showsPanel("map") ? () => this.#outcomeMapPanel.getCsvRows() : undefined,
    };
  }

  render(): FigureContent {
    const { options } = this;
    const driver = this.#comparisonDriver;
    const scene = this.#scenePanel.render(this.#comparisonTrace, driver);
    const presetButtons = this.#scenePanel.terrainEditor.renderPresetButtons();
    const inferencePanels = [this.#reachPanel, this.#chainPanel];
    const primaryPanel = inferencePanels.find(({ isPrimary }) => isPrimary);
    const drivingControls = renderGroup("driving-controls", [
      this.#driverController.isReaderDriving ? this.#driverController.pedals.render() : undefined,
      renderTransport(this.context, this.player),
      this.controls.render("sliders"),
      options.showsPanel("hills") ? presetButtons : undefined,
    ]);
    const readouts = this.#fogPanels.renderReadouts();
    return {
      scene: [primaryPanel?.render(), scene],
      summary: primaryPanel?.summary ?? this.#summary,
      controls: [
        readouts,
        driver && renderResult(this.#describeComparison(this.intl, this.#comparisonJob.report)),
        renderGroup("row control-row", [drivingControls, this.#scoreboard.render()]),
      ],
      details: [
        // `bare` omits the controls, among which these panels are placed.
        options.values.bare ? [readouts, this.#scoreboard.render()] : undefined,
        this.#renderPlots(),
        inferencePanels.map((panel) => (panel === primaryPanel ? undefined : panel.render())),
        this.#outcomeMapPanel.render(),
      ],
      ...this.#footer.render({
        renderMoreControls: () => (options.showsPanel("hills") ? undefined : presetButtons),
        tables: this.#tables,
      }),
    };
  }
}
