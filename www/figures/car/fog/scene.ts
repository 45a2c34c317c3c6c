// The scene on unknown terrain. Predictions and plans are drawn on the posterior mean terrain (`beliefLayout`).

import { drawCar, drawCarOutline, drawFlag, FLAG_HEIGHT, WHEEL_RADIUS } from "../../../draw/car.js";
import { clamp } from "../../../draw/geometry.js";
import { DOTTED, type DrawingSurface } from "../../../draw/surface.js";
import { getTentPosition } from "../background.js";
import { fitGoalLabel, getGoalLabel } from "../goal-name.js";
import { computeSceneLayout, type SceneLayout } from "../layout.js";
import {
  drawDriverLabels,
  drawForceArrow,
  drawHint,
  drawOnGround,
  drawPlan,
  drawPlanLabel,
  drawSensorReadings,
  drawSpeed,
  getLabelStyle,
  interpolatePosition,
} from "../scene.js";
import { getTrajectoryPoints } from "../trajectory.js";
import { drawBeliefLabels } from "./belief-labels.js";
import { drawPredictionError } from "./prediction-error.js";
import { drawMeanTerrain } from "./terrain-belief.js";
import { type FogSceneView, isLabeled } from "./view.js";

/** The steps over which rejected paths fade out. */
const PATH_FADE_STEPS = 3;

/** Draws the paths that were rejected at the start of the current behavior, each with a label at its end. */
function drawCandidatePaths(
  surface: DrawingSurface,
  beliefLayout: SceneLayout,
  { observation, phase, isChoiceHidden }: FogSceneView,
): void {
  const { step, options, heading, chosenAt, behavior, behaviorSince } = observation;
  const alpha = clamp(1 - (step - 1 + phase - (chosenAt ?? 0)) / PATH_FADE_STEPS, 0, 1);
  if (!alpha || chosenAt !== behaviorSince || behavior === "fellShort" || behavior === "overshot") return;
  for (const { name, positions } of options) {
    if (name === "rest" || (name === heading && !isChoiceHidden)) continue;
    const points = getTrajectoryPoints(beliefLayout, positions[0], positions.subarray(1));
    const [x, y] = points.findLast(([pointX]) => pointX >= 0 && pointX <= surface.width) ?? points[0];
    const label = fitGoalLabel(surface, surface.intl.formatMessage("car.fog.label.path", { target: name }));
    surface.withAlpha(alpha, () => {
      surface.drawLine(points, "ink", { ...DOTTED, width: 2, alpha: 0.7 });
      surface.drawCircle(...points[points.length - 1], 3, "ink", { width: 1.5, alpha: 0.7 });
      surface.drawLabel(label, x, y - 13, "ink", { align: "center", bold: false, omitsBackground: true });
    });
  }
}

/** Draws the flag, with a line to the believed terrain: the model has the goal's position but not its height. */
function drawGoal(
  surface: DrawingSurface,
  layout: SceneLayout,
  beliefLayout: SceneLayout,
  { goal, hasTent, observation }: FogSceneView,
): void {
  const { getGroundPoint, getPointAbove, spriteScale } = layout;
  const [x, y] = getGroundPoint(goal);
  if (observation.knownCamp === goal) surface.drawLine([[x, y], beliefLayout.getGroundPoint(goal)], "goal", DOTTED);
  surface.withTransform(x, y, 0, spriteScale, () => drawFlag(surface));
  surface.reserveArea(x + 4 * spriteScale, y - 46 * spriteScale, 10 * spriteScale, 14 * spriteScale);
  surface.reserveArea(x, y - (FLAG_HEIGHT / 2) * spriteScale, 2, FLAG_HEIGHT * spriteScale);
  if (hasTent)
    surface.reserveArea(...getPointAbove(getTentPosition(layout, goal), 14), 40 * spriteScale, 24 * spriteScale);
}

export function paintFogScene(surface: DrawingSurface, view: FogSceneView): void {
  const { observation, previousObservation, phase, terrain, belief, comparisonPosition, isCurious } = view;
  const layout = computeSceneLayout(surface, terrain);
  const beliefLayout = computeSceneLayout(surface, { ...terrain, heights: belief[0] });
  const { spriteScale } = layout;
  const position = interpolatePosition(observation, previousObservation, phase);
  drawMeanTerrain(surface, layout, belief);
  if (isCurious !== undefined) {
    const title = surface.intl.formatMessage("car.fog.label.curiosity", { isCurious });
    surface.drawText(title, 12, 16, "ink", { bold: true, size: 14 });
  }
  if (view.isGoalVisible) drawGoal(surface, layout, beliefLayout, view);
  const planLabelPoint =
    observation.deadline && !view.isChoiceHidden ? drawPlan(surface, beliefLayout, view, position) : undefined;
  if (view.showsCandidatePaths) drawCandidatePaths(surface, beliefLayout, view);
  if (comparisonPosition !== undefined)
    drawOnGround(surface, layout, comparisonPosition, () => drawCarOutline(surface, "muted", { alpha: 0.3 }));
  surface.reserveArea(...layout.getPointAbove(position, 14), 40 * spriteScale, 22 * spriteScale);
  drawHint(surface, view);
  drawSpeed(surface, view);
  drawPredictionError(surface, beliefLayout, view, position);
  drawOnGround(surface, layout, position, () => drawCar(surface, layout.x(position) / WHEEL_RADIUS / spriteScale));
  if (!view.isChoiceHidden) drawForceArrow(surface, layout, view, position);

  if (view.isGoalVisible) {
    const [x, y] = layout.getGroundPoint(view.goal);
    surface.drawLabel(getGoalLabel(surface), x + 23 * spriteScale, y - FLAG_HEIGHT * spriteScale, "goal", {
      ...getLabelStyle(layout),
      align: "left",
    });
  }
  if (view.noisyTrace) drawSensorReadings(surface, layout, view, view.noisyTrace);
  drawDriverLabels(surface, layout, view, position);
  if (planLabelPoint && isLabeled(view, "plan")) drawPlanLabel(surface, layout, view, planLabelPoint);
  drawBeliefLabels(surface, beliefLayout, view);
}
