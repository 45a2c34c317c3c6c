// Sliders that present the two variance settings as precisions (1 / variance). Their messages describe the precision.

import type { OptionField } from "../../element/definition.js";
import { type Markup, renderSlider } from "../../element/widgets.js";
import { roundSignificant } from "../../i18n/number-formats.js";
import type { PerceptionContext } from "./definition.js";

const PRECISION_SLIDERS = {
  priorVariance: [0.1, 100, 0],
  sensoryVariance: [0.01, 100, 0],
} satisfies Record<string, OptionField["slider"]>;

export function renderPrecisionSlider(
  { intl, controls, run }: PerceptionContext,
  name: keyof typeof PRECISION_SLIDERS,
): Markup {
  const field = { ...controls.getField(name), slider: PRECISION_SLIDERS[name] };
  return renderSlider(intl, field, roundSignificant(1 / run.currentSettings[name], 3), (precision) =>
    controls.setValue(name, roundSignificant(1 / precision, 5)),
  );
}
