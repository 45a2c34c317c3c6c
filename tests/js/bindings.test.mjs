// The bindings convert reports and edits without loss. The logic behind them is tested in the crate.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Bandit, GridWorld, init, Lane, Perception, TMaze } from "../../dist/engine.js";

await init();

test("a pasted A/B table is split into rows, parsed into counts and loaded into a bandit", () => {
  const { rows, note, single } = Bandit.splitTest("Views\tClicks\r\n20,000\t1,000\r\n20,000\t950\r\n");
  assert.deepEqual([note, single], [null, false]);
  const parsed = Bandit.readTest([...rows, { views: "", clicks: "" }]);
  assert.deepEqual(parsed.rows[2], { state: "empty", error: null, problem: null, field: null });
  const { leader, takesPart, probabilityBest } = new Bandit({ counts: parsed.counts }).observe();
  assert.deepEqual([leader, takesPart, probabilityBest[1].toFixed(2)], [0, [true, true, false], "0.12"]);

  assert.equal(Bandit.splitTest("1,000"), null);
  assert.throws(() => Bandit.splitTest("100\t5\n7\t90"), /Which column has the clicks: column 1 or column 2/);
  assert.deepEqual(Bandit.splitTest("100\t5\n7\t90", { roles: ["clicks", "nonClicks"] }).rows[1], {
    views: "97",
    clicks: "7",
  });
  assert.throws(() => Bandit.readTest([{ views: 5, clicks: "1" }]), /rows.*\[0\]\.views/);
  assert.equal(Bandit.readTest([{ views: "9".repeat(100_000), clicks: "\ud800" }]).rows[0].state, "refused");
});

test("a regret comparison lists its agents, and has no result before it has run", () => {
  const { racers, result } = new Bandit().race().report();
  assert.deepEqual([racers.map(({ agent }) => agent), result], [["thompson", "active", "ucb", "greedy"], null]);
});

test("paint and resize return the edited map, and errors name the invalid argument", () => {
  assert.equal(GridWorld.paint("S../..G", 0, 2, "X"), "SXX/..G");
  assert.equal(GridWorld.resize("S../..G", 1, 2), "SG");
  assert.throws(() => GridWorld.paint("S.G", -1, 2, "X"), { field: "from", message: /received -1$/ });
  assert.throws(() => GridWorld.resize("S.G", 1.5, 2), { field: "rows", message: /received 1\.5$/ });
});

test("descent() starts from the last input, regardless of the current step", () => {
  const perception = new Perception({ link: "linear" });
  perception.step(200);
  perception.act({ mean: 5 });
  perception.seek(3);
  const { end, settles } = perception.descent().complete();
  const verdicts = [end - 1, end].map((step) => {
    perception.seek(step);
    return perception.observe().verdict;
  });
  assert.deepEqual([end > 200, settles, verdicts], [true, true, ["descending", "exact"]]);
});

test("reset() clears the lane's gust", () => {
  const lane = new Lane();
  lane.act({ gust: 0.1 });
  assert.deepEqual(lane.observe().gust, { step: 0, push: 0.1 });
  lane.reset();
  assert.equal(lane.observe().gust, null);
});

test("adjust() keeps the maze's past moves and knowledge", () => {
  const maze = new TMaze();
  maze.step(4);
  const { moves } = maze.observe();
  maze.adjust({ curiosity: false, cueValidity: 0.5 });
  assert.deepEqual([maze.observe().moves, maze.observe().knowledge], [moves, "knows"]);
});
