import { defineFigure, PLAYBACK_OPTIONS } from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { TMaze } from "../../engine/index.js";
import * as declarations from "../../generated/declarations.js";

export const maze = defineFigure({
  name: "maze",
  title: "A mouse in a T-maze, with a sign that tells which arm pays",
  declaration: declarations.TMaze,
  create: (settings) => new TMaze(settings),
  panels: {
    maze: "The maze, the mouse and its belief about which arm pays",
    worths: "For each next move, what the mouse expects to get plus what it expects to learn",
    choices: "The utility, information gain and probability of the best plan from each next move",
    tree: "The mouse’s plan as a tree: a move, each outcome with its probability, and the move after it",
    tally: "The mean score of many trials, with and without curiosity",
  },
  options: PLAYBACK_OPTIONS,
  getDefaultLayout: ({ agent }) => ({
    panels: "maze worths",
    sliders: agent === "manual" ? "cueValidity" : "cueValidity curiosity",
  }),
  instruments: { panels: "maze choices tree tally", sliders: "curiosity sophisticated cueValidity rewardPreference" },
  defaults: {
    more: "agent curiosity sophisticated cueValidity rewardPreference lossPreference rewardProbability priorLeft depth speed seed",
  },
  choiceLabels: { active: "The mouse", manual: "You" },
});

export type MazeContext = ContextOf<typeof maze>;
