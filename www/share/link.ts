// A link's fragment holds a figure's name and attributes: #figure=car&horizon=20&at=17&v=1. The version comes last, so
// that truncation is detectable.

import type { AttributePairs } from "../element/attributes.js";

export const LINK_VERSION = "1";
/** Approximately the longest URL that browsers open. */
export const MAX_LINK_LENGTH = 1_000_000;

const MAX_QUOTED_LENGTH = 40;

const quoteText = (text: string): string => `“${text.slice(0, MAX_QUOTED_LENGTH)}”`;

/** Returns undefined if the link would be too long to open. */
export function writeLink(figure: string, attributes: AttributePairs): string | undefined {
  const query = new URLSearchParams([["figure", figure], ...attributes, ["v", LINK_VERSION]]);
  const hash = `#${String(query).replace(/%(2C|2F|3A|3B)/g, decodeURIComponent)}`;
  return hash.length > MAX_LINK_LENGTH ? undefined : hash;
}

/** Parses `hash`, and throws if it is invalid. `getAllowedAttributes` returns undefined for an unknown figure. */
export function readLink(
  hash: string,
  getAllowedAttributes: (figure: string) => string[] | undefined,
): [string, AttributePairs] {
  if (hash.length > MAX_LINK_LENGTH) {
    throw new Error(`the URL fragment has ${hash.length} characters, and cannot be longer than ${MAX_LINK_LENGTH}`);
  }
  const pairs = [...new URLSearchParams(hash.replace(/^#/, ""))];
  const [firstKey, figure = ""] = pairs.shift() ?? [];
  const [lastKey, version] = pairs.pop() ?? [];
  if (firstKey !== "figure" || lastKey !== "v" || !version) {
    throw new Error(`the URL fragment is incomplete; it must start with figure=NAME and end with v=${LINK_VERSION}`);
  }
  // Mail and chat clients include a sentence's trailing punctuation in the URL.
  if (version.replace(/[.,;:!?)\]\s]+$/, "") !== LINK_VERSION) {
    throw new Error(
      `format version ${quoteText(version)} is unknown or newer than this page; expected ${LINK_VERSION}`,
    );
  }
  const allowedNames = getAllowedAttributes(figure);
  if (!allowedNames) throw new Error(`unknown figure ${quoteText(figure)} in the URL fragment`);
  const unknownPair = pairs.find(([name]) => !allowedNames.includes(name));
  if (unknownPair) {
    throw new Error(`the figure has no ${quoteText(unknownPair[0])}; a link may set ${allowedNames.join(", ")}`);
  }
  return [figure, pairs];
}
