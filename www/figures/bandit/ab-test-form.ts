import type { Markup } from "../../element/widgets.js";
import {
  Bandit,
  type ParsedForm,
  type ParsedTable,
  type TableChoices,
  type TestField,
  type TestForm,
  type TestRow,
} from "../../engine/index.js";
import { memoize } from "../../player/memoize.js";
import type { GestureId } from "../../player/undo-history.js";
import { isJsonEqual } from "../../player/values.js";
import { resizeList, resizePriors } from "./arm-table.js";
import { renderCountFields } from "./count-fields.js";
import type { BanditContext } from "./definition.js";
import { describePasteError } from "./diagnostics.js";
import { renderPastedTable } from "./pasted-table.js";
import { parseArmNames } from "./retelling.js";

const EMPTY_ROW: TestRow = { views: "", clicks: "" };
const EXAMPLE_ROWS: TestRow[] = [
  { views: "1000", clicks: "48" },
  { views: "1000", clicks: "63" },
];

const createTypedForm = (rows: TestRow[], example = false): TestForm => ({ kind: "typed", rows, example });

/** The JSON of the form that shows `counts` and nothing else. */
function serializeCounts(counts: number[][]): string {
  const rows = counts.map(([clicks, views]) => (views ? { views: String(views), clicks: String(clicks) } : EMPTY_ROW));
  return JSON.stringify(createTypedForm(rows));
}

/** The form for the reader's own A/B test. Its state is the setting `form`, so Undo and links include it. */
export class AbTestForm {
  readonly #context: BanditContext;
  readonly #parseForm = memoize((json: string) => Bandit.readForm(json));
  readonly #parseCounts = memoize((json: string) => Bandit.readForm(json));
  readonly #parseArmNames = memoize(parseArmNames);
  /** The arguments are the cache key. */
  readonly #getNames = memoize(({ rows, test }: ParsedForm, _armNames: string) =>
    rows.map(({ name }, arm) => name ?? this.#getAuthorName(arm) ?? test.names[arm]),
  );
  /** The simulation's `priors`, saved while the A/B test is shown. */
  #simulationPriors: number[][] = [];
  /** The form, saved while the simulation is shown. */
  #suspendedForm?: TestForm;

  constructor(context: BanditContext) {
    this.#context = context;
  }

  /** The stored form, unless a script or an attribute has set other `counts` since. */
  get state(): ParsedForm {
    const { counts, form } = this.#context.run.currentSettings;
    const storedForm = form ? this.#parseForm(form) : undefined;
    return storedForm && isJsonEqual(storedForm.test.counts, counts)
      ? storedForm
      : this.#parseCounts(serializeCounts(counts));
  }

  /** Each arm's name: the reader's, or else the author's, or else a letter. */
  get names(): string[] {
    return this.#getNames(this.state, this.#context.options.values.armNames);
  }

  /** As `names`, with the reader's in quotes, since one such as "Click here" would read as part of a sentence. */
  get quotedNames(): string[] {
    const { formatMessage } = this.#context.intl;
    return this.names.map((name, arm) =>
      name.length > 1 && name !== this.#getAuthorName(arm) ? formatMessage("bandit.reference.name", { name }) : name,
    );
  }

  #getAuthorName(arm: number): string | undefined {
    return this.#parseArmNames(this.#context.options.values.armNames)[arm] || undefined;
  }

  get isExample(): boolean {
    const { form } = this.state;
    return form.kind === "typed" && form.example;
  }

  /** The rows without the example's numbers. */
  get #enteredRows(): TestRow[] {
    const { rows } = this.state;
    return this.isExample ? rows.map(() => EMPTY_ROW) : rows;
  }

  /** Switches to the test, and keeps the simulation's other settings and its inputs. */
  open(): void {
    this.#simulationPriors = this.#context.run.currentSettings.priors;
    const { length } = this.#parseArmNames(this.#context.options.values.armNames);
    this.#setForm(this.#suspendedForm ?? createTypedForm(resizeList([], length || 2, EMPTY_ROW)), { priors: [] });
    this.#restoreFocus();
  }

  close(): void {
    this.#suspendedForm = this.state.form;
    this.#context.run.tryEdit((run) => run.configure({ counts: [], form: "", priors: this.#simulationPriors }));
  }

  #setForm(form: TestForm, { gesture, priors }: { gesture?: GestureId; priors?: number[][] } = {}): void {
    this.#context.run.tryEdit((run) => {
      const json = JSON.stringify(form);
      const { counts } = this.#parseForm(json).test;
      run.configure({
        counts,
        form: json === serializeCounts(counts) ? "" : json,
        priors: priors ?? resizePriors(run.settings.priors, counts.length),
      });
    }, gesture);
  }

  /** Sets a form whose controls replace the focused one. */
  #replaceForm(form: TestForm): void {
    this.#setForm(form);
    this.#restoreFocus();
  }

  async #restoreFocus(): Promise<void> {
    await this.#context.updateComplete;
    const candidates = [".question:has(p)", ".cells", ".counts input"];
    candidates
      .map((selector) => this.#context.renderRoot.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();
  }

  /** Gives a role to each column that has none, if its label is the figure's own word for that role. */
  #assignLabeledRoles(form: TestForm & { kind: "pasted" }): TestForm {
    const { columns } = this.#parseForm(JSON.stringify(form)).table as ParsedTable;
    const roles: TableChoices["roles"] = columns.map(() => null);
    for (const role of ["views", "clicks"] as const) {
      const heading = this.#context.intl.formatMessage(`bandit.role.${role}`).toLowerCase();
      const matches = [...columns.keys()].filter((index) => columns[index].label.toLowerCase() === heading);
      if (matches.length === 1 && columns[matches[0]].role !== role) roles[matches[0]] = role;
    }
    return roles.some(Boolean) ? { ...form, choices: { ...form.choices, roles } } : form;
  }

  /** Returns false if `text` is one cell, which the field should take as it is. */
  #pasteText(text: string, rows: TestRow[], rowIndex: number, field: TestField): boolean {
    const { run, options, intl } = this.#context;
    // Pasted rows are matched to the author's names too.
    const namedRows = rows.map((row, arm) => ({ ...row, name: row.name ?? this.#getAuthorName(arm) }));
    const outcome = Bandit.pasteIntoForm(namedRows, rowIndex, field, text);
    if (outcome.kind === "singleCell") return false;
    if (outcome.kind === "rejected") run.reportError(describePasteError(intl, outcome.error));
    else {
      options.update({ tablePage: 1 });
      if (outcome.form.kind === "pasted") this.#replaceForm(this.#assignLabeledRoles(outcome.form));
      else this.#setForm(outcome.form);
    }
    return true;
  }

  #replaceTable(text: string): void {
    if (this.#pasteText(text, [], 0, "views")) this.#restoreFocus();
    else this.#context.run.reportError(this.#context.intl.formatMessage("bandit.pasteError.singleCell"));
  }

  render(): Markup {
    const { form, rows, table } = this.state;
    const { options, intl } = this.#context;
    if (form.kind === "pasted" && table) {
      return renderPastedTable(
        intl,
        { table, choices: form.choices, page: options.values.tablePage },
        {
          setChoices: (choices) => this.#setForm({ ...form, choices }),
          answerQuestion: (choices) => this.#replaceForm({ ...form, choices }),
          setPage: (page) => options.update({ tablePage: page }),
          replaceTable: (text) => this.#replaceTable(text),
          editCounts: () => this.#replaceForm(createTypedForm(rows)),
          clearForm: () => this.#replaceForm(createTypedForm([EMPTY_ROW, EMPTY_ROW])),
        },
      );
    }
    return renderCountFields(intl, this.state, this.names, {
      setField: (index, field, text) => {
        const editedRows = this.#enteredRows.with(index, { ...this.#enteredRows[index], [field]: text });
        this.#setForm(createTypedForm(editedRows), { gesture: `${field} ${index}` });
      },
      pasteText: (index, field, text) => this.#pasteText(text, this.#enteredRows, index, field),
      setRowCount: (length) => this.#setForm(createTypedForm(resizeList(rows, length, EMPTY_ROW), this.isExample)),
      showExample: () => this.#setForm(createTypedForm(EXAMPLE_ROWS, true)),
      clearForm: () => this.#setForm(createTypedForm(rows.map(() => EMPTY_ROW))),
    });
  }
}
