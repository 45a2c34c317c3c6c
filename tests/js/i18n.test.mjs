import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { importSource } from "../../scripts/build/bundles.mjs";

const { createLocalizer, ENGLISH, loadTranslation, validateCatalog, createNumberFormats } = await importSource(
  "i18n/localizer.ts",
  "i18n/catalogs.ts",
  "i18n/message-syntax.ts",
  "i18n/number-formats.ts",
);

test("German has every key", async () => {
  const { catalog } = await loadTranslation("de");
  assert.deepEqual(
    Object.keys(ENGLISH.catalog).filter((key) => !(key in catalog)),
    [],
  );
});

test("the source uses every key that is written by hand", () => {
  const readFiles = (pattern) => globSync(pattern).map((path) => readFileSync(path, "utf8"));
  const source = readFiles("www/{draw,element,figures,pages,share}/**/*.ts").join("\n");
  const keyPatterns = [...source.matchAll(/`((?:\w+|\$\{\w+\})\.(?:[\w.]|\$\{[^}]*\})+)`/g)].map(
    ([, template]) =>
      new RegExp(`^${template.replace(/\$\{[^}]*\}|\./g, (match) => (match === "." ? "\\." : "[\\w.]+"))}$`),
  );
  // The element reads these by a figure's name.
  keyPatterns.push(/^\w+\.(time|term|control|choice|panel)\.|\.title$|\.manual\.switchTo/);
  const keys = readFiles("www/i18n/locales/en/*.json").flatMap((json) => Object.keys(JSON.parse(json)));
  assert.deepEqual(
    keys.filter((key) => !source.includes(`"${key}"`) && !keyPatterns.some((pattern) => pattern.test(key))),
    [],
  );
});

test("numbers follow the locale", () => {
  const { formatFixed, formatCount, formatSignificant, formatPercent, formatPercentRange } = createNumberFormats("de");
  assert.deepEqual([formatFixed(0.04), formatFixed(-0.001), formatFixed(-1.5, 1)], ["0,04", "0,00", "−1,5"]);
  assert.deepEqual([formatCount(12345), formatSignificant(1.234e-9, 2)], ["12.345", "1,2e−9"]);
  assert.deepEqual(
    [formatPercent(0.0004, 1), formatPercentRange([0.5968, 0.6029])],
    ["<0,1\u00a0%", "59,7–60,3\u00a0%"],
  );
});

test("plurals and lists follow the language of the message, and numbers the locale", () => {
  const message = "{count, plural, one {# one} other {# other}}: {names}";
  const format = (language, count) =>
    createLocalizer({ locale: "fr", sources: [{ language, catalog: { key: message } }], figure: "car" }).formatMessage(
      "key",
      { count, names: ["A", "B", "C"] },
    );
  // French takes the singular below 2.
  assert.equal(format("fr", 1.5), "1,5 one: A, B et C");
  assert.equal(format("en", 1.5), "1,5 other: A, B and C");
});

test("an empty figure argument takes the catalog's term", () => {
  const catalog = { "car.term.goal": "camp", "car.text": "To the {goal}" };
  const format = (goal) =>
    createLocalizer({
      locale: "en",
      sources: [{ language: "en", catalog }],
      figure: "car",
      figureArguments: { goal },
    }).formatMessage("car.text");
  assert.deepEqual([format(""), format("{summit}")], ["To the camp", "To the {summit}"]);
});

test("an invalid message is named, and the valid ones are kept", () => {
  const reference = { "car.a": "{count, number} {name}", "car.b": "B", "car.c": "C", "car.d": "{name}", "car.e": "E" };
  const messages = {
    "car.a": "<b>{goal}</b> {count}",
    "car.b": "{",
    "car.c": "{count}",
    "car.d": "{name, number}",
    "car.e": 5,
    "Car.Bb": "",
    toString: "",
  };
  const { catalog, errors } = validateCatalog(messages, reference, { car: ["goal"] });
  assert.deepEqual(Object.keys(catalog), ["car.a"]);
  assert.match(validateCatalog({ "car.a": "{count, number, currency}" }, reference, {}).errors[0], /currency code/);
  assert.deepEqual(errors, [
    '"car.b" must be in ICU MessageFormat (expect argument closing brace); received "{"',
    '"car.c" has no argument {count}; it accepts {goal}',
    '"car.d" must use {name} as text, since it is not a number',
    '"car.e" must be a string; received 5',
    '"Car.Bb" is not a key; the closest is "car.b"',
    '"toString" is not a key; the closest is "car.a"',
  ]);
});
