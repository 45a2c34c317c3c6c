// The car's sentences: the goal's name, the subject if there are two cars, and the feedback on a manual drive.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, MountainCar } from "../../dist/engine.js";
import { importSource } from "../../scripts/build/bundles.mjs";
import { createTestLocalizer } from "./localizer.mjs";

await init();
const {
  describeOutcome,
  describeDrive,
  describeComparison,
  describeFog,
  getMaxStepsPerSecond,
  ENGLISH,
  loadTranslation,
} = await importSource(
  ...["messages", "drive-messages", "comparison-messages", "fog/messages", "fog/pacing"].map(
    (name) => `figures/car/${name}.ts`,
  ),
  "i18n/catalogs.ts",
);
const intl = createTestLocalizer();

function describeRun(localizer, settings, subject) {
  const car = new MountainCar(settings);
  return describeOutcome(localizer, car.verdict().complete(), car.settings, subject);
}

test("the goal's name takes the article that its language needs", () => {
  for (const [locale, goalName, expected] of [
    ["en", " ", "reaches the camp at"],
    ["en", "summit", "reaches the summit at"],
    ["en", "the summit", "reaches the summit at"],
    ["en", "Berlin", "reaches Berlin at"],
    ["de", "", "erreicht das Lager in"],
    ["de", "Gipfel", "erreicht das Ziel „Gipfel“ in"],
  ]) {
    const sentence = describeRun(createTestLocalizer("car", locale, { goalName }), { agent: "rxinfer" });
    assert.ok(sentence.includes(expected), sentence);
  }
});

test("no message has the default name of the goal outside a `default` branch", async () => {
  for (const { catalog } of [ENGLISH, await loadTranslation("de")]) {
    // A branch's selector is not text.
    const hasDefaultName = (message) =>
      /camp(?! \{)|Lager|\btent\b|Zelt/i.test(message.replace(/default \{[^}]*\}/g, ""));
    const keys = Object.keys(catalog).filter((key) => key.startsWith("car.") && hasDefaultName(catalog[key]));
    assert.deepEqual(keys, ["car.term.goalName"]);
  }
});

test("with two cars, a sentence names its car", () => {
  assert.match(describeRun(intl, { agent: "rxinfer" }, "rxinfer"), /^RxInfer’s agent reaches/);
  assert.match(describeRun(intl, { horizon: 5 }, "active"), /^Our agent is too short-sighted/);
  assert.match(describeRun(intl, { horizon: 5 }), /^It is too short-sighted/);
  const comparison = { own: null, rival: 17, winner: "rival", margin: null, seeds: 1 };
  assert.equal(
    describeComparison(intl, comparison, { own: "reader", rival: "active", isInProgress: false }),
    "Our agent wins, parking at step 17; you do not park.",
  );
});

test("a reader who passes the goal is told when, how fast, and the speed at which the car parks", () => {
  // The velocity is 0.04·n, and the position 0.02·n·(n + 1), which is 0.4 at step 4.
  const car = new MountainCar({ agent: "manual", hill: [0, 0, 0], friction: 0, start: 0, goal: 0.4 });
  car.act({ pedal: 1 });
  car.step(3);
  assert.match(describeDrive(intl, car.observe(), "reader", null), /^You are at 0.2, rolling right/);
  car.step(4);
  assert.equal(
    describeDrive(intl, car.observe(), "reader", null),
    "You got to the camp at step 4, but too fast: at a speed of 0.160. To park there, slow to 0.010 or less.",
  );
});

test("in fog, each sentence lasts long enough to read, at five words a second", () => {
  for (const settings of [{}, { learning: false }, { hiddenCamp: true }]) {
    const car = new MountainCar({ fog: true, ...settings });
    const outcomeReport = car.verdict().complete();
    const secondsBySentence = new Map();
    for (let step = 1; step < outcomeReport.end; step++) {
      car.seek(step);
      const observation = car.observe();
      const sentence = describeFog(intl, { observation, settings: car.settings, outcomeReport });
      const seconds = 1 / Math.min(6, getMaxStepsPerSecond(observation));
      secondsBySentence.set(sentence, (secondsBySentence.get(sentence) ?? 0) + seconds);
    }
    assert.ok(secondsBySentence.size >= 3);
    for (const [sentence, seconds] of secondsBySentence)
      assert.ok(seconds >= sentence.split(" ").length / 5, `${seconds} s for “${sentence}”`);
  }
});
