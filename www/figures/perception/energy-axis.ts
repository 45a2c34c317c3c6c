// The free energy axis. Its range depends only on the surprise, so it is fixed while the belief changes.

import { createScale, type Scale } from "../../draw/geometry.js";
import { Plot } from "../../draw/plot.js";
import type { DrawingSurface } from "../../draw/surface.js";
import type { Localizer } from "../../i18n/localizer.js";
import { roundSignificant } from "../../i18n/number-formats.js";

/** Values beyond the axis are compressed into this height above it, so that a change in them remains visible. */
const OVERFLOW_HEIGHT_PX = 12;
const MIN_LINEAR_RANGE_NATS = 3;
/** The axis maximum, as a multiple of `linearRange`. */
const AXIS_RANGE_FACTOR = 20;
const MIN_TICK_SPACING_PX = 19;

export interface EnergyAxis {
  y: Scale;
  /** The highest value that is drawn to scale. */
  max: number;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Ticks in the 1-2-5 series, from the decade of `min` up to `max`. */
function createLogTicks(min: number, max: number): number[] {
  const firstExponent = Math.floor(Math.log10(min));
  const decades = Array.from(
    { length: Math.ceil(Math.log10(max)) - firstExponent + 1 },
    (_, index) => 10 ** (firstExponent + index),
  );
  return decades
    .flatMap((decade) => [1, 2, 5].map((digit) => roundSignificant(digit * decade, 1)))
    .filter((tick) => tick <= max);
}

const formatTick = ({ formatSignificant }: Localizer, tick: number): string =>
  tick >= 1e4 ? tick.toExponential().replace("+", "") : formatSignificant(tick);

/** Draws an asinh axis, linear near 0 and logarithmic above, to show both the initial value and the last 0.1 nats. */
export function drawEnergyAxis(surface: DrawingSurface, title: string[], surprise: number): EnergyAxis {
  const linearRange = Math.max(MIN_LINEAR_RANGE_NATS, Math.abs(surprise));
  const [min, max] = [Math.min(0, 1.6 * surprise), AXIS_RANGE_FACTOR * linearRange];
  const { area } = new Plot(surface, { title, x: [0, 1], headroom: OVERFLOW_HEIGHT_PX });
  const applyAsinh: Scale = (energy) => Math.asinh(energy / linearRange);
  const toPixels = createScale([applyAsinh(min), applyAsinh(max)], [area.bottom, area.top]);
  const y: Scale = (energy) =>
    energy > max ? area.top - OVERFLOW_HEIGHT_PX * (1 - max / energy) : toPixels(applyAsinh(energy));

  let tickY = Infinity;
  for (const tick of [0, ...createLogTicks(linearRange, max)]) {
    if (tickY - y(tick) < MIN_TICK_SPACING_PX) continue;
    tickY = y(tick);
    surface.drawSegment(area.left, tickY, area.right - area.left, 0, "ink", { alpha: 0.08, isDecorative: true });
    surface.drawText(formatTick(surface.intl, tick), area.left - 5, tickY, "muted", { align: "right" });
  }
  return { ...area, y, max };
}
