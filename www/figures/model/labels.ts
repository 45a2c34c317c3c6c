// A model's metadata with a label for every factor, modality, state, outcome and action.

import type { FactorMetadata, ModalityMetadata, ModelMetadata } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { abbreviate } from "./abbreviate.js";

/** Longer labels are abbreviated in a sentence. */
const MAX_SENTENCE_LABEL_LENGTH = 60;

export type Parameter = ModelMetadata["parameters"][number];

export interface Factor extends Omit<FactorMetadata, "states" | "actions"> {
  name: string;
  states: string[];
  actions: string[];
  grid: [rowCount: number, columnCount: number] | null;
  /** For each state, the label from the model's JSON, or "" if it has none. */
  explicitStateLabels: string[];
}

export interface Modality extends Omit<ModalityMetadata, "outcomes"> {
  name: string;
  outcomes: string[];
}

export interface LabeledModel extends Omit<ModelMetadata, "factors" | "senses" | "moves" | "labels"> {
  /** Changes with the model's JSON, and not with its parameters, its edits or the language. */
  id: number;
  factors: Factor[];
  modalities: Modality[];
  /** The elements of a policy. Each has one action index for each factor. */
  jointActions: number[][];
  /** The label of each of `jointActions`. */
  jointActionLabels: string[];
  /** The indices of the factors whose action varies between joint actions. */
  controlledFactors: number[];
  /** Whether any array has Dirichlet counts. */
  hasCounts: boolean;
}

function fillLabels(length: number, labels: string[] = [], getDefault: (index: number) => string = String): string[] {
  return Array.from({ length }, (_, index) => labels[index] || getDefault(index));
}

export function labelModel(
  intl: Localizer,
  { labels, senses, moves, ...metadata }: ModelMetadata,
  id: number,
): LabeledModel {
  const factors = metadata.factors.map((factor, index): Factor => {
    const { name, states, actions, grid = null } = labels.factors[index] ?? {};
    const formatState = grid ? (state: number) => `(${Math.floor(state / grid[1])}, ${state % grid[1]})` : String;
    return {
      ...factor,
      name: name || intl.formatMessage("model.label.factor", { index }),
      states: fillLabels(factor.states, states, formatState),
      actions: fillLabels(factor.actions, actions),
      grid,
      explicitStateLabels: fillLabels(factor.states, states, () => ""),
    };
  });
  const modalities = senses.map((modality, index): Modality => {
    const { name, outcomes } = labels.senses[index] ?? {};
    return {
      ...modality,
      name: name || intl.formatMessage("model.label.sense", { index }),
      outcomes: fillLabels(modality.outcomes, outcomes),
    };
  });
  const isControlled = (factor: number): boolean => new Set(moves.map((actions) => actions[factor])).size > 1;
  const controlledFactors = [...factors.keys()].filter(isControlled);
  return {
    ...metadata,
    id,
    factors,
    modalities,
    jointActions: moves,
    jointActionLabels: moves.map((actions) => formatJointAction(intl, { factors, controlledFactors }, actions)),
    controlledFactors,
    hasCounts: [...factors, ...modalities].some(({ hasCounts }) => hasCounts),
  };
}

/** Joins the action labels of the controlled factors. If they are all equal, the label appears once. */
export function formatJointAction(
  intl: Localizer,
  { factors, controlledFactors }: Pick<LabeledModel, "factors" | "controlledFactors">,
  actions: number[],
): string {
  const factorIndices = controlledFactors.length ? controlledFactors : [0];
  const labels = factorIndices.map((factor) => factors[factor].actions[actions[factor]]);
  const isUnlabeled = factorIndices.every((factor, index) => labels[index] === String(actions[factor]));
  // The bracketed form is how pymdp prints an action.
  if (isUnlabeled && factorIndices.length > 1) return `[${actions.join(" ")}]`;
  if (isUnlabeled) return intl.formatMessage("model.label.action", { index: actions[factorIndices[0]] });
  return (new Set(labels).size === 1 ? labels.slice(0, 1) : labels).join(" + ");
}

/** Run-length encodes the joint actions of `policy`, as in "down ×2 → left". */
export function formatPolicy(intl: Localizer, model: LabeledModel, policy: number[][]): string {
  const runs: { label: string; count: number }[] = [];
  for (const label of policy.map((actions) => formatJointAction(intl, model, actions))) {
    const lastRun = runs.at(-1);
    if (lastRun?.label === label) lastRun.count++;
    else runs.push({ label, count: 1 });
  }
  return runs.map(({ label, count }) => (count > 1 ? `${label} ×${count}` : label)).join(" → ");
}

/** Abbreviates `label` to `MAX_SENTENCE_LABEL_LENGTH` characters, keeping it distinct from the other `labels`. */
export const shortenLabel = (label: string, labels: readonly string[] = []): string =>
  abbreviate(label, labels, (text) => text.length <= MAX_SENTENCE_LABEL_LENGTH);

export const getMaxLabelLength = (labels: readonly string[]): number =>
  labels.reduce((maxLength, { length }) => Math.max(maxLength, length), 0);

/** The choices of a `select` whose values are the indices of `labels`. */
export const createIndexChoices = (labels: string[]): Record<string, string> => Object.fromEntries(labels.entries());
