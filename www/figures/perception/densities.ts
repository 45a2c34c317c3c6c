import { drawDragMarker } from "../../draw/drag-marker.js";
import { clamp, createScale, type Point, type Range, type Size } from "../../draw/geometry.js";
import type { Color } from "../../draw/palette.js";
import { getPlotArea, Plot, type PlotExtent } from "../../draw/plot.js";
import { DASHED, DOTTED, type DrawingSurface } from "../../draw/surface.js";
import type { Curve, Densities } from "../../engine/index.js";
import type { PlainMessageKey } from "../../i18n/localizer.js";
import { drawRock, drawRockLabels } from "./background.js";

/** The fraction by which a Gaussian density is below its peak at one standard deviation from the mean. */
const RELATIVE_DECREASE_AT_ONE_SIGMA = 1 - Math.exp(-0.5);
/** The vertical distance that separates the two drag handles' touch targets, which are 44 × 36 px. */
const HANDLE_SEPARATION_PX = 40;
/** The fraction of that distance that is enforced, by the handles' horizontal distance. It changes continuously. */
const getSeparationFraction = createScale([44, 51], [1, 0]);
/** The minimum distances from a touch target's center to the panel's side, and from a marker to the x axis. */
const [TARGET_MARGIN_PX, AXIS_MARGIN_PX] = [16, 10];

export interface DensitiesView {
  densities: Densities;
  mean: number;
  variance: number;
  predicted: number;
  sensation: number;
  /** Whether to draw the simplified plot: with the rock, and without the likelihood and the y ticks. */
  isSimplified: boolean;
  /** Whether the labels include a drag hint. */
  showsDragHint: boolean;
  isDraggable: boolean;
}

const getMaxDensity = ({ y }: Curve): number => Math.max(...y);

/** The axis ranges depend only on the settings, so they are fixed during a drag. */
function getPlotExtent({ densities, isSimplified }: DensitiesView): PlotExtent & { y: Range } {
  const top = 1.25 * Math.max(getMaxDensity(densities.posterior), getMaxDensity(densities.prior), 1e-9);
  return { x: densities.span, y: [0, top], left: isSimplified ? 6 : 38 };
}

/** The positions of the belief's two drag handles, and the size units per pixel. */
export function layOutDensities(
  size: Size,
  view: DensitiesView,
): { meanHandle: Point; widthHandle: Point; perPixel: number } {
  const { densities, mean, variance } = view;
  const { x, y, left, right, top, bottom } = getPlotArea(size, getPlotExtent(view));
  const peakY = Math.max(top + 14, y(getMaxDensity(densities.belief)));
  const [meanX, sigmaX] = [mean, mean + Math.sqrt(variance)].map((value) => clamp(x(value), left, right));
  const targetDistance = Math.min(sigmaX, size.width - TARGET_MARGIN_PX) - Math.max(meanX, TARGET_MARGIN_PX);
  const separation = HANDLE_SEPARATION_PX * clamp(getSeparationFraction(targetDistance), 0, 1);
  const sigmaY = Math.min(
    bottom - AXIS_MARGIN_PX,
    peakY + Math.max(RELATIVE_DECREASE_AT_ONE_SIGMA * (bottom - peakY), separation),
  );
  return {
    meanHandle: [meanX, Math.min(peakY, sigmaY - separation)],
    widthHandle: [sigmaX, sigmaY],
    perPixel: 1 / (x(1) - x(0)),
  };
}

export function paintDensities(surface: DrawingSurface, view: DensitiesView): void {
  const { prior, likelihood, posterior, belief } = view.densities;
  const { formatMessage } = surface.intl;
  const extent = getPlotExtent(view);
  const plot = new Plot(surface, {
    title: formatMessage("perception.densities.title"),
    xLabel: formatMessage("perception.densities.axis"),
    ...extent,
    hidesYTicks: view.isSimplified,
  });
  const scaledLikelihood = { x: likelihood.x, y: likelihood.y.map((fraction) => (fraction * extent.y[1]) / 2) };
  const rock = { ...view, relativeSize: Math.abs(view.mean) / Math.max(...view.densities.span.map(Math.abs)) };
  if (view.isSimplified) drawRock(surface, rock);
  plot.drawBand(posterior.x, posterior.y, "ink", 0.1);
  plot.drawLine(prior.x, prior.y, "belief", { ...DASHED, alpha: 0.6 });
  if (!view.isSimplified) plot.drawLine(scaledLikelihood.x, scaledLikelihood.y, "muted", { width: 1.2 });
  plot.drawLine(posterior.x, posterior.y, "ink", { ...DOTTED, width: 2 });
  plot.drawBand(belief.x, belief.y, "belief", 0.16);
  plot.drawLine(belief.x, belief.y, "belief", { width: 2.5 });

  const { meanHandle, widthHandle } = layOutDensities(surface, view);
  if (view.isDraggable) {
    surface.drawLine([meanHandle, [meanHandle[0], widthHandle[1]], widthHandle], "belief", { width: 1 });
    for (const point of [meanHandle, widthHandle]) drawDragMarker(surface, point, true);
  }
  surface.drawLabel(
    formatMessage(view.showsDragHint ? "perception.densities.meanHint" : "perception.densities.belief"),
    meanHandle[0] - 4,
    meanHandle[1] - 20,
    "belief",
    {
      omitsBackground: true,
    },
  );

  // Places a label on `side` of `curve`, where it crosses `fraction` of its maximum.
  const drawCurveLabel = (
    candidates: PlainMessageKey[],
    curve: Curve,
    fraction: number,
    side: "left" | "right",
    color: Color,
  ): void => {
    const threshold = fraction * getMaxDensity(curve);
    const isAboveThreshold = (density: number): boolean => density >= threshold;
    const index = side === "right" ? curve.y.findLastIndex(isAboveThreshold) : curve.y.findIndex(isAboveThreshold);
    const x = plot.area.x(curve.x[index]);
    const text = surface.selectFittingText(
      candidates.map((key) => formatMessage(key)),
      x - 12,
    );
    const left =
      side === "right"
        ? x + 6
        : Math.max(view.isSimplified ? 3 : plot.area.left + 2, x - 12 - surface.measureText(text));
    surface.drawLabel(text, left, plot.area.y(curve.y[index]) - 8, color, {
      bold: false,
      omitsBackground: view.isSimplified,
    });
  };
  drawCurveLabel(
    ["perception.densities.posterior", "perception.densities.posteriorShort"],
    posterior,
    0.8,
    "left",
    "ink",
  );
  if (!view.isSimplified) drawCurveLabel(["perception.densities.likelihood"], scaledLikelihood, 0.75, "left", "muted");
  drawCurveLabel(["perception.densities.prior"], prior, 0.15, "right", "belief");
  if (view.showsDragHint)
    surface.drawLabel(
      formatMessage("perception.densities.widthHint"),
      widthHandle[0] + 12,
      widthHandle[1] - 10,
      "belief",
      { omitsBackground: true },
    );
  if (view.isSimplified) drawRockLabels(surface, rock);
}
