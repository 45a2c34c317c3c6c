// Sliders for a model's parameters, with a second row for the second agent.

import { tickStep } from "d3-array";
import { html, nothing } from "lit";
import type { OptionField } from "../../element/definition.js";
import { type Markup, renderButton, renderSlider } from "../../element/widgets.js";
import type { Localizer } from "../../i18n/localizer.js";
import type { ModelContext } from "./definition.js";
import type { LabeledModel, Parameter } from "./labels.js";
import type { SecondAgent } from "./second-agent.js";

const SLIDER_STEP_COUNT = 100;

/** The slider position that displays `defaultValue` selects it exactly. */
export function renderParameterSlider(
  intl: Localizer,
  { name, label, value, defaultValue, min, max, scale }: Parameter,
  onChange: (value: number) => void,
): Markup {
  const step = scale === "log" ? 0 : tickStep(min, max, SLIDER_STEP_COUNT) || 1;
  const meaning = label === name ? name : `${label} (${name})`;
  const field = { kind: "number", min, max, default: defaultValue, label, meaning, slider: [min, max, step] };
  return renderSlider(intl, field as OptionField, value, onChange, defaultValue);
}

/** The text of the setting `parameters`: each value, after `changes`, that differs from its default. */
export function writeParameters(parameters: Parameter[], changes: Map<string, number>): string {
  const assignments = parameters.flatMap(({ name, value, defaultValue }) => {
    const newValue = changes.get(name) ?? value;
    return newValue === defaultValue ? [] : `${name}=${newValue}`;
  });
  return assignments.join(" ");
}

/** Replays the run with `changes`. Consecutive changes of the same parameters are one undo entry. */
export function setParameters({ run }: ModelContext, model: LabeledModel, changes: Map<string, number>): void {
  const parameters = writeParameters(model.parameters, changes);
  run.tryEdit((simulation) => simulation.configure({ parameters }), `parameters ${[...changes.keys()]}`);
}

function renderSecondAgentSliders(context: ModelContext, parameters: Parameter[]): Markup {
  const setValue = (name: string, value: number): void =>
    context.options.update({ compareParameters: writeParameters(parameters, new Map([[name, value]])) });
  // A parameter of the world leaves an empty cell, so that each slider is below the first agent's.
  return parameters.map((parameter) => {
    const slider = renderParameterSlider(context.intl, parameter, (value) => setValue(parameter.name, value));
    const className = parameter.value === parameter.defaultValue ? "inherited" : "";
    return html`<div class=${className}>${parameter.affectsAgent ? slider : nothing}</div>`;
  });
}

export function renderParameterControls(context: ModelContext, model: LabeledModel, secondAgent: SecondAgent): Markup {
  if (!model.parameters.length) return "";
  const { intl, options } = context;
  const renderRow = (label: string, header: Markup, sliders: Markup): Markup =>
    html`<div class="parameters" role="group" aria-label=${label}>${header}<div>${sliders}</div></div>`;
  const renderHeader = (title: string, button: Markup = nothing): Markup =>
    html`<p class="buttons"><b>${title}</b>${button}</p>`;
  const [firstName, secondName] = [1, 2].map((number) => intl.formatMessage("model.compare.agent", { number }));
  const { isEnabled } = secondAgent;
  const sliders = model.parameters.map((parameter) =>
    renderParameterSlider(intl, parameter, (value) =>
      setParameters(context, model, new Map([[parameter.name, value]])),
    ),
  );
  const resetButton = renderButton(
    intl.formatMessage("model.compare.reset"),
    () => options.update({ compareParameters: "" }),
    { disabled: !options.values.compareParameters },
  );
  return [
    isEnabled
      ? renderRow(firstName, renderHeader(firstName), sliders)
      : renderRow(intl.formatMessage("model.parameters.group"), nothing, sliders),
    isEnabled
      ? renderRow(
          secondName,
          renderHeader(secondName, resetButton),
          renderSecondAgentSliders(context, secondAgent.parameters),
        )
      : nothing,
  ];
}
