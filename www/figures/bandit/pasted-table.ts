// A pasted table as it was read, with a role for each column and a checkbox for each row.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import {
  type FieldEvent,
  type Markup,
  renderButton,
  renderButtonRow,
  renderGroup,
  renderSelect,
} from "../../element/widgets.js";
import type { ColumnRole, ParsedTable, TableChoices, TableColumn, TableRow } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { describeNote, describeQuestion, describeRowError } from "./diagnostics.js";

const ROWS_PER_PAGE = 100;
const ROLES: ColumnRole[] = ["name", "views", "clicks", "nonClicks", "unused"];

export interface PastedTableView {
  table: ParsedTable;
  choices: TableChoices;
  /** The one-based page number. */
  page: number;
}

export interface PastedTableActions {
  setChoices(choices: TableChoices): void;
  /** As `setChoices`, from a button that disappears with its question. */
  answerQuestion(choices: TableChoices): void;
  setPage(page: number): void;
  replaceTable(text: string): void;
  editCounts(): void;
  clearForm(): void;
}

/** `choices` with `role` moved to the column at `columnIndex`. */
function assignRole({ table, choices }: PastedTableView, columnIndex: number, role: ColumnRole): TableChoices {
  const roles = table.columns.map((_, index) => {
    const assignedRole = choices.roles[index] ?? null;
    if (index === columnIndex) return role;
    return assignedRole === role && role !== "unused" ? null : assignedRole;
  });
  return { ...choices, roles };
}

function setRowsIncluded(choices: TableChoices, rowIndices: number[], included: boolean): TableChoices {
  const changedIndices = new Set(rowIndices);
  const updateIndices = (indices: number[], shouldAdd: boolean): number[] =>
    indices.filter((index) => !changedIndices.has(index)).concat(shouldAdd ? rowIndices : []);
  return {
    ...choices,
    include: updateIndices(choices.include, included),
    exclude: updateIndices(choices.exclude, !included),
  };
}

function renderColumnHeader(
  { formatMessage }: Localizer,
  { label, role }: TableColumn,
  index: number,
  setRole: (role: ColumnRole) => void,
): Markup {
  const renderOption = (value: ColumnRole): Markup =>
    html`<option value=${value} .selected=${live(value === role)}>${formatMessage(`bandit.role.${value}`)}</option>`;
  const selectLabel = formatMessage("bandit.table.role", { number: index + 1, hasName: label !== "", name: label });
  return html`<th scope="col" data-role=${role ?? "none"}>
    <select aria-label=${selectLabel} aria-invalid=${!role}
      aria-describedby=${role ? nothing : "question"} @change=${({ target }: FieldEvent) => setRole(target.value as ColumnRole)}>
      <option disabled hidden .selected=${live(!role)}>${formatMessage("bandit.role.unassigned")}</option>
      ${ROLES.map(renderOption)}
    </select>
    <div>${label}</div>
  </th>`;
}

/** Why the row is excluded or in question, or "". */
function describeRow(intl: Localizer, { included, kind, error }: TableRow): string {
  if (error) return describeRowError(intl, error);
  return included || kind === "data" ? "" : intl.formatMessage("bandit.table.rowKind", { rowKind: kind });
}

function renderRow(
  intl: Localizer,
  row: TableRow,
  index: number,
  columns: TableColumn[],
  setIncluded: (included: boolean) => void,
): Markup {
  const { cells, included } = row;
  const remark = describeRow(intl, row);
  const name = cells[columns.findIndex(({ role }) => role === "name")] ?? "";
  const checkboxLabel = intl.formatMessage("bandit.table.include", { number: index + 1, hasName: name !== "", name });
  const state = included === null ? "undecided" : included ? "included" : "excluded";
  return html`<tbody class=${state}>
    <tr>
      <th scope="row"><label>
        <input type="checkbox" aria-label=${checkboxLabel}
          aria-describedby=${remark ? `remark-${index}` : nothing} .checked=${live(included === true)}
          .indeterminate=${live(included === null)} @change=${({ target }: FieldEvent) => setIncluded(target.checked)} />
        ${intl.formatCount(index + 1)}
      </label></th>
      ${cells.map((cell, column) => html`<td data-role=${columns[column].role ?? "none"}><div>${cell}</div></td>`)}
    </tr>
    ${remark ? html`<tr class="remark"><td></td><td colspan=${cells.length}><p id="remark-${index}">${remark}</p></td></tr>` : nothing}
  </tbody>`;
}

function renderQuestion(intl: Localizer, { table, choices }: PastedTableView, actions: PastedTableActions): Markup {
  if (!table.question) return nothing;
  const { formatMessage } = intl;
  const { question } = table;
  const isAboutRow = question.kind === "ambiguousRow" || question.kind === "invalidRow";
  const rowIndex = isAboutRow ? question.row.number - 1 : null;
  const unresolvedIndices = table.rows.flatMap(({ included }, index) => (included === null ? [index] : []));
  const renderAnswer = (label: string, rowIndices: number[], included: boolean): Markup =>
    renderButton(label, () => actions.answerQuestion(setRowsIncluded(choices, rowIndices, included)));
  const answers =
    rowIndex === null
      ? []
      : [
          renderAnswer(formatMessage("bandit.action.excludeRow"), [rowIndex], false),
          question.kind === "ambiguousRow"
            ? renderAnswer(formatMessage("bandit.action.includeRow"), [rowIndex], true)
            : nothing,
          unresolvedIndices.length > 1
            ? renderAnswer(
                formatMessage("bandit.action.excludeRows", { count: unresolvedIndices.length }),
                unresolvedIndices,
                false,
              )
            : nothing,
        ];
  return [html`<p id="question">${describeQuestion(intl, question)}</p>`, renderButtonRow(...answers)];
}

function renderPageMenu(
  { formatMessage }: Localizer,
  rowCount: number,
  page: number,
  setPage: (page: number) => void,
): Markup {
  const pages = Array.from({ length: Math.ceil(rowCount / ROWS_PER_PAGE) }, (_, index) => {
    const [first, last] = [index * ROWS_PER_PAGE + 1, Math.min(rowCount, (index + 1) * ROWS_PER_PAGE)];
    return [index + 1, formatMessage("bandit.table.page", { first, last, count: rowCount })];
  });
  if (pages.length < 2) return nothing;
  return renderSelect(formatMessage("bandit.table.pages"), Object.fromEntries(pages), String(page), (value) =>
    setPage(Number(value)),
  );
}

function renderPasteField(label: string, replaceTable: (text: string) => void): Markup {
  const onInput = (event: InputEvent & { target: HTMLTextAreaElement }): void => {
    // A key press inserts one character; a paste, a drop or a phone keyboard's clipboard inserts more.
    if (event.inputType === "insertText" && event.data?.length === 1) return;
    if (event.isComposing || !event.inputType.startsWith("insert") || event.inputType === "insertLineBreak") return;
    replaceTable(event.target.value);
    event.target.value = "";
  };
  return html`<textarea rows="1" aria-label=${label} placeholder=${label} @input=${onInput}></textarea>`;
}

export function renderPastedTable(intl: Localizer, view: PastedTableView, actions: PastedTableActions): Markup {
  const { formatMessage } = intl;
  const { table, choices } = view;
  const { columns, rows, notes, question } = table;
  const page = Math.min(view.page, Math.ceil(rows.length / ROWS_PER_PAGE));
  const start = (page - 1) * ROWS_PER_PAGE;
  const headers = columns.map((column, index) =>
    renderColumnHeader(intl, column, index, (role) => actions.setChoices(assignRole(view, index, role))),
  );
  const pageRows = rows
    .slice(start, start + ROWS_PER_PAGE)
    .map((row, offset) =>
      renderRow(intl, row, start + offset, columns, (included) =>
        actions.setChoices(setRowsIncluded(choices, [start + offset], included)),
      ),
    );
  // Roles and row indices refer to the old orientation.
  const transposed = { roles: [], include: [], exclude: [], transpose: !choices.transpose };
  return renderGroup("counts pasted", [
    html`<div class="cells" role="group" tabindex="0" aria-label=${formatMessage("bandit.table.label")}>
      <table><thead><tr><td></td>${headers}</tr></thead>${pageRows}</table>
    </div>`,
    renderButtonRow(renderPageMenu(intl, rows.length, page, actions.setPage)),
    html`<div class="question" tabindex="-1" aria-live="polite">${renderQuestion(intl, view, actions)}</div>`,
    html`<p class="notes muted" aria-live="polite">${notes.map((note) => describeNote(intl, note)).join(" ")}</p>`,
    renderButtonRow(
      renderButton(formatMessage("bandit.action.transpose"), () => actions.setChoices(transposed)),
      renderButton(formatMessage("bandit.action.editCounts"), actions.editCounts, { disabled: question !== null }),
      renderButton(formatMessage("bandit.action.clear"), actions.clearForm),
      renderPasteField(formatMessage("bandit.table.paste"), actions.replaceTable),
    ),
  ]);
}
