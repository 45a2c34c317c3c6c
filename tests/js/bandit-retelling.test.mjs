// The bandit's names, as authors type them, and the words of the plain look.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";

const { parseArmNames, getMessageArguments, bandit, getDefaults, ENGLISH, loadTranslation } = await importSource(
  "figures/bandit/retelling.ts",
  "figures/bandit/definition.ts",
  "element/definition.ts",
  "i18n/catalogs.ts",
);

test("arm names are split at the separator that the author used", () => {
  for (const text of [
    "Drug A, Drug B",
    " Drug\u00a0A ,Drug  B, ",
    "Drug A;Drug B;",
    "Drug A | Drug B",
    "Drug A / Drug B",
    "Drug A，Drug B",
    "\n  Drug A,\r\n  Drug B\n",
    "Drug A\tDrug B",
    '["Drug A", "Drug B"]',
    "['Drug A', 'Drug B']",
    "„Drug A“, „Drug B“",
  ]) {
    assert.deepEqual(parseArmNames(text), ["Drug A", "Drug B"], text);
  }
  for (const [text, expected] of [
    ["2,5 mg, 5 mg", ["2,5 mg", "5 mg"]],
    ["1,2,3", ["1", "2", "3"]],
    ["5 mg/kg, Placebo (oral, daily)", ["5 mg/kg", "Placebo (oral, daily)"]],
    ["Rest, then ice; Ice", ["Rest, then ice", "Ice"]],
    ['["Rest, then ice", "Joe\'s \\"cure\\""]', ["Rest, then ice", 'Joe\'s "cure"']],
    ["A,,C", ["A", "", "C"]],
    ["Drug A,\n  Drug B, Drug C", ["Drug A", "Drug B", "Drug C"]],
    [" ", []],
  ]) {
    assert.deepEqual(parseArmNames(text), expected, text);
  }
});

test("a singular is taken from the author, and never derived", () => {
  for (const [text, expected] of [
    ["recoveries", ["", "recoveries"]],
    ["recovery, recoveries", ["recovery", "recoveries"]],
    ["recoveries/recovery", ["recovery", "recoveries"]],
    ["recovery(ies)", ["recovery", "recoveries"]],
    ["patient(s)", ["patient", "patients"]],
    ["patients (adults)", ["", "patients (adults)"]],
    ["Maus | Mäuse", ["Maus", "Mäuse"]],
    ["Patient/-en", ["Patient", "Patienten"]],
    ["Patient/innen", ["", "Patient/innen"]],
    ['["cheval", "chevaux"]', ["cheval", "chevaux"]],
  ]) {
    const { trial, trials } = getMessageArguments({ trialNames: text, successNames: "", look: "plain" });
    assert.deepEqual([trial, trials], expected, text);
  }
});

test("any name selects the plain look, and the arm names set the number of arms", () => {
  assert.equal(getDefaults(bandit).look, "shop");
  assert.equal(getDefaults(bandit, { successNames: "wins" }).look, "plain");
  const { look, rates, counts } = getDefaults(bandit, { armNames: "w, x, y, z", panels: "counts" });
  assert.deepEqual([look, rates.length, counts.length], ["plain", 4, 4]);
});

test("names that cannot be read are rejected with their attribute", () => {
  assert.throws(() => getDefaults(bandit, { armNames: "Aspirin Placebo" }), /arm-names must be 2 to 10 names with/);
  assert.throws(() => getDefaults(bandit, { armNames: [..."abcdefghijk"].join() }), /arm-names must be 2 to 10/);
  assert.throws(() => getDefaults(bandit, { trialNames: "a, b, c" }), /trial-names must be a plural/);
  assert.throws(() => getDefaults(bandit, { successNames: "x".repeat(1001) }), /success-names must have at most 1000/);
});

test("a count of one never takes the plural", () => {
  const formatCount = (locale, trialNames, count) =>
    createTestLocalizer("bandit", locale, { trialNames }).formatMessage("bandit.time.exportShown", { count });
  assert.equal(formatCount("en", "child, children", 1), "As on screen: 1 child");
  assert.equal(formatCount("en", "children", 1), "As on screen: only the first of the children");
  assert.equal(formatCount("en", "children", 2), "As on screen: 2 children");
  assert.equal(formatCount("de", "Kind(er)", 1), "Wie angezeigt: 1 Kind");
});

/** The literals and `{arguments}` of all branches that `values` does not rule out. */
function listReachableText(elements, values) {
  return elements.flatMap(({ type, value, options }) => {
    if (!options) return type === TYPE.literal ? value : `{${value}}`;
    const branches = value in values ? [options[values[value]] ?? options.other] : Object.values(options);
    return branches.flatMap((branch) => listReachableText(branch.value, values));
  });
}

test("no message of the plain look has a shop word, or a singular that the author did not give", async () => {
  const values = getMessageArguments({ trialNames: "patients", successNames: "recoveries", look: "plain" });
  const forbidden =
    /\btent|cart|buy|click|button|visit|\bviews?\b|shop|sell|zelt|korb|kauf|klick|besuch|aufruf|\{(trial|success)\}/i;
  // These belong to the shop's picture.
  const isShopOnly = (key) => /^bandit\.(slogan\.|panel\.pages|arm\.show)/.test(key);
  for (const { catalog } of [ENGLISH, await loadTranslation("de")]) {
    const offendingKeys = Object.keys(catalog)
      .filter((key) => key.startsWith("bandit.") && !isShopOnly(key))
      .filter((key) =>
        listReachableText(parse(catalog[key]), values).some(
          (text) => forbidden.test(text) && !/^\{(views|(non)?clicks?(count)?)\}$/i.test(text),
        ),
      );
    assert.deepEqual(offendingKeys, []);
  }
});
