import { clamp, type Point } from "../../draw/geometry.js";
import { drawLabelRow, type Label } from "../../draw/label-layout.js";
import {
  drawBelievedCar,
  drawDragHint,
  drawGaussian,
  drawRealCar,
  layOutRoadside,
  projectCurve,
  ROAD_RANGE,
  type RoadsideLayout,
} from "../../draw/roadside.js";
import { drawSpring } from "../../draw/spring.js";
import { DOTTED, type DrawingSurface } from "../../draw/surface.js";
import { fitVariants } from "../../draw/truncate-text.js";
import type { ParkedCarObservation } from "../../engine/index.js";

/** The width of a histogram bin, in road units. */
const BIN_WIDTH = 0.4;
/** The histogram's minimum y range. A higher bin count rescales all cells. */
const MIN_HISTOGRAM_RANGE = 20;
/** The space above the curves for their labels. */
const TOP_MARGIN_PX = 30;

export interface GuessView {
  observation: ParkedCarObservation;
  guess: number;
  fog: boolean;
  showsHints: boolean;
  isDraggable: boolean;
}

const fitLabel = (surface: DrawingSurface, variants: string[], { textStyle }: RoadsideLayout): string =>
  fitVariants(surface, variants, surface.width - 8, { ...textStyle, bold: true });

/** Draws each reading as one cell of a histogram, the latest one opaque. Returns the top of the tallest bin. */
function drawHistogram(
  surface: DrawingSurface,
  { x }: RoadsideLayout,
  readings: Float64Array,
  baseline: number,
): Point {
  const counts = new Map<number, number>();
  const cells = Array.from(readings, (reading) => {
    const bin = Math.floor(reading / BIN_WIDTH);
    counts.set(bin, (counts.get(bin) ?? 0) + 1);
    return { bin, rank: counts.get(bin) as number };
  });
  const topCell = cells.reduce((best, cell) => (cell.rank > best.rank ? cell : best));
  const pitch = (0.8 * (baseline - TOP_MARGIN_PX)) / Math.max(MIN_HISTOGRAM_RANGE, topCell.rank);
  const binWidth = x(BIN_WIDTH) - x(0);
  for (const [index, { bin, rank }] of cells.entries()) {
    const style = { alpha: index === cells.length - 1 ? 1 : 0.34 };
    surface.drawRect(x(bin * BIN_WIDTH) + 1, baseline - rank * pitch, binWidth - 2, 0.8 * pitch, "ink", style);
  }
  return [x((topCell.bin + 0.5) * BIN_WIDTH), baseline - topCell.rank * pitch];
}

/**
 * Draws the posterior density. It has no y axis: its height saturates (tanh) as it narrows, so that it fits the canvas.
 */
function drawPosterior(
  surface: DrawingSurface,
  layout: RoadsideLayout,
  { curve, belief }: ParkedCarObservation,
  baseline: number,
): void {
  const peak = Math.max(...curve.y, Number.EPSILON);
  const curveHeight = (baseline - TOP_MARGIN_PX) * Math.tanh(0.6 * peak);
  drawGaussian(surface, projectCurve(layout, curve, baseline, curveHeight / peak), baseline, "belief", 0.22, {
    width: 2.5,
  });
  const { formatMessage } = surface.intl;
  surface.drawLabel(
    fitLabel(surface, [formatMessage("guess.scene.belief"), formatMessage("guess.scene.beliefShort")], layout),
    layout.x(belief),
    baseline - curveHeight - 13,
    "belief",
    layout.textStyle,
  );
}

function drawReadings(surface: DrawingSurface, layout: RoadsideLayout, { observation, guess }: GuessView): void {
  const { x, ground, roof, size, textStyle } = layout;
  const { readings } = observation;
  const springY = roof - 12 * size;
  const baseline = springY - 14 * size - 20;
  const latestX = x(clamp(readings[readings.length - 1], ...ROAD_RANGE));
  surface.drawSegment(x(guess), roof, 0, springY - roof, "belief", { width: 2 });
  surface.drawSegment(latestX, ground, 0, springY - ground - 8 * size, "ink", { width: 3 });
  drawSpring(surface, [x(guess), springY], [latestX, springY], { radius: 6 * size });
  const errorLabel = surface.intl.formatMessage("guess.scene.predictionError");
  const doesLabelFit = Math.abs(latestX - x(guess)) > surface.measureText(errorLabel, { ...textStyle, bold: true }) + 8;
  const labelX = doesLabelFit ? (x(guess) + latestX) / 2 : x(guess);
  surface.drawLabel(errorLabel, labelX, springY - 8 * size - 10, "error", textStyle);
  if (readings.length < 2) return;

  surface.drawSegment(x(ROAD_RANGE[0]), baseline, x(ROAD_RANGE[1]) - x(ROAD_RANGE[0]), 0, "ink", { alpha: 0.3 });
  const [peakX, peakY] = drawHistogram(surface, layout, readings, baseline);
  drawPosterior(surface, layout, observation, baseline);
  const labelStyle = { ...textStyle, align: "left" } as const;
  surface.drawLabel(
    surface.intl.formatMessage("guess.scene.readings"),
    peakX + x(1.5) - x(0),
    Math.min(baseline - 30, (peakY + baseline) / 2),
    "muted",
    labelStyle,
  );
}

export function paintGuess(surface: DrawingSurface, view: GuessView): void {
  const { observation, guess, fog, showsHints, isDraggable } = view;
  const { formatMessage } = surface.intl;
  const layout = layOutRoadside(surface);
  const { x, ground, roof, textStyle } = layout;
  const readingCount = observation.readings.length;
  if (!fog) surface.drawSegment(x(observation.position), roof - 8, 0, TOP_MARGIN_PX - roof + 8, "ink", DOTTED);
  if (readingCount) drawReadings(surface, layout, view);
  else if (fog)
    surface.drawLabel(
      fitLabel(surface, [formatMessage("guess.scene.hiddenCar"), formatMessage("guess.scene.hiddenCarShort")], layout),
      surface.width / 2,
      roof - 14 * layout.size,
      "muted",
      textStyle,
    );
  drawBelievedCar(surface, layout, guess);
  if (!fog) drawRealCar(surface, layout, observation.position);
  if (isDraggable) drawDragHint(surface, layout, guess, "belief");

  const guessLabel = formatMessage(showsHints && !readingCount ? "guess.scene.guessHint" : "guess.scene.guess");
  const labels: Label[] = [{ text: guessLabel, x: x(guess), color: "belief" }];
  if (!fog) labels.push({ text: formatMessage("guess.scene.car"), x: x(observation.position), color: "ink" });
  if (readingCount) {
    const text = formatMessage("guess.scene.lastReading", { count: readingCount });
    labels.push({ text, x: x(clamp(observation.readings[readingCount - 1], ...ROAD_RANGE)), color: "ink" });
  }
  drawLabelRow(surface, labels, ground + 36, textStyle);
}
