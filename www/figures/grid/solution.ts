import type { Point, Size } from "../../draw/geometry.js";
import type { GridWorld, GridWorldTypes, Observation, PolicyReport } from "../../engine/index.js";
import type { CsvRows } from "../../share/csv.js";

/** The map, values, policy and rollout after the sweeps so far. */
export interface Solution extends Observation<GridWorldTypes>, PolicyReport {
  /** The map's symbol for each cell, in row-major order. */
  cellSymbols: string;
}

/** In the order of the bits of a cell's `ties` mask. `dy` is positive downward. */
export const ACTIONS = [
  { symbol: "U", name: "up", arrow: "↑", dx: 0, dy: -1 },
  { symbol: "D", name: "down", arrow: "↓", dx: 0, dy: 1 },
  { symbol: "L", name: "left", arrow: "←", dx: -1, dy: 0 },
  { symbol: "R", name: "right", arrow: "→", dx: 1, dy: 0 },
] as const;
export type Action = (typeof ACTIONS)[number];

export function createSolution(observation: Observation<GridWorldTypes>, grid: GridWorld): Solution {
  const report = grid.routes();
  return { ...observation, ...report, cellSymbols: report.map.replaceAll("/", "") };
}

export const getGreedyActions = ({ ties }: Solution, cell: number): Action[] =>
  ACTIONS.filter((_, bit) => ties[cell] & (1 << bit));

/** Floor cells are exactly those with a greedy action. */
export const getFloorCells = ({ ties }: Solution): number[] => [...ties.keys()].filter((cell) => ties[cell]);

/** The action of `policy` in the floor cell `cell`. The index skips the `/` after each row of `policy`. */
export function getPolicyAction(policy: string, { width }: Size, cell: number): Action {
  const symbol = policy[cell + Math.floor(cell / width)];
  return ACTIONS.find((action) => action.symbol === symbol) ?? ACTIONS[0];
}

/** Whether the action of `baseline` in `cell` is not greedy in `current`. */
export const hasActionChanged = (baseline: Solution, current: Solution, cell: number): boolean =>
  baseline.ties[cell] > 0 &&
  !getGreedyActions(current, cell).includes(getPolicyAction(baseline.policy, baseline, cell));

/** The zero-based [column, row] of `cell`. */
export const getCoordinates = ({ width }: Size, cell: number): Point => [cell % width, Math.floor(cell / width)];

export function createValueTable(solution: Solution): CsvRows {
  const policy = solution.policy.replaceAll("/", "");
  const rows = Array.from(solution.cellSymbols, (symbol, cell) => {
    const [column, row] = getCoordinates(solution, cell);
    const greedyNames = getGreedyActions(solution, cell).map(({ name }) => name);
    const action = greedyNames.length ? policy[cell] : "";
    return [row + 1, column + 1, symbol, solution.values[cell], action, greedyNames.join(" ")];
  });
  return [["row", "column", "cell", "value", "policy", "bestMoves"], ...rows];
}
