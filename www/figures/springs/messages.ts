import type { SpringsObservation, SpringsSettings } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import type { Mode } from "./definition.js";

function describeDensities(
  { formatMessage, formatPercent }: Localizer,
  { sensorShare, restsIn }: SpringsObservation,
  { sensorPrecision, priorPrecision, pinned }: SpringsSettings,
): string {
  return formatMessage("springs.summary.balance", {
    stiffer: ["prior", "neither", "sensor"][Math.sign(sensorPrecision - priorPrecision) + 1],
    isResting: !restsIn && !pinned,
    share: formatPercent(sensorShare),
  });
}

function describeEnergy(
  { formatMessage, formatFixed }: Localizer,
  { belief, energy, restsIn }: SpringsObservation,
  { pinned }: SpringsSettings,
  revealsMinimum: boolean,
): string {
  const energyText = formatMessage("springs.summary.energy", {
    belief: formatFixed(belief, 1),
    energy: formatFixed(energy, 1),
  });
  if (restsIn || pinned) return energyText;
  return `${energyText} ${formatMessage(revealsMinimum ? "springs.summary.energyMinimum" : "springs.summary.energyQuestion")}`;
}

function describePinned(
  { formatMessage, formatFixed }: Localizer,
  { predictionError, restsIn }: SpringsObservation,
  { pinned }: SpringsSettings,
): string {
  const values = { error: formatFixed(Math.abs(predictionError), 1) };
  if (pinned) return formatMessage(restsIn ? "springs.summary.acting" : "springs.summary.acted", values);
  return formatMessage(restsIn ? "springs.summary.perceiving" : "springs.summary.perceived", values);
}

export function describeSprings(
  intl: Localizer,
  mode: Mode,
  observation: SpringsObservation,
  settings: SpringsSettings,
  revealsMinimum: boolean,
): string {
  const describeMode = { bells: describeDensities, energy: describeEnergy, pinned: describePinned }[mode];
  return describeMode(intl, observation, settings, revealsMinimum);
}
