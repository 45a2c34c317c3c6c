// Tests each `data-claim` of the gallery against the figure beside it, as the page configures it.

import assert from "node:assert/strict";
import { mean } from "d3-array";
import { assertClose, definePageTests, getColumn, getVerdict, MountainCar, runSteps } from "./pages.mjs";
import { playStrategy, STRATEGIES } from "./slots-helpers.mjs";

const { document, testClaim } = definePageTests("gallery.html");

testClaim("engine-limit", (createRun, engineLimit) => assert.equal(createRun().settings.engineLimit, engineLimit));
testClaim("min-horizon", (createRun, minHorizon) => {
  for (let horizon = 5; horizon < minHorizon; horizon++)
    assert.equal(getVerdict(createRun({ horizon })).outcome, "shortSighted");
  const { outcome, step } = getVerdict(createRun({ horizon: minHorizon }));
  assert.ok(outcome === "swung" && step > minHorizon);
});
testClaim("detour", (createRun) => {
  const { name, ...landscape } = MountainCar.presets().find(({ name }) => name === "detour");
  const car = createRun(landscape);
  const { outcome, backedTo } = getVerdict(car);
  const [turnHeight, humpHeight, valleyHeight] = car.ground([backedTo, -0.5, -1.1]);
  assert.ok(outcome === "swung" && turnHeight > humpHeight && humpHeight > valleyHeight);
});
testClaim("second-attempt", (createRun, firstSteps, secondSteps) => {
  const car = createRun();
  car.step(50);
  car.act({ position: car.settings.start });
  assert.deepEqual(
    runSteps(car, 50).attempts.map(({ steps }) => steps),
    [firstSteps, secondSteps],
  );
  assert.equal(getVerdict(createRun({ fog: false })).step, secondSteps);
});
testClaim("belief-width", (createRun, firstCount, secondCount) =>
  assertClose(
    Math.sqrt(runSteps(createRun(), firstCount).precision / runSteps(createRun(), secondCount).precision),
    0.5,
    0.01,
  ),
);
testClaim("equal-precision", (createRun, sensorPrecision) =>
  assert.equal(createRun({ sensorPrecision }).observe().sensorShare, 0.5),
);
testClaim("greedy-failure", (createRun) => {
  const { rates } = createRun().settings;
  assert.ok(runSteps(createRun(), 1000).pulls[rates.indexOf(Math.max(...rates))] < 5);
});
testClaim("linear-link", (createRun) => {
  const verdicts = [createRun(), createRun({ link: "linear" })].map((run) => runSteps(run, 500).verdict);
  assert.deepEqual(verdicts, ["nearest", "exact"]);
});
testClaim("lane-ablations", (createRun) => {
  const [withoutAction, withoutPerception] = [{ action: false }, { perception: false }].map((changes) =>
    getColumn(createRun(changes), "offset", 200),
  );
  assert.deepEqual(withoutAction, withoutPerception);
  assert.ok(Math.abs(withoutPerception.at(-1)) > 1);
});
testClaim("grid-settings", (createRun, goalReward, stepCost, discount) => {
  const { settings } = createRun();
  assert.deepEqual([settings.goalReward, settings.stepReward, settings.discount], [goalReward, -stepCost, discount]);
});
testClaim("first-value", (createRun, value) => assertClose(runSteps(createRun(), 1000).values[2], value, 1e-9));
function assertBellmanBackup(grid, cellIndex, [discount, nextValue, stepCost, value]) {
  const { values } = runSteps(grid, 1000);
  assert.deepEqual([grid.settings.discount, grid.settings.stepReward], [discount, -stepCost]);
  assertClose(values[cellIndex + 1], nextValue, 1e-9);
  assertClose(values[cellIndex], value, 1e-9);
}
testClaim("second-value", (createRun, discount, nextValue, stepCost, value) =>
  assertBellmanBackup(createRun(), 1, [discount, nextValue, stepCost, value]),
);
testClaim("corner-value", (createRun, discount, nextValue, stepCost, value) =>
  assertBellmanBackup(createRun(), 0, [discount, nextValue, stepCost, value]),
);
testClaim("cue-threshold", (createRun, threshold) => {
  const prefersAnArm = (cueValidity) => {
    const [, left, right, sign] = createRun({ cueValidity }).observe().prospects;
    return left.probability + right.probability > sign.probability;
  };
  assert.deepEqual([threshold + 0.01, threshold - 0.01].map(prefersAnArm), [false, true]);
});
testClaim("lamp-belief", (createRun, percent) =>
  assertClose(Math.max(...createRun().observe().beliefs[0]), percent / 100, 1e-12),
);
testClaim("equal-groups", (createRun, patientCount, groupSize) => {
  const { rates } = createRun().settings;
  assert.equal(document.getElementById("try-trial").getAttribute("visitors"), String(patientCount));
  assert.equal(Math.round(patientCount / rates.length), groupSize);
});
testClaim("placebo-count", (createRun) => assert.ok(runSteps(createRun({ agent: "thompson" }), 200).pulls[2] < 20));
testClaim("reliable-arms", (createRun) => {
  const readsSign = (changes) => createRun(changes).observe().next === 3;
  assert.deepEqual([readsSign(), readsSign({ rewardProbability: 1 })], [true, false]);
});
testClaim("caution-cost", (createRun) => {
  const [cautious, usual] = [{ win: 1 }, {}].map((changes) => runSteps(createRun(changes), 20).agent);
  assert.ok(cautious.hintCount > 16 && cautious.coins < usual.coins);
});
testClaim("cautious-baseline", (createRun) => {
  const { agent, baseline } = createRun({ win: 1 }).observe();
  assert.ok(Math.max(agent.worsePlayCount, baseline.worsePlayCount) <= 1);
});
const getIntervalWidth = ({ interval: [low, high] }) => high - low;
testClaim("unidentified-forgetting", (createRun) => {
  const [win, forgetting] = playStrategy(createRun(), STRATEGIES.alwaysAsks).fit().complete().frames.at(-1).parameters;
  // The scales are 7 and 1 long.
  assert.ok(getIntervalWidth(win) < 7 / 8 && getIntervalWidth(forgetting) > 3 / 4);
});
testClaim("uneven-recovery", (createRun) => {
  const { subjects } = createRun().recovery().complete().history[20];
  const groups = Object.groupBy(subjects, ({ truth }) => (truth[0] < 0.5 ? "low" : "high"));
  const getMeanWidth = (group) => mean(group, ({ estimates }) => getIntervalWidth(estimates[0]));
  assert.ok(getMeanWidth(groups.low) < 0.6 * getMeanWidth(groups.high));
});
