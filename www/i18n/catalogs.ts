// The shipped catalogs, which the build merges from `locales/` and the figures' definitions.

import english from "../generated/locales/en.js";
import type { MessageSource } from "./localizer.js";
import type { Catalog } from "./message-syntax.js";

export const ENGLISH: MessageSource = { language: "en", catalog: english };

const TRANSLATION_LOADERS = new Map<string, () => Promise<{ default: Catalog }>>([
  ["de", () => import("../generated/locales/de.js")],
]);

/** Resolves to undefined if no translation into `language` is shipped. */
export async function loadTranslation(language: string): Promise<MessageSource | undefined> {
  const translation = await TRANSLATION_LOADERS.get(language)?.();
  return translation && { language, catalog: translation.default };
}
