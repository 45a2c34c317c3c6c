import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";

const { describeRegretComparison } = await importSource("figures/bandit/messages.ts");
const intl = createTestLocalizer("bandit");
const { formatProbability, formatPercentRange, formatPercent } = intl;

test("a percentage is 0% or 100% only if the fraction is", () => {
  assert.deepEqual(
    [0, 0.004, 0.006, 0.996, 1].map((fraction) => formatPercent(fraction)),
    ["0%", "<1%", "1%", ">99%", "100%"],
  );
  assert.deepEqual([formatPercent(0.0004, 1), formatPercent(0.9996, 1)], ["<0.1%", ">99.9%"]);
  assert.deepEqual([0, 0.5, 1].map(formatProbability), ["<1%", "50%", ">99%"]);
});

test("a range has as many decimals as its width needs", () => {
  assert.equal(formatPercentRange([0.026, 0.974]), "3–97%");
  assert.equal(formatPercentRange([0.5968, 0.6029]), "59.7–60.3%");
  assert.equal(formatPercentRange([0.999963, 0.999999]), "99.9963–99.9999%");
});

test("the regret summary names no leader without a result, and does not round a margin to zero", () => {
  const report = { racers: [{ agent: "ucb" }, { agent: "greedy" }], seeds: 12, total: 300, result: null };
  assert.equal(describeRegretComparison(intl, report), "After 12 of 300 runs, it is too early to tell.");
  const result = { winner: 0, runnerUp: 1, margin: 0.031, standardError: 0.004, withinNoise: false };
  assert.match(describeRegretComparison(intl, { ...report, seeds: 300, result }), /0\.031 ± 0\.004 fewer/);
});
