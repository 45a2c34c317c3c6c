// The panel `senses`: each modality's outcome, on a card that is also a `select` for forcing another outcome.

import { html, nothing } from "lit";
import { type Markup, renderSelect } from "../../element/widgets.js";
import type { Localizer } from "../../i18n/localizer.js";
import { setCssProperties } from "./css-properties.js";
import { createIndexChoices, getMaxLabelLength, type Modality } from "./labels.js";
import { formatModelProbability } from "./probability-format.js";

/** The value for a missing observation in the input `outcomes`. */
export const NO_OUTCOME = -1;

export interface ObservationsView {
  modalities: Modality[];
  outcomes: (number | null)[];
  /** Each modality's predictive distribution. Undefined for a trial's terminal state, which is only animated. */
  predictions?: number[][];
  forcedModalities: number[];
}

function renderOutcomeSelect(
  intl: Localizer,
  { name, outcomes }: Modality,
  outcome: number,
  prediction: number[],
  onSelect: (outcome: number) => void,
): Markup {
  const labels = outcomes.map(
    (label, index) =>
      `${label} · ${prediction[index] ? formatModelProbability(intl, prediction[index]) : intl.formatMessage("model.senses.impossible")}`,
  );
  const choices = { ...createIndexChoices(labels), [NO_OUTCOME]: intl.formatMessage("model.senses.noReport") };
  return renderSelect(intl.formatMessage("model.senses.select", { sense: name }), choices, String(outcome), (value) =>
    onSelect(Number(value)),
  );
}

export function renderObservations(
  intl: Localizer,
  { modalities, outcomes, predictions, forcedModalities }: ObservationsView,
  onForce: (modality: number, outcome: number) => void,
): Markup {
  const renderCard = (modality: Modality, index: number): Markup => {
    const outcome = outcomes[index];
    const probability = outcome === null ? undefined : predictions?.[index][outcome];
    const labelLength = Math.max(getMaxLabelLength(modality.outcomes), modality.name.length);
    const probabilityText = probability === undefined ? "" : formatModelProbability(intl, probability);
    const onSelect = (selected: number): void => onForce(index, selected);
    return html`<div class="observation" ${setCssProperties({ "--probability": probability ?? 1, "--label-length": labelLength })}>
      <small><span>${modality.name}</span>${forcedModalities.includes(index) ? html`<b>${intl.formatMessage("model.senses.forced")}</b>` : nothing}</small>
      <span><b>${outcome === null ? intl.formatMessage("model.senses.noReport") : modality.outcomes[outcome]}</b></span>
      <small class="prediction-bar" ?hidden=${probability === undefined}><i></i><i></i><span>${probabilityText}</span></small>
      ${predictions && renderOutcomeSelect(intl, modality, outcome ?? NO_OUTCOME, predictions[index], onSelect)}
    </div>`;
  };
  return html`<div class="senses" part="panel senses" role="group" aria-label=${intl.formatMessage("model.senses.group")} data-pictured>
    <p>
      <b>${intl.formatMessage("model.senses.title")}</b>
      <small>
        <span class="prediction-legend">${intl.formatMessage("model.senses.expected")}</span>
        <span class="error-legend">${intl.formatMessage("model.senses.predictionError")}</span>
      </small>
    </p>
    <div class="observations">${modalities.map(renderCard)}</div>
  </div>`;
}
