// A tileable noise texture for the fog's wisps and shading.

import { lerp } from "../../../draw/geometry.js";
import { hashToUnitInterval } from "../../../draw/scenery.js";
import { memoize } from "../../../player/memoize.js";

/** In texels. Both are powers of two, so that a bit mask wraps an index. */
export const TEXTURE_WIDTH = 256;
export const TEXTURE_HEIGHT = 128;
/** The lattice spacings in texels, and the weight, of each octave. Wide spacings stretch the noise into wisps. */
const OCTAVES = [
  { spacingX: 64, spacingY: 16, weight: 0.46 },
  { spacingX: 32, spacingY: 8, weight: 0.3 },
  { spacingX: 16, spacingY: 4, weight: 0.16 },
  { spacingX: 8, spacingY: 2, weight: 0.08 },
];

export function smoothstep(value: number): number {
  if (value <= 0) return 0;
  return value >= 1 ? 1 : value * value * (3 - 2 * value);
}

/** Fractal value noise from −1 to 1, in row-major order. */
export const getFogTexture = memoize((): Float32Array => {
  const texture = new Float32Array(TEXTURE_WIDTH * TEXTURE_HEIGHT);
  for (const { spacingX, spacingY, weight } of OCTAVES) {
    const [columnCount, rowCount] = [TEXTURE_WIDTH / spacingX, TEXTURE_HEIGHT / spacingY];
    const lattice = Array.from(
      { length: columnCount * rowCount },
      (_, index) => 2 * hashToUnitInterval(index + spacingX) - 1,
    );
    const sampleRow = (row: number, x: number): number => {
      const start = (row % rowCount) * columnCount;
      // Offsetting alternate rows hides the lattice.
      const column = x / spacingX + 0.5 * (row % 2);
      const left = Math.floor(column);
      return lerp(
        lattice[start + (left % columnCount)],
        lattice[start + ((left + 1) % columnCount)],
        smoothstep(column - left),
      );
    };
    for (let y = 0; y < TEXTURE_HEIGHT; y++) {
      const row = Math.floor(y / spacingY);
      const fraction = smoothstep(y / spacingY - row);
      for (let x = 0; x < TEXTURE_WIDTH; x++)
        texture[y * TEXTURE_WIDTH + x] += weight * lerp(sampleRow(row, x), sampleRow(row + 1, x), fraction);
    }
  }
  return texture;
});
