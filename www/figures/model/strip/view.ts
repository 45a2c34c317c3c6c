// Converts the columns of one or two agents to the rows of a strip, and to text.

import { sort, sum } from "d3-array";
import { DASHED } from "../../../draw/surface.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { formatJointAction, type LabeledModel, shortenLabel } from "../labels.js";
import type { CellRow, StripMark, StripSection } from "../plots/strip-layout.js";
import { getTotalPreference, listValuedOutcomes } from "../preferences.js";
import { formatModelProbability } from "../probability-format.js";
import { type Column, hasTrialColumns } from "./columns.js";

/** With more categories than this, the rarest ones share the last row. */
const MAX_ROW_COUNT = 8;
/** The intensity of a belief of 1. It is low enough for the mark of the true state to be visible on it. */
const MAX_BELIEF_INTENSITY = 0.55;
const TRUE_STATE_MARK: StripMark = { shape: "dot", color: "ink" };

/** The indices of what the strip displays. `entry` is in the model's `learned`. */
export interface StripSelection {
  modality: number;
  factor: number;
  entry: number;
}

export interface StripData extends StripSelection {
  intl: Localizer;
  model: LabeledModel;
  /** The columns of each agent. */
  agents: Column[][];
}

/** The moves, outcomes or states that share one row. */
interface Category {
  label: string;
  indices: number[];
}

function selectCategories(
  { intl, agents }: StripData,
  labels: string[],
  indices: number[],
  getWeight: (column: Column, index: number) => number,
): Category[] {
  const createCategory = (index: number): Category => ({ label: labels[index], indices: [index] });
  if (indices.length <= MAX_ROW_COUNT) return indices.map(createCategory);
  const columns = agents.flat();
  const ranking = sort(indices, (index) => -sum(columns, (column) => getWeight(column, index)));
  const others = { label: intl.formatMessage("model.strip.other"), indices: ranking.slice(MAX_ROW_COUNT - 1) };
  return [...sort(ranking.slice(0, MAX_ROW_COUNT - 1)).map(createCategory), others];
}

/** One row for each category, for each agent in turn. */
function createRows(
  { intl, agents }: StripData,
  categories: Category[],
  createCells: (columns: Column[], indices: number[]) => Omit<CellRow, "kind" | "label">,
): CellRow[] {
  return agents.flatMap((columns, agent) =>
    categories.map(
      ({ label, indices }, row): CellRow => ({
        kind: "cells",
        label,
        tag: agents.length > 1 && row === 0 ? intl.formatCount(agent + 1) : undefined,
        ...createCells(columns, indices),
      }),
    ),
  );
}

/** The moves, without those that the model's policies never offer as a choice. */
function listOfferedMoves({ model, agents }: StripData): number[] {
  const moves = [...model.jointActions.keys()];
  if (!model.hasFixedDepth || !model.hasLikelihood) return moves;
  const isOffered = (move: number, { trial, choiceRows }: Column): boolean =>
    choiceRows.some((row) => trial.moves[row] === move || trial.moveProbabilities[row][move] > 0);
  const offeredMoves = moves.filter((move) =>
    agents.some((columns) => columns.some((column) => isOffered(move, column))),
  );
  return offeredMoves.length ? offeredMoves : moves;
}

function createMoveSection(data: StripData): StripSection {
  const { intl, model, agents } = data;
  const listRows = ({ trial, choiceRows }: Column, moves: number[]): number[] =>
    choiceRows.filter((row) => moves.includes(trial.moves[row] ?? -1));
  const getShades = (column: Column, moves: number[]): number[] =>
    listRows(column, moves).map((row) => column.trial.moveProbabilities[row][column.trial.moves[row] as number]);
  const labels = model.jointActionLabels;
  const categories = selectCategories(
    data,
    labels,
    listOfferedMoves(data),
    (column, move) => listRows(column, [move]).length,
  );
  return {
    title: intl.formatMessage("model.strip.moves", { agentCount: agents.length }),
    note: intl.formatMessage("model.strip.movesNote"),
    rows: createRows(data, categories, (columns, moves) => ({
      color: "action",
      isOutlined: true,
      shades: columns.map((column) => getShades(column, moves)),
    })),
  };
}

const listOutcomes = ({ trial, outcomeRows }: Column, modality: number): number[] =>
  outcomeRows.flatMap((row) => trial.outcomes[row][modality] ?? []);

/** The outcomes that have a preference, or else all. */
export function listDisplayedOutcomes(model: LabeledModel, modality: number): number[] {
  const valuedOutcomes = listValuedOutcomes(model, modality);
  return valuedOutcomes.length ? valuedOutcomes : [...model.modalities[modality].outcomes.keys()];
}

function createOutcomeSection(data: StripData): StripSection {
  const { intl, model, modality } = data;
  const { name, outcomes } = model.modalities[modality];
  const getMark = (outcome: number | undefined): StripMark | undefined => {
    if (outcome === undefined) return undefined;
    const preference = getTotalPreference(model.modalities[modality], outcome);
    return { shape: preference < 0 ? "cross" : "dot", color: preference > 0 ? "goal" : "ink" };
  };
  const categories = selectCategories(data, outcomes, listDisplayedOutcomes(model, modality), (column, outcome) =>
    Number(listOutcomes(column, modality).includes(outcome)),
  );
  return {
    title: intl.formatMessage("model.strip.outcomes", { sense: name }),
    note: hasTrialColumns(model) ? undefined : intl.formatMessage("model.strip.outcomesNote"),
    rows: createRows(data, categories, (columns, indices) => ({
      color: "ink",
      marks: columns.map((column) =>
        getMark(listOutcomes(column, modality).find((outcome) => indices.includes(outcome))),
      ),
    })),
  };
}

function createBeliefSection(data: StripData): StripSection {
  const { intl, model, factor } = data;
  const { name, states } = model.factors[factor];
  const getBelief = ({ trial, beliefRow }: Column, state: number): number => trial.beliefs[beliefRow][factor][state];
  return {
    title: intl.formatMessage("model.strip.belief", { factor: name }),
    note: intl.formatMessage("model.strip.beliefNote", { hasTruth: model.lastStep === null }),
    rows: createRows(data, selectCategories(data, states, [...states.keys()], getBelief), (columns, indices) => ({
      color: "belief",
      shades: columns.map((column) => [MAX_BELIEF_INTENSITY * sum(indices, (state) => getBelief(column, state))]),
      marks: columns.map(({ trial, beliefRow }) =>
        indices.includes(trial.states[beliefRow]?.[factor]) ? TRUE_STATE_MARK : undefined,
      ),
    })),
  };
}

const getLearnedValue = ({ trial, endRow }: Column, entry: number): number => trial.learned[endRow][entry] ?? 0;

function createLearnedSection({ intl, model, agents, entry }: StripData): StripSection {
  const series = agents.map((columns, agent) => ({
    values: columns.map((column) => getLearnedValue(column, entry)),
    color: "belief" as const,
    style: agent ? { ...DASHED, width: 2 } : undefined,
    label: agents.length > 1 ? intl.formatMessage("model.compare.agent", { number: agent + 1 }) : undefined,
  }));
  return {
    title: intl.formatMessage("model.strip.learned", { entry: model.learned[entry].label }),
    shortTitle: intl.formatMessage("model.strip.learnedShort", { entry: model.learned[entry].label }),
    rows: [
      {
        kind: "line",
        highLabel: intl.formatPercent(1),
        lowLabel: intl.formatPercent(0),
        series,
        height: 40 + 16 * agents.length,
      },
    ],
  };
}

export function createStripSections(data: StripData): StripSection[] {
  const { model } = data;
  return [
    model.controlledFactors.length ? createMoveSection(data) : [],
    createOutcomeSection(data),
    createBeliefSection(data),
    model.learned.length ? createLearnedSection(data) : [],
  ].flat();
}

/** The content of one agent's column, as sentences. */
export function describeColumn({ intl, model, modality, factor, entry }: StripData, column: Column): string {
  const { trial, choiceRows, beliefRow } = column;
  const moves = choiceRows.map((row) =>
    intl.formatMessage("model.strip.spokenEntry", {
      label: shortenLabel(formatJointAction(intl, model, trial.actions[row])),
      probability: formatModelProbability(intl, trial.moveProbabilities[row][trial.moves[row] ?? -1] ?? 0),
    }),
  );
  const displayedOutcomes = listDisplayedOutcomes(model, modality);
  const outcomes = listOutcomes(column, modality)
    .filter((outcome) => displayedOutcomes.includes(outcome))
    .map((outcome) => shortenLabel(model.modalities[modality].outcomes[outcome]));
  const belief = trial.beliefs[beliefRow][factor];
  const state = belief.indexOf(Math.max(...belief));
  const sentences = [
    moves.length && intl.formatMessage("model.strip.spokenMoves", { moves }),
    outcomes.length && intl.formatMessage("model.strip.spokenOutcomes", { outcomes }),
    intl.formatMessage("model.strip.spokenBelief", {
      state: shortenLabel(model.factors[factor].states[state]),
      probability: formatModelProbability(intl, belief[state]),
    }),
    model.learned.length &&
      intl.formatMessage("model.strip.spokenLearned", {
        probability: formatModelProbability(intl, getLearnedValue(column, entry)),
      }),
  ];
  return sentences.filter(Boolean).join(" ");
}
