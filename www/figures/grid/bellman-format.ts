// Formats a cell's Bellman backups as equations, with enough digits that the printed terms sum to the printed total.

import type { Backup } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { roundSignificant } from "../../i18n/number-formats.js";

const MIN_SIGNIFICANT_DIGITS = 4;
const MAX_SIGNIFICANT_DIGITS = 15;
/** A total below this fraction of its largest term is rounding error, and is printed as 0. */
const ZERO_TOLERANCE = 1e-13;

export interface BackupEquation {
  terms: string[];
  total: string;
  isGreedy: boolean;
}

/** The factor makes a decimal tie round away from zero even if its binary representation is slightly smaller. */
const roundHalfAwayFromZero = (value: number, digits: number): number => roundSignificant(value * (1 + 1e-14), digits);

/** The smallest digit count from `minDigits` that `isSufficient`, capped at `MAX_SIGNIFICANT_DIGITS`. */
function findMinDigits(isSufficient: (digits: number) => boolean, minDigits: number): number {
  let digits = minDigits;
  while (digits < MAX_SIGNIFICANT_DIGITS && !isSufficient(digits)) digits++;
  return digits;
}

/** If `isExpanded`, each one-step return is written as reward + discount × value, and otherwise as one number. */
function formatBackup(
  { formatSignificant }: Localizer,
  { transitions, worth, best }: Backup,
  discount: number,
  totalDigits: number,
  isExpanded: boolean,
): BackupEquation {
  const magnitude = Math.max(...transitions.map(({ reward, total }) => Math.max(Math.abs(reward), Math.abs(total))));
  const roundTotal = (value: number): number =>
    Math.abs(value) < ZERO_TOLERANCE * magnitude ? 0 : roundHalfAwayFromZero(value, totalDigits);
  const formatTerms = (digits: number): [text: string, printedValue: number][] => {
    const roundTerm = (number: number): number => roundSignificant(number, digits);
    const formatNumber = (number: number): string => formatSignificant(number, digits);
    const formatFactor = (number: number): string => (number < 0 ? `(${formatNumber(number)})` : formatNumber(number));
    return transitions.map(({ probability, reward, value, total }) => {
      if (!isExpanded)
        return [`${formatNumber(probability)}×${formatFactor(total)}`, roundTerm(probability) * roundTerm(total)];
      const returnText = `${formatNumber(reward)} + ${formatNumber(discount)}×${formatFactor(value)}`;
      const text = probability < 1 ? `${formatNumber(probability)}×(${returnText})` : returnText;
      return [text, roundTerm(probability) * (roundTerm(reward) + roundTerm(discount) * roundTerm(value))];
    });
  };
  const matchesTotal = (digits: number): boolean =>
    roundTotal(formatTerms(digits).reduce((sum, [, value]) => sum + value, 0)) === roundTotal(worth);
  const terms = formatTerms(findMinDigits(matchesTotal, totalDigits)).map(([text]) => text);
  return { terms, total: formatSignificant(roundTotal(worth), totalDigits), isGreedy: best };
}

/** One equation for each action. With slip, only that of the first greedy action is expanded, to limit the width. */
export function formatBackups(intl: Localizer, backups: Backup[], discount: number): BackupEquation[] {
  const firstGreedy = backups.find(({ best }) => best);
  const distinguishesGreedy = (digits: number): boolean => {
    const greedyTotal = roundHalfAwayFromZero(firstGreedy?.worth ?? 0, digits);
    return backups.every(({ best, worth }) => best || roundHalfAwayFromZero(worth, digits) !== greedyTotal);
  };
  const digits = findMinDigits(distinguishesGreedy, MIN_SIGNIFICANT_DIGITS);
  return backups.map((backup) =>
    formatBackup(intl, backup, discount, digits, backup === firstGreedy || backup.transitions.length === 1),
  );
}
