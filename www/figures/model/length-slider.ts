import { type Markup, renderSlider } from "../../element/widgets.js";
import type { ModelContext } from "./definition.js";
import type { LabeledModel } from "./labels.js";

const MAX_SLIDER_VALUE = 200;

/** A slider for the option `steps`, in trials if the model has them. A log has a fixed length, and so no slider. */
export function renderLengthSlider(context: ModelContext, { trialLength, lastStep }: LabeledModel): Markup {
  if (lastStep !== null) return "";
  const { intl, controls, options, player, definition } = context;
  const stepsPerUnit = trialLength ?? 1;
  const max = Math.min(MAX_SLIDER_VALUE, Math.floor(definition.declaration.maxSteps / stepsPerUnit));
  const field = controls.getField("steps");
  const label = trialLength ? intl.formatMessage("model.length.trials") : field.label;
  const onChange = (count: number): void => {
    const steps = count * stepsPerUnit;
    options.update({ steps });
    // The player's end is never before a step that it has reached since the last edit.
    if (player && player.endStep > steps && !context.run.inputs.length) {
      if (player.destination > steps) player.seek(steps);
      context.run.configure({});
    }
  };
  return renderSlider(
    intl,
    { ...field, label, slider: [1, max, 1] },
    Math.ceil(options.values.steps / stepsPerUnit),
    onChange,
  );
}
