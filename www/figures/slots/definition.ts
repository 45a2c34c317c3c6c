import { defineFigure, type PanelSelection, PLAYBACK_OPTIONS } from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { HintTask, type HintTaskTypes, type Observation } from "../../engine/index.js";
import * as declarations from "../../generated/declarations.js";

export const MODES = ["play", "watch", "compare", "fit", "recovery"] as const;
export type Mode = (typeof MODES)[number];

const LAYOUTS: Record<Mode, PanelSelection> = {
  play: { panels: "machines trials", sliders: "mode" },
  watch: { panels: "machines trials", sliders: "win mode" },
  compare: { panels: "trials", sliders: "forgetting" },
  fit: { panels: "posterior trials", sliders: "mode" },
  recovery: { panels: "recovery", sliders: "trialCount" },
};

export const slots = defineFigure({
  name: "slots",
  title: "Two slot machines, and a hint that says which is better",
  declaration: declarations.HintTask,
  create: (settings) => new HintTask(settings),
  panels: {
    machines: "Two slot machines, with a sealed envelope between them",
    trials: "For each trial, whether the player took the hint, the machine played, and whether it won",
    posterior:
      "A map of agents by size of a win and forgetting, each as large as it is likely to have made the choices",
    recovery: "For each simulated subject, the fitted forgetting and its interval against the true value",
  },
  options: {
    ...PLAYBACK_OPTIONS,
    mode: {
      kind: "choice",
      options: [...MODES],
      default: "watch",
      label: "Show",
      meaning:
        "`play` is the reader’s game. `watch` adds an agent, and `compare` shows it beside one that never forgets. `fit` infers the parameters behind the game, and `recovery` tests such fits on simulated subjects.",
    },
    trialCount: {
      kind: "number",
      whole: true,
      min: 1,
      max: 160,
      default: 20,
      label: "Trials for each subject",
      slider: [2, 160, 2],
      ends: ["a few", "many"],
      meaning: "How many trials of each simulated subject the recovery uses.",
    },
  },
  getDefaultLayout: ({ mode }) => LAYOUTS[mode],
  getDependentDefaults: ({ mode = "watch" }) => ({
    ...(mode !== "watch" && { loop: false }),
    ...((mode === "play" || mode === "recovery") && { autoplay: false }),
    ...(mode === "watch" || mode === "compare" ? {} : { more: "mode seed" }),
  }),
  defaults: { more: "mode win forgetting speed seed" },
  choiceLabels: {
    play: "Your game",
    watch: "An agent",
    compare: "Two agents",
    fit: "A fit of the game",
    recovery: "A test of the fit",
  },
});

export type SlotsContext = ContextOf<typeof slots>;
export type SlotsObservation = Observation<HintTaskTypes>;
