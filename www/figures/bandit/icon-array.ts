// The plain look's picture behind each arm's button: a dot for each trial, with the successes first.

import type { Point } from "../../draw/geometry.js";
import { createDotsPath, type DrawingSurface } from "../../draw/surface.js";
import { fitVariants } from "../../draw/truncate-text.js";
import type { BanditObservation } from "../../engine/index.js";
import { type CardLayout, layOutCards } from "./row-layout.js";

/** The space above the cards, for the key. It equals the top margin of `.arm-column`. */
const KEY_HEIGHT_PX = 34;
const PADDING_PX = 4;
/** The distances between dots. The largest at which every trial has a dot is used. */
const PITCHES_PX = [17, 12, 9];

export interface IconArrayView {
  observation: BanditObservation;
  /** Whether the last trial's dot is circled. */
  marksLastTrial: boolean;
}

/** The grid that all arms share. */
interface Grid {
  pitch: number;
  columnCount: number;
  rowCount: number;
  trialsPerDot: number;
}

function createGrid({ width, pictureHeight }: CardLayout, maxTrials: number): Grid {
  const grids = PITCHES_PX.map((pitch) => ({
    pitch,
    columnCount: Math.floor((width - 2 * PADDING_PX) / pitch),
    rowCount: Math.floor((pictureHeight - PADDING_PX) / pitch),
  }));
  const getMinTrialsPerDot = ({ columnCount, rowCount }: (typeof grids)[0]): number =>
    maxTrials / (columnCount * rowCount);
  const grid = grids.find((candidate) => getMinTrialsPerDot(candidate) <= 1) ?? grids[grids.length - 1];
  const minimum = Math.max(1, getMinTrialsPerDot(grid));
  const decade = 10 ** Math.floor(Math.log10(minimum));
  return { ...grid, trialsPerDot: decade * ([1, 2, 5].find((digit) => digit * decade >= minimum) ?? 10) };
}

function drawKey(surface: DrawingSurface, trialsPerDot: number): void {
  const { formatMessage } = surface.intl;
  const label = fitVariants(surface, [formatMessage("bandit.icons.key")], surface.width - 16, { bold: true });
  surface.drawCircle(5, 9, 4.5, "goal");
  surface.drawText(label, 14, 9, "goal", { bold: true });
  if (trialsPerDot === 1) return;
  const scales = (["scale", "scaleShort"] as const).map((key) =>
    formatMessage(`bandit.icons.${key}`, { count: trialsPerDot }),
  );
  surface.drawText(fitVariants(surface, scales, surface.width - 2), 0, 24);
}

export function paintIconArrays(surface: DrawingSurface, { observation, marksLastTrial }: IconArrayView): void {
  const { pulls, clicks, visit } = observation;
  const cards = layOutCards(surface, pulls.length, KEY_HEIGHT_PX);
  if (!cards.length) return;
  const { pitch, columnCount, rowCount, trialsPerDot } = createGrid(cards[0], Math.max(...pulls));
  const radius = 0.36 * pitch;
  drawKey(surface, trialsPerDot);
  cards.forEach(({ top, width, height, pictureHeight }, arm) => {
    const left = (width - pitch * columnCount) / 2;
    // The button is at the top of the card.
    const gridTop = top + height - (PADDING_PX + pictureHeight + pitch * rowCount) / 2;
    const getCenter = (index: number): Point => [
      left + pitch * ((index % columnCount) + 0.5),
      gridTop + pitch * (Math.floor(index / columnCount) + 0.5),
    ];
    const createDots = (from: number, to: number, dotRadius: number): Path2D =>
      createDotsPath(
        Array.from({ length: to - from }, (_, offset) => getCenter(from + offset)),
        dotRadius,
      );
    const [successCount, dotCount] = [clicks[arm], pulls[arm]].map((count) => Math.round(count / trialsPerDot));
    surface.drawRect(0, top, width, height, "ink", { alpha: 0.04, isDecorative: true }, 8);
    surface.drawShape(createDots(dotCount, columnCount * rowCount, 0.5 + pitch / 20), "ink", {
      alpha: 0.18,
      isDecorative: true,
    });
    surface.drawShape(createDots(0, successCount, radius), "goal");
    surface.drawShape(createDots(successCount, dotCount, radius - 0.6), "muted", { width: 1.2, alpha: 0.8 });
    if (marksLastTrial && visit?.button === arm && trialsPerDot === 1)
      surface.drawCircle(...getCenter((visit.clicked ? successCount : dotCount) - 1), radius + 2.5, "action", {
        width: 2,
      });
  });
}
