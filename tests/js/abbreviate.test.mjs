import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../../scripts/build/bundles.mjs";

const { abbreviate } = await importSource("figures/model/abbreviate.ts");
const abbreviateAll = (labels, maxLength) =>
  labels.map((label) => abbreviate(label, labels, (text) => text.length <= maxLength));

test("a label that fits is unchanged, and one that differs early keeps its start", () => {
  assert.deepEqual(abbreviateAll(["left", "a long way to the right"], 8), ["left", "a long…"]);
});

test("labels with a common prefix keep the word that differs", () => {
  const labels = ["reward_location_left", "reward_location_right"];
  assert.deepEqual(abbreviateAll(labels, 12), ["reward_…left", "reward…right"]);
});

test("labels that differ in two distant words stay distinct at every usable length", () => {
  const labels = ["north", "south"].flatMap((wing) =>
    [1, 2, 10].map((room) => `patient in the ${wing} wing, observation room ${room}`),
  );
  for (let maxLength = 6; maxLength < 50; maxLength++) {
    const abbreviations = abbreviateAll(labels, maxLength);
    assert.equal(new Set(abbreviations).size, labels.length, abbreviations.join(" | "));
    assert.ok(abbreviations.every(({ length }) => length <= maxLength));
  }
});
