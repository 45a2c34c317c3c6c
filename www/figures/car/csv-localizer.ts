import { ENGLISH } from "../../i18n/catalogs.js";
import { createLocalizer, type Localizer } from "../../i18n/localizer.js";

/** The names in CSV cells are data, so they depend on neither the language nor the author's messages. */
export const createCsvLocalizer = (): Localizer =>
  createLocalizer({ locale: ENGLISH.language, sources: [ENGLISH], figure: "car" });
