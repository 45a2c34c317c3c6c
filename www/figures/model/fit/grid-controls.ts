// The controls that select the parameters of a fit and their ranges: the options `estimate` and `grid`.

import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { type FieldEvent, type Markup, renderButton } from "../../../element/widgets.js";
import { memoize } from "../../../player/memoize.js";
import type { ModelContext } from "../definition.js";
import type { LabeledModel, Parameter } from "../labels.js";
import { readTypedNumber } from "../typed-number.js";

const MAX_PARAMETER_COUNT = 3;
const DEFAULT_PARAMETER_COUNT = 2;

type GridEntry = number[] | { min?: number; max?: number; count?: number };
export type GridEntries = Record<string, GridEntry>;

/** Parses the option `grid`. The engine validates its entries. */
function parseGrid(text: string): { entries: GridEntries; error?: Error } {
  try {
    const entries = JSON.parse(text.trim() || "{}");
    if (entries?.constructor === Object) return { entries };
  } catch {}
  return {
    entries: {},
    error: new Error(`grid must be a JSON object, such as {"win":[1,2,4]}; received ${text.slice(0, 60)}`),
  };
}

export const listFittableParameters = ({ parameters }: LabeledModel): Parameter[] =>
  parameters.filter(({ affectsAgent }) => affectsAgent);

export class GridControls {
  readonly #context: ModelContext;
  readonly #parseGrid = memoize(parseGrid);

  constructor(context: ModelContext) {
    this.#context = context;
  }

  get #entries(): GridEntries {
    return this.#parseGrid(this.#context.options.values.grid).entries;
  }

  /** The names in `estimate`, or else in `grid`, or else the model's first parameters. */
  getNames(model: LabeledModel): string[] {
    const defaultNames = listFittableParameters(model)
      .filter(({ min, max }) => min < max)
      .slice(0, DEFAULT_PARAMETER_COUNT)
      .map(({ name }) => name);
    const candidates = [this.#context.options.values.estimate.match(/[^\s,;]+/g) ?? [], Object.keys(this.#entries)];
    return candidates.find(({ length }) => length) ?? defaultNames;
  }

  /** The engine's grid. Throws if the option `grid` is malformed. */
  createGrid(model: LabeledModel): GridEntries {
    const { entries, error } = this.#parseGrid(this.#context.options.values.grid);
    if (error) throw error;
    const createEntry = (name: string): GridEntry => {
      const { min, max } = model.parameters.find((parameter) => parameter.name === name) ?? {};
      const entry = Object.hasOwn(entries, name) ? entries[name] : {};
      // A parameter that the model gives no range is fitted over that of its slider.
      return entry?.constructor === Object ? { min, max, ...entry } : entry;
    };
    return Object.fromEntries(this.getNames(model).map((name) => [name, createEntry(name)]));
  }

  #renderRange(names: string[], { name, label, min, max }: Parameter): Markup {
    const { intl, options, run } = this.#context;
    const entry = this.#entries[name];
    const range = Array.isArray(entry) ? { min: Math.min(...entry), max: Math.max(...entry) } : { min, max, ...entry };
    const renderBound = (bound: "min" | "max"): Markup => {
      const text = intl.formatSignificant(range[bound], 6);
      const onChange = ({ target }: FieldEvent): void => {
        const value = readTypedNumber(run, `grid.${name}.${bound}`, target.value);
        if (value === undefined) return;
        const grid = JSON.stringify({ ...this.#entries, [name]: { ...range, [bound]: value } });
        options.update({ grid, estimate: names.join(" ") });
      };
      return html`<input aria-label=${intl.formatMessage("model.fit.bound", { bound, label })} .value=${text} @change=${onChange} />`;
    };
    const parts = intl.formatRichMessage("model.fit.range", {
      label,
      min: renderBound("min"),
      max: renderBound("max"),
    });
    return html`<span class="grid-range">${parts}</span>`;
  }

  render(model: LabeledModel): Markup {
    const { intl, options } = this.#context;
    const parameters = listFittableParameters(model);
    const names = this.getNames(model);
    const selected = parameters.filter(({ name }) => names.includes(name));
    const renderToggle = (parameter: Parameter): Markup => {
      const isSelected = selected.includes(parameter);
      const newSelection = parameters.filter((other) => selected.includes(other) !== (other === parameter));
      const toggle = (): unknown =>
        newSelection.length && options.update({ estimate: newSelection.map(({ name }) => name).join(" ") });
      return renderButton(parameter.label, toggle, {
        pressed: isSelected,
        disabled: newSelection.length > MAX_PARAMETER_COUNT,
      });
    };
    const label = intl.formatMessage("model.fit.parameters", { max: MAX_PARAMETER_COUNT });
    return html`<div class="buttons" role="group" aria-label=${label}>
        <span class="row-label" aria-hidden="true">${label}</span>${parameters.map(renderToggle)}
      </div>
      <div class="buttons grid-ranges">
        <span class="row-label">${intl.formatMessage("model.fit.grid")}</span>
        ${repeat(
          selected,
          ({ name }) => name,
          (parameter) => this.#renderRange(names, parameter),
        )}
      </div>`;
  }
}
