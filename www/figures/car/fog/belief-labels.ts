import { clamp, getExtent, lerp } from "../../../draw/geometry.js";
import type { DrawingSurface, TextStyle } from "../../../draw/surface.js";
import type { SceneLayout } from "../layout.js";
import { getLabelStyle } from "../scene.js";
import { type FogSceneView, isLabeled } from "./view.js";

const MARGIN_PX = 12;
/** The minimum width of the visited range for its label, as a fraction of the canvas width. */
const MIN_LABELED_RANGE_FRACTION = 0.25;

/** Labels the parts of the terrain belief that the summary is about. */
export function drawBeliefLabels(surface: DrawingSurface, beliefLayout: SceneLayout, view: FogSceneView): void {
  const { observation, terrain, isChoiceHidden } = view;
  const { x, getGroundPoint, spriteScale } = beliefLayout;
  const { formatMessage } = surface.intl;
  const drawBeliefLabel = (
    mark: "possibleHills" | "flatBelief" | "learnedGround",
    labelX: number,
    labelY: number,
    align: TextStyle["align"],
  ): void => {
    const style = { ...getLabelStyle(beliefLayout), align };
    const variants = [formatMessage(`car.fog.label.${mark}`), formatMessage(`car.fog.label.${mark}Short`)];
    surface.drawLabel(surface.selectFittingText(variants, 0.3 * surface.width, style), labelX, labelY, "belief", style);
  };
  const [right, edgeY] = [surface.width - MARGIN_PX, getGroundPoint(terrain.right)[1]];
  const isFlat = observation.believedPull.every((force) => force === 0);
  if (isFlat && isLabeled(view, "flatBelief") && !isChoiceHidden) {
    // After a negative error, the predicted car is on the right.
    if (observation.behavior === "rolledBack" && observation.predictionError < 0)
      drawBeliefLabel("flatBelief", MARGIN_PX, edgeY - 12, "left");
    else drawBeliefLabel("flatBelief", right, edgeY - 12, "right");
  }
  // While the choice is hidden, the labels must not differ between the two cars.
  if (isChoiceHidden || isLabeled(view, "possibleHills"))
    drawBeliefLabel("possibleHills", right, Math.min(edgeY + 14 + 14 * spriteScale, surface.height - 30), "right");

  const [low, high] = getExtent(...observation.felt.flat()).map((bound) => clamp(bound, terrain.left, terrain.right));
  const hasWideRange = observation.felt.length === 1 && x(high) - x(low) > MIN_LABELED_RANGE_FRACTION * surface.width;
  if (isFlat || !hasWideRange || !isLabeled(view, "learnedGround")) return;
  const [groundX, groundY] = getGroundPoint(lerp(low, high, 0.3));
  drawBeliefLabel("learnedGround", groundX, groundY + 10 * spriteScale + 8, "center");
}
