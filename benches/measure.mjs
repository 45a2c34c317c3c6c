// Timing and output helpers for the benchmarks.

const MIN_SAMPLING_MS = 600;
const MIN_SAMPLE_COUNT = 5;

export const computeMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median duration of `callback` in milliseconds, after one warm-up call. */
export function measureMedianMs(callback) {
  callback();
  const [durations, deadline] = [[], performance.now() + MIN_SAMPLING_MS];
  while (durations.length < MIN_SAMPLE_COUNT || performance.now() < deadline) {
    const start = performance.now();
    callback();
    durations.push(performance.now() - start);
  }
  return computeMedian(durations);
}

export function formatDuration(milliseconds) {
  if (milliseconds === undefined) return "";
  const [scale, unit] = [
    [1, "ms"],
    [1e3, "µs"],
  ].find(([unitsPerMs]) => milliseconds * unitsPerMs >= 1) ?? [1e6, "ns"];
  return `${Number((milliseconds * scale).toPrecision(3))} ${unit}`;
}

/** Prints a Markdown table. */
export function printTable(headers, rows) {
  const widths = headers.map((header, column) =>
    Math.max(header.length, ...rows.map((row) => String(row[column]).length)),
  );
  const formatRow = (cells) => `| ${cells.map((cell, column) => String(cell).padEnd(widths[column])).join(" | ")} |`;
  const separators = widths.map((width) => "-".repeat(width));
  console.log(["", ...[headers, separators, ...rows].map(formatRow), ""].join("\n"));
}
