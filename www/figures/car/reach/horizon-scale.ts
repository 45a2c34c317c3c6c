import type { Point } from "../../../draw/geometry.js";
import { createDotsPath, type DrawingSurface } from "../../../draw/surface.js";
import { truncateMiddle } from "../../../draw/truncate-text.js";

const TITLE_Y_PX = 13;
const SCALE_Y_PX = 28;

/** Draws one dot for each step of the horizon, filled up to `searchedDepth`. */
export function drawHorizonScale(surface: DrawingSurface, horizon: number, searchedDepth: number): void {
  const dotSpacing = Math.min(10, (surface.width - 20) / Math.max(80, horizon));
  const dots = Array.from({ length: horizon }, (_, step): Point => [10 + dotSpacing * (step + 0.5), SCALE_Y_PX]);
  const radius = Math.max(0.8, 0.34 * dotSpacing);
  surface.drawShape(createDotsPath(dots.slice(0, searchedDepth), radius), "belief");
  surface.drawShape(createDotsPath(dots.slice(searchedDepth), radius), "ink", { alpha: 0.2, isDecorative: true });
  const endX = 10 + dotSpacing * horizon + 2;
  surface.drawSegment(endX, SCALE_Y_PX - 6, 0, 12, "ink", { width: 1.5 });
  surface.reserveArea(endX / 2, SCALE_Y_PX, endX, 10);

  const { formatMessage } = surface.intl;
  const label = formatMessage("car.reach.horizon");
  const labelWidth = surface.measureText(label) + 8;
  const isLabelBesideScale = endX + labelWidth < surface.width;
  const titleStyle = { bold: true, size: 13 };
  const title = formatMessage("car.reach.title", { steps: searchedDepth });
  const titleWidth = (isLabelBesideScale ? surface.width : endX - labelWidth) - 12;
  surface.drawText(truncateMiddle(surface, title, titleWidth, titleStyle), 10, TITLE_Y_PX, "belief", titleStyle);
  if (isLabelBesideScale) surface.drawText(label, endX + 6, SCALE_Y_PX, "ink");
  else surface.drawText(label, endX, TITLE_Y_PX, "ink", { align: "right" });
}
