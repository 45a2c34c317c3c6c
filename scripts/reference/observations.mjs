// Renders docs/observations.md from the generated TypeScript types, which carry the Rust doc comments.

import { readFileSync } from "node:fs";
import { ts } from "@custom-elements-manifest/analyzer";
import { readDeclarations } from "../build/declarations.mjs";
import { formatCode, formatPage, formatTable } from "./markdown.mjs";

const TYPES_PATH = "www/generated/observations.ts";

function readTypeAliases() {
  // `Series` is only the Rust name of a `Float64Array`.
  const text = readFileSync(TYPES_PATH, "utf8").replace(/(?<!type )\bSeries\b/g, "Float64Array");
  const source = ts.createSourceFile(TYPES_PATH, text, ts.ScriptTarget.Latest, true);
  return new Map(source.statements.map((alias) => [alias.name.text, alias]));
}

/** Returns the node's doc comment on one line, with rustdoc links reduced to their text. */
const getDocComment = (node) =>
  (ts.getTextOfJSDocComment(node.jsDoc?.at(-1).comment) ?? "")
    .replace(/\[(`[^`]+`)\](\([^)]*\))?/g, "$1")
    .replace(/\s+/g, " ");

const formatType = (node) =>
  formatCode(
    node
      .getText()
      .replace(/\/\*\*.*?\*\//gs, "")
      .replace(/\s+/g, " ")
      .replaceAll(", }", " }"),
  );

/** Adds to `names` every alias that `node` refers to, directly or indirectly, depth first. */
function collectTypeNames(node, aliases, names) {
  const name = ts.isTypeReferenceNode(node) && node.typeName.getText();
  if (aliases.has(name) && !names.has(name)) collectTypeNames(aliases.get(name), aliases, names.add(name));
  node.forEachChild((child) => void collectTypeNames(child, aliases, names));
  return names;
}

function renderType(node) {
  if (ts.isIntersectionTypeNode(node)) return node.types.flatMap(renderType);
  if (!ts.isTypeLiteralNode(node)) return [formatType(node)];
  const rows = node.members.map((field) => [formatCode(field.name.text), formatType(field.type), getDocComment(field)]);
  return [formatTable(["Field", "Type", "Meaning"], rows)];
}

export function renderObservationsPage() {
  const aliases = readTypeAliases();
  const renderAlias = (name) => [getDocComment(aliases.get(name)), ...renderType(aliases.get(name).type)];
  const sections = Object.entries(readDeclarations()).flatMap(([simulation, { observation }]) => [
    `## ${formatCode(simulation)}`,
    ...renderAlias(observation),
    ...[...collectTypeNames(aliases.get(observation), aliases, new Set())].flatMap((name) => [
      `### ${formatCode(name)}`,
      ...renderAlias(name),
    ]),
  ]);
  return formatPage([
    "# Observation fields",
    "`npm run docs` writes this page from the doc comments in the Rust source.",
    "`observe()` returns these fields and `step`, on a simulation and on its element. `observe([names])` computes only the named fields. The types of nested values follow each simulation’s table.",
    ...sections,
  ]);
}
