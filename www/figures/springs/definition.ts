import { defineFigure, PLAYBACK_OPTIONS } from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { Springs } from "../../engine/index.js";
import * as declared from "../../generated/declarations.js";
import type { Values } from "../../player/values.js";

const SLIDERS_BY_MODE = { bells: "sensorPrecision", energy: "none", pinned: "pinned" };
export type Mode = keyof typeof SLIDERS_BY_MODE;

export const springs = defineFigure({
  name: "springs",
  title: "A belief between two springs",
  declaration: declared.Springs,
  create: (settings) => new Springs(settings),
  panels: { scene: "A believed car, which springs pull to what was expected and to what the sensor says" },
  options: {
    ...PLAYBACK_OPTIONS,
    mode: {
      kind: "choice",
      options: Object.keys(SLIDERS_BY_MODE) as Mode[],
      default: "bells",
      meaning:
        "`bells` shows Bayes’ rule, `energy` what the springs store, and `pinned` the real car that action moves.",
    },
  },
  getDefaultLayout: ({ mode }) => ({ panels: "scene", sliders: SLIDERS_BY_MODE[mode as Mode] }),
  defaults: { autoplay: false, loop: false, more: "sensorPrecision priorPrecision expected sensed" },
  // These defaults start the car far from the belief, so that its motion is visible.
  getDependentDefaults: ({ mode }): Values =>
    mode === "pinned" ? { expected: 1, sensed: 8.6, sensorPrecision: 1 } : {},
});

export type SpringsContext = ContextOf<typeof springs>;
