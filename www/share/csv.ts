import { TIME_SLICE_MS, yieldToEventLoop } from "../player/frame-task.js";
import type { AnySimulation } from "../player/run-store.js";

const MAX_ROWS_PER_SLICE = 5000;

/** A table whose first row is the header. */
export type CsvRows = (string | number | boolean | null)[][];

export interface Progress {
  signal: AbortSignal;
  report(fraction: number): void;
}

/** Quotes a string where CSV requires it, and prefixes `'` to one that a spreadsheet would evaluate as a formula. */
function escapeCell(value: CsvRows[number][number]): typeof value {
  if (typeof value !== "string") return value;
  const text = /^\s*[=+\-@]/.test(value) && Number.isNaN(Number(value)) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function createCsvBlob(rows: CsvRows): Blob {
  const text = rows.map((row) => `${row.map(escapeCell).join()}\n`).join("");
  // Excel decodes a file as UTF-8 only if it has a byte-order mark. ASCII needs none, and simple parsers mishandle it.
  const byteOrderMark = /\P{ASCII}/u.test(text) ? "\ufeff" : "";
  return new Blob([byteOrderMark, text], { type: "text/csv" });
}

/** Returns the header and one row per step, up to `lastStep` or the step at which the run terminates. */
export async function collectHistoryRows(
  simulation: AnySimulation,
  lastStep: number,
  progress: Progress,
): Promise<CsvRows> {
  const names = ["step", ...simulation.declaration.columns];
  const rows: CsvRows = [names];
  for (let from = 0; from <= lastStep; ) {
    const to = Math.min(lastStep, from + MAX_ROWS_PER_SLICE);
    const history = simulation.history({ from, to, milliseconds: TIME_SLICE_MS });
    const columns = names.map((name) => history[name as "step"]);
    for (const [row, step] of history.step.entries()) if (step >= from) rows.push(columns.map((column) => column[row]));
    from = rows.length - 1;
    if (history.whole && from <= to) break;
    progress.report(from / (lastStep + 1));
    await yieldToEventLoop(progress.signal);
  }
  return rows;
}
