// Helpers for painter tests: queries on recorded marks, simulation runs to draw, and the layout check.

import assert from "node:assert/strict";
import { test } from "node:test";
import { filterTextMarks, findLayoutErrors, recordMarks } from "./recorder.mjs";

export const WIDE = { width: 800, height: 340 };
export const NARROW = { width: 288, height: 290 };

export const assertClose = (actual, expected, tolerance = 0.5) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

export const filterMarks = (marks, kind, color) => marks.filter((mark) => mark.kind === kind && mark.color === color);
export const getCircles = (marks, color) => filterMarks(marks, "fill", color).flatMap(({ circles }) => circles);
export const getTexts = (marks) => filterTextMarks(marks).map(({ text }) => text);

/** The endpoints of all springs, each of which is drawn as a circle in the error color. */
export const getSpringEnds = (marks) => getCircles(marks, "error").map(({ center }) => center);

/** Converts an x coordinate on a `WIDE` canvas to a road position. The road spans 0 to 10, with 4% margins. */
export const toRoadPosition = (x) => ((x / WIDE.width - 0.04) / 0.92) * 10;

/** Applies `input`, if any, and advances `run` by `stepCount` steps. */
export function runSteps(run, stepCount, input) {
  if (input) run.act(input);
  run.step(stepCount);
  return run;
}

/** One run for each combination of settings and step count. */
export const createRuns = (Simulation, settingsList, stepCounts) =>
  settingsList.flatMap((settings) => stepCounts.map((stepCount) => runSteps(new Simulation(settings), stepCount)));

/** Registers a test that `painter` draws each of `views` without layout errors, at `WIDE` and at `narrowSize`. */
export function testLayout(painter, views, narrowSize = NARROW, intl = undefined) {
  test(`${painter.name} draws no NaN and no clipped or overlapping text at extreme settings`, () => {
    const errors = [WIDE, narrowSize].flatMap((size) =>
      views.flatMap((view, index) =>
        findLayoutErrors(recordMarks(painter, view, size, {}, intl), size).map(
          (error) => `${size.width} px, view ${index}: ${error}`,
        ),
      ),
    );
    assert.deepEqual(errors, []);
  });
}
