import type { Color } from "../../draw/palette.js";
import { Plot } from "../../draw/plot.js";
import { hashToUnitInterval } from "../../draw/scenery.js";
import { DASHED, DOTTED, type DrawingSurface, type ShapeStyle } from "../../draw/surface.js";
import type { AgentRegret, RegretReport } from "../../engine/index.js";
import { layOutRows } from "./row-layout.js";

const LINE_STYLES: ShapeStyle[] = [{}, DASHED, { dash: [10, 4, 1, 4] }, DOTTED];
const DOT_STYLE: ShapeStyle = { alpha: 0.3, isDecorative: true };
const LINE_HEIGHT_PX = 14;
/** The fraction of runs that may exceed the x range, so that outliers do not compress it. A label counts them. */
const MAX_OUTLIER_FRACTION = 0.003;

export interface RegretView {
  report?: RegretReport;
}

const getFinalMeanRegret = ({ mean }: AgentRegret): number => mean[mean.length - 1];

function getAgentColor({ racers, result }: RegretReport, agentRegret: AgentRegret): Color {
  return result?.margin && racers[result.winner] === agentRegret ? "goal" : "ink";
}

/** Plots each agent's mean regret against the number of pulls. */
export function paintMeanRegret(surface: DrawingSurface, { report }: RegretView): void {
  if (!report) return;
  const { formatMessage } = surface.intl;
  const { marks, racers } = report;
  const names = racers.map(({ agent }) =>
    formatMessage(surface.width < 380 && agent === "active" ? "bandit.race.activeShort" : `bandit.choice.${agent}`),
  );
  const plot = new Plot(surface, {
    title: [formatMessage("bandit.race.title"), formatMessage("bandit.race.titleShort")],
    xLabel: formatMessage("bandit.plot.trials"),
    tickSpacing: 70,
    x: [0, marks[marks.length - 1]],
    y: [0, Math.max(1, ...racers.map(getFinalMeanRegret))],
    right: 14 + Math.max(...names.map((name) => surface.measureText(name, { bold: true }))),
  });
  for (const [index, agentRegret] of racers.entries()) {
    plot.drawLine(marks, agentRegret.mean, getAgentColor(report, agentRegret), { ...LINE_STYLES[index], width: 2 });
  }

  // Labels are placed from top to bottom, so that they keep the order of the lines.
  const { y, right, top, bottom } = plot.area;
  let labelY = top - LINE_HEIGHT_PX;
  const ranking = racers.toSorted((a, b) => getFinalMeanRegret(b) - getFinalMeanRegret(a));
  for (const [rank, agentRegret] of ranking.entries()) {
    const [lineEndY, color] = [y(getFinalMeanRegret(agentRegret)), getAgentColor(report, agentRegret)];
    labelY = Math.max(
      labelY + LINE_HEIGHT_PX,
      Math.min(lineEndY, bottom - 2 - LINE_HEIGHT_PX * (racers.length - 1 - rank)),
    );
    surface.drawSegment(right, lineEndY, 8, labelY - lineEndY, color, { alpha: 0.4 });
    surface.drawText(names[racers.indexOf(agentRegret)], right + 11, labelY, color, { bold: true });
  }
}

/** A strip plot of every run's final regret, with one row for each agent. */
export function paintFinalRegrets(surface: DrawingSurface, { report }: RegretView): void {
  if (!report) return;
  const { formatMessage, formatCount, formatFixed } = surface.intl;
  const { racers, seeds, total } = report;
  const regrets = racers.flatMap(({ finals }) => [...finals]).sort((a, b) => b - a);
  const xMax = 1.15 * Math.max(1, regrets[Math.floor(MAX_OUTLIER_FRACTION * regrets.length)] ?? 0);
  const title = formatMessage("bandit.race.runs", { isComplete: seeds === total, count: seeds, total });
  const { area } = new Plot(surface, {
    title,
    xLabel: formatMessage("bandit.race.axis"),
    x: [0, xMax],
    left: 4,
    tickSpacing: 70,
  });
  const rows = layOutRows([area.top - 12, area.bottom], racers.length);
  for (const [index, { headingY, baseline, plotHeight }] of rows.entries()) {
    const agentRegret = racers[index];
    const color = getAgentColor(report, agentRegret);
    agentRegret.finals.forEach((regret, runIndex) => {
      if (regret > xMax) return;
      surface.drawCircle(
        area.x(regret),
        baseline - 4 - (plotHeight - 5) * hashToUnitInterval(runIndex + 1),
        1.8,
        color,
        DOT_STYLE,
      );
    });
    const name = formatMessage(`bandit.choice.${agentRegret.agent}`);
    surface.drawText(name, area.left, headingY, color, { bold: true });
    if (!seeds) continue;
    surface.drawText(
      formatMessage("bandit.race.mean", { value: formatFixed(getFinalMeanRegret(agentRegret), 1) }),
      area.left + surface.measureText(name, { bold: true }) + 8,
      headingY,
    );
    const outliers = agentRegret.finals.filter((regret) => regret > xMax);
    const outlierLabel = formatMessage("bandit.race.outliers", {
      count: outliers.length,
      max: formatCount(Math.max(0, ...outliers)),
    });
    if (outliers.length)
      surface.drawLabel(outlierLabel, area.right, headingY, "muted", { align: "right", bold: false });
    const meanX = area.x(getFinalMeanRegret(agentRegret));
    surface.drawSegment(meanX, baseline - 1, 0, 1 - plotHeight, "paper", { width: 5 });
    surface.drawSegment(meanX, baseline - 1, 0, 1 - plotHeight, color, { width: 2 });
  }
}
