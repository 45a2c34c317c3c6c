import { drawLabelRow, type Label } from "../../draw/label-layout.js";
import type { Color } from "../../draw/palette.js";
import { drawGaussian, projectCurve, ROAD_RANGE } from "../../draw/roadside.js";
import { DASHED, DOTTED, type DrawingSurface } from "../../draw/surface.js";
import type { Curve } from "../../engine/index.js";
import type { PlainMessageKey } from "../../i18n/localizer.js";
import { drawSprings, LABEL_ROW_GAPS_PX, layOutSprings, type SpringsLayout, type SpringsView } from "./scene.js";

/** The space above the highest curve for its label. */
const TOP_MARGIN_PX = 30;
/** The minimum y range. It covers every density that the default slider can produce. */
const MIN_Y_RANGE = 1;
/** From this canvas width, labels use their long form. */
const WIDE_LAYOUT_MIN_PX = 560;

const getMaxDensity = ({ y }: Curve): number => Math.max(...y);

function drawSpringLabels(
  surface: DrawingSurface,
  { x, ground, textStyle }: SpringsLayout,
  { settings, belief, position }: SpringsView,
): void {
  const { expected, priorPrecision, sensorPrecision } = settings;
  const { formatMessage, formatSignificant } = surface.intl;
  const createLabels = (variant: "spring" | "springShort" | "precision"): Label[] =>
    [
      [expected, priorPrecision, sensorPrecision],
      [position, sensorPrecision, priorPrecision],
    ].map(([anchor, precision, otherPrecision]) => ({
      text: formatMessage(`springs.densities.${variant}`, {
        stiffness: ["lower", "equal", "higher"][Math.sign(precision - otherPrecision) + 1],
        precision: formatSignificant(precision),
      }),
      x: x((anchor + belief) / 2),
      color: "error",
    }));
  const preferredLabels = createLabels(surface.width < WIDE_LAYOUT_MIN_PX ? "springShort" : "spring");
  const rowWidth = surface.measureText(preferredLabels.map(({ text }) => text).join(""), { ...textStyle, bold: true });
  const labels = rowWidth + LABEL_ROW_GAPS_PX <= surface.width ? preferredLabels : createLabels("precision");
  drawLabelRow(surface, labels, ground + 36, textStyle);
}

/** Draws the prior, the likelihood and their normalized product, the posterior, above the springs. */
export function paintDensities(surface: DrawingSurface, view: SpringsView): void {
  const { observation, settings } = view;
  const layout = layOutSprings(surface);
  const { x, baseline, sensorSpringY, priorSpringY, textStyle } = layout;
  const yScale = (baseline - TOP_MARGIN_PX) / Math.max(MIN_Y_RANGE, getMaxDensity(observation.productCurve));
  const getPeakY = (curve: Curve): number => baseline - yScale * getMaxDensity(curve);

  surface.drawSegment(x(ROAD_RANGE[0]), baseline, x(ROAD_RANGE[1]) - x(ROAD_RANGE[0]), 0, "ink", { alpha: 0.3 });
  drawGaussian(surface, projectCurve(layout, observation.expectedCurve, baseline, yScale), baseline, "belief", 0, {
    ...DASHED,
    width: 2,
  });
  drawGaussian(surface, projectCurve(layout, observation.sensedCurve, baseline, yScale), baseline, "ink", 0, {
    width: 2,
  });
  drawGaussian(surface, projectCurve(layout, observation.productCurve, baseline, yScale), baseline, "belief", 0.2, {
    width: 2.5,
  });
  const drawGuide = (position: number, springY: number, curve: Curve, color: Color): void =>
    surface.drawSegment(x(position), springY, 0, getPeakY(curve) - springY, color, { ...DOTTED, alpha: 0.7 });
  drawGuide(settings.expected, priorSpringY, observation.expectedCurve, "belief");
  drawGuide(observation.position, sensorSpringY, observation.sensedCurve, "ink");
  drawGuide(observation.balance, sensorSpringY, observation.productCurve, "belief");
  drawSprings(surface, layout, view);
  drawSpringLabels(surface, layout, view);

  // The posterior is the highest curve and lies between the other two, so their labels are shifted outward.
  const selectText = (candidates: PlainMessageKey[]): string =>
    surface.intl.formatMessage(candidates[surface.width < WIDE_LAYOUT_MIN_PX ? 1 : 0]);
  const measureHalfWidth = (text: string): number => surface.measureText(text, { ...textStyle, bold: true }) / 2;
  const posteriorLabel = selectText(["springs.densities.posterior", "springs.scene.belief"]);
  const drawCurveLabel = (
    candidates: PlainMessageKey[],
    position: number,
    curve: Curve,
    color: Color,
    side: number,
  ): void => {
    // At the height of the posterior's label, this label is shifted further to avoid overlap.
    const isAtSameHeight = getPeakY(curve) - getPeakY(observation.productCurve) < 18;
    const overlap = isAtSameHeight
      ? measureHalfWidth(posteriorLabel) + 14 - Math.abs(x(position) - x(observation.balance))
      : 0;
    const shift = side * (measureHalfWidth(selectText(candidates)) - 4 + Math.max(0, overlap));
    surface.drawLabel(selectText(candidates), x(position) + shift, getPeakY(curve) - 13, color, textStyle);
  };
  const sensorDirection = Math.sign(observation.position - settings.expected) || 1;
  surface.drawLabel(
    posteriorLabel,
    x(observation.balance),
    getPeakY(observation.productCurve) - 13,
    "belief",
    textStyle,
  );
  drawCurveLabel(
    ["springs.densities.prior", "springs.scene.expected"],
    settings.expected,
    observation.expectedCurve,
    "belief",
    -sensorDirection,
  );
  drawCurveLabel(
    ["springs.densities.likelihood", "springs.scene.sensed"],
    observation.position,
    observation.sensedCurve,
    "ink",
    sensorDirection,
  );
}
