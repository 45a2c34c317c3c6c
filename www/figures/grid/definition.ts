import { defineFigure, PLAYBACK_OPTIONS } from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { GridWorld } from "../../engine/index.js";
import * as declarations from "../../generated/declarations.js";
import { getNameKind } from "../name-kind.js";

/** The maximum number of rows, and of columns, in a figure. The cells of a larger map are too small to see. */
export const MAX_SIDE = 128;

export function validateMapSize(map: string): void {
  const rows = GridWorld.clean(map).split("/");
  if (Math.max(rows.length, rows[0].length) > MAX_SIDE) {
    const limit = `at most ${MAX_SIDE} rows and ${MAX_SIDE} columns in a figure`;
    throw new Error(`map must have ${limit}; received ${rows.length}×${rows[0].length}`);
  }
}

export const grid = defineFigure({
  name: "grid",
  title: "A grid world solved by value iteration",
  declaration: declarations.GridWorld,
  create: (settings) => new GridWorld(settings),
  validateSettings: ({ map }) => typeof map === "string" && validateMapSize(map),
  getDependentDefaults: ({ map }) => (typeof map === "string" && GridWorld.parseFrozenLake(map)) || {},
  showsReplay: true,
  panels: {
    tools: "The tools for painting, and Undo",
    board: "The map, with each cell’s value and best moves",
    bellman: "The selected cell’s update, written out",
    presets: "A menu of worlds",
  },
  options: {
    ...PLAYBACK_OPTIONS,
    goalName: {
      kind: "text",
      default: "",
      meaning:
        "A name for the goals in place of “goal”, such as `exit`. In English a name in lower case takes “the”. A named goal has no tent.",
    },
    pitName: { kind: "text", default: "", meaning: "A name for the pits in place of “pit”, such as `lava`." },
    tool: {
      kind: "choice",
      options: ["auto", "inspect", "wall", "pit", "goal", "start", "erase"],
      default: "auto",
      meaning:
        "The selected tool: `inspect`, `wall`, `pit`, `goal`, `start` or `erase`. `auto` inspects beside the panel `bellman`, and otherwise paints walls.",
    },
    cell: {
      kind: "list",
      min: 0,
      max: 2,
      item: { kind: "number", whole: true, min: 1, max: MAX_SIDE },
      default: [],
      meaning: "The selected cell, as its row and column counted from 1. Without it, the start is selected.",
    },
  },
  getDefaultLayout: () => ({ panels: "tools board", sliders: "none" }),
  instruments: { panels: "tools board bellman presets", sliders: "discount slip stepReward" },
  defaults: { order: "rows", more: "discount slip stepReward goalReward pitReward order speed seed" },
  choiceLabels: { fastest: "Fastest", rows: "Row by row" },
  getMessageArguments(values) {
    const [goalName, pitName] = [values.goalName.trim(), values.pitName.trim()];
    // `goal` and `pit` are the phrases for a sentence, which `grid.term` messages derive from the other arguments.
    return { goalKind: getNameKind(goalName), goalName, goal: "", pitKind: getNameKind(pitName), pitName, pit: "" };
  },
});

export type GridContext = ContextOf<typeof grid>;
