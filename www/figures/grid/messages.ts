import type { Localizer } from "../../i18n/localizer.js";
import { getCoordinates, type Solution } from "./solution.js";

/** The one-based row and column of `cell`, as message arguments. */
export function getCellArguments(solution: Solution, cell: number): { row: number; column: number } {
  const [column, row] = getCoordinates(solution, cell);
  return { row: row + 1, column: column + 1 };
}

export function formatSummary({ formatMessage, formatSignificant }: Localizer, solution: Solution): string {
  const { step: sweeps, ending, change, sealed, fate, walk } = solution;
  switch (ending) {
    case null:
      if (!sweeps) return formatMessage("grid.summary.initial");
      return formatMessage("grid.summary.sweeping", { sweeps, change: formatSignificant(change, 2) });
    case "converged":
      return formatMessage(`grid.summary.converged.${fate ?? "noStart"}`, { sweeps, moves: walk.length - 1 });
    case "endlessReward":
      return formatMessage("grid.summary.endlessReward");
    case "sealedOff":
      return formatMessage("grid.summary.sealedOff", getCellArguments(solution, sealed ?? 0));
    case "tooSlow":
      return formatMessage("grid.summary.tooSlow", { sweeps });
  }
}
