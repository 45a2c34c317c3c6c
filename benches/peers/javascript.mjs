// biome-ignore-all lint/complexity/useMathMinMax: Math.max's NaN handling would slow the peer down.
// The peers that are written in JavaScript.

import { randomBeta } from "d3-random";
import { measureMedianMs } from "../measure.mjs";

/** Thompson sampling that keeps one sampler for each arm, as Freewheel does. */
function measureThompsonSampling({ settings: { rates }, steps }) {
  const runBandit = () => {
    const counts = rates.map(() => [1, 1]);
    const samplers = counts.map(([alpha, beta]) => randomBeta(alpha, beta));
    for (let step = 0; step < steps; step++) {
      let [bestArm, maxSample] = [0, -1];
      for (let arm = 0; arm < rates.length; arm++) {
        const sample = samplers[arm]();
        if (sample > maxSample) {
          bestArm = arm;
          maxSample = sample;
        }
      }
      counts[bestArm][Math.random() < rates[bestArm] ? 0 : 1]++;
      samplers[bestArm] = randomBeta(counts[bestArm][0], counts[bestArm][1]);
    }
  };
  return { name: "d3-random", milliseconds: measureMedianMs(runBandit) };
}

/** In-place, row-order value iteration on typed arrays. Building the successor table is not timed. */
function measureValueIteration({ settings: { map, slip, discount } }) {
  const [width, symbols] = [map.indexOf("/"), map.replaceAll("/", "")];
  const floorCells = Int32Array.from([...symbols].keys()).filter((cell) => ".S".includes(symbols[cell]));
  const rewards = Float64Array.from(symbols, (symbol) => (symbol === "G" ? 10 : -0.1));
  const successors = Int32Array.from(
    [...floorCells].flatMap((cell) => {
      const neighbors = [cell - width, cell + width, cell % width ? cell - 1 : -1, (cell + 1) % width ? cell + 1 : -1];
      return neighbors.map((neighbor) => ((symbols[neighbor] ?? "X") === "X" ? cell : neighbor));
    }),
  );
  const values = new Float64Array(symbols.length);
  const getReturn = (slot) => rewards[successors[slot]] + discount * values[successors[slot]];
  const runSweep = () => {
    let residual = 0;
    for (let index = 0; index < floorCells.length; index++) {
      const up = getReturn(4 * index);
      const down = getReturn(4 * index + 1);
      const left = getReturn(4 * index + 2);
      const right = getReturn(4 * index + 3);
      const vertical = (1 - slip) * (up > down ? up : down) + (slip / 2) * (left + right);
      const horizontal = (1 - slip) * (left > right ? left : right) + (slip / 2) * (up + down);
      const value = vertical > horizontal ? vertical : horizontal;
      const change = Math.abs(value - values[floorCells[index]]);
      if (change > residual) residual = change;
      values[floorCells[index]] = value;
    }
    return residual;
  };
  const milliseconds = measureMedianMs(() => {
    values.fill(0);
    while (runSweep() >= 1e-5);
  });
  return { name: "typed arrays", milliseconds, answer: values.reduce((sum, value) => sum + value) / values.length };
}

export const JAVASCRIPT_PEERS = { thompson: measureThompsonSampling, sweeps: measureValueIteration };
