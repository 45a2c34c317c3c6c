// Serialization of names and inputs for attributes and links. Values are parsed and validated in Rust.

import { type Declaration, readValue, type TimedInput, type Value } from "../engine/index.js";

export const toKebabCase = (name: string): string =>
  name.replace(/[A-Z]/g, (character) => `-${character.toLowerCase()}`);

/** Finds `rawName` in `names`, ignoring case and separators. */
export function findName(names: string[], rawName: string): string | undefined {
  const normalizeName = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, "");
  return names.find((name) => normalizeName(name) === normalizeName(rawName));
}

/** The error's message, with the first segment of its `field` path in kebab case, as attributes are spelled. */
export function formatError(error: unknown): string {
  const { message = String(error), field } = Object(error) as { message?: string; field?: string };
  return field ? message.replace(field, () => field.replace(/^\w+/, toKebabCase)) : message;
}

export function writeValue(value: Value): string {
  return Array.isArray(value) && Array.isArray(value[0]) ? value.join(";") : String(value);
}

/** Parses one input or setting change. An unknown name is passed through, for the simulation to reject. */
export function readInput({ settings, inputs }: Declaration, rawName: string, text: string): [string, Value] {
  const fields = { ...settings, ...inputs };
  const name = findName(Object.keys(fields), rawName);
  return name ? [name, readValue(name, fields[name], text)] : [rawName.trim(), text];
}

/** Reads `12:position:-1;30:goal:0.7`. */
export function readInputs(declaration: Declaration, text: string): TimedInput[] {
  const entries = text.split(/[;\n]/).filter((entry) => entry.trim());
  return entries.map((entry) => {
    const [step, name, value, extraPart] = entry.split(":");
    if (!/^\s*\d+\s*$/.test(step) || value === undefined || extraPart !== undefined) {
      throw new Error(`inputs must be step:name:value, with ; between them; received "${entry.trim()}"`);
    }
    return [Number(step), ...readInput(declaration, name, value)];
  });
}

export function writeInputs(inputs: TimedInput[]): string {
  return inputs.map(([step, name, value]) => `${step}:${toKebabCase(name)}:${writeValue(value)}`).join(";");
}
