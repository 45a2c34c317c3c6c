import { DASHED, type DrawingSurface } from "../../draw/surface.js";
import type { PerceptionObservation } from "../../engine/index.js";
import { drawEnergyAxis } from "./energy-axis.js";
import { decomposeByComplexity, decomposeBySurprise, drawStackedBar } from "./stacked-bar.js";

/** Draws both decompositions of the free energy as adjacent stacked bars. */
export function paintDecompositions(
  surface: DrawingSurface,
  { observation }: { observation: PerceptionObservation },
): void {
  const { freeEnergy, surprise } = observation;
  const { intl } = surface;
  const titles = [intl.formatMessage("perception.energy.title"), intl.formatMessage("perception.energy.titleShort")];
  const axis = drawEnergyAxis(surface, titles, surprise);
  const centerX = (axis.left + axis.right) / 2;
  const barWidth = Math.max(10, Math.min(40, centerX - axis.left - 110));
  const [leftSegments, rightSegments] = [
    decomposeBySurprise(intl, observation, [["perception.bar.surprise"], ["perception.energy.divergence"]]),
    decomposeByComplexity(intl, observation, [
      ["perception.energy.complexity"],
      ["perception.energy.negativeAccuracy"],
    ]),
  ];
  drawStackedBar(surface, axis, { segments: leftSegments, left: centerX - 3 - barWidth, barWidth, labelSide: "left" });
  drawStackedBar(surface, axis, { segments: rightSegments, left: centerX + 3, barWidth, labelSide: "right" });
  const { y } = axis;
  surface.drawSegment(centerX - barWidth - 8, y(surprise), 2 * barWidth + 16, 0, "ink", DASHED);
  surface.drawSegment(centerX - barWidth - 8, y(freeEnergy), 2 * barWidth + 16, 0, "ink", { width: 2 });
  const total = intl.formatMessage("perception.energy.total", {
    energy: intl.formatFixed(freeEnergy),
    isOffScale: freeEnergy > axis.max,
  });
  surface.drawText(total, centerX, axis.bottom + 13, "ink", { align: "center", bold: true });
}
