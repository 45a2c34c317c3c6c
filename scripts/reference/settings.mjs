// Renders docs/settings.md from the simulations' declarations and the figures' definitions.

import { importSource } from "../build/bundles.mjs";
import { readFigures } from "../build/figures.mjs";
import { formatCode, formatPage, formatTable } from "./markdown.mjs";

const { toKebabCase } = await importSource("element/serialization.js");

const formatOptionTable = (options) =>
  formatTable(
    ["Attribute", "Default", "Meaning"],
    options.map(({ name, defaultText, field }) => [formatCode(name), formatCode(defaultText), field.meaning]),
  );

const formatNameList = (names) => toKebabCase(names).split(" ").map(formatCode).join(", ");

const describePanelSelection = ({ panels, sliders }) =>
  `the panels ${formatNameList(panels)}${sliders === "none" ? "" : `, and the controls ${formatNameList(sliders)}`}`;

function getSettingRow({ key, field, defaultText }, definition) {
  const isOverridden = key in (definition.defaults ?? {});
  const defaults = isOverridden
    ? `${formatCode(String(field.default))} (figure: ${formatCode(defaultText)})`
    : formatCode(defaultText);
  return [formatCode(key), defaults, field.accepts, field.live ? "yes" : "", field.meaning];
}

function renderFigureSection({ tag, definition, attributes, defaults }, isCommonOption) {
  const { name, inputs, columns, maxSteps } = definition.declaration;
  const settingRows = attributes
    .filter(({ isSetting }) => isSetting)
    .map((setting) => getSettingRow(setting, definition));
  const inputRows = Object.entries(inputs).map(([key, { accepts, meaning }]) => [formatCode(key), accepts, meaning]);
  const panelRows = Object.entries(definition.panels).map(([panel, description]) => [formatCode(panel), description]);
  return [
    `## \`${name}\`, \`<${tag}>\``,
    formatTable(["Setting", "Default", "Accepts", "Live", "Meaning"], settingRows),
    inputRows.length && formatTable(["Input", "Accepts", "Meaning"], inputRows),
    formatOptionTable(attributes.filter((attribute) => !attribute.isSetting && !isCommonOption(attribute))),
    formatTable(["Panel", "Shows"], panelRows),
    `By default it shows ${describePanelSelection(definition.getDefaultLayout(defaults))}.`,
    definition.instruments && `With \`instruments\` it shows ${describePanelSelection(definition.instruments)}.`,
    `Columns of its history and CSV: ${["step", ...columns].map(formatCode).join(", ")}. A run has at most ${maxSteps.toLocaleString("en")} steps.`,
  ];
}

export async function renderSettingsPage() {
  const figures = await readFigures();
  const isCommonOption = ({ name, defaultText, isSetting }) =>
    !isSetting &&
    figures.every(({ attributes }) =>
      attributes.some((other) => other.name === name && other.defaultText === defaultText),
    );
  return formatPage([
    "# Settings and attributes",
    "`npm run docs` writes this page from the declarations.",
    "A setting’s attribute is its name in kebab case: `engineLimit` is `engine-limit`. A live setting can also be given to `act`, and then takes effect from that step on.",
    "## Attributes of every element",
    formatOptionTable(figures[0].attributes.filter(isCommonOption)),
    ...figures.flatMap((figure) => renderFigureSection(figure, isCommonOption)),
  ]);
}
