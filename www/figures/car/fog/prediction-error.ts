import { drawCarOutline } from "../../../draw/car.js";
import { clamp, lerp, type Point } from "../../../draw/geometry.js";
import { drawSpring } from "../../../draw/spring.js";
import type { DrawingSurface } from "../../../draw/surface.js";
import type { SceneLayout } from "../layout.js";
import { drawOnGround, getLabelStyle } from "../scene.js";
import { type FogSceneView, isLabeled } from "./view.js";

/** The depth of the spring below the ground, in sprite units. */
const SPRING_DEPTH_UNITS = 11;
/** The drawn error at which the spring is fully opaque, and at which the predicted car is. */
const MIN_OPAQUE_SPRING_ERROR_PX = 5;
const MIN_OPAQUE_OUTLINE_ERROR_PX = 24;
const CAR_LENGTH_UNITS = 46;

/** Draws a spring from the car at `position` to an outline at its predicted position. */
export function drawPredictionError(
  surface: DrawingSurface,
  beliefLayout: SceneLayout,
  view: FogSceneView,
  position: number,
): void {
  const { observation, previousObservation, phase, magnification } = view;
  const { x, xToPosition, spriteScale, getGroundPoint, getPointAbove } = beliefLayout;
  const { formatMessage } = surface.intl;
  const predictedPosition =
    position - magnification * lerp(previousObservation.predictionError, observation.predictionError, phase);
  const errorPx = Math.abs(x(predictedPosition) - x(position));
  if (errorPx < 1) return;
  surface.withAlpha(clamp(errorPx / MIN_OPAQUE_OUTLINE_ERROR_PX, 0, 1), () =>
    drawOnGround(surface, beliefLayout, predictedPosition, () => drawCarOutline(surface, "belief")),
  );
  const [from, to] = [position, predictedPosition].map((endPosition): Point => {
    const [endX, groundY] = getGroundPoint(endPosition);
    return [endX, groundY + SPRING_DEPTH_UNITS * spriteScale];
  });
  const alpha = clamp(errorPx / MIN_OPAQUE_SPRING_ERROR_PX, 0, 1);
  drawSpring(surface, from, to, { radius: 5 * spriteScale, turns: 6, alpha });
  surface.reserveArea((from[0] + to[0]) / 2, (from[1] + to[1]) / 2, errorPx, 10 * spriteScale);

  const isLarge = errorPx >= CAR_LENGTH_UNITS * spriteScale;
  if (!isLarge && !isLabeled(view, "error")) return;
  const labelStyle = getLabelStyle(beliefLayout);
  const variants = (["error", "errorShort"] as const).map((variant) =>
    formatMessage(`car.fog.label.${variant}`, { factor: magnification }),
  );
  const label = surface.selectFittingText(variants, 0.5 * surface.width, { ...labelStyle, bold: true });
  const [labelX, halfWidth] = [(from[0] + to[0]) / 2, surface.measureText(label, { ...labelStyle, bold: true }) / 2];
  // The label is below both the spring and the ground at its ends.
  const endYs = [labelX - halfWidth, labelX + halfWidth].map((endX) => getGroundPoint(xToPosition(endX))[1]);
  const labelY = Math.max(from[1] + 5 * spriteScale, to[1] + 5 * spriteScale, ...endYs) + 13;
  surface.drawLabel(label, labelX, labelY, "error", { ...labelStyle, staysBelow: true });
  if (!isLarge || !isLabeled(view, "error")) return;
  const [outlineX, outlineY] = getPointAbove(predictedPosition, 14);
  surface.reserveArea(outlineX, outlineY, 40 * spriteScale, 22 * spriteScale);
  surface.drawLabel(
    formatMessage("car.fog.label.prediction"),
    outlineX,
    outlineY - 15 * spriteScale - 8,
    "belief",
    labelStyle,
  );
}
