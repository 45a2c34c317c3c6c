import { defineFigure, PLAYBACK_OPTIONS } from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { Perception } from "../../engine/index.js";
import * as declared from "../../generated/declarations.js";

export const perception = defineFigure({
  name: "perception",
  title: "Judging an object’s size from the light that it reflects",
  declaration: declared.Perception,
  create: (settings) => new Perception(settings),
  panels: {
    bell: "The belief about the size, beside the prior and the exact posterior, and a rock of that size in fog",
    bar: "Free energy as one bar, above the floor of surprise",
    story: "A lamp, an object of the believed size, and an eye",
    densities: "The prior, the likelihood, the exact posterior and the belief",
    energy: "Free energy as surprise plus divergence, and as complexity minus accuracy",
  },
  options: {
    ...PLAYBACK_OPTIONS,
    split: {
      kind: "flag",
      default: false,
      label: "Split it the other way",
      meaning:
        "Whether the bar is split into the move from the prior and the misfit to the light, and not at its floor.",
    },
  },
  getDefaultLayout: () => ({ panels: "bell bar", sliders: "split" }),
  instruments: { panels: "story densities energy", sliders: "priorVariance sensoryVariance" },
  defaults: { autoplay: false, more: "priorVariance sensoryVariance priorMean sensation link speed" },
  choiceLabels: { square: "Size squared", linear: "Size" },
});

export type PerceptionContext = ContextOf<typeof perception>;
