import { defineFigure, includesPanel, PLAYBACK_OPTIONS } from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { Bandit } from "../../engine/index.js";
import * as declared from "../../generated/declarations.js";
import type { Values } from "../../player/values.js";
import { getMessageArguments, parseArmNames, validateNames } from "./retelling.js";

export const SIMULATION_PANELS = "buttons beliefs";
export const TEST_PANELS = "counts beliefs table";

/** The true rate of an arm that is added to the default ones. */
export const NEW_ARM_RATE = 0.5;
const DEFAULT_RATES = declared.Bandit.settings.rates.default as number[];

export const bandit = defineFigure({
  name: "bandit",
  title: "Which Buy button gets the most clicks?",
  declaration: declared.Bandit,
  create: (settings) => new Bandit(settings),
  panels: {
    buttons: "The Buy buttons, for the reader to press",
    beliefs: "The belief about each button’s click rate",
    counts:
      "The boxes for the views and clicks of a real test, or its pasted table. Without this panel they are behind “More”",
    table: "Each button’s counts, estimate and chance of being best",
    clicks: "Total clicks over time",
    regret: "Regret over time: the clicks lost by not always showing the best button",
    race: "Each agent’s mean regret over time, and its regret in each run",
  },
  options: {
    ...PLAYBACK_OPTIONS,
    armNames: {
      kind: "text",
      default: "",
      meaning:
        "Your names for the arms, with commas between them: `Drug A, Drug B`. Their number is that of the default `rates`.",
    },
    trialNames: {
      kind: "text",
      default: "",
      meaning: "Your word for the visitors: a plural (`patients`), or a singular and its plural (`patient, patients`).",
    },
    successNames: {
      kind: "text",
      default: "",
      meaning:
        "Your word for the clicks: a plural (`recoveries`), or a singular and its plural (`recovery, recoveries`).",
    },
    look: {
      kind: "choice",
      options: ["shop", "plain"],
      default: "shop",
      meaning:
        "`shop`, or `plain`, which has none of the shop’s pictures or words. Giving any name makes `plain` the default.",
    },
    reveal: {
      kind: "flag",
      default: false,
      label: "Show the true rates",
      meaning: "Whether the true rates are shown.",
    },
    race: {
      kind: "flag",
      default: false,
      label: "Race the agents",
      meaning: "Whether the race of all agents is shown. Naming `race` in `panels` turns it on.",
    },
    tablePage: {
      kind: "number",
      whole: true,
      min: 1,
      max: 200,
      default: 1,
      meaning: "Which hundred rows of a pasted table are shown.",
    },
  },
  getDefaultLayout: ({ counts }) => ({ panels: String(counts) ? TEST_PANELS : SIMULATION_PANELS, sliders: "none" }),
  instruments: { panels: "buttons beliefs table clicks regret", sliders: "agent visitors race" },
  defaults: { autoplay: false, more: "agent visitors preference race speed seed" },
  getDependentDefaults: (values): Values => {
    validateNames(values);
    const { armNames = "", trialNames = "", successNames = "" } = values;
    const armCount = parseArmNames(armNames).length;
    return {
      race: includesPanel(values, "race"),
      look: (armNames + trialNames + successNames).trim() ? "plain" : "shop",
      ...(armCount && { rates: Array.from({ length: armCount }, (_, arm) => DEFAULT_RATES[arm] ?? NEW_ARM_RATE) }),
      ...(includesPanel(values, "counts") && { counts: Array.from({ length: armCount || 2 }, () => [0, 0]) }),
    };
  },
  choiceLabels: { thompson: "Thompson", active: "Active inference", ucb: "UCB1", greedy: "Greedy", manual: "You" },
  getMessageArguments,
});

export type BanditContext = ContextOf<typeof bandit>;
