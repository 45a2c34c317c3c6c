// Locale-aware number formats for display. Attributes, links and CSV files do not use them.

/** Limits the decimals of a value that underflows. */
const MAX_DECIMALS = 12;
/** A fraction this close to 0 or 1 is taken as exact, since sums of probabilities have this rounding error. */
const EPSILON = 1e-12;
/** `formatSignificant` uses scientific notation outside this range of magnitudes. */
const [MIN_PLAIN_MAGNITUDE, MAX_PLAIN_MAGNITUDE] = [1e-6, 1e21];

export const roundSignificant = (value: number, digits: number): number => Number(value.toPrecision(digits));

/** The number of decimals that shows the first significant digit of `value`, and at least `minDecimals`. */
export const getDecimals = (value: number, minDecimals = 0): number =>
  Math.min(MAX_DECIMALS, Math.max(minDecimals, Math.ceil(-Math.log10(value))));

/** The decimals of a percentage at which `[low, high]` is at least five units of the last digit wide. */
export const getRangeDecimals = ([low, high]: readonly number[]): number => getDecimals((100 * (high - low)) / 5);

/** Returns a formatter that writes U+2212 for a minus sign, and no sign for a negative zero. */
export function createNumberFormatter(
  locale: string,
  options: Intl.NumberFormatOptions = {},
): (value: number) => string {
  const { format } = new Intl.NumberFormat(locale, { signDisplay: "negative", ...options });
  return (value) => format(value).replaceAll("-", "−");
}

export type NumberFormats = ReturnType<typeof createNumberFormats>;

export function createNumberFormats(locale: string) {
  /** Creates the formatter for each digit count on first use, because constructing one is slow. */
  function createFormatterByDigits(getOptions: (digits: number) => Intl.NumberFormatOptions) {
    const formatters: ((value: number) => string)[] = [];
    return (value: number, digits: number): string => {
      formatters[digits] ??= createNumberFormatter(locale, { useGrouping: false, ...getOptions(digits) });
      return formatters[digits](value);
    };
  }
  const getFixedOptions = (digits: number) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });
  const fixed = createFormatterByDigits(getFixedOptions);
  const grouped = createFormatterByDigits((digits) => ({ ...getFixedOptions(digits), useGrouping: "auto" }));
  const percent = createFormatterByDigits((digits) => ({ ...getFixedOptions(digits), style: "percent" }));
  const significant = createFormatterByDigits((digits) => ({ maximumSignificantDigits: digits }));
  const scientific = createFormatterByDigits((digits) => ({
    maximumSignificantDigits: digits,
    notation: "scientific",
  }));

  const formatFixed = (value: number, decimals = 2): string => fixed(value, decimals);

  /** Formats `value` with at most `digits` significant digits. */
  function formatSignificant(value: number, digits = 3): string {
    const magnitude = Math.abs(value);
    const isPlain = magnitude === 0 || (magnitude >= MIN_PLAIN_MAGNITUDE && magnitude < MAX_PLAIN_MAGNITUDE);
    return isPlain ? significant(value, digits) : scientific(value, digits).replace("E", "e");
  }

  /** A fraction as a percentage. One that would round to 0% or 100% without being so gives a bound, such as "<1%". */
  function formatPercent(fraction: number, decimals = 0): string {
    const unit = 10 ** -(decimals + 2);
    const text = percent(fraction, decimals);
    if (fraction > EPSILON && fraction < unit / 2) return `<${percent(unit, decimals)}`;
    if (fraction < 1 - EPSILON && text === percent(1, decimals)) return `>${percent(1 - unit, decimals)}`;
    return text;
  }

  return {
    formatFixed,
    formatSignificant,
    formatPercent,
    formatCount: (value: number): string => grouped(value, 0),

    /** As `formatPercent`, but clamped so that a computed probability is never displayed as 0% or 100%. */
    formatProbability: (probability: number): string => formatPercent(Math.min(0.999, Math.max(0.001, probability))),

    /** A range of fractions as percentages, such as "59.7–60.3%". */
    formatPercentRange: (range: readonly number[], decimals = getRangeDecimals(range)): string =>
      `${fixed(100 * range[0], decimals)}–${percent(range[1], decimals)}`,

    /** Two parts and their total, rounded so that the printed parts add up to the printed total. */
    formatAdditiveParts(total: number, first: number, decimals = 2): [total: string, first: string, second: string] {
      const [roundedTotal, roundedFirst] = [total, first].map((value) => Number(value.toFixed(decimals)));
      return [
        fixed(roundedTotal, decimals),
        fixed(roundedFirst, decimals),
        fixed(roundedTotal - roundedFirst, decimals),
      ];
    },
  };
}
