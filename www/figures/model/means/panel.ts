// The panel `means`: each agent's mean and spread over many seeds, as a plot and a table of totals.

import { greatest, mean } from "d3-array";
import { html, nothing } from "lit";
import { includesPanel } from "../../../element/definition.js";
import { createLayer } from "../../../element/layer.js";
import { type Markup, renderSelect } from "../../../element/widgets.js";
import type { Ensemble } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { memoize } from "../../../player/memoize.js";
import type { ModelContext } from "../definition.js";
import { JobTask, renderJobProgress } from "../job-task.js";
import type { LabeledModel } from "../labels.js";
import { type BandPlotView, paintBandPlot } from "../plots/band-plot.js";
import type { SecondAgent } from "../second-agent.js";
import type { StripSelection } from "../strip/view.js";
import { listMeasures, listTotals, type Measure } from "./measures.js";

const SEED_COUNT = 100;

const getAgentName = (intl: Localizer, agent: number): string =>
  intl.formatMessage("model.compare.agent", { number: agent + 1 });

/** The learned entry if there is one, or else the first agent's most probable move. */
function findDefaultMeasure(measures: Measure[], ensemble?: Ensemble): Measure {
  if (!ensemble || measures[0].id === "learned") return measures[0];
  const moves = measures.filter(({ id }) => id.startsWith("move"));
  return greatest(moves, ({ getBand }) => mean(getBand(ensemble)?.mean ?? [])) ?? measures[0];
}

function createPlotView(
  intl: Localizer,
  isByTrial: boolean,
  measure: Measure,
  ensembles: (Ensemble | undefined)[],
): BandPlotView {
  const series = ensembles.flatMap((ensemble, agent) => {
    const band = ensemble && measure.getBand(ensemble);
    const label = ensembles.length > 1 ? getAgentName(intl, agent) : undefined;
    return band ? { band, color: measure.color, isDashed: agent > 0, label } : [];
  });
  const xLabel = intl.formatMessage("model.strip.axis", { isByTrial });
  return {
    title: intl.formatMessage("model.means.title", { seedCount: SEED_COUNT }),
    xLabel,
    firstNumber: Number(isByTrial),
    series,
  };
}

function renderTotals(intl: Localizer, model: LabeledModel, ensembles: (Ensemble | undefined)[]): Markup {
  const { formatMessage, formatFixed, formatCount } = intl;
  const rows = listTotals(
    intl,
    model,
    ensembles.filter((ensemble) => ensemble !== undefined),
  ).map(({ label, getSpread }) => {
    const cells = ensembles.map((ensemble) => {
      if (!ensemble) return html`<td>…</td>`;
      const { mean: average, low, high } = getSpread(ensemble);
      return html`<td><b>${formatFixed(average, 1)}</b> <small>${formatCount(low)}–${formatCount(high)}</small></td>`;
    });
    return html`<tr><th scope="row">${label}</th>${cells}</tr>`;
  });
  return html`<table class="results" data-pictured>
    <thead><tr>
      <th scope="col">${formatMessage("model.means.perRun")}</th>
      ${ensembles.map((_, agent) => html`<th scope="col">${getAgentName(intl, agent)}</th>`)}
    </tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

export class MeansPanel {
  readonly #context: ModelContext;
  readonly #getModel: () => LabeledModel;
  readonly #secondAgent: SecondAgent;
  readonly #tasks: JobTask<Ensemble>[];
  readonly #getMeasures = memoize((intl: Localizer, model: LabeledModel, selectionJson: string) =>
    listMeasures(intl, model, JSON.parse(selectionJson)),
  );
  readonly #getEnsembles = memoize((agentCount: number, first?: Ensemble, second?: Ensemble) =>
    [first, second].slice(0, agentCount),
  );
  readonly #getPlotView = memoize(createPlotView);
  readonly #renderTotals = memoize(renderTotals);

  constructor(context: ModelContext, getModel: () => LabeledModel, secondAgent: SecondAgent) {
    this.#context = context;
    this.#getModel = getModel;
    this.#secondAgent = secondAgent;
    const { run, scheduler } = context;
    const getStepCount = (): number => Math.max(context.options.values.steps, context.player?.endStep ?? 0);
    const createTask = (
      getAgentKey: () => string | undefined,
      createJob: () => ReturnType<typeof run.simulation.ensemble>,
    ) =>
      scheduler.addBackgroundTask(
        new JobTask<Ensemble>({
          getScope: () => getModel().id,
          getCacheKey: () =>
            this.#isVisible && getAgentKey() !== undefined ? [run.version, getStepCount(), getAgentKey()] : undefined,
          createJob,
          reportsProgress: true,
        }),
      );
    this.#tasks = [
      createTask(
        () => "",
        () => run.simulation.ensemble(getStepCount(), SEED_COUNT),
      ),
      createTask(
        () => secondAgent.cacheKey,
        () => secondAgent.useWorld((world) => world.ensemble(getStepCount(), SEED_COUNT)),
      ),
    ];
  }

  /** A log has no world to draw other runs from. */
  get #isVisible(): boolean {
    const { options } = this.#context;
    const isRequested = this.#secondAgent.isEnabled || includesPanel(options.values, "means");
    return isRequested && options.showsPanel("means") && this.#getModel().lastStep === null;
  }

  render(selection: StripSelection): Markup {
    if (!this.#isVisible) return nothing;
    const { intl, options } = this.#context;
    const model = this.#getModel();
    const agentCount = this.#secondAgent.cacheKey === undefined ? 1 : 2;
    const ensembles = this.#getEnsembles(agentCount, this.#tasks[0].result, this.#tasks[1].result);
    const measures = this.#getMeasures(intl, model, JSON.stringify(selection));
    const measure =
      measures.find(({ id }) => id === options.values.measure) ?? findDefaultMeasure(measures, ensembles[0]);
    const plotView = this.#getPlotView(intl, model.trialLength !== null, measure, ensembles);
    const choices = Object.fromEntries(measures.map(({ id, label }) => [id, label]));
    const isStale = this.#tasks.some(({ attempt }) => attempt.status === "running");
    const progress = renderJobProgress(intl, ...this.#tasks);
    const caption = html`<small data-pictured>${intl.formatMessage("model.means.caption", { seedCount: SEED_COUNT })}</small>`;
    return html`<div class="means-panel" role="group" aria-label=${intl.formatMessage("model.means.group")} aria-busy=${isStale}>
      <div class="measure">
        <span aria-hidden="true" data-pictured>${measure.label}</span>
        ${renderSelect(intl.formatMessage("model.means.measure"), choices, measure.id, (id) => options.update({ measure: id }))}
      </div>
      ${this.#context.renderPanel("means", [createLayer(paintBandPlot, plotView)])}
      ${this.#renderTotals(intl, model, ensembles)}
      <div class="job-status">${progress === nothing ? caption : progress}</div>
    </div>`;
  }
}
