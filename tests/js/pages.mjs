// Tests the claims in a built page's prose against the figure in the same section.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseHTML } from "linkedom";
import { importSource } from "../../scripts/build/bundles.mjs";

const source = await importSource("engine/index.js", "figures/definitions.js", "element/attributes.js");
await source.init();

export const { GridWorld, MountainCar } = source;

const NUMBER_PATTERN = /\b\d+(?:\.\d+)?/g;

/** Returns the run that the attributes of the element `figure` describe, with `changes` overriding its settings. */
function createRun(figure, changes) {
  const definition = source.definitions.find(({ name }) => `freewheel-${name}` === figure.localName);
  const pairs = [...figure.attributes]
    .filter(({ name }) => !/^(id$|data-)/.test(name))
    .map(({ name, value }) => [name, value]);
  const { settings, inputs, step } = source.toSavedRun(definition, source.readAttributes(definition, pairs));
  const run = definition.create({ ...settings, ...changes });
  run.restore({ inputs, step });
  return run;
}

/** Defines the tests that every claim in `site/<path>` has a test, and that every number is within a claim. */
export function definePageTests(path) {
  const { document } = parseHTML(readFileSync(`site/${path}`, "utf8"));
  for (const formula of document.querySelectorAll("math")) formula.remove();
  const testedIds = [];

  test(`${path}: every claim has exactly one test`, () => {
    const claimIds = [...document.querySelectorAll("[data-claim]")].map((claim) => claim.getAttribute("data-claim"));
    assert.deepEqual(testedIds.toSorted(), claimIds.toSorted());
  });

  test(`${path}: every number in the prose is within a claim`, () => {
    const main = document.querySelector("main").cloneNode(true);
    for (const claim of main.querySelectorAll("[data-claim]")) claim.remove();
    const passages = [...main.querySelectorAll("p, figcaption, figure > [id]")].map(({ textContent }) => textContent);
    assert.deepEqual(
      passages.filter((text) => text.match(NUMBER_PATTERN)),
      [],
    );
  });

  /**
   * Tests the element with `data-claim="<id>"`. `check` receives a function that creates a run of the section's
   * figure (or of the figure whose id is its second argument), then each number in the element's text, so that editing a number changes what is tested.
   */
  function testClaim(id, check) {
    testedIds.push(id);
    test(`${path}: claim ${id}`, () => {
      const claim = document.querySelector(`[data-claim="${id}"]`);
      assert.ok(claim, `${path} has no element with data-claim="${id}"`);
      const numbers = (claim.textContent.match(NUMBER_PATTERN) ?? []).map(Number);
      assert.equal(
        numbers.length,
        check.length - 1,
        `the test needs one parameter for each number in "${claim.textContent}"`,
      );
      const figure = claim.closest("section").querySelector("figure > [id]");
      const createSectionRun = (changes, figureId) =>
        createRun(figureId ? document.getElementById(figureId) : figure, changes);
      return check(createSectionRun, ...numbers);
    });
  }

  return { document, testClaim };
}

export const getVerdict = (run) => run.verdict().complete();
export const getColumn = (run, name, lastStep) => [...run.history({ to: lastStep })[name]];

export const rootMeanSquare = (values) => Math.hypot(...values) / Math.sqrt(values.length);

export function runSteps(run, stepCount) {
  run.step(stepCount);
  return run.observe();
}

export const assertClose = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `expected ${expected} ± ${tolerance}, got ${actual}`);
