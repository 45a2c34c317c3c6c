import { Bandit as declaration } from "../generated/declarations.js";
import { BanditRun } from "../generated/more/bindings.js";
import type * as types from "../generated/observations.js";
import type { BanditSettings, BanditTypes } from "../generated/settings.js";
import { callWasm } from "./handle.js";
import { Job } from "./job.js";
import { Simulation } from "./simulation.js";

/** A Bernoulli bandit: arms (buttons) with hidden reward rates, and an agent that selects among them. */
export class Bandit extends Simulation<BanditTypes, BanditRun> {
  constructor(settings?: Partial<BanditSettings>) {
    super(declaration, BanditRun, settings);
  }

  /** Parses each row's text into `counts`. An invalid row is reported in the result, and does not throw. */
  static readTest(rows: readonly types.TestRow[]): types.ParsedCounts {
    return callWasm(() => BanditRun.readTest(rows));
  }

  /**
   * Splits a pasted table into rows for `readTest`, or returns null for one cell. Throws, naming the
   * column or row, if the table is ambiguous and `choices` does not resolve the ambiguity.
   */
  static splitTest(text: string, choices: Partial<types.TableChoices> = {}): types.PastedTest | null {
    return callWasm(() => BanditRun.splitTest(text, choices));
  }

  /** Parses the setting `form`. */
  static readForm(json: string): types.ParsedForm {
    return callWasm(() => BanditRun.readForm(json));
  }

  /** Pastes `text` into `field` of `rows[rowIndex]`. Invalid text is reported in the result, and does not throw. */
  static pasteIntoForm(
    rows: readonly types.TestRow[],
    rowIndex: number,
    field: types.TestField,
    text: string,
  ): types.PasteOutcome {
    return callWasm(() => BanditRun.pasteIntoForm(rows, rowIndex, field, text));
  }

  /** Each arm's posterior mean, 95% credible interval and density curve. */
  posteriors(): types.Posteriors {
    return this.withBinding((run) => run.posteriors());
  }

  /** A job that compares every agent's regret on the current `rates`, over 300 seeds. */
  race(): Job<types.RegretReport> {
    return new Job(this.withBinding((run) => run.race()));
  }
}
