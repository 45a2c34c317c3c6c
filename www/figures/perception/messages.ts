import type { PerceptionObservation } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";

function describeDecomposition(intl: Localizer, observation: PerceptionObservation, isSplit: boolean): string {
  const { freeEnergy, surprise, complexity } = observation;
  const [energy, first, second] = intl.formatAdditiveParts(freeEnergy, isSplit ? complexity : surprise);
  return isSplit
    ? intl.formatMessage("perception.summary.byComplexity", { energy, complexity: first, misfit: second })
    : intl.formatMessage("perception.summary.bySurprise", { energy, surprise: first, divergence: second });
}

/** `isAtMinimum` is whether the free energy is within tolerance of its minimum over Gaussian beliefs. */
export function describeBelief(
  intl: Localizer,
  observation: PerceptionObservation,
  isAtMinimum: boolean,
  isSplit: boolean,
): string {
  const { formatMessage, formatFixed, formatAdditiveParts } = intl;
  const { verdict, mean, freeEnergy, surprise } = observation;
  if (verdict === "descending") {
    const decomposition = describeDecomposition(intl, observation, isSplit);
    return isAtMinimum ? `${formatMessage("perception.summary.minimum")} ${decomposition}` : decomposition;
  }
  const [energy, , divergence] = formatAdditiveParts(freeEnergy, surprise);
  const isSlight = divergence === formatFixed(0);
  return formatMessage(`perception.summary.${verdict}`, { size: formatFixed(mean), energy, divergence, isSlight });
}
