import type { Markup } from "../../element/widgets.js";
import type { Recovery, RecoveryStage } from "../../engine/index.js";
import { JobRunner } from "../../player/job-runner.js";
import { memoize } from "../../player/memoize.js";
import type { CsvRows } from "../../share/csv.js";
import { createRecoveryLayers } from "../model/plots/recovery-plot.js";
import type { SlotsContext } from "./definition.js";
import { describeRecovery } from "./messages.js";

/** The panel `recovery`. One job gives the result for every number of trials, so its slider needs no new fit. */
export class RecoveryPanel {
  readonly #context: SlotsContext;
  readonly #job: JobRunner<Recovery>;
  readonly #getPoints = memoize((stage?: RecoveryStage) =>
    (stage?.subjects ?? []).map(({ truth: [truth], estimates: [{ mean, interval }] }) => ({
      truth,
      estimate: mean,
      interval,
    })),
  );
  readonly #range: [number, number];

  constructor(context: SlotsContext) {
    const { run, scheduler, definition } = context;
    const { min, max } = definition.declaration.settings.forgetting as { min: number; max: number };
    this.#context = context;
    this.#range = [min, max];
    this.#job = scheduler.addBackgroundTask(
      new JobRunner({
        getCacheKey: () => (this.isEnabled ? [run.settings.seed, run.settings.win] : undefined),
        createJob: () => run.simulation.recovery(),
      }),
    );
  }

  get isEnabled(): boolean {
    const { options } = this.#context;
    return options.showsPanel("recovery") || options.values.mode === "recovery";
  }

  get #stage(): RecoveryStage | undefined {
    return this.#job.report?.history[this.#context.options.values.trialCount];
  }

  get summary(): string {
    const { intl, options } = this.#context;
    return describeRecovery(intl, this.#stage?.parameters[0], options.values.trialCount);
  }

  getRows(): CsvRows {
    const rows = this.#getPoints(this.#stage).map(({ truth, estimate, interval }) => [truth, estimate, ...interval]);
    return [["trueForgetting", "mean", "intervalLow", "intervalHigh"], ...rows];
  }

  render(): Markup {
    const { formatMessage } = this.#context.intl;
    const view = {
      title: formatMessage("slots.recovery.title"),
      xLabel: formatMessage("slots.recovery.trueValue"),
      yLabel: formatMessage("slots.recovery.estimate"),
      range: this.#range,
      points: this.#getPoints(this.#stage),
    };
    return this.#context.renderPanel("recovery", createRecoveryLayers(view));
  }
}
