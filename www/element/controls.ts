import { html, nothing } from "lit";
import { readValue, type Value } from "../engine/index.js";
import type { Localizer } from "../i18n/localizer.js";
import { memoize } from "../player/memoize.js";
import type { AnySimulation, RunStore } from "../player/run-store.js";
import type { Values } from "../player/values.js";
import { type Definition, getFields, type OptionField, type OptionFields } from "./definition.js";
import type { OptionStore } from "./option-store.js";
import { writeValue } from "./serialization.js";
import {
  type FieldEvent,
  type Markup,
  renderLabelledControl,
  renderSelect,
  renderSlider,
  renderSwitch,
} from "./widgets.js";

interface ControlsHost {
  readonly definition: Definition;
  readonly run: RunStore<AnySimulation>;
  readonly options: OptionStore;
  readonly intl: Localizer;
}

/** The hooks through which a figure customizes its controls. */
export interface ControlHooks {
  /** Called when a control changes a setting, in place of `Controls.applySetting`, which the hook may call itself. */
  onSettingChange?(name: string, value: Value): void;
  /** Returns the markup that replaces the generated control, or undefined to keep it. */
  renderControl?(name: string): Markup;
}

/** Generates a control for each setting and option from its declaration. `Fields` maps their names to their values. */
export class Controls<Fields extends object = object> {
  readonly #host: ControlsHost;
  readonly #fields: OptionFields;
  readonly #getHooks: () => ControlHooks | undefined;
  /** The argument is the cache key. */
  readonly #getLocalizedFields = memoize((_intl: Localizer) => new Map<string, OptionField>());

  constructor(host: ControlsHost, getHooks: () => ControlHooks | undefined) {
    this.#host = host;
    this.#fields = getFields(host.definition);
    this.#getHooks = getHooks;
  }

  /** The declaration of a setting or an option, with its label, meaning and slider ends in the figure's language. */
  getField(name: string): OptionField {
    const localizedFields = this.#getLocalizedFields(this.#host.intl);
    if (!localizedFields.has(name)) {
      const field = this.#fields[name];
      const [label = field.label, meaning = field.meaning, low, high] = ["label", "hint", "low", "high"].map((part) =>
        this.#host.intl.findFigureMessage(`control.${name}.${part}`),
      );
      localizedFields.set(name, { ...field, label, meaning, ends: low && high ? [low, high] : field.ends });
    }
    return localizedFields.get(name) as OptionField;
  }

  /** The default effect of a setting's control. */
  applySetting(name: string, value: Value): void {
    this.#host.run.tryEdit((simulation) => {
      this.#host.definition.validateSettings?.({ [name]: value });
      simulation.adjust({ [name]: value });
    }, name);
  }

  /** Changes a setting or an option as its control does. */
  setValue<Name extends keyof Fields & string>(name: Name, value: Fields[Name]): void {
    this.#dispatchChange(name, value as Value);
  }

  /** The controls that `sliders` names, or those of `more` that are not among them. */
  render(list: "sliders" | "more"): Markup {
    const visibleNames = this.#host.options.getNames("sliders");
    const names =
      list === "more"
        ? this.#host.options.getNames("more").filter((name) => !visibleNames.includes(name))
        : visibleNames;
    const values: Values = { ...this.#host.run.currentSettings, ...this.#host.options.values };
    const controls = names.map(
      (name) => this.#getHooks()?.renderControl?.(name) ?? this.#renderDefaultControl(name, values[name]),
    );
    return names.length ? html`<div class="controls" part="controls">${controls}</div>` : nothing;
  }

  #dispatchChange(name: string, value: Value): void {
    const hooks = this.#getHooks();
    if (name in this.#host.options.values) this.#host.options.update({ [name]: value });
    else if (hooks?.onSettingChange) hooks.onSettingChange(name, value);
    else this.applySetting(name, value);
  }

  #renderDefaultControl(name: string, value: Value): Markup {
    const field = this.getField(name);
    const label = field.label ?? name;
    const onChange = (newValue: Value): void => this.#dispatchChange(name, newValue);
    if (field.slider) return renderSlider(this.#host.intl, field, Number(value), onChange);
    if (field.kind === "flag") return renderSwitch(field, value === true, onChange);
    if (!field.options) return renderLabelledControl(label, this.#renderTextField(name, field, value));
    const choices = field.options.map((option) => [
      option,
      this.#host.intl.findFigureMessage(`choice.${option}`) ?? option,
    ]);
    return renderLabelledControl(label, renderSelect(label, Object.fromEntries(choices), String(value), onChange));
  }

  #renderTextField(name: string, field: OptionField, value: Value): Markup {
    const onChange = ({ target }: FieldEvent): void => {
      try {
        this.#dispatchChange(name, readValue(name, field, target.value));
      } catch (error) {
        this.#host.run.reportError(error);
      }
    };
    // An `input` would join the lines of a pasted map or column.
    return field.kind === "number"
      ? html`<input title=${field.meaning} .value=${writeValue(value)} @change=${onChange} />`
      : html`<textarea rows="2" title=${field.meaning} .value=${writeValue(value)} @change=${onChange}></textarea>`;
  }
}
