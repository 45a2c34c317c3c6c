// The text fields for each button's views and clicks.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { type FieldEvent, type Markup, renderButton, renderButtonRow, renderGroup } from "../../element/widgets.js";
import type { ParsedForm, TestField } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { renderArmCountButtons, renderArmTable } from "./arm-table.js";
import { describeRowError } from "./diagnostics.js";

const COUNT_FIELDS = ["views", "clicks"] as const;

export interface CountFieldActions {
  setField(rowIndex: number, field: TestField, text: string): void;
  /** Returns whether it handled `text`. */
  pasteText(rowIndex: number, field: TestField, text: string): boolean;
  setRowCount(rowCount: number): void;
  showExample(): void;
  clearForm(): void;
}

export function renderCountFields(
  intl: Localizer,
  { rows, test }: ParsedForm,
  names: string[],
  actions: CountFieldActions,
): Markup {
  const { formatMessage } = intl;
  const isBlank = rows.every(({ views, clicks }) => !views && !clicks);

  const renderField = (index: number, field: TestField): Markup => {
    const status = test.rows[index];
    const noun = formatMessage("bandit.role.noun", { role: field });
    const onPaste = (event: ClipboardEvent): void => {
      if (actions.pasteText(index, field, event.clipboardData?.getData("text") ?? "")) event.preventDefault();
    };
    return html`<td>
      <input inputmode="numeric" autocomplete="off" aria-label=${formatMessage("bandit.editor.countField", { name: names[index], noun })}
        aria-invalid=${status.state === "refused" && status.field === field} aria-describedby="row-${index}"
        .value=${live(rows[index][field])} @paste=${onPaste} @focus=${({ target }: FieldEvent) => target.select()}
        @input=${({ target }: FieldEvent) => actions.setField(index, field, target.value)} />
    </td>`;
  };

  const tableRows = test.rows.map(({ state, error }, index) => {
    const exclusionNote = formatMessage("bandit.test.excluded", { names: names[index], count: 1 });
    const errorMessage = error ? describeRowError(intl, error) : "";
    const statusMessages = {
      complete: "",
      empty: isBlank ? "" : exclusionNote,
      incomplete: errorMessage,
      refused: `${errorMessage} ${exclusionNote}`,
    };
    return html`<tr><th scope="row">${names[index]}</th>${COUNT_FIELDS.map((field) => renderField(index, field))}</tr>
      <tr><td></td><td id="row-${index}" class="remark ${state}" colspan="2" aria-live="polite">${statusMessages[state]}</td></tr>`;
  });
  return renderGroup("counts", [
    renderArmTable(
      intl,
      COUNT_FIELDS.map((field) => formatMessage(`bandit.role.${field}`)),
      tableRows,
    ),
    renderButtonRow(
      renderArmCountButtons(intl, rows.length, actions.setRowCount),
      isBlank
        ? renderButton(formatMessage("bandit.action.example"), actions.showExample)
        : renderButton(formatMessage("bandit.action.clear"), actions.clearForm),
    ),
  ]);
}
