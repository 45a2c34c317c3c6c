// The decorative product page behind each arm's button.

import { drawTent } from "../../draw/car.js";
import type { Point } from "../../draw/geometry.js";
import { drawPine, drawRidges, drawSky, drawSoil } from "../../draw/scenery.js";
import { DrawingSurface } from "../../draw/surface.js";
import { layOutCards } from "./row-layout.js";

function drawProductPage(surface: DrawingSurface, ground: number): void {
  const { width } = surface;
  const scale = ground / 50;
  const groundLine: Point[] = [
    [0, ground],
    [width, ground],
  ];
  drawSky(surface, ground);
  drawRidges(surface, 0.4 * ground, ground + 4);
  drawPine(surface, [0.08 * width, ground], 0.7 * scale);
  drawPine(surface, [0.92 * width, ground], 0.85 * scale);
  drawSoil(surface, groundLine, 1);
  surface.withTransform(width / 2, ground, 0, 0.85 * scale, () => drawTent(surface));
}

export function paintBackground(surface: DrawingSurface, { armCount }: { armCount: number }): void {
  for (const page of layOutCards(surface, armCount)) {
    surface.withTransform(0, page.top, 0, 1, () =>
      surface.withClip(
        0,
        0,
        page.width,
        page.height,
        () =>
          drawProductPage(new DrawingSurface(surface.context, page, surface.palette, surface.intl), page.pictureHeight),
        10,
      ),
    );
  }
}
