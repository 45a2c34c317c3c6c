// Writes the Python package's generated files from the output of `npm run build`. A wheel needs both to have run.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { importSource } from "./build/bundles.mjs";
import { readFigures } from "./build/figures.mjs";
import { formatPythonLicenseNotices } from "./build/licenses.mjs";
import { MODELS } from "./build/models.mjs";

const OUTPUT_DIRECTORY = "python/src/freewheel/_generated";
const LICENSE_DIRECTORY = "python/licenses";

const { NAME_LIST_OPTIONS, toKebabCase } = await importSource("element/definition.js", "element/serialization.js");
const toSnakeCase = (name) => toKebabCase(name).replaceAll("-", "_");

/** What Python needs to validate a figure's attributes. */
function describeFigure({ definition, attributes }) {
  const controls = attributes.filter(({ field }) => field.label).map(({ name }) => name);
  const listNames = (key) => ["auto", "none", ...(key === "panels" ? Object.keys(definition.panels) : controls)];
  const describeAttribute = ({ key, name, field: { kind, min, max, whole, options, item }, isSetting }) => {
    const names = NAME_LIST_OPTIONS.includes(key) ? listNames(key).map(toKebabCase) : undefined;
    return [name, { kind, min, max, whole, options, item, isSetting, names }];
  };
  const defaults = Object.entries(definition.defaults ?? {}).filter(([key]) => key in definition.declaration.settings);
  return {
    title: definition.title,
    simulation: definition.declaration.name,
    attributes: Object.fromEntries(attributes.map(describeAttribute)),
    defaults: Object.fromEntries(defaults.map(([key, value]) => [toSnakeCase(key), value])),
  };
}

function formatFactory({ definition, attributes }) {
  const keywords = attributes.map(({ key, field }) => `        ${toSnakeCase(key)}: ${field.meaning}`);
  const docstring = [`${definition.title}.`, "", "    Args:", ...keywords, "    "].join("\n");
  return `def ${toSnakeCase(definition.name)}(**attributes: object) -> _Figure:
    r"""${docstring}"""
    return _Figure("${definition.name}", attributes)
`;
}

const figures = await readFigures();
// `show` is the function of the figure `model`.
const factories = figures.filter(({ definition }) => definition.name !== "model").map(formatFactory);
const files = {
  "__init__.py": "",
  "figures.py": ["from .._figure import Figure as _Figure\n", ...factories].join("\n\n"),
  "figures.json": JSON.stringify(
    Object.fromEntries(figures.map((figure) => [figure.definition.name, describeFigure(figure)])),
  ),
  "message-keys.json": JSON.stringify(Object.keys(JSON.parse(readFileSync("dist/freewheel-messages.json", "utf8")))),
  "models.json": JSON.stringify(MODELS),
  "freewheel-inline.js": readFileSync("dist/freewheel-inline.js"),
  "declarations.pyi": readFileSync("www/generated/declarations.pyi"),
  "model-keys.json": readFileSync("www/generated/model-keys.json"),
};

rmSync(OUTPUT_DIRECTORY, { recursive: true, force: true });
for (const directory of [OUTPUT_DIRECTORY, LICENSE_DIRECTORY]) mkdirSync(directory, { recursive: true });
for (const [name, contents] of Object.entries(files)) writeFileSync(`${OUTPUT_DIRECTORY}/${name}`, contents);
copyFileSync("LICENSE", `${LICENSE_DIRECTORY}/LICENSE`);
writeFileSync(`${LICENSE_DIRECTORY}/freewheel-licenses.txt`, await formatPythonLicenseNotices());
