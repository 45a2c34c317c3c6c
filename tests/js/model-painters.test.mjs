import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../../scripts/build/bundles.mjs";
import { filterTextMarks, findLayoutErrors, recordMarks } from "./recorder.mjs";

const { paintStrip, getStripHeight, findStripColumn, paintPosterior, createGridAxis } = await importSource(
  ...["strip", "strip-layout", "posterior", "grid-axis"].map((name) => `figures/model/plots/${name}.ts`),
);

const getCenter = ({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2];

test("a strip shades a cell by its value, in the column that a pointer selects there", () => {
  for (const [width, columnCount] of [
    [280, 200],
    [900, 3],
  ]) {
    const shades = Array.from({ length: columnCount }, (_, column) => (column === 2 ? [0.25] : []));
    const rows = [{ kind: "cells", label: "a very long name of a move", tag: "1", color: "action", shades }];
    const view = {
      columnCount,
      firstNumber: 1,
      axisLabel: "trial",
      sections: [{ title: "Moves", note: "note", rows }],
    };
    const size = { width, height: getStripHeight(view) };
    const marks = recordMarks(paintStrip, view, size);
    const cells = marks.filter(({ color }) => color === "action");
    assert.deepEqual(findLayoutErrors(marks, size), []);
    assert.deepEqual(
      cells.map(({ alpha, box }) => [alpha, findStripColumn(view, width, getCenter(box)[0])]),
      [[0.25, 2]],
    );
  }
});

test("a grid's values are equally spaced in ascending order, whatever their order and spacing", () => {
  const { scale } = createGridAxis([8, 1, 2], [0, 300], 50);
  assert.deepEqual([0, 1, 2, 5, 8, 9].map(scale), [50, 50, 150, 200, 250, 250]);
});

test("a posterior map puts the probability at its values on both axes", () => {
  const x = { label: "x", values: [1, 2], marginal: [0, 1], interval: [2, 2] };
  const y = { label: "y", values: [10, 20, 30], marginal: [1, 0, 0], interval: [10, 10] };
  const size = { width: 280, height: 280 };
  const marks = recordMarks(paintPosterior, { x, y, joint: [0, 0, 0, 1, 0, 0], intervalLabel: "90%" }, size);
  const findTick = (label) => getCenter(filterTextMarks(marks).find(({ text }) => text === label).box);
  const [cell] = marks.filter(({ kind, color, alpha }) => kind === "fill" && color === "belief" && alpha > 0.5);
  assert.ok(Math.abs(getCenter(cell.box)[0] - findTick("2")[0]) < 1);
  assert.ok(Math.abs(getCenter(cell.box)[1] - findTick("10")[1]) < 1);
  assert.deepEqual(findLayoutErrors(marks, size), []);
});
