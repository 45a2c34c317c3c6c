// Each action's value as a sum: an arrow for its expected utility, and from its tip one for its information gain.

import { clamp, createScale, type Point, type Range, type Scale } from "./geometry.js";
import type { Color } from "./palette.js";
import type { DrawingSurface } from "./surface.js";
import { truncateMiddle } from "./truncate-text.js";

const HEADING_HEIGHT_PX = 22;
const HEADING_STYLE = { bold: true };
const PADDING_PX = 8;
/** The width of the `+` and the `=` of an equation, with their margins. */
const OPERATOR_WIDTH_PX = 16;
/** A row of this height has its bar below its name and equation, and a lower one has it between them. */
const MIN_STACKED_ROW_HEIGHT_PX = 44;
/** The maximum fraction of the width left of the equations that a name beside its bar takes. */
const MAX_NAME_WIDTH_FRACTION = 0.66;
/** The maximum fraction of the canvas width that a column's heading takes. */
const MAX_HEADING_WIDTH_FRACTION = 0.2;
/** A shorter negative utility is drawn on the line of the information gain. */
const MIN_OPPOSING_LENGTH_PX = 5;

export interface ActionValue {
  name: string;
  utility: number;
  /** Non-negative, and 0 if the agent ignores information gain. */
  informationGain: number;
  isChosen?: boolean;
  /** If the action is unavailable, the text that replaces its bar. */
  unavailableReason?: string;
}

/** Draws an arrow from `fromX` to `toX`, whose head is `height` high unless the arrow is shorter than the head. */
function drawTermArrow(surface: DrawingSurface, [fromX, toX]: Range, y: number, height: number, color: Color): void {
  const maxHeadLength = 0.7 * height;
  const headLength = clamp(toX - fromX, -maxHeadLength, maxHeadLength);
  const halfShaftHeight = 0.24 * height;
  const halfHeadHeight = Math.max(halfShaftHeight, (0.5 * height * Math.abs(headLength)) / maxHeadLength);
  const getSide = (sign: number): Point[] => [
    [fromX, y + sign * halfShaftHeight],
    [toX - headLength, y + sign * halfShaftHeight],
    [toX - headLength, y + sign * halfHeadHeight],
  ];
  surface.drawPolygon([...getSide(-1), [toX, y], ...getSide(1).reverse()], color);
}

/**
 * Draws `utility` from zero and `informationGain` from its tip, over a pale bar from zero to their sum. If `utility`
 * is negative, the second arrow turns back below the first. `y` is the center.
 */
export function drawValueBar(
  surface: DrawingSurface,
  { utility, informationGain }: Omit<ActionValue, "name">,
  x: Scale,
  y: number,
  thickness: number,
): void {
  const [zeroX, utilityX, sumX] = [0, utility, utility + informationGain].map(x);
  const hasOpposingParts = zeroX - utilityX > MIN_OPPOSING_LENGTH_PX && sumX - utilityX > 1;
  const sumHeight = thickness + 4;
  const offsetY = hasOpposingParts ? 0.24 * sumHeight : 0;
  const arrowHeight = (hasOpposingParts ? 0.58 : 0.9) * sumHeight;
  surface.drawRect(zeroX, y - sumHeight / 2, sumX - zeroX, sumHeight, "ink", { alpha: 0.18 }, 0);
  drawTermArrow(surface, [zeroX, utilityX], y - offsetY, arrowHeight, "goal");
  drawTermArrow(surface, [utilityX, sumX], y + offsetY, arrowHeight, "belief");
  surface.drawSegment(sumX, y - sumHeight / 2 + 1, 0, sumHeight - 2, "ink", { width: 2 });
}

/** The texts of "utility + information gain = sum". */
type Equation = [utility: string, informationGain: string, sum: string];

/** The columns of the equations, from left to right. A column's number is right-aligned at `numberRight`. */
type Columns = { left: number; right: number; numberRight: number }[];

/** Lays out columns that fit `headings` and `numberWidth`, at the right of the canvas. */
function layOutColumns(surface: DrawingSurface, headings: Equation, numberWidth: number): Columns {
  const columns: Columns = [];
  for (const heading of headings.toReversed()) {
    const width = Math.max(numberWidth, surface.measureText(heading, HEADING_STYLE));
    const right = columns.length ? columns[0].left - OPERATOR_WIDTH_PX : surface.width - PADDING_PX;
    columns.unshift({ left: right - width, right, numberRight: right - (width - numberWidth) / 2 });
  }
  return columns;
}

/** Draws the terms and the operators of one equation. `drawTerm` places a term in its column. */
function drawEquation(
  surface: DrawingSurface,
  columns: Columns,
  y: number,
  drawTerm: (index: number, column: Columns[number]) => void,
): void {
  columns.forEach((column, index) => {
    if (index) surface.drawText("+="[index - 1], column.left - OPERATOR_WIDTH_PX / 2, y, "ink", { align: "center" });
    drawTerm(index, column);
  });
}

export interface ValueBars {
  options: ActionValue[];
  /** The range of the value axis. It should stay constant while a slider is dragged. */
  range: Range;
  includesInformationGain: boolean;
  decimals?: number;
}

/** Draws a heading and one row per action (name, bar and equation) between the y coordinates `top` and `bottom`. */
export function drawValueBars(
  surface: DrawingSurface,
  { options, range, includesInformationGain, decimals = 2 }: ValueBars,
  top = 0,
  bottom = surface.height,
): void {
  const { width } = surface;
  const { formatMessage, formatFixed, formatAdditiveParts } = surface.intl;
  const rowHeight = (bottom - top - HEADING_HEIGHT_PX) / options.length;
  const isStacked = rowHeight >= MIN_STACKED_ROW_HEIGHT_PX;
  const textStyle = { bold: true, size: isStacked ? 14 : 12 };
  const colors: Color[] = ["goal", includesInformationGain ? "belief" : "muted", "ink"];
  const getMaxWidth = (texts: string[]): number =>
    Math.max(...texts.map((text) => surface.measureText(text, textStyle)));
  const headings = (["utility", "informationGain", "sum"] as const).map((term) =>
    truncateMiddle(
      surface,
      formatMessage(`common.valueBars.${term}`),
      MAX_HEADING_WIDTH_FRACTION * width,
      HEADING_STYLE,
    ),
  ) as Equation;
  // The columns fit any value in `range`, so that they do not move.
  const columns = layOutColumns(surface, headings, getMaxWidth(range.map((bound) => formatFixed(bound, decimals))));
  const equationLeft = columns[0].left - PADDING_PX;
  const maxNameWidth = (isStacked ? 1 : MAX_NAME_WIDTH_FRACTION) * (equationLeft - PADDING_PX);
  const names = options.map(({ name }) => truncateMiddle(surface, name, maxNameWidth, textStyle));
  const x = createScale(
    range,
    isStacked ? [PADDING_PX + 1, width - PADDING_PX] : [getMaxWidth(names) + 2 * PADDING_PX, equationLeft],
  );

  const title = formatMessage("common.valueBars.title", { isCurious: includesInformationGain });
  surface.drawText(truncateMiddle(surface, title, equationLeft - PADDING_PX), PADDING_PX, top + 9);
  drawEquation(surface, columns, top + 9, (index, { left, right }) =>
    surface.drawText(headings[index], (left + right) / 2, top + 9, colors[index], {
      ...HEADING_STYLE,
      align: "center",
    }),
  );
  options.forEach((option, row) => {
    const { utility, informationGain, isChosen, unavailableReason } = option;
    const rowTop = top + HEADING_HEIGHT_PX + rowHeight * row;
    const [textY, barY] = (isStacked ? [0.27, 0.68] : [0.5, 0.5]).map((fraction) => rowTop + fraction * rowHeight);
    const thickness = clamp(rowHeight * (isStacked ? 0.34 : 0.55), 9, 22);
    if (isChosen) surface.drawRect(1, rowTop + 1, width - 2, rowHeight - 2, "action", { width: 1.5 }, 7);
    surface.drawText(
      names[row],
      PADDING_PX,
      textY,
      isChosen ? "action" : unavailableReason ? "muted" : "ink",
      textStyle,
    );
    if (unavailableReason) {
      surface.drawText(unavailableReason, x(0), barY);
      return;
    }
    const axisHeight = isStacked ? thickness + 8 : rowHeight;
    surface.drawSegment(x(0), barY - axisHeight / 2, 0, axisHeight, "ink", { alpha: 0.4 });
    drawValueBar(surface, option, x, barY, thickness);
    const terms = formatAdditiveParts(utility + informationGain, informationGain, decimals).toReversed();
    drawEquation(surface, columns, textY, (index, { numberRight }) =>
      surface.drawText(terms[index], numberRight, textY, colors[index], { ...textStyle, align: "right" }),
    );
  });
}
