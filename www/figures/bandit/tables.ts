// The results for each arm and each agent, as an HTML table and as CSV rows.

import { html } from "lit";
import type { Markup } from "../../element/widgets.js";
import type { BanditObservation, Posteriors, RegretReport } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { getRangeDecimals } from "../../i18n/number-formats.js";
import type { CsvRows } from "../../share/csv.js";

const COLUMN_HEADINGS = [
  "bandit.role.views",
  "bandit.role.clicks",
  "bandit.results.estimate",
  "bandit.results.interval",
  "bandit.results.probabilityBest",
] as const;

/** `probabilityBest` is defined only if at least two arms are included. */
const hasMultipleArms = ({ takesPart }: BanditObservation): boolean => takesPart.filter(Boolean).length > 1;

export function renderResultsTable(
  intl: Localizer,
  observation: BanditObservation,
  posteriors: Posteriors,
  names: string[],
): Markup {
  const { formatMessage, formatCount, formatPercent, formatPercentRange, formatProbability } = intl;
  const rows = posteriors.buttons.map(({ estimate, interval }, arm) => {
    const cells = [
      formatCount(observation.pulls[arm]),
      formatCount(observation.clicks[arm]),
      formatPercent(estimate, Math.max(1, getRangeDecimals(interval))),
      formatPercentRange(interval),
      hasMultipleArms(observation) ? formatProbability(observation.probabilityBest[arm]) : "–",
    ];
    return html`<tr>
      <th scope="row">${names[arm]}</th>
      ${observation.takesPart[arm] ? cells.map((cell) => html`<td>${cell}</td>`) : html`<td class="muted" colspan=${cells.length}>${formatMessage("bandit.results.excluded")}</td>`}
    </tr>`;
  });
  return html`<div class="table" part="table" role="group" tabindex="0" aria-label=${formatMessage("bandit.results.label")} data-pictured>
    <table class="results ${names.some((name) => name.length > 2) ? "long-names" : ""}">
      <thead><tr><td></td>${COLUMN_HEADINGS.map((key) => html`<th>${formatMessage(key)}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table>
  </div>`;
}

export function createResultRows(observation: BanditObservation, { buttons }: Posteriors, names: string[]): CsvRows {
  const rows = buttons.map(({ estimate, interval }, arm) => {
    const probabilityBest = hasMultipleArms(observation) ? observation.probabilityBest[arm] : null;
    const cells = [observation.pulls[arm], observation.clicks[arm], estimate, ...interval, probabilityBest];
    return [names[arm], ...cells.map((cell) => (observation.takesPart[arm] ? cell : null))];
  });
  return [["button", "views", "clicks", "estimate", "low95", "high95", "probabilityBest"], ...rows];
}

export function createRegretRows({ marks, racers }: RegretReport): CsvRows {
  return [
    ["visitors", ...racers.flatMap(({ agent }) => [`${agent}MeanRegret`, `${agent}Sd`])],
    ...Array.from(marks, (visitors, index) => [
      visitors,
      ...racers.flatMap(({ mean, spread }) => [mean[index], spread[index]]),
    ]),
  ];
}
