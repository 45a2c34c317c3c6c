// Draws the scores from which the agent selected the last arm.

import { createScale } from "../../draw/geometry.js";
import type { PlotArea } from "../../draw/plot.js";
import { DASHED, type DrawingSurface } from "../../draw/surface.js";
import { drawValueBar } from "../../draw/value-bars.js";
import type { Visit } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import type { RowLayout } from "./row-layout.js";

/** Whether `agent` adds an exploration bonus to its scores. */
export const hasBonus = (agent: string): agent is "ucb" | "active" => agent === "ucb" || agent === "active";

/** The labels of the two terms of a score, or undefined if `agent` adds no exploration bonus. */
export function getScoreLabels({ formatMessage }: Localizer, agent: string, isShort: boolean): string[] | undefined {
  if (!hasBonus(agent)) return undefined;
  const suffix = isShort ? "Short" : "";
  return [formatMessage(`bandit.score.${agent}${suffix}`), formatMessage(`bandit.score.${agent}Bonus${suffix}`)];
}

/** Draws each arm's Thompson sample or greedy estimate, and a line at the maximum, which gets `label`. */
export function drawScoreMarkers(
  surface: DrawingSurface,
  { x }: PlotArea,
  rows: RowLayout[],
  visit: Visit,
  label: string,
): void {
  const maxX = x(visit.expectation[visit.button]);
  for (const { baseline, plotHeight } of rows)
    surface.drawSegment(maxX, baseline, 0, -plotHeight, "action", { ...DASHED, alpha: 0.6 });
  visit.expectation.forEach((score, arm) => {
    const [isSelected, { baseline }] = [arm === visit.button, rows[arm]];
    const radius = isSelected ? 6.5 : 4.5;
    surface.drawCircle(x(score), baseline, radius, isSelected ? "action" : "paper");
    surface.drawCircle(x(score), baseline, radius, "action", { width: 2 });
  });
  if (!label) return;
  const isLabelLeft = maxX + surface.measureText(label, { bold: true }) + 12 > surface.width;
  const align = isLabelLeft ? "right" : "left";
  surface.drawLabel(label, maxX + (isLabelLeft ? -9 : 9), rows[visit.button].baseline - 13, "action", { align });
}

/** Draws each arm's score as a bar of two terms, in the heading of its row. */
export function drawScoreBars(
  surface: DrawingSurface,
  { left, right }: PlotArea,
  rows: RowLayout[],
  visit: Visit,
): void {
  const totals = visit.bonus.map((bonus, arm) => bonus + visit.expectation[arm]);
  const x = createScale([0, Math.max(...totals, 1e-9)], [left + 0.62 * (right - left), right - 8]);
  rows.forEach(({ headingY }, arm) => {
    drawValueBar(surface, { utility: visit.expectation[arm], informationGain: visit.bonus[arm] }, x, headingY, 7);
    if (arm === visit.button) surface.drawArrow(x(0) - 13, headingY, 0, 10, "action");
  });
}

/** Names the two terms of the score bars, in their colors. */
export function drawScoreKey(surface: DrawingSurface, { right }: PlotArea, labels: string[]): void {
  const textStyle = { bold: true, align: "right" } as const;
  surface.drawText(labels[1], right, 9, "belief", textStyle);
  surface.drawText(labels[0], right - surface.measureText(` ${labels[1]}`, textStyle), 9, "goal", textStyle);
}
