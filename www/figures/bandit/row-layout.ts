import type { Range, Size } from "../../draw/geometry.js";

/** The height of the label area at the top of a row. */
const HEADING_HEIGHT_PX = 22;
const ROW_GAP_PX = 8;
/** The height reserved for the button in a card. */
const BUTTON_AREA_HEIGHT_PX = 36;
const MIN_CARD_HEIGHT_PX = 64;

/** The vertical layout of one row, in pixels. */
export interface RowLayout {
  top: number;
  /** The vertical center of the label area. */
  headingY: number;
  baseline: number;
  /** The maximum height of the curve above `baseline`. */
  plotHeight: number;
}

export function layOutRows([top, bottom]: Range, rowCount: number): RowLayout[] {
  const pitch = (bottom - top) / rowCount;
  return Array.from({ length: rowCount }, (_, index) => ({
    top: top + pitch * index + ROW_GAP_PX,
    headingY: top + pitch * index + ROW_GAP_PX + HEADING_HEIGHT_PX / 2,
    baseline: top + pitch * (index + 1),
    plotHeight: Math.max(4, pitch - ROW_GAP_PX - HEADING_HEIGHT_PX),
  }));
}

/** The card behind one arm's button. */
export interface CardLayout extends Size {
  top: number;
  /** The height that the button leaves. */
  pictureHeight: number;
}

/** One card for each arm, from `top` down. Returns none if they would be too short for a picture. */
export function layOutCards({ width, height }: Size, armCount: number, top = 0): CardLayout[] {
  const pitch = (height - top + ROW_GAP_PX) / armCount;
  const size = { width, height: pitch - ROW_GAP_PX, pictureHeight: pitch - ROW_GAP_PX - BUTTON_AREA_HEIGHT_PX };
  const length = size.height < MIN_CARD_HEIGHT_PX ? 0 : armCount;
  return Array.from({ length }, (_, arm) => ({ ...size, top: top + arm * pitch }));
}
