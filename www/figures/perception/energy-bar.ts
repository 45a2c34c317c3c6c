import type { DrawingSurface } from "../../draw/surface.js";
import type { PerceptionObservation } from "../../engine/index.js";
import { drawEnergyAxis } from "./energy-axis.js";
import { decomposeByComplexity, decomposeBySurprise, drawStackedBar } from "./stacked-bar.js";

const BAR_WIDTH_PX = 52;

export interface EnergyBarView {
  observation: PerceptionObservation;
  /** Whether to decompose into complexity and accuracy, instead of surprise and divergence. */
  isSplit: boolean;
  /** Whether the free energy is within tolerance of its minimum over Gaussian beliefs. */
  isAtMinimum: boolean;
}

/** Draws the free energy as one stacked bar, with the surprise as its lower bound. */
export function paintEnergyBar(surface: DrawingSurface, { observation, isSplit, isAtMinimum }: EnergyBarView): void {
  const { freeEnergy, surprise } = observation;
  const { intl } = surface;
  const title = intl.formatMessage("perception.bar.title", { energy: intl.formatFixed(freeEnergy) });
  const axis = drawEnergyAxis(surface, [title], surprise);
  const { y } = axis;
  const floorLabel = intl.formatMessage("perception.bar.floor");
  const left = axis.left + surface.measureText(floorLabel, { bold: true }) + 10;
  const segments = isSplit
    ? decomposeByComplexity(intl, observation, [
        ["perception.bar.complexity", "perception.bar.complexityShort"],
        ["perception.bar.misfit", "perception.bar.misfitShort"],
      ])
    : decomposeBySurprise(intl, observation, [
        ["perception.bar.surprise"],
        ["perception.bar.divergence", "perception.bar.divergenceShort"],
      ]);
  drawStackedBar(surface, axis, { segments, left, barWidth: BAR_WIDTH_PX, labelSide: "right" });
  surface.drawSegment(axis.left, y(surprise), left - axis.left + BAR_WIDTH_PX + 5, 0, "ink", { width: 2.5 });
  surface.drawText(floorLabel, axis.left + 4, y(surprise) - 10, "ink", { bold: true });
  if (freeEnergy > axis.max)
    surface.drawText(intl.formatMessage("perception.bar.offScale"), left + BAR_WIDTH_PX + 12, axis.top - 8, "ink");
  if (!isAtMinimum) return;

  const badgeY = Math.min(y(freeEnergy), y(0), y(isSplit ? observation.complexity : freeEnergy)) - 19;
  surface.drawCircle(left + BAR_WIDTH_PX / 2, badgeY, 12, "goal");
  surface.withTransform(left + BAR_WIDTH_PX / 2, badgeY, 0, 1, () =>
    surface.drawShape("M-5.5 0l4 4.5 7-8.5", "paper", { width: 2.5 }),
  );
}
