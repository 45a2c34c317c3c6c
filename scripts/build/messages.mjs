// Merges each language's messages into one catalog in www/generated, and derives their types from the English.

import { globSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { runEsbuild } from "./bundles.mjs";

const LOCALES_DIRECTORY = "www/i18n/locales";
/** The controls that mean the same in every figure, and so share their keys. */
const COMMON_CONTROLS = ["speed", "seed"];
const ARGUMENT_TYPES = { number: "number", choice: "string | boolean", text: "string | readonly string[]" };

/** `importSource` cannot be used, since the modules that it bundles import the files that are generated here. */
async function importDefinitions() {
  const paths = ["figures/definitions.js", "element/definition.js", "i18n/message-syntax.js"];
  const contents = paths.map((path) => `export * from "./${path}";`).join("\n");
  const { outputFiles } = await runEsbuild({ stdin: { contents, resolveDir: "www" } });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { definitions, getFields, getDefaults, getArgumentKinds, validateCatalog } = await importDefinitions();

export { getArgumentKinds };

const escapeMessage = (text) => text.replace(/'(?=['{}])/g, "''").replace(/[{}]+/g, "'$&'");

function listControlMessages(definition, [name, { label, meaning, ends, options = [] }]) {
  if (!label) return [];
  const prefix = `${COMMON_CONTROLS.includes(name) ? "common" : definition.name}.control.${name}`;
  return [
    [`${prefix}.label`, label],
    [`${prefix}.hint`, meaning.replaceAll("`", "")],
    ...(ends ?? []).map((text, index) => [`${prefix}.${index ? "high" : "low"}`, text]),
    ...options.map((option) => [`${definition.name}.choice.${option}`, definition.choiceLabels?.[option] ?? option]),
  ];
}

/** The words that a definition and its Rust declaration hold, so that each is written once. */
const listDefinitionMessages = (definition) =>
  [
    [`${definition.name}.title`, definition.title],
    ...Object.entries(definition.panels).map(([panel, text]) => [`${definition.name}.panel.${panel}`, text]),
    ...Object.entries(getFields(definition)).flatMap((field) => listControlMessages(definition, field)),
  ].map(([key, text]) => [key, escapeMessage(text)]);

function readCatalog(language) {
  const paths = globSync(`${LOCALES_DIRECTORY}/${language}/*.json`).sort();
  return Object.assign({}, ...paths.map((path) => JSON.parse(readFileSync(path, "utf8"))));
}

/** The names of the arguments that every message of a figure receives, by figure. */
export const FIGURE_ARGUMENTS = Object.fromEntries(
  definitions.map((definition) => [
    definition.name,
    Object.keys(definition.getMessageArguments?.(getDefaults(definition)) ?? {}),
  ]),
);

/** Every message in English, grouped by the first segment of its key. */
export const ENGLISH_CATALOG = Object.fromEntries(
  Object.entries({ ...Object.fromEntries(definitions.flatMap(listDefinitionMessages)), ...readCatalog("en") }).sort(
    ([a], [b]) => a.split(".")[0].localeCompare(b.split(".")[0], "en"),
  ),
);

export const TRANSLATIONS = Object.fromEntries(
  readdirSync(LOCALES_DIRECTORY)
    .filter((language) => language !== "en")
    .map((language) => [language, readCatalog(language)]),
);

function formatArgumentsMember([key, message]) {
  const members = Object.entries(getArgumentKinds(message))
    .filter(([name]) => !FIGURE_ARGUMENTS[key.split(".")[0]]?.includes(name))
    .map(([name, kind]) => `${name}: ${ARGUMENT_TYPES[kind]}`);
  return `  ${JSON.stringify(key)}: { ${members.join("; ")} };\n`;
}

/** Throws if a message is malformed, or if a translation has a key or an argument that the English lacks. */
export function writeMessages() {
  mkdirSync("www/generated/locales", { recursive: true });
  for (const [language, messages] of Object.entries({ en: ENGLISH_CATALOG, ...TRANSLATIONS })) {
    const { errors } = validateCatalog(messages, ENGLISH_CATALOG, FIGURE_ARGUMENTS);
    if (errors.length) throw new Error(`Invalid messages in ${LOCALES_DIRECTORY}/${language}:\n${errors.join("\n")}`);
    const source = `export default ${JSON.stringify(messages, null, 2)} as Record<string, string>;\n`;
    writeFileSync(`www/generated/locales/${language}.ts`, source);
  }
  writeFileSync(
    "www/generated/message-types.ts",
    `export interface MessageArguments {\n${Object.entries(ENGLISH_CATALOG).map(formatArgumentsMember).join("")}}
export const FIGURE_ARGUMENTS: Record<string, string[]> = ${JSON.stringify(FIGURE_ARGUMENTS)};\n`,
  );
  writeFileSync("dist/freewheel-messages.json", `${JSON.stringify(ENGLISH_CATALOG, null, 2)}\n`);
}
