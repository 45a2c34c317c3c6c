import { defineFigure, defineOptions, PLAYBACK_OPTIONS } from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { DiscreteWorld, type DiscreteWorldTypes, type Observation } from "../../engine/index.js";
import * as declarations from "../../generated/declarations.js";

export const ARRAY_NAMES = ["A", "B", "C", "D"] as const;
export type ArrayName = (typeof ARRAY_NAMES)[number];

export const FIT_SOURCES = ["run", "file", "simulated"] as const;
export type FitSource = (typeof FIT_SOURCES)[number];

const defineText = (meaning: string) => ({ kind: "text", default: "", meaning }) as const;
const defineFlag = (label: string, meaning: string) => ({ kind: "flag", default: false, label, meaning }) as const;
const defineIndex = (meaning: string) =>
  ({ kind: "number", whole: true, min: 0, max: 65536, default: 0, meaning }) as const;

const STRIP_OPTIONS = defineOptions({
  stripSense: defineIndex(
    "The sense that the strip shows, counted from 1. With 0, it is the one with the strongest preferences.",
  ),
  stripFactor: defineIndex(
    "The factor whose belief the strip shows, counted from 1. With 0, it is the first that no move controls.",
  ),
  stripEntry: defineIndex(
    "The learned entry that the strip shows, counted from 1. With 0, it is the first that changes.",
  ),
  compare: defineFlag("Second agent", "Whether a second agent with other parameters meets the same world."),
  compareParameters: defineText(
    "The parameters in which the second agent differs, as in `parameters`. It turns `compare` on.",
  ),
  measure: defineText(
    "What the panel `means` plots: `learned`, or `move`, `outcome` or `belief` and an index, such as `move 1`.",
  ),
});

const FIT_OPTIONS = defineOptions({
  fitting: defineFlag("Fit parameters", "Whether parameters are fitted to choices."),
  fitSource: {
    kind: "choice",
    options: [...FIT_SOURCES],
    default: "run",
    meaning: "The choices to fit: the `run` on screen, the `file` in `choices`, or those of `simulated` subjects.",
  },
  estimate: defineText(
    "The names of one to three parameters to fit. Without it, those in `grid`, or the first two. It turns `fitting` on.",
  ),
  grid: defineText("JSON that gives a fitted parameter a list of values, or any of `min`, `max` and `count`."),
  choices: defineText("A table of choices, as CSV text. It turns `fitting` on."),
  choicesName: defineText("The name of that table’s file."),
  subject: { ...defineIndex("The subject of that table whose posterior shows, counted from 1."), min: 1, default: 1 },
  subjectCount: {
    kind: "number",
    whole: true,
    min: 2,
    max: 1000,
    default: 20,
    label: "Subjects",
    slider: [5, 100, 5],
    meaning: "How many subjects are simulated.",
  },
});

export const model = defineFigure({
  name: "model",
  title: "An agent with a discrete model: what it senses, believes and chooses",
  declaration: declarations.DiscreteWorld,
  create: (settings) => new DiscreteWorld(settings),
  resetKey: "model",
  panels: {
    beliefs: "For each factor, its true state and the agent’s belief",
    senses: "What each sense reports, and how far the agent expected it",
    plans: "The best plans, each with its utility, information gain, novelty and probability",
    tree: "The plan of a closed-loop agent, as a tree",
    strip: "The moves, outcomes, beliefs and what is learned, over the whole run",
    means: "The mean and the spread over many seeds",
    arrays: "A, B, C and D as heat maps",
  },
  options: {
    ...PLAYBACK_OPTIONS,
    ...STRIP_OPTIONS,
    ...FIT_OPTIONS,
    src: { kind: "text", default: "", meaning: "The address of the model’s JSON file, in place of `model`." },
    steps: {
      kind: "number",
      whole: true,
      min: 1,
      max: declarations.DiscreteWorld.maxSteps,
      default: 30,
      label: "Steps",
      meaning: "How many steps it plays. A model with a log plays all of that.",
    },
    array: { kind: "choice", options: [...ARRAY_NAMES], default: "A", meaning: "The array that the heat maps show." },
    arrayIndex: {
      kind: "number",
      whole: true,
      min: 0,
      max: 63,
      default: 0,
      meaning: "The sense whose A, or the factor whose B, the heat maps show.",
    },
    preferenceOutcome: {
      kind: "list",
      min: 0,
      max: 2,
      item: { kind: "number", whole: true, min: 0, max: 65536 },
      default: [],
      meaning:
        "The sense and the outcome whose preference the slider moves. Without it, the outcome that is liked best.",
    },
    slice: {
      kind: "text",
      default: "",
      meaning:
        "For each axis of that A or B after the first: `across` each map, a map for `each` value, or the index that it is held at. Without it, an axis is held at the state that the agent believes in.",
    },
    column: {
      kind: "number",
      whole: true,
      min: 0,
      max: 65536,
      default: 0,
      meaning: "The heat maps’ selected column, counted from 1. With 0, it is the one that the agent believes in.",
    },
    editing: defineFlag("Edit cells", "Whether the cells of the heat maps can be changed."),
    cell: {
      kind: "list",
      min: 0,
      max: 3,
      item: { kind: "number", whole: true, min: 0, max: 65536 },
      default: [],
      meaning: "The heat map, the row and the column of the cell that is being edited, each counted from 0.",
    },
    arrows: {
      kind: "choice",
      options: ["auto", "on", "off"],
      default: "auto",
      meaning:
        "Whether a place’s B is drawn as arrows on its map: `on`, `off`, or `auto`, which does so above 12 states.",
    },
  },
  // A panel or a control of these lists is displayed only if the model has use for it.
  getDefaultLayout: () => ({
    panels: "beliefs senses plans tree strip means",
    sliders: "parameters depth curiosity compare fitting",
  }),
  instruments: { panels: "arrays", sliders: "precision preferences" },
  defaults: { more: "depth curiosity novelty precision preferences steps speed seed" },
  getDependentDefaults: ({ compareParameters, estimate, grid, choices }) => ({
    compare: Boolean(compareParameters),
    fitting: Boolean(estimate || grid || choices),
    fitSource: choices ? "file" : "run",
  }),
});

export type ModelContext = ContextOf<typeof model>;
export type WorldObservation = Observation<DiscreteWorldTypes>;
