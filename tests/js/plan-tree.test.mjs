// The painter of a plan's tree, on trees that do not fit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../../scripts/build/bundles.mjs";
import { getTexts, testLayout } from "./painter-helpers.mjs";
import { recordMarks } from "./recorder.mjs";

const { paintPlanTree } = await importSource("draw/plan-tree.ts");

/** A complete tree in breadth-first order, whose every move has outcomes with `probabilities`. */
function createTree(probabilities, depth, label = "o") {
  const { length: branchCount } = probabilities;
  const length = (branchCount ** (depth + 1) - 1) / (branchCount - 1);
  const createNode = (_, index) => ({
    parent: index ? Math.floor((index - 1) / branchCount) : null,
    outcome: `${label}${index}`,
    probability: probabilities.at((index - 1) % branchCount),
    move: `${label} move`,
  });
  return { nodes: Array.from({ length }, createNode) };
}

test("outcomes that do not fit are the least probable, and one row has their total", () => {
  const marks = recordMarks(paintPlanTree, createTree([0.1, 0.3, 0.05, 0.4, 0.15], 1), { width: 400, height: 140 });
  const texts = getTexts(marks).filter((text) => /^o\d|%|else/.test(text));
  assert.deepEqual(texts, ["o2", "30%", "o4", "40%", "anything else", "30%"]);
});

testLayout(paintPlanTree, [
  createTree([0.5, 0.5], 0),
  createTree([0.999, 0.001], 5),
  createTree(Array(20).fill(0.05), 2),
  createTree([0.7, 0.3], 2, "a label that is far too long for any canvas ".repeat(3)),
]);
