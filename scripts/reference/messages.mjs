// Renders docs/messages.md from the English catalog.

import { ENGLISH_CATALOG, FIGURE_ARGUMENTS, getArgumentKinds } from "../build/messages.mjs";
import { formatCode, formatPage, formatTable } from "./markdown.mjs";

const formatArguments = (message) =>
  Object.entries(getArgumentKinds(message))
    .map(([name, kind]) => `${formatCode(name)} (${kind})`)
    .join(", ");

const escapeMarkdown = (text) => text.replace(/[\\`*_<[&~]/g, "\\$&");

function renderSection([namespace, entries]) {
  const figureArguments = FIGURE_ARGUMENTS[namespace] ?? [];
  return [
    `## \`${namespace}\``,
    figureArguments.length && `Each of these may also use ${figureArguments.map(formatCode).join(", ")}.`,
    formatTable(
      ["Key", "English", "Arguments"],
      entries.map(([key, message]) => [formatCode(key), escapeMarkdown(message), formatArguments(message)]),
    ),
  ];
}

export function renderMessagesPage() {
  const sections = Object.groupBy(Object.entries(ENGLISH_CATALOG), ([key]) => key.split(".")[0]);
  return formatPage([
    "# Messages",
    "`npm run docs` writes this page from the catalogue. [Your own words](translating.md) says how to replace a message.",
    "A `number` can be formatted or choose a plural, a `choice` selects a branch, and `text` is a name, a list or a number that is already formatted.",
    ...Object.entries(sections).flatMap(renderSection),
  ]);
}
