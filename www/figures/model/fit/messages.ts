// What a fit shows about each parameter, in sentences.

import type { Fit, ParameterEstimate } from "../../../engine/index.js";
import type { Localizer } from "../../../i18n/localizer.js";
import { shortenLabel } from "../labels.js";

export const formatInterval = (
  { formatMessage, formatSignificant }: Localizer,
  [low, high]: readonly number[],
): string => formatMessage("model.fit.interval", { low: formatSignificant(low), high: formatSignificant(high) });

function describeEstimate(intl: Localizer, { label, verdict, interval, best }: ParameterEstimate): string {
  const [low, high, value] = [...interval, best].map((number) => intl.formatSignificant(number));
  return intl.formatMessage(`model.verdict.${verdict}`, { label: shortenLabel(label), low, high, value });
}

export function describeFit(intl: Localizer, { parameters, tradeOff }: Fit): string {
  const sentences = parameters.map((estimate) => describeEstimate(intl, estimate));
  if (tradeOff) {
    const [first, second] = tradeOff.map((axis) => shortenLabel(parameters[axis].label));
    sentences.push(intl.formatMessage("model.fit.tradeOff", { first, second }));
  }
  return sentences.join(" ");
}

export const describeLikelihood = (intl: Localizer, { bestLogLikelihood, chanceLogLikelihood }: Fit): string =>
  intl.formatMessage("model.fit.likelihood", {
    best: intl.formatFixed(bestLogLikelihood, 1),
    chance: intl.formatFixed(chanceLogLikelihood, 1),
  });
