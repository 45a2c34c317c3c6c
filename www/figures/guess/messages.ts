import type { ParkedCarObservation } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";

export function describeEstimate(
  { formatMessage, formatFixed, formatAdditiveParts }: Localizer,
  { readings, position, belief, predictionError }: ParkedCarObservation,
  guess: number,
  fog: boolean,
): string {
  const estimate = { count: readings.length, belief: formatFixed(belief, 1) };
  if (!fog) {
    return formatMessage("guess.summary.revealed", {
      ...estimate,
      position: formatFixed(position, 1),
      guess: formatFixed(guess, 1),
    });
  }
  if (predictionError === null) return formatMessage("guess.summary.instructions");
  if (readings.length > 1) return formatMessage("guess.summary.readings", estimate);
  const [reading, guessText, error] = formatAdditiveParts(readings[0], guess, 1);
  return formatMessage("guess.summary.firstReading", { guess: guessText, reading, error: error.replace("−", "") });
}
