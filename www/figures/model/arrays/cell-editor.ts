// Edits one cell of a heatmap, by drag, keys, a slider or a number field.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { clamp, type Size } from "../../../draw/geometry.js";
import type { OptionField } from "../../../element/definition.js";
import { getArrowDirection } from "../../../element/keys.js";
import { createDragListener } from "../../../element/pointer.js";
import { type FieldEvent, type Markup, renderButton, renderButtonRow, renderSlider } from "../../../element/widgets.js";
import type { GestureId } from "../../../player/undo-history.js";
import { renderUndoButtons } from "../../../share/footer.js";
import type { ModelContext } from "../definition.js";
import { shortenLabel } from "../labels.js";
import { MIN_PREFERENCE_LIMIT, omitOverride } from "../preferences.js";
import { readTypedNumber } from "../typed-number.js";
import { type Cell, findCellAt, type Heatmap } from "./heatmap.js";

/** The pixels of a drag that change a value by one step. */
const PIXELS_PER_STEP = 1.5;
/** The direction in which each key changes a value, by `STEPS_PER_KEY` steps. */
const KEY_DIRECTIONS: Record<string, number> = { "+": 1, "=": 1, PageUp: 1, "-": -1, PageDown: -1 };
const STEPS_PER_KEY = 5;

interface Selection {
  heatmap: Heatmap;
  /** The index of `heatmap` among those displayed. */
  index: number;
  cell: Cell;
}

const getValue = ({ heatmap, cell: [row, column] }: Selection): number =>
  heatmap.values[row * heatmap.columns.labels.length + column];

function getSliderRange(selection: Selection): [min: number, max: number, step: number] {
  if (selection.heatmap.getAddress?.(selection.cell).array !== "C") return [0, 1, 0.01];
  const limit = Math.ceil(Math.max(MIN_PREFERENCE_LIMIT, Math.abs(getValue(selection))));
  return [-limit, limit, 0.1];
}

function clampCell({ rows, columns }: Heatmap, row: number, column: number): Cell {
  return [clamp(row, 0, rows.labels.length - 1), clamp(column, 0, columns.labels.length - 1)];
}

/** It holds no state, and is created for each render. */
export class CellEditor {
  readonly #context: ModelContext;
  readonly #heatmaps: Heatmap[];
  readonly #slice?: string;

  /** An edit sets the option `slice` to `slice`, so that the replayed belief does not select other heatmaps. */
  constructor(context: ModelContext, heatmaps: Heatmap[], slice?: string) {
    this.#context = context;
    this.#heatmaps = heatmaps;
    this.#slice = slice;
  }

  /** The option `cell`, clamped to the heatmaps. */
  get selection(): Selection {
    const [requestedIndex = 0, row = 0, column = 0] = this.#context.options.values.cell;
    const index = Math.min(requestedIndex, this.#heatmaps.length - 1);
    const heatmap = this.#heatmaps[index];
    return { heatmap, index, cell: clampCell(heatmap, row, column) };
  }

  #select({ index, cell }: Selection): void {
    this.#context.player?.pause();
    this.#context.options.update({ cell: [index, ...cell] });
  }

  /** Without a `gesture`, the edit is an undo entry of its own. */
  #setValue({ heatmap, cell }: Selection, value: number, gesture?: GestureId): void {
    const address = heatmap.getAddress?.(cell);
    if (!address) return;
    if (this.#slice) this.#context.options.update({ slice: this.#slice });
    this.#context.run.tryEdit((simulation) => {
      simulation.configure({ edits: simulation.editCell({ ...address, value }) });
      // The preference slider's override would hide the edit.
      const overrides = simulation.settings.preferences;
      const preferences = address.array === "C" ? omitOverride(overrides, address.index, cell[0]) : overrides;
      if (preferences.length < overrides.length) simulation.adjust({ preferences });
    }, gesture);
  }

  /** Sets the cell to `stepCount` slider steps from `startValue`. Returns the new value. */
  #offsetValue(selection: Selection, startValue: number, stepCount: number, gesture: GestureId): number {
    const [min, max, step] = getSliderRange(selection);
    const value = Number(clamp(startValue + step * stepCount, min, max).toFixed(2));
    this.#setValue(selection, value, gesture);
    return value;
  }

  #describeCell({ heatmap, cell: [row, column] }: Selection): string {
    const { rows, columns, title } = heatmap;
    return this.#context.intl.formatMessage("model.edit.cell", {
      title: shortenLabel(title),
      columnCount: columns.labels.length,
      row: shortenLabel(rows.labels[row], rows.labels),
      column: shortenLabel(columns.labels[column], columns.labels),
    });
  }

  /** The pointer and keyboard target over the heatmap at `index`. */
  renderOverlay(index: number, size: Size): Markup {
    const { run, intl, renderRoot } = this.#context;
    const heatmap = this.#heatmaps[index];
    // Several key events may arrive between renders, so the values in `heatmap` may be stale.
    let latest: { cellKey: string; value: number } | undefined;
    const getOwnSelection = (): Selection => ({ heatmap, index, cell: clampCell(heatmap, ...this.selection.cell) });
    const onPointerDown = createDragListener((startPoint) => {
      const selection = { heatmap, index, cell: findCellAt(heatmap, size, startPoint) };
      const gesture = Symbol("drag");
      this.#select(selection);
      run.setDragging(true);
      return {
        move: ([x]) =>
          this.#offsetValue(selection, getValue(selection), Math.round((x - startPoint[0]) / PIXELS_PER_STEP), gesture),
        end: () => run.setDragging(false),
      };
    });
    const onKeyDown = (event: KeyboardEvent): void => {
      const selection = getOwnSelection();
      const direction = getArrowDirection(event);
      const cellKey = `cell ${index} ${selection.cell}`;
      if (direction) {
        this.#select({
          ...selection,
          cell: clampCell(heatmap, selection.cell[0] + direction[1], selection.cell[1] + direction[0]),
        });
      } else if (event.key === "Enter") renderRoot.querySelector<HTMLInputElement>(".cell-value")?.select();
      else if (KEY_DIRECTIONS[event.key] && !event.ctrlKey && !event.metaKey) {
        const startValue = latest?.cellKey === cellKey ? latest.value : getValue(selection);
        latest = {
          cellKey,
          value: this.#offsetValue(selection, startValue, STEPS_PER_KEY * KEY_DIRECTIONS[event.key], cellKey),
        };
      } else return;
      event.preventDefault();
      // The sticky controls may cover the heatmap's last rows.
      (event.target as Element).scrollIntoView({ block: "nearest" });
    };
    return html`<div class="cover horizontal-drag cell-target" role="application" tabindex="0"
      aria-label=${intl.formatMessage("model.edit.cells", { title: heatmap.title })} aria-describedby="edit-help"
      @focus=${() => this.#select(getOwnSelection())} @pointerdown=${onPointerDown} @keydown=${onKeyDown}></div>`;
  }

  #renderValueControls(selection: Selection): Markup {
    const { run, intl } = this.#context;
    const value = getValue(selection);
    const label = this.#describeCell(selection);
    const slider = getSliderRange(selection);
    const field = {
      kind: "number",
      min: slider[0],
      max: slider[1],
      default: 0,
      label,
      meaning: label,
      slider,
    } as OptionField;
    const text = intl.formatSignificant(value, 4);
    const onChange = ({ target }: FieldEvent): void => {
      const typedValue = readTypedNumber(run, "value", target.value);
      if (typedValue !== undefined) this.#setValue(selection, typedValue);
    };
    // The key replaces a field whose typed text was rejected once another cell is selected.
    const input = html`<input class="cell-value" aria-label=${intl.formatMessage("model.edit.value")} .value=${text} @change=${onChange} />`;
    return html`<div class="controls cell-controls">
        ${renderSlider(intl, field, value, (newValue) => this.#setValue(selection, newValue, label))} ${keyed(label, input)}
      </div>
      <span class="visually-hidden" role="status">${label}: ${text}</span>`;
  }

  render(): Markup {
    const { run, intl } = this.#context;
    const { selection } = this;
    const address = selection.heatmap.getAddress?.(selection.cell);
    if (!address) return html`<p class="caption">${intl.formatMessage("model.edit.tooLarge")}</p>`;
    const expression = run.simulation.cellExpression(address);
    const removeEdits = (): unknown => run.tryEdit((simulation) => simulation.configure({ edits: "" }));
    return html`${this.#renderValueControls(selection)}
    <div class="cell-editor">
      ${renderButtonRow(
        renderUndoButtons(this.#context),
        renderButton(intl.formatMessage("model.edit.removeAll"), removeEdits, { disabled: !run.finalSettings.edits }),
      )}
      <small id="edit-help">
        ${intl.formatMessage("model.edit.help", { array: address.array })}
        ${expression ? intl.formatMessage("model.edit.expression", { expression }) : nothing}
      </small>
    </div>`;
  }
}
