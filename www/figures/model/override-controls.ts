// Controls for the settings that override a model. Each shows the effective value. Resetting one to the
// model's value removes the override, which restores values that the control cannot represent.

import { html } from "lit";
import type { OptionField } from "../../element/definition.js";
import { type Markup, renderSelect, renderSlider, renderSwitch } from "../../element/widgets.js";
import type { DiscreteWorldSettings } from "../../engine/index.js";
import type { ModelContext } from "./definition.js";
import type { LabeledModel } from "./labels.js";
import {
  findPreferredOutcome,
  findRewardModality,
  getEffectivePreferences,
  isBoundPreference,
  MIN_PREFERENCE_LIMIT,
  omitOverride,
} from "./preferences.js";

export class OverrideControls {
  readonly #context: ModelContext;

  constructor(context: ModelContext) {
    this.#context = context;
  }

  renderControl(name: string, model: LabeledModel): Markup {
    switch (name) {
      case "depth":
        return model.hasFixedDepth ? "" : this.#renderDepthSlider(model);
      case "precision":
        return model.boundOptions.includes(name) ? "" : this.#renderSlider(name, model);
      case "curiosity":
        return this.#renderSwitch(name, model);
      case "novelty":
        return model.hasCounts ? this.#renderSwitch(name, model) : "";
      case "preferences":
        return this.#renderPreferenceControls(model);
    }
  }

  get #settings(): DiscreteWorldSettings {
    return this.#context.run.currentSettings;
  }

  #getField(name: keyof DiscreteWorldSettings): OptionField {
    return this.#context.controls.getField(name);
  }

  #renderDepthSlider(model: LabeledModel): Markup {
    const maxDepth = Math.max(model.deepest, this.#context.run.finalSettings.depth, this.#settings.depth);
    return maxDepth > 1 ? this.#renderSlider("depth", model, [1, maxDepth, 1]) : "";
  }

  #renderSlider(name: "depth" | "precision", { defaults }: LabeledModel, range = this.#getField(name).slider): Markup {
    const onChange = (value: number): void =>
      this.#context.controls.setValue(name, value === defaults[name] ? 0 : value);
    return renderSlider(
      this.#context.intl,
      { ...this.#getField(name), slider: range },
      this.#settings[name] || defaults[name],
      onChange,
      defaults[name],
    );
  }

  #renderSwitch(name: "curiosity" | "novelty", { defaults }: LabeledModel): Markup {
    const resolveFlag = (setting: string, fallback: boolean): boolean =>
      setting === "model" ? fallback : setting === "on";
    const defaultValue = defaults[name] ?? resolveFlag(this.#settings.curiosity, defaults.curiosity);
    const onChange = (isOn: boolean): void => {
      const override = isOn ? "on" : "off";
      this.#context.controls.setValue(name, isOn === defaultValue ? "model" : override);
    };
    return renderSwitch(this.#getField(name), resolveFlag(this.#settings[name], defaultValue), onChange);
  }

  #renderPreferenceControls(model: LabeledModel): Markup {
    const { modalities } = model;
    const { options, intl } = this.#context;
    // A preference that is bound to a parameter has that parameter's slider.
    const listOutcomes = (modality: number): number[] =>
      [...(modalities[modality]?.outcomes.keys() ?? [])].filter(
        (outcome) => !isBoundPreference(model, modality, outcome),
      );
    const findOutcome = (modality: number, requested?: number): number =>
      [requested, findPreferredOutcome(modalities[modality]).outcome].find(
        (outcome) => outcome !== undefined && listOutcomes(modality).includes(outcome),
      ) ?? (listOutcomes(modality).at(-1) as number);
    const selectOutcome = (modality: number, outcome?: number): void =>
      options.update({ preferenceOutcome: [modality, findOutcome(modality, outcome)] });
    const [selectedModality, selectedOutcome] = options.values.preferenceOutcome;
    const freeModalities = [...modalities.keys()].filter((candidate) => listOutcomes(candidate).length);
    if (!freeModalities.length) return "";
    const modality =
      [selectedModality, findRewardModality(model)].find((candidate) => freeModalities.includes(candidate)) ??
      freeModalities[0];
    const outcome = findOutcome(modality, selectedOutcome);
    const modalityChoices = Object.fromEntries(freeModalities.map((index) => [index, modalities[index].name]));
    const outcomeChoices = Object.fromEntries(
      listOutcomes(modality).map((index) => [index, modalities[modality].outcomes[index]]),
    );
    const overrides = this.#settings.preferences;
    const limit = Math.ceil(Math.max(MIN_PREFERENCE_LIMIT, ...modalities[modality].preferences[0].map(Math.abs)));
    const field: OptionField = { ...this.#getField("preferences"), slider: [-limit, limit, 0.1] };
    const defaultValue = modalities[modality].preferences[0][outcome];
    const onChange = (preference: number): void => {
      const override = preference === defaultValue ? [] : [modality, outcome, preference];
      this.#context.controls.setValue("preferences", [...omitOverride(overrides, modality, outcome), ...override]);
    };
    return html`<div class="preference">
      <div>
        ${renderSelect(intl.formatMessage("model.preference.sense"), modalityChoices, String(modality), (value) => selectOutcome(Number(value)))}
        ${renderSelect(intl.formatMessage("model.preference.outcome"), outcomeChoices, String(outcome), (value) => selectOutcome(modality, Number(value)))}
      </div>
      ${renderSlider(intl, field, getEffectivePreferences(model, modality, overrides)[0][outcome], onChange, defaultValue)}
    </div>`;
  }
}
