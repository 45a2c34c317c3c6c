// The fog layer, which covers the terrain that the car has not visited.

import { clamp, getExtent, type Range } from "../../../draw/geometry.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import { computeSceneLayout, type SceneLayout, type TerrainProfile } from "../layout.js";
import { interpolatePosition, type SceneView } from "../scene.js";
import { CELL_SIZE_PX, createCellImage, drawCellImage } from "./cell-image.js";
import { getFogTexture, smoothstep, TEXTURE_HEIGHT, TEXTURE_WIDTH } from "./fog-texture.js";

/** The RGB colors of the fog's shaded and lit parts. */
const LIGHT_COLORS = { shade: [218, 224, 232], light: [255, 255, 255] };
const DARK_COLORS = { shade: [43, 48, 72], light: [84, 91, 122] };
/** In sprite units: the size of a texel, and the distance by which the texture displaces the fog's edges. */
const TEXEL_SIZE_UNITS = 2.6;
const WISP_LENGTH_UNITS = 80;
/** The distances from visited ground at which the fog begins, and over which it becomes opaque. */
const CLEARING_RADIUS_UNITS = 30;
const EDGE_WIDTH_UNITS = 36;
/** The clearing's extent below the ground is its horizontal extent divided by this. */
const DEPTH_COMPRESSION = 0.9;
/** The clearing widens by this much for each unit of height above the ground. */
const WIDENING_PER_HEIGHT = 0.35;
/** The fog thins out over this distance above the highest ground. */
const TOP_EDGE_HEIGHT_UNITS = 40;
/** The clearing grows in increments of this fraction of the viewport's width, which is less than a cell. */
const CLEARING_STEP_FRACTION = 0.003;

export interface FogMaskView {
  terrain: TerrainProfile;
  /** The position ranges without fog: sorted and disjoint. */
  clearRanges: Range[];
  /** From 0 to 1. */
  opacity: number;
}

/** Inserts a range into the sorted, disjoint `ranges`, and merges those that it overlaps. */
export function mergeRange(ranges: Range[], [low, high]: Range): Range[] {
  const overlappingBounds = ranges.filter(([from, to]) => from <= high && to >= low).flat();
  return [
    ...ranges.filter(([, to]) => to < low),
    [Math.min(low, ...overlappingBounds), Math.max(high, ...overlappingBounds)],
    ...ranges.filter(([from]) => from > high),
  ];
}

/** The ranges that the car has visited by the frame of `view`. */
export function getClearRanges({ terrain, observation, previousObservation, phase }: SceneView): Range[] {
  const position = interpolatePosition(observation, previousObservation, phase);
  const increment = CLEARING_STEP_FRACTION * (terrain.right - terrain.left);
  return mergeRange(previousObservation.felt, getExtent(previousObservation.position, position)).map(([low, high]) => [
    Math.floor(low / increment) * increment,
    Math.ceil(high / increment) * increment,
  ]);
}

/** Returns the distance from `x` to the nearest visited position, and the y of the ground there, in pixels. */
function findNearestClearing(
  layout: SceneLayout,
  clearRanges: Range[],
  x: number,
): [distance: number, groundY: number] {
  const points = clearRanges.map((bounds) => layout.getGroundPoint(clamp(layout.xToPosition(x), ...bounds)));
  const [nearestX, groundY] = points.reduce((a, b) => (Math.abs(a[0] - x) < Math.abs(b[0] - x) ? a : b));
  return [Math.abs(nearestX - x), groundY];
}

export function paintFogMask(surface: DrawingSurface, { terrain, clearRanges, opacity }: FogMaskView): void {
  if (!opacity) return;
  const { dark, highContrast, paper } = surface.palette;
  const { shade, light } = dark ? DARK_COLORS : LIGHT_COLORS;
  const [shadeRed, shadeGreen, shadeBlue] = shade;
  const [redRange, greenRange, blueRange] = light.map((level, channel) => level - shade[channel]);
  const layout = computeSceneLayout(surface, terrain);
  const { spriteScale } = layout;
  const cellSizeUnits = CELL_SIZE_PX / spriteScale;
  const texelsPerCell = cellSizeUnits / TEXEL_SIZE_UNITS;
  const topY = layout.y(terrain.high) / spriteScale;
  const texture = getFogTexture();
  const image = createCellImage(surface);
  const { width, height, data } = image;
  for (let column = 0; column < width; column++) {
    const [dx, groundY] = findNearestClearing(layout, clearRanges, (column + 0.5) * CELL_SIZE_PX).map(
      (pixels) => pixels / spriteScale,
    );
    const texelX = (column * texelsPerCell) & (TEXTURE_WIDTH - 1);
    for (let row = 0; row < height; row++) {
      const texelY = (row * texelsPerCell) & (TEXTURE_HEIGHT - 1);
      const noise = texture[texelY * TEXTURE_WIDTH + texelX];
      const y = (row + 0.5) * cellSizeUnits;
      const depth = y - groundY;
      const distance =
        depth > 0 ? Math.sqrt(dx * dx + (DEPTH_COMPRESSION * depth) ** 2) : dx + WIDENING_PER_HEIGHT * depth;
      const density =
        smoothstep((distance + WISP_LENGTH_UNITS * noise - CLEARING_RADIUS_UNITS) / EDGE_WIDTH_UNITS) *
        smoothstep(1 + (y - topY) / TOP_EDGE_HEIGHT_UNITS + 1.2 * noise + 0.4);
      // A wisp is lit from above, so its upper side is the brighter.
      const noiseBelow = texture[((texelY + 3) & (TEXTURE_HEIGHT - 1)) * TEXTURE_WIDTH + texelX];
      const brightness = 0.65 + 0.3 * noise + 0.9 * (noiseBelow - noise);
      const offset = 4 * (row * width + column);
      data[offset] = shadeRed + redRange * brightness;
      data[offset + 1] = shadeGreen + greenRange * brightness;
      data[offset + 2] = shadeBlue + blueRange * brightness;
      data[offset + 3] = 255 * opacity * density;
    }
  }
  drawCellImage(surface, image, highContrast ? paper : undefined);
}
