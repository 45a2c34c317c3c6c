import { html } from "lit";
import type { Markup } from "../../element/widgets.js";
import type { Localizer } from "../../i18n/localizer.js";
import type { BackupEquation } from "./bellman-format.js";
import { getCellArguments } from "./messages.js";
import { ACTIONS, type Solution } from "./solution.js";

const CELL_KINDS: Record<string, "wall" | "goal" | "pit" | "floor"> = { X: "wall", G: "goal", H: "pit" };

function renderEquationRow(intl: Localizer, { terms, total, isGreedy }: BackupEquation, actionIndex: number): Markup {
  const { arrow, name } = ACTIONS[actionIndex];
  return html`<tr class=${isGreedy ? "greedy" : ""}>
    <th scope="row">${arrow} ${intl.formatMessage(`grid.action.${name}`)}</th>
    <td>${terms.map((term, index) => html` <span>${index ? "+ " : ""}${term}</span>`)}</td>
    <td>= ${total}${isGreedy ? " ★" : ""}</td>
  </tr>`;
}

/** The Bellman update of `cell`. It is a live region only while `isPaused`, since playback changes it too often. */
export function renderBellmanPanel(
  intl: Localizer,
  solution: Solution,
  cell: number,
  equations: BackupEquation[],
  isPaused: boolean,
): Markup {
  const description = intl.formatRichMessage(`grid.bellman.${CELL_KINDS[solution.cellSymbols[cell]] ?? "floor"}`, {
    cell: html`<b>${intl.formatMessage("grid.bellman.cell", getCellArguments(solution, cell))}</b>`,
    value: intl.formatSignificant(solution.values[cell], 4),
    hasSlip: equations.some(({ terms }) => terms.length > 1),
  });
  return html`<div class="bellman" part="bellman" role="group" aria-label=${intl.formatMessage("grid.bellman.label")} data-pictured>
    <p aria-live=${isPaused ? "polite" : "off"}>${description}</p>
    <table dir="ltr">${equations.map((equation, actionIndex) => renderEquationRow(intl, equation, actionIndex))}</table>
  </div>`;
}
