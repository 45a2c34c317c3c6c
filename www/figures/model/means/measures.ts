// The quantities of an ensemble that can be plotted or totalled.

import type { Ensemble } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import type { LabeledModel } from "../labels.js";
import { listValuedOutcomes } from "../preferences.js";
import type { StripSelection } from "../strip/view.js";

/** The most rows of each kind in the table of totals. */
const MAX_TOTAL_COUNT = 6;

type Band = Ensemble["moves"][number];
type Spread = Ensemble["moveTotals"][number];

export interface Measure {
  /** The value of the option `measure`. */
  id: string;
  label: string;
  color: "action" | "belief" | "goal";
  getBand(ensemble: Ensemble): Band | undefined;
}

export interface Total {
  label: string;
  getSpread(ensemble: Ensemble): Spread;
}

/** Every move, and the outcomes, the states and the learned entry that the strip displays. */
export function listMeasures({ formatMessage }: Localizer, model: LabeledModel, selection: StripSelection): Measure[] {
  const { modality, factor, entry } = selection;
  const isByTrial = model.trialLength !== null;
  const learnedEntries = model.learned[entry] ? [model.learned[entry]] : [];
  return [
    ...learnedEntries.map(
      ({ label }): Measure => ({
        id: "learned",
        label: formatMessage("model.strip.learned", { entry: label }),
        color: "belief",
        getBand: (ensemble) => ensemble.learned[entry],
      }),
    ),
    ...model.jointActionLabels.map(
      (move, index): Measure => ({
        id: `move ${index}`,
        label: formatMessage("model.means.move", { move, isByTrial }),
        color: "action",
        getBand: (ensemble) => ensemble.moves[index],
      }),
    ),
    ...model.modalities[modality].outcomes.map(
      (outcome, index): Measure => ({
        id: `outcome ${index}`,
        label: formatMessage("model.means.outcome", { outcome }),
        color: "goal",
        getBand: (ensemble) => ensemble.outcomes[modality][index],
      }),
    ),
    ...model.factors[factor].states.map(
      (state, index): Measure => ({
        id: `belief ${index}`,
        label: formatMessage("model.means.belief", { state, isByTrial }),
        color: "belief",
        getBand: (ensemble) => ensemble.beliefs[factor][index],
      }),
    ),
  ];
}

/** The moves and the valued outcomes. Of many, those most frequent in `ensembles` are kept. */
export function listTotals({ formatMessage }: Localizer, model: LabeledModel, ensembles: Ensemble[]): Total[] {
  const getMaxMean = ({ getSpread }: Total): number =>
    Math.max(...ensembles.map((ensemble) => getSpread(ensemble).mean));
  const selectFrequent = (totals: Total[]): Total[] => {
    const ranking = [...totals].sort((a, b) => getMaxMean(b) - getMaxMean(a)).slice(0, MAX_TOTAL_COUNT);
    return totals.filter((total) => ranking.includes(total));
  };
  const moves = model.jointActionLabels.map(
    (move, index): Total => ({
      label: formatMessage("model.means.moveTotal", { move, isByTrial: model.trialLength !== null }),
      getSpread: (ensemble) => ensemble.moveTotals[index],
    }),
  );
  const outcomes = model.modalities.flatMap(({ outcomes: labels }, modality) =>
    listValuedOutcomes(model, modality).map(
      (index): Total => ({
        label: formatMessage("model.means.outcomeTotal", { outcome: labels[index] }),
        getSpread: (ensemble) => ensemble.outcomeTotals[modality][index],
      }),
    ),
  );
  return [...selectFrequent(moves), ...selectFrequent(outcomes)];
}
