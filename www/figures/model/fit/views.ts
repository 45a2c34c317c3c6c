// Converts a fit to the views of its plots.

import type { Fit, FitEstimate } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import type { PosteriorAxis, PosteriorMark, PosteriorView } from "../plots/posterior.js";

/** The probability that an estimate's `interval` holds. */
export const INTERVAL_PROBABILITY = 0.9;

/** `estimate` may be an entry of the fit's `history`. */
export const getPosteriorAxes = (fit: Fit, estimate: FitEstimate = fit): PosteriorAxis[] =>
  estimate.parameters.map(({ label, marginal, interval }, axis) => ({
    label,
    values: fit.grid[axis],
    marginal,
    interval,
  }));

/** A curve for one parameter, or else a map for each pair. `truth` has the values that generated the choices. */
export function createPosteriorViews(intl: Localizer, fit: Fit, truth?: number[]): PosteriorView[] {
  const axes = getPosteriorAxes(fit);
  const intervalLabel = intl.formatPercent(INTERVAL_PROBABILITY);
  const isInGrid = (values: number[], axis: number): boolean =>
    values[axis] >= Math.min(...fit.grid[axis]) && values[axis] <= Math.max(...fit.grid[axis]);
  const createMarks = (indices: readonly number[]): PosteriorMark[] => {
    const getPosition = (values: number[]) => ({ x: values[indices[0]], y: values[indices[1]] });
    const marks: PosteriorMark[] = [];
    if (truth && indices.every((axis) => isInGrid(truth, axis))) {
      marks.push({
        ...getPosition(truth),
        label: intl.formatMessage("model.fit.trueMark"),
        shape: "dot",
        color: "ink",
      });
    }
    if (indices.some((axis) => fit.parameters[axis].verdict !== "uninformed")) {
      marks.push({
        ...getPosition(fit.best),
        label: intl.formatMessage("model.fit.bestMark"),
        shape: "cross",
        color: "belief",
      });
    }
    return marks;
  };
  if (axes.length === 1) return [{ x: axes[0], marks: createMarks([0]), intervalLabel }];
  return fit.maps.map(({ axes: [i, j], posterior }) => ({
    x: axes[i],
    y: axes[j],
    joint: posterior,
    marks: createMarks([i, j]),
    intervalLabel,
  }));
}
