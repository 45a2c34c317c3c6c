// The two decompositions of the free energy, and the stacked bar that displays one.

import type { Color } from "../../draw/palette.js";
import type { DrawingSurface } from "../../draw/surface.js";
import { fitVariants } from "../../draw/truncate-text.js";
import type { PerceptionObservation } from "../../engine/index.js";
import type { Localizer, PlainMessageKey } from "../../i18n/localizer.js";
import type { EnergyAxis } from "./energy-axis.js";

/** The height of a segment's two-line label. */
const LABEL_HEIGHT_PX = 30;

/** The variants of a label, from longest to shortest. */
type LabelKeys = PlainMessageKey[];

export interface BarSegment {
  label: LabelKeys;
  value: number;
  formattedValue: string;
  color: Color;
  alpha: number;
}

export interface StackedBar {
  /** Ordered from the bottom up. Their formatted values sum to the formatted free energy. */
  segments: BarSegment[];
  left: number;
  barWidth: number;
  /** The side of the bar on which the labels are drawn. */
  labelSide: "left" | "right";
}

/** Free energy as surprise plus divergence. */
export function decomposeBySurprise(
  { formatAdditiveParts }: Localizer,
  { freeEnergy, surprise, divergence }: PerceptionObservation,
  labels: LabelKeys[],
): BarSegment[] {
  const [, first, second] = formatAdditiveParts(freeEnergy, surprise);
  return [
    { label: labels[0], value: surprise, formattedValue: first, color: "muted", alpha: 0.4 },
    { label: labels[1], value: divergence, formattedValue: second, color: "belief", alpha: 1 },
  ];
}

/** Free energy as complexity minus accuracy. */
export function decomposeByComplexity(
  { formatAdditiveParts }: Localizer,
  { freeEnergy, complexity, accuracy }: PerceptionObservation,
  labels: LabelKeys[],
): BarSegment[] {
  const [, first, second] = formatAdditiveParts(freeEnergy, complexity);
  return [
    { label: labels[0], value: complexity, formattedValue: first, color: "belief", alpha: 0.45 },
    { label: labels[1], value: -accuracy, formattedValue: second, color: "ink", alpha: 0.75 },
  ];
}

export function drawStackedBar(
  surface: DrawingSurface,
  axis: EnergyAxis,
  { segments, left, barWidth, labelSide }: StackedBar,
): void {
  const { y } = axis;
  const labelX = labelSide === "right" ? left + barWidth + 12 : left - 12;
  const align = labelSide === "right" ? "left" : "right";
  const labelWidth = (labelSide === "right" ? surface.width - labelX : labelX - axis.left) - 1;
  let subtotal = 0;
  let labelY = axis.bottom + LABEL_HEIGHT_PX / 2;
  segments.forEach(({ label, value, formattedValue, color, alpha }, index) => {
    // A segment of opposite sign would cover the previous one, so it is drawn at half width.
    const inset = value * subtotal < 0 ? barWidth / 2 : 0;
    surface.drawRect(
      left + inset,
      y(subtotal),
      barWidth - inset,
      y(subtotal + value) - y(subtotal),
      color,
      { alpha },
      0,
    );
    const minLabelY = axis.top + 14 + LABEL_HEIGHT_PX * (segments.length - 1 - index);
    labelY = Math.min(labelY - LABEL_HEIGHT_PX, Math.max((y(subtotal) + y(subtotal + value)) / 2, minLabelY));
    const variants = label.map((key) => surface.intl.formatMessage(key));
    surface.drawText(fitVariants(surface, variants, labelWidth, { bold: true }), labelX, labelY - 7, color, {
      align,
      bold: true,
    });
    surface.drawText(formattedValue, labelX, labelY + 7, color, { align });
    subtotal += value;
  });
  // Draws an axis break on a bar that exceeds the range.
  if (subtotal > axis.max) surface.drawSegment(left - 2, axis.top + 3, barWidth + 4, -6, "paper", { width: 4 });
}
