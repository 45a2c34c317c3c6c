// The example models of models.html.

import falseAlarm from "../../src/model/examples/false-alarm.json" with { type: "json" };
import hintTask from "../../src/model/examples/hint-task.json" with { type: "json" };

/** A nested array of the given shape, with the entries `getEntry(...indices)`. */
function createArray([length, ...innerShape], getEntry) {
  const createItem = (index) =>
    innerShape.length
      ? createArray(innerShape, (...innerIndices) => getEntry(index, ...innerIndices))
      : Number(getEntry(index));
  return Array.from({ length }, (_, index) => createItem(index));
}

const createIdentity = (size) => createArray([size, size], (row, column) => row === column);
const createStaticTransitions = (size) => createArray([size, size, 1], (next, state) => next === state);

function createTMaze() {
  const locationLabels = ["left arm", "centre", "right arm", "", "sign", ""];
  const [left, center, right, sign] = [0, 1, 2, 4];
  const arms = [left, right];
  const destinations = [center, left, right, sign];
  const getPayoffDistribution = (location, side) => {
    if (!arms.includes(location)) return [1, 0, 0];
    return location === arms[side] ? [0, 0.98, 0.02] : [0, 0.02, 0.98];
  };
  return {
    A: [
      createArray([4, 6], (outcome, location) => outcome === Math.max(0, destinations.indexOf(location))),
      createArray([3, 6, 2], (outcome, location, side) => getPayoffDistribution(location, side)[outcome]),
      createArray([3, 6, 2], (outcome, location, side) => outcome === (location === sign ? 1 + side : 0)),
    ],
    A_dependencies: [[0], [0, 1], [0, 1]],
    B: [createArray([6, 6, 4], (next, _, action) => next === destinations[action]), createStaticTransitions(2)],
    C: [
      [0, 0, 0, 0],
      [0, 3, -4],
      [0, 0, 0],
    ],
    D: [createIdentity(6)[center], [0.5, 0.5]],
    depth: 2,
    trialLength: 3,
    labels: {
      factors: [
        {
          name: "place",
          states: locationLabels,
          actions: destinations.map((destination) => locationLabels[destination]),
          grid: [2, 3],
        },
        { name: "cheese side", states: ["left", "right"] },
      ],
      senses: [
        { name: "place", outcomes: destinations.map((destination) => locationLabels[destination]) },
        { name: "payoff", outcomes: ["nothing", "cheese", "shock"] },
        { name: "sign", outcomes: ["unseen", "left", "right"] },
      ],
    },
  };
}

/** A note says which of three books holds the map, and the map says which of two chests holds gold. */
function createChainOfCues() {
  const layout = ["..r...", "S#..#1", ".n.g..", "..b#.2"];
  const [rowCount, columnCount, cells] = [layout.length, layout[0].length, [...layout.join("")]];
  const symbolLabels = { n: "note", r: "red", g: "green", b: "blue", 1: "oak", 2: "iron" };
  const [books, chests] = ["rgb", "12"];
  const actionOffsets = { stay: [0, 0], up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
  const getNextLocation = (location, [rowOffset, columnOffset]) => {
    const [row, column] = [Math.floor(location / columnCount) + rowOffset, (location % columnCount) + columnOffset];
    return (layout[row]?.[column] ?? "#") === "#" ? location : row * columnCount + column;
  };
  const getLabels = (symbols, noun = "") => [...symbols].map((symbol) => `${symbolLabels[symbol]} ${noun}`.trim());
  const getChestOutcome = (location, chest) =>
    cells[location] === chests[chest] ? 1 : chests.includes(cells[location]) ? 2 : 0;
  const cellCount = cells.length;
  return {
    A: [
      createArray([4, cellCount, 3], (outcome, location, book) => outcome === (cells[location] === "n" ? 1 + book : 0)),
      createArray(
        [3, cellCount, 3, 2],
        (outcome, location, book, chest) => outcome === (cells[location] === books[book] ? 1 + chest : 0),
      ),
      createArray([3, cellCount, 2], (outcome, location, chest) => outcome === getChestOutcome(location, chest)),
    ],
    A_dependencies: [
      [0, 1],
      [0, 1, 2],
      [0, 2],
    ],
    B: [
      createArray(
        [cellCount, cellCount, 5],
        (next, state, action) => next === getNextLocation(state, Object.values(actionOffsets)[action]),
      ),
      createStaticTransitions(3),
      createStaticTransitions(2),
    ],
    C: [
      [0, 0, 0, 0],
      [0, 0, 0],
      [0, 2, -6],
    ],
    D: [createIdentity(cellCount)[cells.indexOf("S")], createArray([3], () => 1 / 3), [0.5, 0.5]],
    depth: 5,
    trialLength: 12,
    labels: {
      factors: [
        {
          name: "place",
          states: cells.map((cell) => symbolLabels[cell] ?? ""),
          actions: Object.keys(actionOffsets),
          grid: [rowCount, columnCount],
        },
        { name: "book with the map", states: getLabels(books) },
        { name: "chest with the gold", states: getLabels(chests) },
      ],
      senses: [
        { name: "note", outcomes: ["unseen", ...getLabels(books, "book")] },
        { name: "map", outcomes: ["unseen", ...getLabels(chests, "chest")] },
        { name: "chest", outcomes: ["none", "gold", "snake"] },
      ],
    },
  };
}

/** The location is known, and the agent learns the likelihood A of each bush's berries from the counts pA. */
function createBerries() {
  const bushes = ["hedge", "pond", "gate", "wood"];
  const trueLikelihood = [
    [0.1, 0.3, 0.05, 0.8],
    [0.1, 0.6, 0.05, 0.1],
    [0.8, 0.1, 0.9, 0.1],
  ];
  return {
    A: [createArray([3, 4], () => 1 / 3)],
    pA: [createArray([3, 4], () => 0.25)],
    B: [createArray([4, 4, 4], (next, _, action) => next === action)],
    C: [[0.3, -0.3, 0]],
    D: [createIdentity(4)[0]],
    precision: 64,
    world: { A: [trueLikelihood] },
    labels: {
      factors: [{ name: "bush", states: bushes, actions: bushes }],
      senses: [{ name: "berry", outcomes: ["sweet", "sour", "none"] }],
    },
  };
}

export const MODELS = {
  "t-maze": createTMaze(),
  "chain-of-cues": createChainOfCues(),
  berries: createBerries(),
  "hint-task": hintTask,
  "false-alarm": falseAlarm,
};

/** Each model's JSON, keyed by its path in the site. */
export const getModelFiles = () =>
  Object.fromEntries(Object.entries(MODELS).map(([name, model]) => [`models/${name}.json`, JSON.stringify(model)]));
