import { GridWorld as declaration } from "../generated/declarations.js";
import { GridRun } from "../generated/more/bindings.js";
import type * as types from "../generated/observations.js";
import type { GridWorldSettings, GridWorldTypes } from "../generated/settings.js";
import { callWasm } from "./handle.js";
import { Simulation } from "./simulation.js";

/** Replaces a `map` that is a `gym.make(…)` call with the settings that it defines. Explicit settings take precedence. */
function expandGymCall(settings?: Partial<GridWorldSettings>): Partial<GridWorldSettings> {
  const gymSettings = typeof settings?.map === "string" && GridWorld.parseFrozenLake(settings.map);
  return (gymSettings ? { ...gymSettings, ...settings, map: gymSettings.map } : settings) as object;
}

/** A grid world solved by value iteration. One step is one sweep. */
export class GridWorld extends Simulation<GridWorldTypes, GridRun> {
  constructor(settings?: Partial<GridWorldSettings>) {
    super(declaration, GridRun, expandGymCall(settings));
  }

  override configure(settings: Partial<GridWorldSettings>): void {
    super.configure(expandGymCall(settings));
  }

  override adjust(settings: Partial<GridWorldSettings>): void {
    super.adjust(expandGymCall(settings));
  }

  /** The map, slip and rewards of a `gym.make(…)` call in `source`, or `null` if it has no such call. */
  static parseFrozenLake(source: string): Omit<GridWorldSettings, "discount" | "tolerance" | "order" | "seed"> | null {
    return callWasm(() => GridRun.parseFrozenLake(source));
  }

  /** Parses a typed or pasted `map`, and returns it in canonical form, such as `...G/.X../S...`. */
  static clean(map: string): string {
    return callWasm(() => GridRun.clean(map));
  }

  /** `map` with `letter` on the line between the row-major indices `from` and `to`, except at the start. S moves the start to `to`. */
  static paint(map: string, from: number, to: number, letter: string): string {
    return callWasm(() => GridRun.paint(map, from, to, letter));
  }

  /** `map` cropped or padded at the bottom and right. The start, and a goal if none would remain, move inside. */
  static resize(map: string, rows: number, columns: number): string {
    return callWasm(() => GridRun.resize(map, rows, columns));
  }

  /** A random square maze. An even `side` is rounded down to an odd one. */
  static maze(side: number, seed = 1): string {
    return callWasm(() => GridRun.maze(side, seed));
  }

  /** The greedy actions of every cell, and one rollout of the policy from the start. */
  routes(): types.PolicyReport {
    return this.withBinding((run) => run.routes());
  }

  /** The Bellman backups of up, down, left and right in `cell`, a row-major index. */
  backups(cell: number): types.Backup[] {
    return this.withBinding((run) => run.backups(cell));
  }
}
