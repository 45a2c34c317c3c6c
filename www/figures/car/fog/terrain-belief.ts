// The agent's posterior over the terrain: its mean, its standard deviation and a few samples.

import { range } from "d3-array";
import { interpolateAt, lerp, type Point, type Size } from "../../../draw/geometry.js";
import { createPolylinePath, type DrawingSurface } from "../../../draw/surface.js";
import type { MountainCar } from "../../../engine/index.js";
import type { RunStore } from "../../../player/run-store.js";
import { computeSceneLayout, getSamplePositions, type SceneLayout, type TerrainProfile } from "../layout.js";

const DRAWN_SAMPLE_COUNT = 3;
const SEGMENT_WIDTH_PX = 8;
/** A smaller change of a height, as a fraction of the viewport's height, is less than a pixel. */
const MIN_VISIBLE_CHANGE_FRACTION = 0.002;

/** Heights at the positions of a `TerrainProfile`. */
export type TerrainBelief = [mean: Float64Array, stdDev: Float64Array, ...samples: Float64Array[]];

export function readTerrainBelief(simulation: MountainCar, terrain: TerrainProfile): TerrainBelief {
  const positions = getSamplePositions(terrain);
  const [mean, ...samples] = simulation.possibleHills(positions);
  return [mean, simulation.computeHeightStdDevs(positions), ...samples.slice(0, DRAWN_SAMPLE_COUNT)];
}

function areBeliefsSimilar(a: TerrainBelief, b: TerrainBelief, { low, high }: TerrainProfile): boolean {
  const tolerance = MIN_VISIBLE_CHANGE_FRACTION * (high - low);
  return a.every((heights, row) => heights.every((height, index) => Math.abs(height - b[row][index]) < tolerance));
}

/** Interpolates between the beliefs of consecutive steps. The result is the same object until it visibly changes. */
export class TerrainBeliefCache {
  readonly #run: RunStore<MountainCar>;
  #cache?: {
    current: TerrainBelief;
    /** The belief one step earlier, if the run has just advanced by one step; otherwise `current`. */
    previous: TerrainBelief;
    terrain: TerrainProfile;
    observation: object;
  };

  constructor(run: RunStore<MountainCar>) {
    this.#run = run;
  }

  getBelief(terrain: TerrainProfile, phase: number): TerrainBelief {
    const { observation, previousObservation, simulation } = this.#run;
    let cache = this.#cache?.terrain === terrain ? this.#cache : undefined;
    if (cache?.observation !== observation) {
      const latest = readTerrainBelief(simulation, terrain);
      const current = cache && areBeliefsSimilar(cache.current, latest, terrain) ? cache.current : latest;
      const previous = cache?.observation === previousObservation ? cache.current : current;
      cache = { current, previous, terrain, observation };
      this.#cache = cache;
    }
    const { current, previous } = cache;
    if (phase === 1 || previous === current) return current;
    return current.map((heights, row) =>
      heights.map((height, index) => lerp(previous[row][index], height, phase)),
    ) as TerrainBelief;
  }
}

export interface BeliefView {
  terrain: TerrainProfile;
  belief: TerrainBelief;
}

function createOutline({ width }: Size, { y }: SceneLayout, heights: Float64Array): Path2D {
  const lastIndex = heights.length - 1;
  const segmentCount = Math.min(lastIndex, Math.ceil(width / SEGMENT_WIDTH_PX));
  const getPoint = (fraction: number): Point => [width * fraction, y(interpolateAt(heights, lastIndex * fraction))];
  return createPolylinePath(range(segmentCount + 1).map((index) => getPoint(index / segmentCount)));
}

export function paintTerrainSamples(surface: DrawingSurface, { terrain, belief: [, , ...samples] }: BeliefView): void {
  const layout = computeSceneLayout(surface, terrain);
  for (const heights of samples)
    surface.drawShape(createOutline(surface, layout, heights), "belief", { width: 1, alpha: 0.4, isDecorative: true });
}

export function drawMeanTerrain(surface: DrawingSurface, layout: SceneLayout, [mean]: TerrainBelief): void {
  surface.drawShape(createOutline(surface, layout, mean), "belief", { width: Math.max(2, 1.4 * layout.spriteScale) });
}
