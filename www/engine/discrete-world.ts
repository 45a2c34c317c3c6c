import { DiscreteWorld as declaration } from "../generated/declarations.js";
import { ModelRun } from "../generated/more/bindings.js";
import type * as types from "../generated/observations.js";
import type { DiscreteWorldSettings, DiscreteWorldTypes } from "../generated/settings.js";
import { type DirichletCounts, type DiscreteModel, type ParameterValues, toJson } from "./discrete-model.js";
import { Job } from "./job.js";
import { Simulation } from "./simulation.js";

/** The settings that may be given as objects. They are stored and returned as text. */
interface ObjectSettings {
  model: DiscreteModel | string;
  parameters: ParameterValues | string;
  agentParameters: ParameterValues | string;
}

/** Partial settings, whose `model`, `parameters` and `agentParameters` may be objects. */
export type ModelSettingsUpdate = Partial<Omit<DiscreteWorldSettings, keyof ObjectSettings> & ObjectSettings>;

function serializeSettings(settings?: ModelSettingsUpdate): Partial<DiscreteWorldSettings> {
  let serialized = settings?.model ? { ...settings, model: toJson(settings.model) } : settings;
  for (const key of ["parameters", "agentParameters"] as const) {
    const values = settings?.[key];
    if (!values || typeof values !== "object") continue;
    const entries = Object.entries(values).map(([name, value]) => `${name}=${value}`);
    serialized = { ...serialized, [key]: entries.join(" ") };
  }
  return serialized as object;
}

/** Any discrete model, run against its `world`, its own arrays or its `log`. */
export class DiscreteWorld extends Simulation<DiscreteWorldTypes, ModelRun> {
  constructor(settings?: ModelSettingsUpdate) {
    super(declaration, ModelRun, serializeSettings(settings));
  }

  override configure(settings: ModelSettingsUpdate): void {
    super.configure(serializeSettings(settings));
  }

  override adjust(settings: ModelSettingsUpdate): void {
    super.adjust(serializeSettings(settings));
  }

  /** The model's sizes and labels. */
  outline(): types.ModelMetadata {
    return this.withBinding((run) => run.outline());
  }

  /**
   * The model's JSON with the current parameters, edits and overrides merged in. Without any, it is the original
   * text. With `learned`, it has the agent's current counts, and no log.
   */
  exportModel({ learned = false } = {}): string {
    return this.withBinding((run) => (learned ? run.exportLearnedModel() : run.exportModel()));
  }

  /** The terms and probability of every policy at this step. */
  plan(): types.Policies {
    return this.withBinding((run) => run.plan());
  }

  /** For each entry of `plan()`: its remaining moves, as indices in `outline().moves`. An excluded one has none. */
  policyMoves(): number[][] {
    return this.withBinding((run) => run.policyMoves());
  }

  /** The likeliest branches of the closed-loop plan that starts with `move`, by default the selected one. */
  tree({ move, maxNodes = 40 }: { move?: number; maxNodes?: number } = {}): types.PlanTree | null {
    return this.withBinding((run) => run.tree(move, maxNodes));
  }

  /** A run that meets the same world, in which an agent with these `parameters` makes every move. */
  rival(parameters: ParameterValues | string): this {
    return this.derive((run) => run.rival(parameters));
  }

  /** Replays a copy of the run to `lastStep`, and records each trial. */
  record(lastStep: number): Job<types.RunRecord> {
    return new Job(this.withBinding((run) => run.record(lastStep)));
  }

  /** As `record`, with complete trials only: a log for `fitParameters`. */
  choices(lastStep: number): Job<types.RunRecord> {
    return new Job(this.withBinding((run) => run.choices(lastStep)));
  }

  /** The run to `lastStep` as a table in the model's labels, in whole trials. `readChoices` accepts it as CSV. */
  stepTable(lastStep: number): Job<types.StepTable> {
    return new Job(this.withBinding((run) => run.stepTable(lastStep)));
  }

  /** The mean and spread of the agent's behaviour to `lastStep`, over the `seedCount` seeds after the run's. */
  ensemble(lastStep: number, seedCount = 100): Job<types.Ensemble> {
    return new Job(this.withBinding((run) => run.ensemble(lastStep, seedCount)));
  }

  /** The text of the setting `edits` with one more edit. It does not change the run. */
  editCell({ value, ...address }: types.CellAddress & { value: number }): string {
    return this.withBinding((run) => run.editCell(address, value));
  }

  /** The expression over parameters that an entry follows, if any. */
  cellExpression(address: types.CellAddress): string | null {
    return this.withBinding((run) => run.cellExpression(address)) ?? null;
  }

  /** Compares the log's `beliefs` and `policyProbabilities` with exact inference, under the model's own options. */
  compareLog(): Job<types.LogComparison> {
    return new Job(this.withBinding((run) => run.compareLog()));
  }

  /** The agent's current pA, pB and pD. */
  counts(): DirichletCounts {
    return this.withBinding((run) => run.counts()) as DirichletCounts;
  }

  /** A two-dimensional slice of the agent's current A or B. */
  slice(request: types.SliceRequest): types.Slice {
    return this.withBinding((run) => run.slice(request));
  }
}
