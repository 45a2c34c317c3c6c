// Converts xtask's declarations.json to TypeScript: data for the figures, and types for users.

import { readFileSync, writeFileSync } from "node:fs";

export const readDeclarations = () => JSON.parse(readFileSync("www/generated/declarations.json", "utf8"));

/** Returns the TypeScript type of a `ValueSchema`. */
export function formatSchemaType(schema) {
  if (schema.kind === "choice") return schema.options.map((option) => JSON.stringify(option)).join(" | ");
  if (schema.kind === "list") return `${formatSchemaType(schema.item)}[]`;
  return { flag: "boolean", number: "number", text: "string" }[schema.kind];
}

function formatMember([name, field]) {
  const defaultNote = "default" in field ? ` Default: \`${JSON.stringify(field.default)}\`.` : "";
  return `  /** ${field.meaning} It is ${field.accepts}.${defaultNote} */\n  ${name}: ${formatSchemaType(field)};\n`;
}

const formatInterfaceBody = (fields) => `{\n${fields.map(formatMember).join("")}}`;

function formatInterfaces([name, { settings, inputs, columns, observation }]) {
  const liveSettings = Object.entries(settings).filter(([, field]) => field.live);
  return `export interface ${name}Settings ${formatInterfaceBody(Object.entries(settings))}
export interface ${name}Input ${formatInterfaceBody([...Object.entries(inputs), ...liveSettings])}
export interface ${name}Types {
  settings: ${name}Settings;
  input: ${name}Input;
  observation: types.${observation};
  columns: Record<${formatSchemaType({ kind: "choice", options: columns })}, number>;
}
`;
}

const toCamelCase = (name) => name.replace(/_(.)/g, (_, character) => character.toUpperCase());

function formatDeclaration([name, { settings, inputs, fields, columns, maxSteps }]) {
  const declaration = { name, settings, inputs, fields: fields.map(toCamelCase), columns, maxSteps };
  return `export const ${name}: Declaration = ${JSON.stringify(declaration, null, 2)};\n`;
}

export function writeDeclarations() {
  const simulations = Object.entries(readDeclarations());
  const writeModule = (file, imports, formatSimulation) =>
    writeFileSync(`www/generated/${file}`, `${imports}\n${simulations.map(formatSimulation).join("")}`);
  writeModule("settings.ts", 'import type * as types from "./observations.js";', formatInterfaces);
  writeModule("declarations.ts", 'import type { Declaration } from "../engine/declaration.js";', formatDeclaration);
}
