import type { Color } from "../../../draw/palette.js";
import type { DrawingSurface } from "../../../draw/surface.js";

const LEVEL_COUNT = 32;

/** Collects shapes into one path for each opacity level, so that thousands of cells take few draw calls. */
export class ShadeBatch {
  readonly #paths = new Map<number, Path2D>();

  /** The path for `intensity`, from 0 to 1, or undefined if it rounds to transparent. */
  getPath(intensity: number): Path2D | undefined {
    const level = Math.round(intensity * LEVEL_COUNT);
    if (level > 0 && !this.#paths.has(level)) this.#paths.set(level, new Path2D());
    return this.#paths.get(level);
  }

  draw(surface: DrawingSurface, color: Color): void {
    for (const [level, path] of this.#paths) {
      surface.drawShape(path, color, { alpha: level / LEVEL_COUNT, isDecorative: true });
    }
  }
}
