import type { MountainCar, MountainCarTypes } from "../../engine/index.js";
import type { Budget, FrameTask } from "../../player/frame-task.js";
import { HistoryLoader, type StepRange, type Trace } from "../../player/history-loader.js";
import { createSimulation, type RunStore } from "../../player/run-store.js";
import { type CsvRows, collectHistoryRows, type Progress } from "../../share/csv.js";
import { car } from "./definition.js";
import type { Driver } from "./drivers.js";

/** The history of the driver from `getDriver` in the same world as `run`. */
export class ComparisonRun implements FrameTask {
  readonly #run: RunStore<MountainCar>;
  readonly #getDriver: () => Driver | undefined;
  readonly #historyLoader: HistoryLoader<MountainCarTypes>;
  readonly #source: { simulation?: MountainCar; version?: string } = {};

  constructor(run: RunStore<MountainCar>, getDriver: () => Driver | undefined, getStepRange: () => StepRange) {
    this.#run = run;
    this.#getDriver = getDriver;
    this.#historyLoader = new HistoryLoader(
      car.declaration.columns,
      this.#source as { simulation: MountainCar; version: string },
      getStepRange,
    );
  }

  get trace(): Trace<MountainCarTypes> | undefined {
    return this.#getDriver() && this.#historyLoader.trace.step.length ? this.#historyLoader.trace : undefined;
  }

  work(budget: Budget): boolean {
    const driver = this.#getDriver();
    if (!driver) return true;
    const version = `${driver} ${this.#run.version}`;
    if (version !== this.#source.version) {
      this.free();
      this.#source.simulation = this.#run.simulation.rival(driver);
      this.#source.version = version;
    }
    return this.#historyLoader.work(budget);
  }

  free(): void {
    this.#source.simulation?.free();
    this.#source.version = undefined;
  }
}

/** CSV rows up to `lastStep`: the history of `run`, followed by that of `driver` in the same world. */
export async function collectComparisonRows(
  run: RunStore<MountainCar>,
  driver: Driver,
  lastStep: number,
  progress: Progress,
): Promise<CsvRows> {
  const primary = createSimulation(car, run.savedRun);
  const series = [
    { name: run.finalSettings.agent, role: "own", simulation: primary },
    { name: driver, role: "rival", simulation: primary.rival(driver) },
  ];
  try {
    const rows: CsvRows = [];
    for (const { name, role, simulation } of series) {
      const [header, ...historyRows] = await collectHistoryRows(simulation, lastStep, progress);
      rows[0] = ["run", "driver", ...header];
      for (const row of historyRows) rows.push([role, name, ...row]);
    }
    return rows;
  } finally {
    for (const { simulation } of series) simulation.free();
  }
}
