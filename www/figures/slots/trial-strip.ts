// The panel `trials`: for each game a strip, with the left machine's plays along its top and the right one's along
// its bottom. An agent's belief runs between them.

import { clamp, createScale, type Point } from "../../draw/geometry.js";
import type { DrawingSurface } from "../../draw/surface.js";
import type { HintGame, Machine } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { paintStrip } from "../model/plots/strip.js";
import {
  computeStripLayout,
  getStripHeight,
  type SectionBox,
  type StripLayout,
  type StripView,
} from "../model/plots/strip-layout.js";
import { BOLD, CENTERED, fitText, RIGHT_ALIGNED } from "../model/text-layout.js";
import { MACHINES } from "./layout.js";

/** The height of a row of marks. */
const ROW_HEIGHT_PX = 17;
/** The height of the line below the axis, which names the better machine. */
const FOOTER_HEIGHT_PX = 16;

export interface LabeledGame {
  title: string;
  game: HintGame;
  showsBelief: boolean;
}

export interface TrialStripView {
  games: LabeledGame[];
  trialCount: number;
  /** The game whose trials show which machine was better. If omitted, that stays hidden. */
  revealingGame?: HintGame;
  /** The coins of a win without a hint, which has the largest mark. */
  winCoins: number;
}

/** What the rows and the axis depend on. It has its own layer, which a slider does not repaint. */
export interface StripFrameView {
  trialCount: number;
  gameCount: number;
  /** The number of games that show a belief. They come last. */
  beliefCount: number;
  reversalTrial: number | null;
}

export const getFrameView = ({ games, trialCount, revealingGame }: TrialStripView): StripFrameView => ({
  trialCount,
  gameCount: games.length,
  beliefCount: games.filter(({ showsBelief }) => showsBelief).length,
  reversalTrial: revealingGame?.reversalTrial ?? null,
});

/** `beliefHeight` is the space between the two machines' rows in a game that shows a belief. */
function createStripView({ formatMessage }: Localizer, view: StripFrameView, beliefHeight: number): StripView {
  const { trialCount, gameCount, beliefCount, reversalTrial } = view;
  return {
    columnCount: trialCount,
    firstNumber: 1,
    axisLabel: formatMessage("slots.strip.trial"),
    rowHeight: ROW_HEIGHT_PX - 1,
    sectionGap: 14,
    boundaries: reversalTrial ? [{ column: reversalTrial }] : [],
    sections: Array.from({ length: gameCount }, (_, index) => ({
      title: "",
      rows: [
        { kind: "cells", label: formatMessage("slots.strip.hint"), color: "action" },
        {
          kind: "line",
          highLabel: formatMessage("slots.strip.left"),
          lowLabel: formatMessage("slots.strip.right"),
          series: [],
          height: 2 * ROW_HEIGHT_PX + (index >= gameCount - beliefCount ? beliefHeight : 0),
        },
      ],
    })),
  };
}

/** The panel's height without the space for beliefs, which share whatever height it has beyond that. */
export const getBaseHeight = (intl: Localizer, view: StripFrameView): number =>
  getStripHeight(createStripView(intl, view, 0)) + FOOTER_HEIGHT_PX;

function createFittedStripView({ intl, height }: DrawingSurface, view: StripFrameView): StripView {
  const spareHeight = Math.max(0, height - getBaseHeight(intl, view));
  return createStripView(intl, view, Math.floor(spareHeight / Math.max(1, view.beliefCount)));
}

export function paintStripFrame(surface: DrawingSurface, view: StripFrameView): void {
  paintStrip(surface, createFittedStripView(surface, view));
}

function drawHeading(surface: DrawingSurface, { titleY }: SectionBox, { title, game }: LabeledGame): void {
  const totals = surface.intl.formatMessage("slots.strip.totals", { hintCount: game.hintCount, coins: game.coins });
  const hasSpace = surface.measureText(totals) + surface.measureText(title, BOLD) + 14 < surface.width;
  surface.drawText(title, 0, titleY, "ink", BOLD);
  if (hasSpace) surface.drawText(totals, surface.width - 2, titleY, "muted", RIGHT_ALIGNED);
}

function getRowY({ rows: [, { top, height }] }: SectionBox, machine: Machine): number {
  return machine === "left" ? top + ROW_HEIGHT_PX / 2 : top + height - ROW_HEIGHT_PX / 2;
}

function drawBetterMachines(surface: DrawingSurface, { x, sections, bottom }: StripLayout, { trials }: HintGame): void {
  for (const machine of MACHINES) {
    const isBetter = ({ betterMachine }: HintGame["trials"][number]): boolean => betterMachine === machine;
    if (!trials.some(isBetter)) continue;
    const [left, right] = [x(trials.findIndex(isBetter)), x(trials.findLastIndex(isBetter) + 1)];
    for (const section of sections) {
      const top = getRowY(section, machine) - ROW_HEIGHT_PX / 2 + 1;
      surface.drawRect(left, top, right - left, ROW_HEIGHT_PX - 2, "goal", { alpha: 0.14, isDecorative: true });
    }
    const label = surface.intl.formatMessage("slots.strip.better", { machine });
    if (surface.measureText(label) > right - left) continue;
    surface.drawText(label, (left + right) / 2, bottom + 27, "goal", CENTERED);
  }
}

function drawBelief(surface: DrawingSurface, { x }: StripLayout, section: SectionBox, { trials }: HintGame): void {
  const inset = ROW_HEIGHT_PX / 2 + 2;
  const y = createScale([0, 1], [getRowY(section, "right") - inset, getRowY(section, "left") + inset]);
  const points = trials.map(({ beliefLeft }, index): Point => [x(index + 0.5), y(beliefLeft)]);
  if (!points.length) return;
  const area: Point[] = [[points[0][0], y(0.5)], ...points, [x(trials.length - 0.5), y(0.5)]];
  surface.drawPolygon(area, "belief", { alpha: 0.13, isDecorative: true });
  surface.drawLine(points, "belief");
  if (points.length === 1) surface.drawCircle(...points[0], 2.5, "belief");
  // The left machine is better at first, so the line is usually in the upper half there.
  const label = fitText(surface, surface.intl.formatMessage("slots.strip.belief"), x(10) - x(1), BOLD);
  const isBelow = (trials[4] ?? trials[trials.length - 1]).beliefLeft >= 0.4;
  surface.drawText(label, x(1.2), y(0.5) + (isBelow ? 10 : -9), "belief", BOLD);
}

function drawChoices(
  surface: DrawingSurface,
  layout: StripLayout,
  section: SectionBox,
  game: HintGame,
  winCoins: number,
) {
  const radius = clamp(0.42 * layout.columnWidth, 2, 7);
  const hintY = section.rows[0].top + section.rows[0].height / 2;
  const envelopes = new Path2D();
  let [flaps, crosses] = ["", ""];
  for (const [index, { hint, machine, coins }] of game.trials.entries()) {
    const x = layout.x(index + 0.5);
    if (hint) {
      envelopes.roundRect(x - radius, hintY - 0.72 * radius, 2 * radius, 1.44 * radius, 1);
      flaps += `M${x - radius} ${hintY - 0.6 * radius}l${radius} ${0.8 * radius}l${radius} ${-0.8 * radius}`;
    }
    if (!machine) continue;
    const [y, arm] = [getRowY(section, machine), 0.6 * radius];
    if (coins > 0) surface.drawCircle(x, y, 0.9 * radius * Math.sqrt(coins / winCoins), "goal");
    else crosses += `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  }
  surface.drawShape(envelopes, "action");
  surface.drawShape(flaps, "paper", { width: 1 });
  surface.drawShape(crosses, "ink", { width: 1.7 });
}

export function paintTrialStrip(surface: DrawingSurface, view: TrialStripView): void {
  const { games, revealingGame, winCoins } = view;
  const layout = computeStripLayout(createFittedStripView(surface, getFrameView(view)), surface.width);
  if (revealingGame) drawBetterMachines(surface, layout, revealingGame);
  games.forEach((labeledGame, index) => {
    const section = layout.sections[index];
    drawHeading(surface, section, labeledGame);
    if (labeledGame.showsBelief) drawBelief(surface, layout, section, labeledGame.game);
    drawChoices(surface, layout, section, labeledGame.game, winCoins);
  });
}
