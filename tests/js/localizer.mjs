// Localizers for tests that run without an element.

import { importSource } from "../../scripts/build/bundles.mjs";

const { createLocalizer, ENGLISH, loadTranslation, definitions, getDefaults } = await importSource(
  "i18n/localizer.ts",
  "i18n/catalogs.ts",
  "figures/definitions.ts",
  "element/definition.ts",
);
const GERMAN = await loadTranslation("de");

/** `locale` is "en" or "de". `values` are the attributes from which `figure` derives its message arguments. */
export function createTestLocalizer(figure = "car", locale = "en", values = {}) {
  const definition = definitions.find(({ name }) => name === figure);
  const figureArguments = definition.getMessageArguments?.({ ...getDefaults(definition), ...values });
  return createLocalizer({ locale, sources: locale === "de" ? [GERMAN, ENGLISH] : [ENGLISH], figure, figureArguments });
}
