// Trees in top-down view. Dozens scroll in every frame, and a bitmap is four times as fast to draw as their paths.

import { range } from "d3-array";
import type { Palette } from "../../draw/palette.js";
import type { DrawingSurface } from "../../draw/surface.js";

const LIGHT_COLORS = { shadow: "#46523f26", crown: "#a3b39f", highlight: "#b5c3ae" };
const DARK_COLORS: typeof LIGHT_COLORS = { shadow: "#00000040", crown: "#243240", highlight: "#2d3d4c" };
/** The stacked copies of the crown's outline, with their diagonal offset and their scale in crown radii. */
const CROWN_LAYERS = [
  { color: "shadow", offset: 0.25, scale: 1 },
  { color: "crown", offset: 0, scale: 1 },
  { color: "highlight", offset: -0.16, scale: 0.62 },
] as const;
const LOBE_COUNT = 6;
const LOBE_ANGLE = (2 * Math.PI) / LOBE_COUNT;
/** The number of bitmaps, which differ in the crown's rotation. */
const VARIANT_COUNT = 5;
/** A bitmap's side, and the distance from its top left edges to the tree's center, in crown radii. */
const BITMAP_SIDE = 2.45;
const BITMAP_CENTER = 1.1;

export interface Tree {
  x: number;
  y: number;
  radius: number;
  /** Any integer. It selects the rotation. */
  variant: number;
}

const bitmapsByPalette = new WeakMap<Palette, ImageBitmap[]>();

function createTreeBitmap({ dark }: Palette, sidePx: number, rotation: number): ImageBitmap {
  const lobes = range(LOBE_COUNT + 1).map((lobe) => {
    const angle = rotation + lobe * LOBE_ANGLE;
    return `${lobe ? "A.42.42 0 0 1" : "M"} ${0.8 * Math.cos(angle)} ${0.8 * Math.sin(angle)}`;
  });
  const outline = new Path2D(lobes.join(""));
  const canvas = new OffscreenCanvas(sidePx, sidePx);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const radiusPx = sidePx / BITMAP_SIDE;
  for (const { color, offset, scale } of CROWN_LAYERS) {
    const centerPx = (BITMAP_CENTER + offset) * radiusPx;
    context.setTransform(scale * radiusPx, 0, 0, scale * radiusPx, centerPx, centerPx);
    context.fillStyle = (dark ? DARK_COLORS : LIGHT_COLORS)[color];
    context.fill(outline);
  }
  return canvas.transferToImageBitmap();
}

function getTreeBitmaps(palette: Palette, sidePx: number): ImageBitmap[] {
  const cached = bitmapsByPalette.get(palette);
  if (cached?.[0].width === sidePx) return cached;
  const rotations = range(VARIANT_COUNT).map((variant) => (LOBE_ANGLE * variant) / VARIANT_COUNT);
  const bitmaps = rotations.map((rotation) => createTreeBitmap(palette, sidePx, rotation));
  bitmapsByPalette.set(palette, bitmaps);
  return bitmaps;
}

/** `maxRadius` sets the bitmaps' resolution. Draws nothing in high-contrast mode. */
export function drawTrees({ context, palette }: DrawingSurface, trees: Tree[], maxRadius: number): void {
  if (palette.highContrast) return;
  const bitmaps = getTreeBitmaps(palette, Math.ceil(BITMAP_SIDE * maxRadius * context.getTransform().a));
  context.globalAlpha = 1;
  for (const { x, y, radius, variant } of trees) {
    const [left, top, side] = [x - BITMAP_CENTER * radius, y - BITMAP_CENTER * radius, BITMAP_SIDE * radius];
    context.drawImage(bitmaps[Math.abs(variant) % VARIANT_COUNT], left, top, side, side);
  }
}
