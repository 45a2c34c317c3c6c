// The foreground of the panel `maze`: the arms, the sign, the scores, the chosen action and the mouse.

import { clamp, lerp, type Point } from "../../draw/geometry.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { fitVariants } from "../../draw/truncate-text.js";
import type { Localizer } from "../../i18n/localizer.js";
import { ARMS, CENTER, CUE, computeMazeLayout, getPath, LEFT, type MazeLayout, ROOM_RADIUS_PX } from "./layout.js";
import { LOCATION_IDS } from "./messages.js";
import type { MazeView, SignView } from "./scene-view.js";
import { drawCheese, drawDish, drawLid, drawMouse, drawShock, drawSign } from "./sprites.js";

/** The heading of a stationary mouse at each location. */
const IDLE_HEADINGS_RAD = [-Math.PI / 2, Math.PI, 0, Math.PI / 2];
const GAIT_CYCLES_PER_STEP = 5;
const LINE_HEIGHT_PX = 17;
const LABEL_MARGIN_PX = 8;

export interface MouseView {
  /** The locations that the mouse moves between. */
  origin: number;
  destination: number;
  /** The completed fraction of its path, from 0 to 1. */
  progress: number;
}

/** `labels` are variants, from longest to shortest. */
type ScoreRow = [labels: string[], score: number];

/** Draws each arm's last payoff, and the belief that it is the rewarding arm. */
function drawArms(
  surface: DrawingSurface,
  { centers, scale }: MazeLayout,
  { leftPayoff, rightPayoff, beliefLeft }: MazeView,
): void {
  const { formatMessage, formatPercent, formatProbability } = surface.intl;
  for (const arm of ARMS) {
    const [x, y] = centers[arm];
    const payoff = arm === LEFT ? leftPayoff : rightPayoff;
    surface.withTransform(x, y - 2 * scale, 0, scale, () => {
      drawDish(surface);
      if (!payoff) drawLid(surface);
      else (payoff > 0 ? drawCheese : drawShock)(surface);
    });
    const belief = arm === LEFT ? beliefLeft : 1 - beliefLeft;
    const barWidth = 2 * ROOM_RADIUS_PX * scale;
    const top = y - (ROOM_RADIUS_PX + 15) * scale - 8;
    const probability = belief === 0 || belief === 1 ? formatPercent(belief) : formatProbability(belief);
    surface.drawRect(x - barWidth / 2, top, barWidth, 5, "belief", { alpha: 0.2 }, 2.5);
    surface.drawRect(x - barWidth / 2, top, barWidth * belief, 5, "belief", {}, 2.5);
    const label = formatMessage("maze.scene.belief", { arm: LOCATION_IDS[arm], probability });
    const textStyle = { bold: true, align: "center", size: scale > 1.2 ? 13 : 12 } as const;
    const margin = surface.measureText(label, textStyle) / 2 + LABEL_MARGIN_PX;
    surface.drawText(label, clamp(x, margin, surface.width - margin), top - 10, "belief", textStyle);
  }
}

const getHeading = ([from, to]: Point[]): number => Math.atan2(to[1] - from[1], to[0] - from[0]);

function drawChosenAction(surface: DrawingSurface, layout: MazeLayout, origin: number, destination: number): void {
  const { mousePositions, scale } = layout;
  const [x, y] = mousePositions[destination];
  if (origin === destination) {
    surface.drawCircle(x, y, 19 * scale, "action", { width: 2.5, dash: [0.1, 6] });
    return;
  }
  const path = getPath(layout, origin, destination);
  surface.drawLine(path, "action", { width: 3 * scale, dash: [0.1, 7 * scale] });
  surface.drawArrow(x, y, getHeading(path.slice(-2)), 13 * scale, "action", { width: 5 * scale });
}

export function paintMouse(surface: DrawingSurface, { origin, destination, progress }: MouseView): void {
  const layout = computeMazeLayout(surface);
  const path = getPath(layout, origin, destination);
  const easedProgress = (1 - Math.cos(Math.PI * progress)) / 2;
  const pathPosition = easedProgress * (path.length - 1);
  const segmentIndex = clamp(Math.floor(pathPosition), 0, Math.max(0, path.length - 2));
  const [start, end = start] = path.slice(segmentIndex);
  const [x, y] = [0, 1].map((axis) => lerp(start[axis], end[axis], pathPosition - segmentIndex));
  const heading = pathPosition ? getHeading([start, end]) : IDLE_HEADINGS_RAD[origin];
  const gait = Math.sin(2 * Math.PI * GAIT_CYCLES_PER_STEP * progress);
  surface.withTransform(x, y, heading, 0.9 * layout.scale, () => drawMouse(surface, gait));
}

function drawScoreboard(
  surface: DrawingSurface,
  { centers, scale }: MazeLayout,
  trial: number,
  movesLeft: number,
  rows: ScoreRow[],
): void {
  const isLarge = scale > 1.2;
  const textStyle = { size: isLarge ? 14 : 12 };
  const scoreStyle = { ...textStyle, bold: true, align: "right" } as const;
  const lineHeight = LINE_HEIGHT_PX + (isLarge ? 4 : 0);
  const left = isLarge ? 16 : 10;
  const right = Math.min(170, centers[CENTER][0] - (ROOM_RADIUS_PX + 16) * scale);
  const top = surface.height - 6 - lineHeight * (rows.length + 0.5);
  const { formatMessage, formatCount } = surface.intl;
  const titles = [
    formatMessage("maze.scene.trial", { trial, count: movesLeft }),
    formatMessage("maze.scene.movesLeft", { count: movesLeft }),
  ];
  surface.drawText(surface.selectFittingText(titles, right - left, textStyle), left, top, "muted", textStyle);
  rows.forEach(([labels, score], row) => {
    const y = top + lineHeight * (row + 1);
    const labelWidth = right - left - surface.measureText(formatCount(score), scoreStyle) - 3;
    surface.drawText(fitVariants(surface, labels, labelWidth, textStyle), left, y, "ink", textStyle);
    surface.drawText(formatCount(score), right, y, "ink", scoreStyle);
  });
}

function getScoreRows(
  { formatMessage, formatCount }: Localizer,
  { score, pendingScore, baselineScore }: MazeView,
): ScoreRow[] {
  if (baselineScore === undefined)
    return [[[formatMessage("maze.scene.total"), formatMessage("maze.scene.totalShort")], score]];
  const readerLabel = pendingScore
    ? formatMessage("maze.scene.readerPending", { score: `${pendingScore > 0 ? "+" : ""}${formatCount(pendingScore)}` })
    : formatMessage("maze.scene.reader");
  return [
    [[readerLabel], score],
    [[formatMessage("maze.scene.baseline"), formatMessage("maze.scene.baselineShort")], baselineScore],
  ];
}

export function paintSign(surface: DrawingSurface, { direction, cueValidity }: SignView): void {
  const { centers, scale } = computeMazeLayout(surface);
  const [x, y] = centers[CUE];
  // The blur is symmetric about 0.5, because a validity of 0 is as informative as one of 1.
  surface.withTransform(x, y - 2 * scale, 0, scale, () =>
    drawSign(surface, direction, 1 - Math.abs(2 * cueValidity - 1)),
  );
}

export function paintMaze(surface: DrawingSurface, view: MazeView): void {
  const layout = computeMazeLayout(surface);
  drawArms(surface, layout, view);
  drawScoreboard(surface, layout, view.trial, view.movesLeft, getScoreRows(surface.intl, view));
  if (view.chosenLocation !== undefined) drawChosenAction(surface, layout, view.location, view.chosenLocation);
}
