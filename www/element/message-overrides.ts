// Finds and reads an author's messages: those of the page, of a child script, and of `messages`.

import { FIGURE_ARGUMENTS } from "../generated/message-types.js";
import { ENGLISH } from "../i18n/catalogs.js";
import { type Catalog, validateCatalog } from "../i18n/message-syntax.js";
import { fetchText, isInlineJson } from "./fetch-text.js";

/** Marks a JSON script as messages. Its value, if it has one, is the URL of a file. */
export const MESSAGES_MARKER = "data-freewheel-messages";
const MAX_LISTED_ERRORS = 3;

export const getLanguage = (locale: string): string => locale.trim().toLowerCase().split(/[-_]/)[0];

/** One source of messages: JSON text, or the URL of a JSON file. */
export type OverrideSource = { json: string } | { url: string };

/** The sources that apply to `figure`, from the lowest precedence to the highest. */
export function findOverrideSources(figure: HTMLElement, language: string, messages: string): OverrideSource[] {
  const scripts = [...figure.ownerDocument.querySelectorAll<HTMLElement>(`script[${MESSAGES_MARKER}]`)];
  const pageScripts = scripts.filter(({ parentElement }) => !parentElement?.localName.startsWith("freewheel-"));
  const childScripts = figure.querySelectorAll<HTMLElement>(`:scope > script[${MESSAGES_MARKER}]`);
  const scriptSources = [...pageScripts, ...childScripts]
    .filter(({ lang }) => !lang || getLanguage(lang) === language)
    .map((script): OverrideSource => {
      const url = script.getAttribute(MESSAGES_MARKER)?.trim();
      // XHTML and Markdown processors write a valueless attribute with its name as its value.
      return url && url !== MESSAGES_MARKER ? { url } : { json: script.textContent ?? "" };
    });
  if (!messages.trim()) return scriptSources;
  return [...scriptSources, isInlineJson(messages) ? { json: messages } : { url: messages.trim() }];
}

function parseMessages(json: string, origin: string): object {
  let messages: unknown;
  try {
    messages = JSON.parse(json.trim() || "{}");
  } catch (error) {
    throw new Error(`${origin} must be JSON: ${(error as Error).message}`);
  }
  if (typeof messages === "object" && messages && !Array.isArray(messages)) return messages;
  throw new Error(`${origin} must be an object that maps keys to text; received ${json.trim().slice(0, 40)}`);
}

async function readSource(source: OverrideSource): Promise<{ catalog: Catalog; errors: string[] }> {
  const origin = "url" in source ? `messages “${source.url}”` : "messages";
  try {
    const json = "url" in source ? await fetchText("messages", source.url) : source.json;
    const { catalog, errors } = validateCatalog(parseMessages(json, origin), ENGLISH.catalog, FIGURE_ARGUMENTS);
    return { catalog, errors: errors.map((error) => `${origin}: ${error}`) };
  } catch (error) {
    return { catalog: {}, errors: [(error as Error).message] };
  }
}

/** Merges the valid messages of `sources`. `error` describes the invalid ones, if there are any. */
export async function readOverrides(sources: OverrideSource[]): Promise<{ catalog: Catalog; error?: Error }> {
  const results = await Promise.all(sources.map(readSource));
  const catalog = Object.assign({}, ...results.map((result) => result.catalog));
  const errors = results.flatMap((result) => result.errors);
  if (!errors.length) return { catalog };
  const omittedNote = errors.length > MAX_LISTED_ERRORS ? [`${errors.length} messages are invalid in all`] : [];
  return { catalog, error: new Error(`${[...errors.slice(0, MAX_LISTED_ERRORS), ...omittedNote].join(". ")}.`) };
}
