// The result of a recovery study: simulated subjects' estimates against their true parameters.

import { html } from "lit";
import type { Markup } from "../../../element/widgets.js";
import type { Recovery } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { memoize } from "../../../player/memoize.js";
import type { ModelContext } from "../definition.js";
import { type LabeledModel, shortenLabel } from "../labels.js";
import { createRecoveryLayers, type RecoveryPlotView } from "../plots/recovery-plot.js";

function createPlotViews(intl: Localizer, model: LabeledModel, { parameters, subjects }: Recovery): RecoveryPlotView[] {
  return parameters.map(({ name, label, min, max }, axis) => ({
    title: label,
    xLabel: intl.formatMessage("model.recovery.trueValue"),
    yLabel: intl.formatMessage("model.recovery.estimate"),
    range: [min, max],
    isLogarithmic: min > 0 && model.parameters.find((parameter) => parameter.name === name)?.scale === "log",
    points: subjects.map(({ truth, estimates }) => ({
      truth: truth[axis],
      estimate: estimates[axis].mean,
      interval: estimates[axis].interval,
    })),
  }));
}

function describeRecovery(intl: Localizer, { parameters, subjects }: Recovery, axis: number): string {
  const { label, correlation, coverage, meanIntervalWidth } = parameters[axis];
  const intervalText = intl.formatMessage("model.recovery.intervals", {
    coveredCount: Math.round(coverage * subjects.length),
    subjectCount: subjects.length,
    width: intl.formatSignificant(meanIntervalWidth, 2),
  });
  const key = correlation === null ? "model.recovery.noCorrelation" : "model.recovery.correlation";
  const correlationText = intl.formatMessage(key, {
    label: shortenLabel(label),
    correlation: intl.formatFixed(correlation ?? 0),
  });
  return `${correlationText} ${intervalText}`;
}

export class RecoveryResult {
  readonly #context: ModelContext;
  readonly #getPlotViews = memoize(createPlotViews);

  constructor(context: ModelContext) {
    this.#context = context;
  }

  render(model: LabeledModel, recovery: Recovery): Markup {
    const { intl } = this.#context;
    const plots = this.#getPlotViews(intl, model, recovery).map((view, axis) => {
      const label = intl.formatMessage("model.recovery.plot", { label: shortenLabel(view.title) });
      return html`<div class="recovery-plot">
        ${this.#context.renderDynamicPanel(`recovery recovery-${axis}`, label, createRecoveryLayers(view))}
      </div>`;
    });
    return html`<div class="fit-plots">
      ${plots}
      <div class="fit-text" data-pictured>
        ${recovery.parameters.map((_, axis) => html`<p>${describeRecovery(intl, recovery, axis)}</p>`)}
        <small>${intl.formatMessage("model.recovery.caption")}</small>
      </div>
    </div>`;
  }
}
