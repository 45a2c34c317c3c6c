// Parses ICU MessageFormat. The build checks the shipped catalogs with it, and the element checks an author's messages.

import { type MessageFormatElement, parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { IntlMessageFormat } from "intl-messageformat";

/** Messages in ICU MessageFormat, by key. */
export type Catalog = Record<string, string>;

/** A `number` is formatted or selects a plural form, a `choice` selects a branch, and `text` is inserted. */
export type ArgumentKind = "number" | "choice" | "text";
export type ArgumentKinds = Record<string, ArgumentKind>;

/** Tags are literal text, so a message cannot contain markup. Throws if `message` is malformed. */
export const parseMessage = (message: string): MessageFormatElement[] => parse(message, { ignoreTag: true });

type ArgumentElement = Exclude<MessageFormatElement, { type: TYPE.literal | TYPE.pound }>;

function* listArguments(elements: MessageFormatElement[]): Generator<ArgumentElement> {
  for (const element of elements) {
    if (element.type === TYPE.literal || element.type === TYPE.pound) continue;
    yield element;
    if ("options" in element) for (const { value } of Object.values(element.options)) yield* listArguments(value);
  }
}

/**
 * An argument that is used both as text and as a number or a choice has the latter kind. Throws if `message` is
 * malformed.
 */
export function getArgumentKinds(message: string): ArgumentKinds {
  const kinds = new Map<string, ArgumentKind>();
  for (const element of listArguments(parseMessage(message))) {
    const { type, value: name } = element;
    // `Intl` rejects an invalid style only when a value is formatted.
    if ("style" in element && element.style) new IntlMessageFormat([element]).format({ [name]: 1 });
    if (type !== TYPE.argument) kinds.set(name, type === TYPE.select ? "choice" : "number");
    else if (!kinds.has(name)) kinds.set(name, "text");
  }
  return Object.fromEntries(kinds);
}

function findMessageError(message: unknown, allowedKinds: ArgumentKinds): string | undefined {
  if (typeof message !== "string") return `must be a string; received ${JSON.stringify(message)}`;
  let kinds: ArgumentKinds;
  try {
    kinds = getArgumentKinds(message);
  } catch (error) {
    const reason = (error as Error).message.toLowerCase().replaceAll("_", " ");
    return `must be in ICU MessageFormat (${reason}); received "${message}"`;
  }
  for (const [name, kind] of Object.entries(kinds)) {
    if (!Object.hasOwn(allowedKinds, name)) {
      const allowedNames = Object.keys(allowedKinds).map((allowedName) => `{${allowedName}}`);
      return `has no argument {${name}}; it accepts ${allowedNames.join(", ") || "no arguments"}`;
    }
    if (kind === "number" && allowedKinds[name] !== "number")
      return `must use {${name}} as text, since it is not a number`;
  }
}

/** The key of `reference` that shares the longest prefix with `key`, ignoring case. */
function findClosestKey(key: string, reference: Catalog): string {
  const getPrefixLength = (candidate: string): number =>
    [...`${candidate.toLowerCase()}\0`].findIndex((character, index) => character !== key.toLowerCase()[index]);
  return Object.keys(reference).reduce((best, other) =>
    getPrefixLength(other) > getPrefixLength(best) ? other : best,
  );
}

/**
 * Splits `messages` into those that can replace the message of the same key in `reference`, and an error for each of
 * the others. `figureArguments` lists the arguments that all messages of a figure receive.
 */
export function validateCatalog(
  messages: object,
  reference: Catalog,
  figureArguments: Record<string, string[]>,
): { catalog: Catalog; errors: string[] } {
  const getAllowedKinds = (key: string): ArgumentKinds => ({
    ...Object.fromEntries((figureArguments[key.split(".")[0]] ?? []).map((name) => [name, "text"])),
    ...getArgumentKinds(reference[key]),
  });
  const catalog: Catalog = {};
  const errors: string[] = [];
  for (const [key, message] of Object.entries(messages)) {
    const error = Object.hasOwn(reference, key)
      ? findMessageError(message, getAllowedKinds(key))
      : `is not a key; the closest is "${findClosestKey(key, reference)}"`;
    if (error) errors.push(`"${key}" ${error}`);
    else catalog[key] = message;
  }
  return { catalog, errors };
}
