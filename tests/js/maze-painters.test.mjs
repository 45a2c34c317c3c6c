// The marks that the maze's painters draw.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, TMaze } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";
import { filterTextMarks, findLayoutErrors, recordMarks } from "./recorder.mjs";

await init();
const {
  paintMaze,
  paintSign,
  createMazeView,
  createSignView,
  paintActionValues,
  paintPolicies,
  paintMazeTree,
  describePlan,
} = await importSource(
  ...["scene", "scene-view", "action-values", "policies", "plan-tree", "messages"].map(
    (name) => `figures/maze/${name}.ts`,
  ),
);
const WIDE_SCENE_SIZE = { width: 530, height: 324 };
const NARROW_SCENE_SIZE = { width: 320, height: 216 };
const ACTION_VALUES_SIZE = { width: 296, height: 112 };
const POLICIES_SIZE = { width: 296, height: 196 };
const TREE_SIZE = { width: 296, height: 116 };
const CUE = 3;

/** The view after `actions`. For a null action, the agent chooses. */
function createView(settings, actions = []) {
  const maze = new TMaze(settings);
  for (const move of actions) {
    if (move !== null) maze.act({ move });
    maze.step();
  }
  const observation = maze.observe();
  const frame = { observation, decision: observation, isTrialEnd: false };
  return {
    ...frame,
    settings: maze.settings,
    tree: observation.tree,
    sophisticated: maze.settings.sophisticated,
    ...createMazeView(frame),
    ...createSignView(frame, maze.settings.cueValidity),
  };
}
const getTexts = (painter, view, size) => filterTextMarks(recordMarks(painter, view, size)).map(({ text }) => text);

test("the scene is independent of the hidden state until the cue is observed", () => {
  const [createLeftView, createRightView] = [true, false].map((leftPays) => {
    const seed = [...Array(20).keys()].find(
      (candidate) => createView({ seed: candidate }).observation.leftPays === leftPays,
    );
    return (actions) => createView({ agent: "manual", seed }, actions);
  });
  for (const painter of [paintMaze, paintSign])
    assert.deepEqual(
      recordMarks(painter, createLeftView([]), WIDE_SCENE_SIZE),
      recordMarks(painter, createRightView([]), WIDE_SCENE_SIZE),
    );
  assert.ok(getTexts(paintMaze, createLeftView([CUE]), WIDE_SCENE_SIZE).includes("left is better: 100%"));
  assert.ok(getTexts(paintMaze, createRightView([CUE]), WIDE_SCENE_SIZE).includes("left is better: 0%"));
});

test("manual mode draws the reader's score and the baseline agent's", () => {
  const settings = { agent: "manual", priorLeft: 1, rewardProbability: 1 };
  // With a certain prior, the baseline agent is rewarded at all three steps.
  assert.deepEqual(getTexts(paintMaze, createView(settings, [2, 0, 0]), WIDE_SCENE_SIZE).slice(-4), [
    "you",
    "−1",
    "curious mouse",
    "3",
  ]);
  assert.deepEqual(getTexts(paintMaze, createView(settings, [1, 1]), WIDE_SCENE_SIZE).slice(-4), [
    "you (+2)",
    "0",
    "curious mouse",
    "0",
  ]);
});

test("each action's bar has the lengths of its utility and information gain", () => {
  const marks = recordMarks(paintActionValues, createView({}), ACTION_VALUES_SIZE);
  const getBarLengths = (color) =>
    marks
      .filter((mark) => mark.kind === "fill" && mark.color === color)
      .map(({ points: [tail, , , tip] }) => tip[0] - tail[0]);
  const toNats = (length) => Number(((length / getBarLengths("belief")[2]) * Math.LN2).toFixed(3));
  // An arm has utility (3 − 4)/2 and information gain ln 2 − H(0.98). The cue has information gain ln 2.
  assert.deepEqual(getBarLengths("goal").map(toNats), [-0.5, -0.5, 0, 0]);
  assert.deepEqual(getBarLengths("belief").map(toNats), [0.595, 0.595, Number(Math.LN2.toFixed(3)), 0]);
  const texts = getTexts(paintActionValues, createView({ cueValidity: 0.5 }), ACTION_VALUES_SIZE).join(" ");
  assert.match(texts, /left −0.50 \+ 0.60 = 0.10 .* sign 0.00 \+ 0.00 = 0.00/);
});

test("a narrow panel draws each policy's second action, in parentheses if it is past the end of the trial", () => {
  const getLaterActionTexts = (actions) =>
    getTexts(paintPolicies, createView({}, actions), POLICIES_SIZE).filter((text) => text.startsWith(", "));
  assert.equal(getLaterActionTexts([]).filter((text) => /^, \w+$/.test(text)).length, 4);
  assert.equal(getLaterActionTexts([null, null]).filter((text) => /^, \(\w+\)$/.test(text)).length, 4);
});

test("without curiosity a fixed plan gambles, and a tree reads the sign and follows it", () => {
  // An arm is worth 0.25 and the sign 0. With the best second move they are worth 1.49 and 1.9.
  const settings = { curiosity: false, rewardProbability: 0.8, lossPreference: -2.5 };
  const describe = (overrides, actions) => {
    const { decision, sophisticated } = createView({ ...settings, ...overrides }, actions);
    return describePlan(createTestLocalizer("maze"), decision, sophisticated);
  };
  assert.match(describe({}), /^It picks the \w+ arm, as a gamble\. It plans as if it must take the \w+ arm next/);
  assert.match(
    describe({ sophisticated: true }),
    /^It picks the sign.* left arm if the sign says left, and the right arm/,
  );
  assert.match(
    describe({ sophisticated: true, cueValidity: 0.5, priorLeft: 0.55 }),
    /left arm after cheese, and the right arm after a shock/,
  );
  assert.match(describe({ sophisticated: true }, [CUE]), /no outcome would change its mind/);
  assert.match(describe({ sophisticated: true }, [CUE, CUE]), /The trial ends with this move/);
  assert.match(describe({ sophisticated: true, depth: 1 }), /It plans no further/);
  assert.deepEqual(getTexts(paintMazeTree, createView({ ...settings, sophisticated: true }), TREE_SIZE).slice(0, 7), [
    ...["it says left", "50%", "Left arm"],
    ...["it says right", "50%", "Right arm"],
    "Sign",
  ]);
});

test("no painter has a layout error for any settings, actions or size", () => {
  const settingsCases = [
    {},
    { agent: "manual" },
    { sophisticated: true, depth: 3, cueValidity: 0.7 },
    { sophisticated: true, depth: 1 },
    { curiosity: false, cueValidity: 0.7 },
    { depth: 5, rewardPreference: 100, lossPreference: -100 },
  ];
  for (const settings of settingsCases) {
    for (const actions of [[], [CUE], [CUE, 1], [2, 2, 2], Array(40).fill(1)]) {
      const view = createView(settings, actions);
      for (const [painter, size] of [
        [paintMaze, WIDE_SCENE_SIZE],
        [paintMaze, NARROW_SCENE_SIZE],
        [paintActionValues, ACTION_VALUES_SIZE],
        [paintPolicies, POLICIES_SIZE],
        [paintMazeTree, TREE_SIZE],
      ]) {
        assert.deepEqual(
          findLayoutErrors(recordMarks(painter, view, size), size),
          [],
          `${JSON.stringify(settings)} ${actions}`,
        );
      }
    }
  }
});
