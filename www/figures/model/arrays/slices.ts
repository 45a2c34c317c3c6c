// Converts A, B, C and D, with any number of axes, to two-dimensional heatmaps.

import { maxIndex } from "d3-array";
import type { DiscreteWorld } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { type LabeledModel, shortenLabel } from "../labels.js";
import { getEffectivePreferences } from "../preferences.js";
import { formatModelProbability } from "../probability-format.js";
import type { Axis, Heatmap } from "./heatmap.js";

/** The maximum length of an axis with the role "each". */
export const MAX_FACET_COUNT = 8;

/** "across" maps an axis to the columns, "each" makes a heatmap (facet) per index, and a number fixes the index. */
export type AxisRole = "across" | "each" | number;

/** One array of A or B. */
export interface ArrayDescriptor {
  array: "A" | "B";
  index: number;
  rows: Axis;
  /** The axes after the first. `factor` is set for an axis of hidden states. */
  axes: (Axis & { factor?: number })[];
}

export function createArrayDescriptor(
  { formatMessage }: Localizer,
  { factors, modalities }: LabeledModel,
  array: "A" | "B",
  index: number,
): ArrayDescriptor {
  const createStateAxis = (factor: number, time?: "now" | "next") => ({
    title: time ? formatMessage(`model.axis.${time}`, { name: factors[factor].name }) : factors[factor].name,
    labels: factors[factor].states,
    factor,
  });
  if (array === "A") {
    const { name, outcomes, dependencies } = modalities[index];
    return {
      array,
      index,
      rows: { title: formatMessage("model.axis.sensed", { name }), labels: outcomes },
      axes: dependencies.map((factor) => createStateAxis(factor)),
    };
  }
  const { actions, dependencies } = factors[index];
  const axes = [
    ...dependencies.map((factor) => createStateAxis(factor, "now")),
    { title: formatMessage("model.axis.action"), labels: actions },
  ];
  return { array, index, rows: createStateAxis(index, "next"), axes };
}

/**
 * The columns are B's own factor, or else the longest axis. The last short axis is faceted, and the other factors
 * are fixed at their most probable state.
 */
export function getDefaultRoles({ array, index, axes }: ArrayDescriptor, beliefs: number[][]): AxisRole[] {
  const ownStateAxis = array === "B" ? axes.findIndex(({ factor }) => factor === index) : -1;
  const columnAxis = ownStateAxis >= 0 ? ownStateAxis : maxIndex(axes, ({ labels }) => labels.length);
  const facetAxis = axes.findLastIndex(
    ({ labels }, axis) => axis !== columnAxis && labels.length > 1 && labels.length <= MAX_FACET_COUNT,
  );
  return axes.map(({ factor }, axis) => {
    if (axis === columnAxis) return "across";
    return axis === facetAxis ? "each" : factor === undefined ? 0 : maxIndex(beliefs[factor]);
  });
}

/** Parses the option `slice`. Returns undefined unless it gives a valid role to each axis of the array. */
export function parseRoles({ axes }: ArrayDescriptor, text: string): AxisRole[] | undefined {
  const tokens: string[] = text.toLowerCase().match(/[^\s,;]+/g) ?? [];
  const isValid = (token: string, axis: number): boolean => {
    const { length } = axes[axis].labels;
    if (/^\d+$/.test(token)) return Number(token) < length;
    return (
      tokens.lastIndexOf(token) === axis && (token === "across" || (token === "each" && length <= MAX_FACET_COUNT))
    );
  };
  if (tokens.length !== axes.length || !tokens.every(isValid)) return undefined;
  return tokens.map((token) => (token === "across" || token === "each" ? token : Number(token)));
}

export function describeInvalidSlice({ array, index, axes }: ArrayDescriptor, text: string): string {
  const ranges = axes.map(({ title, labels }) => `${title} (0 to ${labels.length - 1})`).join("; ");
  return (
    `slice must have one entry for each of these axes of ${array}[${index}]: ${ranges}. An entry is an index, ` +
    `"across" (once) or "each" (once, for at most ${MAX_FACET_COUNT} values). Received "${shortenLabel(text)}".`
  );
}

/** A sentence that lists the fixed axes, since an exported image omits their controls. */
export function describeFixedAxes({ formatMessage }: Localizer, { axes }: ArrayDescriptor, roles: AxisRole[]): string {
  const clauses = axes.flatMap(({ title, labels }, axis) => {
    const role = roles[axis];
    return typeof role === "number" && labels.length > 1
      ? formatMessage("model.arrays.fixedAxis", { axis: title, label: labels[role] })
      : [];
  });
  return clauses.length ? formatMessage("model.arrays.fixedAxes", { conditions: clauses }) : "";
}

/** The axis with one label for each `poolSize` consecutive indices. */
function poolAxis(intl: Localizer, { title, labels }: Axis, poolSize: number): Axis {
  if (poolSize === 1) return { title, labels };
  const rangeLabels = labels.flatMap((label, index) =>
    index % poolSize ? [] : `${label}–${labels[index + poolSize - 1] ?? labels.at(-1)}`,
  );
  return {
    title: intl.formatMessage("model.axis.pooled", { title, size: poolSize }),
    labels: rangeLabels,
    isPooled: true,
  };
}

export function createSliceHeatmaps(
  intl: Localizer,
  simulation: DiscreteWorld,
  { array, index, rows, axes }: ArrayDescriptor,
  roles: AxisRole[],
  isInitial: boolean,
): Heatmap[] {
  const facetAxis = axes[roles.indexOf("each")];
  const columnAxis = axes[roles.indexOf("across")] ?? { title: "", labels: [intl.formatMessage("model.axis.always")] };
  const titles = facetAxis?.labels.map((label) => `${facetAxis.title}: ${label}`) ?? [`${array}[${index}]`];
  return titles.map((title, facet) => {
    const indices = roles.map((role) => (role === "across" ? null : role === "each" ? facet : role));
    const { chances, counts, pooled } = simulation.slice({ array, index, at: indices, isInitial });
    return {
      title,
      siblingTitles: titles,
      rows: poolAxis(intl, rows, pooled[0]),
      columns: poolAxis(intl, columnAxis, pooled[1]),
      values: chances,
      counts: isInitial ? undefined : (counts ?? undefined),
      getAddress: pooled.every((size) => size === 1)
        ? ([row, column]) => ({ array, index, at: [row, ...indices.map((fixed) => fixed ?? column)] })
        : undefined,
      maxMagnitude: 1,
      color: "belief",
    };
  });
}

/** A modality whose C is all zeros is omitted, unless that holds for every modality or `includesZeros` is true. */
export function createPreferenceHeatmaps(
  { formatMessage }: Localizer,
  model: LabeledModel,
  overrides: number[],
  includesZeros: boolean,
): Heatmap[] {
  const tables = model.modalities.map((_, modality) => getEffectivePreferences(model, modality, overrides));
  const maxMagnitude = tables.flat(2).reduce((max, value) => Math.max(max, Math.abs(value)), 0);
  return model.modalities.flatMap(({ name, outcomes }, modality): Heatmap[] => {
    const stepRows = tables[modality];
    if (maxMagnitude && !includesZeros && !stepRows.flat().some(Boolean)) return [];
    const columns =
      stepRows.length > 1
        ? stepRows.map((_, step) => formatMessage("model.axis.step", { step: step + 1 }))
        : [formatMessage("model.axis.everyStep")];
    const values = outcomes.flatMap((_, outcome) => stepRows.map((row) => row[outcome]));
    const axes = {
      rows: { title: formatMessage("model.axis.outcome"), labels: outcomes },
      columns: { title: "", labels: columns },
    };
    return [
      {
        title: name,
        siblingTitles: model.modalities.map(({ name }) => name),
        ...axes,
        values,
        maxMagnitude,
        color: "goal",
        getAddress: ([outcome, step]) => ({ array: "C", index: modality, at: [step, outcome] }),
      },
    ];
  });
}

export function createPriorHeatmaps({ formatMessage }: Localizer, { factors }: LabeledModel): Heatmap[] {
  return factors.map(({ name, states, prior, grid }, index): Heatmap => {
    const createIndexAxis = (title: string, length: number): Axis => ({
      title,
      labels: Array.from({ length }, (_, index) => `${index}`),
    });
    const axes = grid
      ? {
          rows: createIndexAxis(formatMessage("model.axis.row"), grid[0]),
          columns: createIndexAxis(formatMessage("model.axis.column"), grid[1]),
        }
      : {
          rows: { title: formatMessage("model.axis.state"), labels: states },
          columns: { title: "", labels: [formatMessage("model.axis.atStart")] },
        };
    const siblingTitles = factors.map((factor) => factor.name);
    return {
      title: name,
      siblingTitles,
      ...axes,
      values: prior,
      maxMagnitude: Math.max(...prior),
      color: "belief",
      getAddress: ([row, column]) => ({ array: "D", index, at: [row * axes.columns.labels.length + column] }),
    };
  });
}

/** A sentence with the two most probable entries of `column`. It makes transposed axes apparent. */
export function describeColumn(
  intl: Localizer,
  { rows, columns, values }: Heatmap,
  column: number,
  array: "A" | "B",
): string {
  const entries = rows.labels.map((label, row) => ({
    label,
    probability: values[row * columns.labels.length + column],
  }));
  const nonzeroEntries = entries
    .filter(({ probability }) => probability > 0)
    .sort((a, b) => b.probability - a.probability);
  const isUpperBound = Boolean(rows.isPooled || columns.isPooled);
  const [first = "", second = ""] = nonzeroEntries.slice(0, 2).map(({ label, probability }) =>
    intl.formatMessage("model.arrays.entry", {
      label: shortenLabel(label, rows.labels),
      probability: formatModelProbability(intl, probability),
      isUpperBound,
    }),
  );
  const columnLabel = shortenLabel(columns.labels[column], columns.labels);
  return intl.formatMessage(`model.arrays.columnOf${array}`, {
    column: columnLabel,
    count: nonzeroEntries.length,
    first,
    second,
  });
}
