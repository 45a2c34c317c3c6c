// Divides a run's record into the columns of the strip.

import { range } from "d3-array";
import type { RunRecord, TrialRecord } from "../../../engine/index.js";
import type { LabeledModel } from "../labels.js";

/** Longer trials get a column for each step. */
const MAX_MOVES_PER_COLUMN = 8;

/** Consecutive moves of one trial. Each field but `trial` and `step` holds row indices of that trial's record. */
export interface Column {
  trial: TrialRecord;
  /** The step of its first move. */
  step: number;
  /** The rows at which a move was chosen. A forced move is omitted, unless it is the column's only move. */
  choiceRows: number[];
  outcomeRows: number[];
  /** The row whose belief is displayed: that of the last choice. */
  beliefRow: number;
  /** The row after its last move. */
  endRow: number;
}

export const hasTrialColumns = ({ trialLength }: LabeledModel): boolean =>
  trialLength !== null && trialLength <= MAX_MOVES_PER_COLUMN;

function createTrialColumn(trial: TrialRecord): Column {
  const endRow = trial.actions.length;
  const choiceRows = range(endRow).filter((row) => trial.choiceCounts[row] > 1 || endRow === 1);
  const beliefRow = choiceRows.at(-1) ?? endRow;
  return { trial, step: trial.firstStep, choiceRows, outcomeRows: range(endRow + 1), beliefRow, endRow };
}

function createStepColumn(trial: TrialRecord, row: number): Column {
  const endRow = row + 1;
  return { trial, step: trial.firstStep + row, choiceRows: [row], outcomeRows: [endRow], beliefRow: row, endRow };
}

export function listColumns(model: LabeledModel, { trials }: RunRecord): Column[] {
  const startedTrials = trials.filter(({ actions }) => actions.length > 0);
  return hasTrialColumns(model)
    ? startedTrials.map(createTrialColumn)
    : startedTrials.flatMap((trial) => trial.actions.map((_, row) => createStepColumn(trial, row)));
}

/** The index of the column that contains `step`. It is `columns.length` if `step` follows a complete last column. */
export function findColumn(model: LabeledModel, columns: Column[], step: number): number {
  const index = columns.findLastIndex((column) => column.step <= step);
  if (index < 0) return 0;
  const { trial, endRow } = columns[index];
  const isComplete = trial.isComplete || !hasTrialColumns(model);
  return isComplete && step >= trial.firstStep + endRow ? index + 1 : index;
}
