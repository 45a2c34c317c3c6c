import { minIndex } from "d3-array";
import { html } from "lit";
import { clamp, type Point, type Size } from "../../../draw/geometry.js";
import { consumeNavigationKey } from "../../../element/keys.js";
import { createLayer } from "../../../element/layer.js";
import { getPanelPoint } from "../../../element/pointer.js";
import type { Markup } from "../../../element/widgets.js";
import type { OutcomeGrid } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { JobRunner } from "../../../player/job-runner.js";
import { memoize } from "../../../player/memoize.js";
import type { CsvRows } from "../../../share/csv.js";
import { createCsvLocalizer } from "../csv-localizer.js";
import type { CarContext } from "../definition.js";
import { getCellAt, OUTCOME_REGIONS, paintMap } from "./painter.js";

const findNearestIndex = (values: Float64Array, value: number): number =>
  minIndex(values, (candidate) => Math.abs(candidate - value));

function describeMap({ formatMessage }: Localizer, grid?: OutcomeGrid): string {
  const [neverArrived, didNotStay, parked, stoppedElsewhere, endedEarly] = OUTCOME_REGIONS.map(
    (_, outcome) => grid?.cells.filter((cell) => cell === outcome).length ?? 0,
  );
  return formatMessage("car.map.description", { neverArrived, didNotStay, parked, stoppedElsewhere, endedEarly });
}

/** The panel `map`. A click or an arrow key restarts the run with a cell's horizon and engine limit. */
export class OutcomeMapPanel {
  readonly #context: CarContext;
  readonly #job: JobRunner<OutcomeGrid>;
  readonly #describeMap = memoize(describeMap);

  constructor(context: CarContext) {
    const { run, options } = context;
    this.#context = context;
    this.#job = context.scheduler.addBackgroundTask(
      new JobRunner({
        getCacheKey: () =>
          options.showsPanel("map") ? { ...run.settings, horizon: null, engineLimit: null } : undefined,
        createJob: () => run.simulation.outcomes(),
        reportsProgress: true,
      }),
    );
  }

  #playCell(grid: OutcomeGrid, [column, row]: Point): void {
    const cell = { horizon: grid.horizons[column], engineLimit: grid.engineLimits[row] };
    if (cell.horizon && cell.engineLimit && this.#context.run.restart(cell)) this.#context.player?.play();
  }

  #onKeyDown(grid: OutcomeGrid, event: KeyboardEvent): void {
    const direction = consumeNavigationKey(event);
    if (!direction) return;
    const { horizon, engineLimit } = this.#context.run.simulation.settings;
    const getNeighborIndex = (values: Float64Array, value: number, offset: number): number =>
      clamp(findNearestIndex(values, value) + offset, 0, values.length - 1);
    this.#playCell(grid, [
      getNeighborIndex(grid.horizons, horizon, direction[0]),
      getNeighborIndex(grid.engineLimits, engineLimit, -direction[1]),
    ]);
  }

  getCsvRows(): CsvRows {
    const { horizons, engineLimits, cells } = this.#job.report as OutcomeGrid;
    const { formatMessage } = createCsvLocalizer();
    const createRow = (outcome: number, cell: number): CsvRows[number] => [
      horizons[cell % horizons.length],
      engineLimits[Math.floor(cell / horizons.length)],
      formatMessage(`car.map.region.${OUTCOME_REGIONS[outcome].name}`),
    ];
    return [["horizon", "engineLimit", "outcome"], ...Array.from(cells, createRow)];
  }

  render(): Markup {
    const grid = this.#job.report;
    const { horizon, engineLimit } = this.#context.run.settings;
    const renderOverlay = (size: Size): Markup =>
      html`<div class="cover keeps-arrows" role="application" tabindex="0" aria-label=${this.#describeMap(this.#context.intl, grid)}
        aria-busy=${!grid || !this.#job.isDone}
        @click=${(event: MouseEvent) => grid && this.#playCell(grid, getCellAt(size, grid, getPanelPoint(event)))}
        @keydown=${(event: KeyboardEvent) => grid && this.#onKeyDown(grid, event)}></div>`;
    return this.#context.renderPanel("map", [createLayer(paintMap, { grid, horizon, engineLimit })], renderOverlay);
  }
}
