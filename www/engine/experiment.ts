// Behavioural experiments on a discrete model: simulated subjects, likelihoods and fits.

import * as bindings from "../generated/more/bindings.js";
import type * as types from "../generated/observations.js";
import { type DiscreteModel, type ParameterValues, toJson } from "./discrete-model.js";
import { callWasm } from "./handle.js";
import { Job } from "./job.js";

/** What was observed and done. `null` is no observation. */
export interface LoggedSteps {
  readonly outcomes: readonly ArrayLike<number | null>[];
  readonly actions: readonly ArrayLike<number>[];
}

/** Trials with one more row of outcomes than of actions, or one list of steps as in a model's `log`. */
export type TrialLog = { readonly trials: readonly LoggedSteps[] } | LoggedSteps;

/** One to three parameters: their names for the default grid, or each one's values or range. */
export type ParameterGrid =
  readonly string[] | Readonly<Record<string, ArrayLike<number> | { min?: number; max?: number; count?: number }>>;

export interface TrialOptions {
  trialCount: number;
  /** Default: 1. A `DiscreteWorld` with the same seed has the same run. */
  seed?: number;
  /** Values that override the model's. */
  parameters?: ParameterValues;
  /** The number of moves in a trial, for a model that has no `trialLength`. */
  trialLength?: number;
}

export interface FitOptions {
  /** Values that override the model's, for parameters that are not in the grid. */
  parameters?: ParameterValues;
  /** Whether to report the posterior after each choice. Default: false. */
  history?: boolean;
}

export interface RecoveryOptions extends TrialOptions {
  subjectCount: number;
  /** Whether to report the recovery after each number of trials. Default: false. */
  history?: boolean;
}

/** Drops the beliefs and counts of a simulated log, which would take longer to serialize than the log to evaluate. */
function omitRecordedValues(log: TrialLog): TrialLog {
  const { trials } = Object(log);
  if (!Array.isArray(trials)) return log;
  const selectSteps = (trial?: types.Trial) =>
    trial?.outcomes ? { outcomes: trial.outcomes, actions: trial.actions, rows: trial.rows } : trial;
  return { ...log, trials: trials.map(selectSteps) as types.Trial[] };
}

/** Runs the model's agent in its world. The result is a log, with the agent's beliefs, probabilities and counts. */
export function simulateTrials(model: DiscreteModel | string, options: TrialOptions): types.RunRecord {
  return callWasm(() => bindings.simulateTrials(toJson(model), options));
}

/** Σ ln P(move) over `log`. A move or an outcome of probability 0 is an error that names its path. */
export function computeLogLikelihood(
  model: DiscreteModel | string,
  log: TrialLog,
  parameters: ParameterValues = {},
): number {
  return callWasm(() =>
    bindings.computeLogLikelihood(toJson(model), toJson(omitRecordedValues(log), "log"), parameters),
  );
}

/** The posterior over `grid` under a flat prior on its points. The job throws if `log` is impossible at all of them. */
export function fitParameters(
  model: DiscreteModel | string,
  log: TrialLog,
  grid: ParameterGrid,
  options: FitOptions = {},
): Job<types.Fit> {
  const logJson = toJson(omitRecordedValues(log), "log");
  return new Job(callWasm(() => bindings.fitParameters(toJson(model), logJson, toJson(grid, "grid"), options)));
}

/** One fit for each subject, and a table of the estimates. */
export function fitSubjects(
  model: DiscreteModel | string,
  subjects: readonly (TrialLog & { readonly name?: string })[],
  grid: ParameterGrid,
  options: Pick<FitOptions, "parameters"> = {},
): Job<types.SubjectFits> {
  const subjectsJson = toJson(Array.isArray(subjects) ? subjects.map(omitRecordedValues) : subjects, "subjects");
  return new Job(callWasm(() => bindings.fitSubjects(toJson(model), subjectsJson, toJson(grid, "grid"), options)));
}

/** Simulates subjects whose parameters are drawn uniformly from the points of `grid`, and fits each. */
export function recoverParameters(
  model: DiscreteModel | string,
  grid: ParameterGrid,
  options: RecoveryOptions,
): Job<types.Recovery> {
  return new Job(callWasm(() => bindings.recoverParameters(toJson(model), toJson(grid, "grid"), options)));
}

/** Reads each subject's trials from a CSV file with a row for each step. An error names the row and the column. */
export function readChoices(model: DiscreteModel | string, text: string): types.Subject[] {
  return callWasm(() => bindings.readChoices(toJson(model), text));
}

/** Indents a model's JSON, with each innermost list on one line. It does not validate the model. */
export function formatModel(model: DiscreteModel | string): string {
  return callWasm(() => bindings.formatModel(toJson(model)));
}

/** The first error in a model's JSON with its position in `text`, or `null` if the model is valid. */
export function locateModelError(text: string): types.ErrorLocation | null {
  return callWasm(() => bindings.locateModelError(text));
}
