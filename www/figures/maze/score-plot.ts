// The panel `tally`: the mean score of the agent with and without curiosity.

import { lerp } from "../../draw/geometry.js";
import { Plot } from "../../draw/plot.js";
import type { DrawingSurface } from "../../draw/surface.js";
import type { MazeScoreStats } from "../../engine/index.js";

export interface ScorePlotView {
  results?: MazeScoreStats[];
  curiosity: boolean;
}

export function paintScorePlot(surface: DrawingSurface, { results = [], curiosity }: ScorePlotView): void {
  const { formatMessage, formatFixed, formatPercent } = surface.intl;
  const title = [
    formatMessage("maze.comparison.title", { count: results[0]?.trials ?? 0 }),
    formatMessage("maze.comparison.titleShort"),
  ];
  const names = [true, false].map((isCurious) => formatMessage("maze.comparison.agent", { isCurious }));
  const minScore = Math.min(0, ...results.map(({ score }) => Math.floor(score + 0.05)));
  const left = 12 + Math.max(...names.map((name) => surface.measureText(name, { bold: true })));
  const plot = new Plot(surface, { title, xLabel: formatMessage("maze.comparison.axis"), x: [minScore, 3], left });
  const { x, top, bottom } = plot.area;
  results.forEach(({ score, standardError, cueFirst }, row) => {
    const y = lerp(top - 4, bottom, 0.25 + row / 2);
    const isCurrentAgent = (row === 0) === curiosity;
    surface.drawText(names[row], 0, y, "ink", { bold: isCurrentAgent });
    surface.drawRect(x(0), y - 8, x(score) - x(0), 16, "goal", { alpha: isCurrentAgent ? 0.4 : 0.2 });
    const values = {
      score: formatFixed(score),
      standardError: formatFixed(standardError),
      share: formatPercent(cueFirst),
    };
    const labels = [
      formatMessage("maze.comparison.score", values),
      formatMessage("maze.comparison.scoreShort", values),
    ];
    const label = surface.selectFittingText(labels, surface.width - left, { bold: isCurrentAgent });
    surface.drawText(label, Math.max(left, x(0) + 5), y, "ink", { bold: isCurrentAgent });
  });
}
