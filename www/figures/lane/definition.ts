import { defineFigure, PLAYBACK_OPTIONS } from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { Lane } from "../../engine/index.js";
import * as declarations from "../../generated/declarations.js";

export const lane = defineFigure({
  name: "lane",
  title: "A car that keeps its lane by perception and action",
  declaration: declarations.Lane,
  create: (settings) => new Lane(settings),
  panels: {
    scene: "The road from above, with the real car, the believed car and the sensor’s readings",
    presets: "Buttons that switch a faculty off, or mis-set the precision",
    senses: "The energy of the prediction error, and how much of it perception removed",
    goal: "The cost of coasting away from the centre, and how much of it action removed",
  },
  options: PLAYBACK_OPTIONS,
  getDefaultLayout: () => ({ panels: "scene", sliders: "perception action sensoryTrust" }),
  instruments: { panels: "scene presets senses goal", sliders: "perception action sensoryTrust" },
  defaults: { more: "perception action sensoryTrust sensorNoise wind speed seed" },
});

export type LaneContext = ContextOf<typeof lane>;
