import { html } from "lit";
import type { Markup } from "../../element/widgets.js";
import { type Benchmarks, MountainCar, type Score } from "../../engine/index.js";
import type { Budget, FrameTask } from "../../player/frame-task.js";
import { JobRunner } from "../../player/job-runner.js";
import { isJsonEqual } from "../../player/values.js";
import type { CsvRows } from "../../share/csv.js";
import { BestRun } from "./best-run.js";
import { createCsvLocalizer } from "./csv-localizer.js";
import type { CarContext } from "./definition.js";
import { isTooFast } from "./drive-messages.js";
import type { DriverController } from "./driver-controller.js";

/** The steps by which, on the classic hill, `naive` has stalled and an efficient manual run has parked. */
const MIN_STEPS_TO_REVEAL = 20;

type RowName = "reader" | "controller" | "naive" | "agent" | "fewest";
/** Why a row has no score. */
type Status = "changed" | "notYet" | "tooFast" | "hidden" | "pending" | "failed" | "noPath";

/** `status` is shown if `score` has no steps. */
type ScoreRow = [name: RowName, score: Score | undefined, status: Status];

/** The steps and the energy of each driver, for the current terrain, engine limit and goal. */
export class Scoreboard implements FrameTask {
  readonly #context: CarContext;
  readonly #driverController: DriverController;
  readonly #getManualScore: () => Score | undefined;
  readonly #benchmarksJob: JobRunner<Benchmarks>;
  readonly #bestDrive: BestRun;
  readonly #bestControllerRun: BestRun;

  /** `getManualScore` returns the score of the current run, if the `manual` driver ends it. */
  constructor(context: CarContext, driverController: DriverController, getManualScore: () => Score | undefined) {
    const { run } = context;
    this.#context = context;
    this.#driverController = driverController;
    this.#getManualScore = getManualScore;
    this.#benchmarksJob = new JobRunner({
      getCacheKey: () => (this.isShown ? { ...run.settings, agent: null } : undefined),
      createJob: () => run.simulation.benchmarks(),
    });
    this.#bestDrive = new BestRun(context, "bestDrive", "pedal");
    this.#bestControllerRun = new BestRun(context, "bestControllerRun", "force");
  }

  get isShown(): boolean {
    const { options } = this.#context;
    return options.showsPanel("scores") || options.values.controllerRow;
  }

  /** Discards the scores of the previous controller. */
  resetControllerRow(hasController: boolean): void {
    this.#bestControllerRun.clear();
    this.#context.options.update({ controllerRow: hasController });
  }

  /** Sets `scoresRevealed` after the user's first attempt. Until then the benchmark scores are hidden. */
  #updateRevealed(): void {
    const { run, options } = this.#context;
    const hasDriven =
      run.observation.parkedAt !== null || (run.inputs.length > 0 && run.observation.step >= MIN_STEPS_TO_REVEAL);
    const hasAttempted =
      this.#driverController.runner.isDriving || (this.#driverController.isReaderDriving && hasDriven);
    if (hasAttempted && !options.values.scoresRevealed) options.update({ scoresRevealed: true });
  }

  work(budget: Budget): boolean {
    if (!this.isShown) return this.#benchmarksJob.work(budget);
    this.#updateRevealed();
    const score = this.#getManualScore();
    const { inputs } = this.#context.run;
    const driver = this.#driverController.manualDriver;
    if (score && driver === "reader") this.#bestDrive.submit(score, inputs);
    if (score && driver === "controller") this.#bestControllerRun.submit(score, inputs);
    return [this.#bestDrive, this.#bestControllerRun, this.#benchmarksJob].every((task) => task.work(budget));
  }

  free(): void {
    for (const task of [this.#bestDrive, this.#bestControllerRun, this.#benchmarksJob]) task.free();
  }

  #getUserStatus(driver: RowName): Status {
    if (this.#driverController.namedDriver !== driver) return "notYet";
    const score = this.#getManualScore();
    if (score?.steps != null && !score.fair) return "changed";
    return isTooFast(this.#context.run.observation.lastVisit) ? "tooFast" : "notYet";
  }

  #getRows(): ScoreRow[] {
    const { options } = this.#context;
    const isHidden = this.#driverController.isReaderDriving && !options.values.scoresRevealed;
    const benchmarks = isHidden ? undefined : this.#benchmarksJob.report;
    const getUserRow = (name: RowName, { score }: BestRun): ScoreRow => [name, score, this.#getUserStatus(name)];
    const getBenchmarkRow = (name: keyof Benchmarks, failure: Status): ScoreRow => [
      name,
      benchmarks?.[name],
      benchmarks ? failure : isHidden ? "hidden" : "pending",
    ];
    const hasControllerRow = options.values.controllerRow || this.#bestControllerRun.score;
    return [
      getUserRow("reader", this.#bestDrive),
      ...(hasControllerRow ? [getUserRow("controller", this.#bestControllerRun)] : []),
      getBenchmarkRow("naive", "failed"),
      getBenchmarkRow("agent", "failed"),
      getBenchmarkRow("fewest", "noPath"),
    ];
  }

  /** Each row has the settings that its score depends on. A custom `hill` is written as its heights. */
  getCsvRows(): CsvRows {
    const { hill, engineLimit, goal, start, friction, fog, hiddenCamp, sensorNoise, seed, horizon, hurry } =
      this.#context.run.settings;
    const { formatMessage } = createCsvLocalizer();
    const preset = MountainCar.presets().find((preset) => isJsonEqual(preset.hill, hill));
    const environment = {
      hill: preset ? formatMessage(`car.hill.${preset.name}`) : `Custom: ${hill.join(" ")}`,
      engineLimit,
      camp: goal,
    };
    const conditions = { ...environment, start, friction, fog, hiddenCamp, sensorNoise, seed, horizon, hurry };
    const rows = this.#getRows().map(([name, score, status]) => [
      formatMessage(`car.scores.row.${name}`),
      ...(score?.steps == null
        ? [null, null, formatMessage(`car.scores.status.${status}`)]
        : [score.steps, score.energy, "parks"]),
      ...Object.values(conditions),
    ]);
    return [["driver", "steps", "energy", "outcome", ...Object.keys(conditions)], ...rows];
  }

  render(): Markup {
    if (!this.isShown) return;
    const { formatMessage, formatCount, formatFixed } = this.#context.intl;
    const renderRow = ([name, score, status]: ScoreRow): Markup => {
      const placeholderCell = html`<td class="muted" colspan="2">${formatMessage(`car.scores.status.${status}`)}</td>`;
      return html`<tr>
        <th scope="row">${formatMessage(`car.scores.row.${name}`)}</th>
        ${score?.steps == null ? placeholderCell : html`<td>${formatCount(score.steps)}</td><td>${formatFixed(score.energy, 1)}</td>`}
      </tr>`;
    };
    const stepsTooltip = formatMessage("car.scores.stepsHint", { count: MountainCar.getMinParkedSteps() });
    return html`<table class="results scores" part="scores" aria-label=${formatMessage("car.scores.title")} data-pictured>
      <thead><tr>
        <td></td>
        <th title=${stepsTooltip}>${formatMessage("car.scores.steps")}</th>
        <th title=${formatMessage("car.scores.energyHint")}>${formatMessage("car.scores.energy")}</th>
      </tr></thead>
      <tbody>${this.#getRows().map(renderRow)}</tbody>
    </table>`;
  }
}
