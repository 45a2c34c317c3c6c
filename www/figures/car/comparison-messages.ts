// The result of the option `compare`.

import type { DriverComparison } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { getCapitalizedDriverName, getDriverName, type NamedDriver } from "./drivers.js";

/** `isInProgress` is whether `own` is still driving, and so may yet park. */
export interface ComparedDrivers {
  own: NamedDriver;
  rival: NamedDriver;
  isInProgress: boolean;
}

function describeWinner(intl: Localizer, comparison: DriverComparison, drivers: ComparedDrivers): string {
  const { formatMessage } = intl;
  const { own, winner, margin } = comparison;
  if (!winner)
    return own === null ? formatMessage("car.comparison.neither") : formatMessage("car.comparison.tie", { step: own });
  const loser = winner === "own" ? "rival" : "own";
  const win = {
    winner: drivers[winner],
    winnerName: getCapitalizedDriverName(intl, drivers[winner]),
    step: comparison[winner] ?? 0,
  };
  if (margin !== null)
    return formatMessage("car.comparison.win", { ...win, margin, loserStep: comparison[loser] ?? 0 });
  const loserName = getDriverName(intl, drivers[loser]);
  return formatMessage("car.comparison.winUnopposed", { ...win, loser: drivers[loser], loserName });
}

export function describeComparison(
  intl: Localizer,
  comparison: DriverComparison | undefined,
  drivers: ComparedDrivers,
): string {
  const { formatMessage } = intl;
  if (!comparison) return formatMessage("car.comparison.pending");
  const { own, rival, winner, seeds, agreeing, withinNoise } = comparison;
  if (drivers.isInProgress && own === null) {
    const driverName = getCapitalizedDriverName(intl, drivers.rival);
    return rival === null
      ? formatMessage("car.comparison.challengeUnparked", { driverName })
      : formatMessage("car.comparison.challenge", { driverName, step: rival });
  }
  const result = describeWinner(intl, comparison, drivers);
  if (seeds === 1) return result;
  const agreement = { seeds, agreeing, isWithinNoise: withinNoise };
  return `${result} ${formatMessage(winner ? "car.comparison.sameWinner" : "car.comparison.noWinner", agreement)}`;
}
