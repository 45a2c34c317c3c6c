// Conversion between an element's attributes and a figure's saved run and options.

import { readValue, type Value } from "../engine/index.js";
import { type AnySavedRun, getChangedValues, pickValues, type Values } from "../player/values.js";
import { type Definition, getDefaults, getFields, NAME_LIST_OPTIONS } from "./definition.js";
import { findName, readInputs, toKebabCase, writeInputs, writeValue } from "./serialization.js";

export type AttributePairs = [name: string, text: string][];

export const getAttributeNames = (definition: Definition): string[] =>
  Object.keys(getFields(definition)).map(toKebabCase);

/** Parses a list of panel or control names, and normalizes each to its declared form. */
function readNameList(definition: Definition, optionName: string, text: string): string {
  const controls = Object.entries(getFields(definition)).flatMap(([name, { label }]) => (label ? [name] : []));
  const names = [
    "none",
    ...(optionName === "more" ? [] : ["auto"]),
    ...(optionName === "panels" ? Object.keys(definition.panels) : controls),
  ];
  const resolveName = (rawName: string): string => {
    const name = findName(names, rawName);
    if (name) return name;
    throw new Error(`${optionName} must be among ${names.map(toKebabCase).join(", ")}; received "${rawName}"`);
  };
  return (text.match(/[^\s,;]+/g) ?? ["none"]).map(resolveName).join(" ");
}

function readSiteUrl(text: string): string {
  // A URL without a scheme is relative to the page.
  const scheme = /^[^/?#]*:/.exec(text.trim())?.[0] ?? "http:";
  if (!/^https?:$/i.test(scheme)) throw new Error(`site must be an http or https address; received "${text}"`);
  return text;
}

/**
 * Whether `attribute` is a global HTML attribute or matches a framework's pattern, and so is not a misspelled
 * setting.
 */
function isForeignAttribute(attribute: string): boolean {
  for (const property in HTMLElement.prototype) if (property.toLowerCase() === attribute) return true;
  return /^(data-|aria-|item|on|\w\w?-|(class|is|exportparts|xmlns|name|key|ref|markdown)$)|[^a-z-]/.test(attribute);
}

export function omitForeignAttributes(definition: Definition, pairs: AttributePairs): AttributePairs {
  const names = Object.keys(getFields(definition));
  return pairs.filter(([attribute]) => findName(names, attribute) || !isForeignAttribute(attribute));
}

/** Returns the value of every setting and option. Throws for the first invalid attribute. */
export function readAttributes(definition: Definition, pairs: AttributePairs): Values {
  const fields = getFields(definition);
  const readPair = ([attribute, text]: AttributePairs[number]): [string, Value] => {
    const name = findName(Object.keys(fields), attribute);
    if (!name) throw new Error(`${attribute} is not an attribute; use ${getAttributeNames(definition).join(", ")}`);
    if (NAME_LIST_OPTIONS.includes(name)) return [name, readNameList(definition, name, text)];
    if (name === "site") return [name, readSiteUrl(text)];
    if (fields[name].kind === "text") return [name, text];
    // XHTML and Markdown processors write a valueless `loop` as loop="loop".
    return [name, readValue(name, fields[name], fields[name].kind === "flag" && text === attribute ? "" : text)];
  };
  const providedValues = Object.fromEntries(pairs.map(readPair));
  return { ...getDefaults(definition, providedValues), ...providedValues };
}

/** The minimal attributes from which `readAttributes` reproduces `values`. */
export function writeAttributes(definition: Definition, values: Values): AttributePairs {
  const nonDefaultValues = getChangedValues(values, getDefaults(definition));
  const requiredValues = getChangedValues(values, getDefaults(definition, nonDefaultValues));
  return Object.keys(getFields(definition))
    .filter((name) => name in requiredValues)
    .map((name) => [
      toKebabCase(name),
      NAME_LIST_OPTIONS.includes(name) ? toKebabCase(String(requiredValues[name])) : writeValue(requiredValues[name]),
    ]);
}

export const pickSettings = ({ declaration }: Definition, values: Values): Values =>
  pickValues(values, (name) => name in declaration.settings);

export const pickOptions = ({ declaration }: Definition, values: Values): Values =>
  pickValues(values, (name) => !(name in declaration.settings) && name !== "at" && name !== "inputs");

export function toSavedRun(definition: Definition, values: Values): AnySavedRun {
  const inputs = readInputs(definition.declaration, String(values.inputs));
  return { settings: pickSettings(definition, values), inputs, step: Number(values.at) };
}

export function fromSavedRun({ settings, inputs, step }: AnySavedRun): Values {
  return { ...settings, at: step, inputs: writeInputs(inputs) };
}
