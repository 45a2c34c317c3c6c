// The author's names for the arms, the trials and the successes, read from their attributes.

const MAX_ARMS = 10;
const MAX_TEXT_LENGTH = 1000;
/** Candidates for the separator of a list, in order of precedence. None matches inside parentheses. */
const LIST_SEPARATORS = [
  /[\n\t;；]/,
  /\|/,
  // Tried first so that a decimal comma, as in "2,5 mg, 5 mg", does not separate.
  /(?<!\d),|,(?!\d)|[，、،]/,
  /,/,
  /\//,
].map(({ source }) => new RegExp(`(?:${source})(?![^(]*\\))`));
const QUOTED_ITEM = /["“„'‘]((?:\\.|[^\\])*?)["”“'’]\s*(?:[,;]\s*|$)/gy;
/** A plural that is written as an ending: "patient(s)", "Patient/-en" or "recovery/ies". */
const PLURAL_SUFFIX = /^(.+?)(?:\s?\(-?(\p{Ll}{1,3})\)|\/-(\p{Ll}+)|\/(s|es|ies|n|en|e|er))$/u;
/** A German word for both genders, such as "Patient/-innen", whose slash separates nothing. */
const GENDER_SUFFIX = /\/-?innen$/;

export interface RetellingOptions {
  armNames: string;
  trialNames: string;
  successNames: string;
  look: string;
}

/** `singular` is "" unless the author gave it, since it cannot be derived in every language. */
interface Noun {
  singular: string;
  plural: string;
}

const normalizeSpaces = (text: string): string => text.replace(/[\s\u200b\ufeff]+/g, " ").trim();

/** Splits a list as it is typed, pasted from a spreadsheet, or printed by JSON or Python. Keeps empty inner items. */
function splitList(text: string): string[] {
  const content = text
    .trim()
    // A line break after a separator only wraps the list.
    .replace(/(?<=[,;|])\s*\n/g, " ")
    .replace(/^\[(.*)\]$/s, "$1")
    .trim();
  const quotedItems = [...content.matchAll(QUOTED_ITEM)];
  const separator = LIST_SEPARATORS.find((candidate) => candidate.test(content.replace(/[;|]$/, "")));
  const items =
    quotedItems.map(([match]) => match).join("") === content
      ? quotedItems.map(([, item]) => item.replace(/\\(.)/g, "$1"))
      : content.split(separator ?? "\n");
  const names = items.map((item) => normalizeSpaces(item.replace(/[,;|]\s*$/, "")));
  return names.slice(0, names.findLastIndex(Boolean) + 1);
}

export const parseArmNames = splitList;

function parseNounForms(text: string): string[] {
  const name = normalizeSpaces(text);
  if (GENDER_SUFFIX.test(name)) return name.split(/\s*[,;|]\s*/);
  const [, singular, ...suffixes] = PLURAL_SUFFIX.exec(name) ?? [];
  if (!singular) return splitList(text).filter(Boolean);
  const suffix = suffixes.join("");
  return [singular, (suffix === "ies" ? singular.replace(/y$/, "") : singular) + suffix];
}

function parseNoun(text: string): Noun {
  const [first = "", second] = parseNounForms(text);
  if (second === undefined) return { singular: "", plural: first };
  const isReversed = [`${second}s`, `${second}es`, second.replace(/y$/, "ies")].includes(first);
  return isReversed ? { singular: second, plural: first } : { singular: first, plural: second };
}

/** Throws if an attribute cannot be read as names. */
export function validateNames({ armNames = "", trialNames = "", successNames = "" }: Partial<RetellingOptions>): void {
  const nouns = { "trial-names": trialNames, "success-names": successNames };
  for (const [attribute, text] of Object.entries({ "arm-names": armNames, ...nouns })) {
    if (text.length > MAX_TEXT_LENGTH)
      throw new Error(`${attribute} must have at most ${MAX_TEXT_LENGTH} characters; received ${text.length}`);
  }
  const armCount = parseArmNames(armNames).length;
  if (armCount === 1 || armCount > MAX_ARMS)
    throw new Error(`arm-names must be 2 to ${MAX_ARMS} names with commas between them; received "${armNames}"`);
  for (const [attribute, text] of Object.entries(nouns)) {
    if (parseNounForms(text).length > 2)
      throw new Error(
        `${attribute} must be a plural, or a singular and its plural ("patient, patients"); received "${text}"`,
      );
  }
}

/** `name` with a capital, unless its first word has one already, as "iPhone" does. */
const toHeading = (name: string): string => name.replace(/^\p{Ll}(?!\S*\p{Lu})/u, (letter) => letter.toUpperCase());

/**
 * The arguments of all of the bandit's messages. An empty name is replaced by its `bandit.term.*` message. If a
 * `*Forms` argument is "plural", a message must not use that noun's singular.
 */
export function getMessageArguments({ trialNames, successNames, look }: RetellingOptions): Record<string, string> {
  const [trial, success] = [trialNames, successNames].map(parseNoun);
  const getForms = ({ singular, plural }: Noun): string => (plural && !singular ? "plural" : "both");
  return {
    story: look === "shop" && !trial.plural && !success.plural ? "shop" : "plain",
    trialForms: getForms(trial),
    trial: trial.singular,
    trials: trial.plural,
    trialsHeading: toHeading(trial.plural),
    successForms: getForms(success),
    success: success.singular,
    successes: success.plural,
    successesHeading: toHeading(success.plural),
  };
}
