// What a model's C says about its modalities and outcomes.

import { maxIndex, sum } from "d3-array";
import type { LabeledModel, Modality } from "./labels.js";

/** A slider for a preference covers at least this range on each side of 0. */
export const MIN_PREFERENCE_LIMIT = 8;

/** The outcome with the highest log-preference, and its margin over the lowest. */
export function findPreferredOutcome({ preferences: [row] }: Modality): { outcome: number; margin: number } {
  const max = Math.max(...row);
  return { outcome: row.indexOf(max), margin: max - Math.min(...row) };
}

/** The modality whose preferences have the widest range. */
export const findRewardModality = ({ modalities }: LabeledModel): number =>
  maxIndex(modalities, (modality) => findPreferredOutcome(modality).margin);

/** The sum of an outcome's log-preferences over the planned steps. */
export const getTotalPreference = ({ preferences }: Modality, outcome: number): number =>
  sum(preferences, (row) => row[outcome]);

/** Whether an outcome's preference is an expression of the model's parameters. */
export const isBoundPreference = ({ boundPreferences }: LabeledModel, modality: number, outcome: number): boolean =>
  boundPreferences.some((bound) => bound[0] === modality && bound[1] === outcome);

/** The outcomes of `modality` whose preference is nonzero, or may become so. None if it prefers no outcome. */
export function listValuedOutcomes(model: LabeledModel, modality: number): number[] {
  const { outcomes, preferences } = model.modalities[modality];
  const unequalRows = preferences.filter((row) => new Set(row).size > 1);
  return [...outcomes.keys()].filter(
    (outcome) => unequalRows.some((row) => row[outcome] !== 0) || isBoundPreference(model, modality, outcome),
  );
}

/** Splits the setting `preferences` into (modality, outcome, preference) triples. */
const splitTriples = (values: number[]): number[][] =>
  Array.from({ length: values.length / 3 }, (_, entry) => values.slice(3 * entry, 3 * entry + 3));

/** The setting `preferences` without the entry for one outcome. */
export const omitOverride = (overrides: number[], modality: number, outcome: number): number[] =>
  splitTriples(overrides)
    .filter((entry) => entry[0] !== modality || entry[1] !== outcome)
    .flat();

/** The C of `modality` with `overrides` applied: one row, or one for each step of a policy. */
export function getEffectivePreferences(
  { modalities }: LabeledModel,
  modality: number,
  overrides: number[],
): number[][] {
  const rows = modalities[modality].preferences.map((row) => [...row]);
  for (const [overriddenModality, outcome, preference] of splitTriples(overrides)) {
    if (overriddenModality === modality) for (const row of rows) row[outcome] = preference;
  }
  return rows;
}
