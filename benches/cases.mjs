// The benchmark cases. Besides `name`, `simulation`, `settings` and `steps`, a case has:
// - `figure`: the element to time, if any.
// - `fields`: the observation fields that a typical program reads after each step.
// - `unitCount`: the divisor of the reported times. It is 1 by default.
// - `allFieldsSteps`: a smaller step count for timing full observations, which is extrapolated to `steps`.
// - `peers`: the implementations to compare with: scripts in peers/, or keys of `JAVASCRIPT_PEERS`.

import { GridWorld, init, MountainCar } from "../dist/engine.js";

await init();

function createOpenMap(side) {
  const rows = Array.from({ length: side }, () => ".".repeat(side));
  return rows
    .with(0, `${rows[0].slice(1)}G`)
    .with(-1, `S${rows[0].slice(1)}`)
    .join("/");
}

const createCarCase = (name, settings, steps = 100, peers = []) => ({
  name,
  simulation: "MountainCar",
  figure: "car",
  settings,
  steps,
  fields: ["position"],
  peers,
});
const createBanditCase = (name, settings) => {
  return {
    name,
    simulation: "Bandit",
    figure: "bandit",
    settings,
    steps: 100_000,
    unitCount: 100_000,
    allFieldsSteps: 2000,
    fields: ["reward"],
    peers: ["thompson"],
  };
};
const createGridCase = (name, map, peers, figure, order = "fastest") => {
  return {
    name,
    simulation: "GridWorld",
    figure,
    settings: { map, slip: 0.2, discount: 0.99, order },
    steps: 100_000,
    fields: ["values", "converged"],
    peers,
  };
};
const createMazeCase = (depth, peers) => {
  return {
    name: `Maze, a decision at depth ${depth}`,
    simulation: "TMaze",
    figure: "maze",
    settings: { depth },
    steps: 300,
    unitCount: 300,
    fields: ["place", "probability"],
    peers,
  };
};
const createCase = (name, simulation, figure, settings, steps, field) => {
  return { name, simulation, figure, settings, steps, fields: [field] };
};
const randomTerrain = new MountainCar().surprise(2027);
const tenRates = [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55];
const extremePerceptionSettings = { sensoryVariance: 1e-4, priorVariance: 1e4, priorMean: 100 };

export const CASES = [
  createCarCase("Car, 100 steps, no hurry", { hurry: false }, 100, ["car.py"]),
  createCarCase("Car, 100 steps, default", {}),
  createCarCase("Car, 100 steps, rxinfer", { agent: "rxinfer" }),
  createCarCase("Car, 300 steps, horizon 200, weak", { horizon: 200, engineLimit: 0.025 }, 300),
  createCarCase("Car, 100 steps, drawn hill", randomTerrain),
  createCarCase("Car, 100 steps, drawn hill, horizon 200", { ...randomTerrain, horizon: 200 }),
  createCarCase("Car, 100 steps, fog", { fog: true }),
  createCarCase("Car, 100 steps, fog, drawn hill", { ...randomTerrain, fog: true }),
  createCarCase("Car, 100 steps, fog, drawn hill, horizon 200", { ...randomTerrain, fog: true, horizon: 200 }),
  createCarCase("Car, 100 steps, fog, hidden camp", { fog: true, hiddenCamp: true }),
  createBanditCase("Bandit, a pull of 3 arms", { rates: [0.25, 0.55, 0.6] }),
  createBanditCase("Bandit, a pull of 10 arms", { rates: tenRates }),
  createGridCase("Grid, 3×4 solve", "...G/.X../S...", [], "grid"),
  createGridCase("Grid, open 128×128 solve", createOpenMap(128), [], "grid"),
  createGridCase("Grid, open 256×256 solve", createOpenMap(256), ["grid.py", "sweeps"]),
  createGridCase("Grid, open 256×256, textbook order", createOpenMap(256), ["grid.py"], undefined, "rows"),
  createGridCase("Grid, maze 255×255 solve", GridWorld.maze(255, 7), ["grid.py", "sweeps"]),
  createGridCase("Grid, open 512×512 solve", createOpenMap(512), ["sweeps"]),
  createCase("Perception, 60 steps", "Perception", "perception", {}, 60, "freeEnergy"),
  createCase(
    "Perception, 400 steps, extreme",
    "Perception",
    "perception",
    extremePerceptionSettings,
    400,
    "freeEnergy",
  ),
  createCase("Guess, 100 readings", "ParkedCar", "guess", {}, 100, "belief"),
  createCase("Springs, 60 steps", "Springs", "springs", { pinned: true }, 60, "energy"),
  createCase("Lane, 300 steps", "Lane", "lane", {}, 300, "offset"),
  createCase("Lane, 30,000 steps, stormy", "Lane", "lane", { wind: 1 }, 30_000, "offset"),
  createCase("Model, 100 steps of the default", "DiscreteWorld", "model", {}, 100, "beliefs"),
  createMazeCase(2, ["maze.py"]),
  createMazeCase(5, ["maze.py"]),
  createMazeCase(7, []),
];

/** The first case whose name starts with `prefix`, and a copy with ten times its steps. */
const createStepScalingPair = (prefix) => {
  const benchCase = CASES.find(({ name }) => name.startsWith(prefix));
  return [benchCase, { ...benchCase, steps: 10 * benchCase.steps }];
};

/** Each row is [name, small case, large case]. */
export const SCALING_CASES = [
  ["Car, 10 times the steps", ...createStepScalingPair("Car, 300 steps")],
  ["Car, horizon 20 to 200", ...[20, 200].map((horizon) => createCarCase("", { horizon, sensorNoise: 0.01 }, 300))],
  ["Car in fog, 10 times the steps", ...createStepScalingPair("Car, 100 steps, fog")],
  ["Bandit, 10 times the pulls", ...createStepScalingPair("Bandit")],
  ["Bandit, 2 to 10 arms", ...[2, 10].map((arms) => createBanditCase("", { rates: tenRates.slice(0, arms) }))],
  ["Grid, 10 times the cells, a sweep", ...[162, 512].map((side) => createGridCase("", createOpenMap(side)))],
  ["Lane, 10 times the steps", ...createStepScalingPair("Lane")],
  ["Maze, 10 times the moves", ...createStepScalingPair("Maze")],
  ["Model, 10 times the steps", ...createStepScalingPair("Model")],
];
