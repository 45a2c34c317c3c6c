// The table of one fit's estimates, and the table with a row for each subject.

import { html, nothing } from "lit";
import type { Markup } from "../../../element/widgets.js";
import type { Fit, ParameterEstimate, SubjectFits } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { formatInterval } from "./messages.js";

const renderHeader = (labels: string[]): Markup =>
  html`<thead><tr>${labels.map((label) => html`<th scope="col">${label}</th>`)}</tr></thead>`;

export function renderEstimates(intl: Localizer, { parameters }: Fit, truth?: number[]): Markup {
  const { formatMessage, formatSignificant } = intl;
  const columns = ["parameter", "best", "mean", "interval", ...(truth ? (["truth"] as const) : [])] as const;
  const rows = parameters.map(
    ({ label, best, mean, interval }, axis) => html`<tr>
      <th scope="row">${label}</th>
      <td>${formatSignificant(best)}</td><td>${formatSignificant(mean)}</td><td>${formatInterval(intl, interval)}</td>
      ${truth ? html`<td>${formatSignificant(truth[axis])}</td>` : nothing}
    </tr>`,
  );
  return html`<table class="results estimates" data-pictured>
    ${renderHeader(columns.map((column) => formatMessage(`model.column.${column}`)))}<tbody>${rows}</tbody>
  </table>`;
}

function renderEstimateCell(intl: Localizer, { mean, interval, verdict }: ParameterEstimate): Markup {
  if (verdict === "uninformed") return html`<td><small>${intl.formatMessage("model.subjects.uninformed")}</small></td>`;
  const isAtEdge = verdict === "atMin" || verdict === "atMax";
  return html`<td>
    <b>${intl.formatSignificant(mean)}</b> <small>${formatInterval(intl, interval)}</small>
    ${isAtEdge ? html`<small>${intl.formatMessage("model.subjects.atEdge")}</small>` : nothing}
  </td>`;
}

/** Each subject's name is a button that selects it. */
export function renderSubjects(
  intl: Localizer,
  subjects: SubjectFits["subjects"],
  selectedIndex: number,
  onSelect: (index: number) => void,
): Markup {
  const { formatMessage, formatCount } = intl;
  const rows = subjects.map(
    ({ name, fit }, index) => html`<tr>
      <th scope="row">
        <button part="button" aria-pressed=${index === selectedIndex} @click=${() => onSelect(index)}>${name}</button>
      </th>
      <td>${formatCount(fit.choiceCount)}</td>
      ${fit.parameters.map((estimate) => renderEstimateCell(intl, estimate))}
    </tr>`,
  );
  const labels = subjects[0].fit.parameters.map(({ label }) => label);
  return html`<div class="subjects" role="group" aria-label=${formatMessage("model.subjects.group")}>
    <table class="results">
      ${renderHeader([formatMessage("model.column.subject"), formatMessage("model.column.choices"), ...labels])}
      <tbody>${rows}</tbody>
    </table>
  </div>`;
}
