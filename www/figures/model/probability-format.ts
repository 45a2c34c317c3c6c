import type { Localizer } from "../../i18n/localizer.js";

/** A percentage that reads "0%" only for 0, and "100%" only within 1e-12 of 1. Below 10% it has a decimal if needed. */
export function formatModelProbability({ formatPercent }: Localizer, probability: number): string {
  if (probability <= 0 || probability >= 0.1) return formatPercent(probability);
  if (probability < 0.001) return `<${formatPercent(0.001, 1)}`;
  return formatPercent(probability, Math.round(1000 * probability) % 10 ? 1 : 0);
}

/** Formats a recorded probability and its exact value, with a decimal if only that distinguishes them. */
export function formatProbabilityPair(intl: Localizer, recorded: number, exact = recorded): string[] {
  const texts = [recorded, exact].map((probability) => formatModelProbability(intl, probability));
  if (recorded === exact || texts[0] !== texts[1]) return texts;
  const preciseTexts = [recorded, exact].map((probability) => intl.formatPercent(probability, 1));
  return preciseTexts[0] === preciseTexts[1] ? texts : preciseTexts;
}
