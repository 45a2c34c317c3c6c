// Reads each figure's attributes from its definition, for the manifest, the reference and the tests.

import { importSource } from "./bundles.mjs";

export async function readFigures() {
  const source = await importSource("figures/definitions.js", "element/definition.js", "element/serialization.js");
  const { definitions, getFields, getDefaults, NAME_LIST_OPTIONS, toKebabCase, writeValue } = source;
  return definitions.map((definition) => {
    const defaults = getDefaults(definition);
    const attributes = Object.entries(getFields(definition)).map(([key, field]) => ({
      key,
      name: toKebabCase(key),
      field,
      isSetting: key in definition.declaration.settings,
      defaultText: NAME_LIST_OPTIONS.includes(key) ? toKebabCase(defaults[key]) : writeValue(defaults[key]),
    }));
    return { tag: `freewheel-${definition.name}`, definition, attributes, defaults };
  });
}
