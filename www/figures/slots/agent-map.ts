// The inside of the panel `posterior`: one dot for each agent, which grows with its probability.

import { max } from "d3-array";
import { clamp, lerp, type Point } from "../../draw/geometry.js";
import { createCirclesPath } from "../../draw/lawn.js";
import { createDotsPath, type DrawingSurface } from "../../draw/surface.js";
import type { HintFit, HintFitFrame } from "../../engine/index.js";
import { computeMapLayout, type MapLayout } from "../model/plots/posterior.js";
import { BOLD, CENTERED } from "../model/text-layout.js";

/** A radius is this power of the relative probability, so that improbable agents shrink gradually. */
const RADIUS_EXPONENT = 0.33;
/** The radius of every dot under the flat prior, as a fraction of the largest radius. */
const FLAT_RADIUS_FRACTION = 0.45;
const LATTICE_RADIUS_PX = 0.9;
const PIN_RADIUS_PX = 6;

/** Simple strategies, each in the corner to which a fit assigns it. */
const LANDMARKS = [
  { name: "alwaysAsks", side: "left", edge: "top" },
  { name: "switches", side: "right", edge: "top" },
  { name: "neverSwitches", side: "right", edge: "bottom" },
] as const;

export interface AgentMapView {
  fit: HintFit;
  /** The number of trials used. A fraction interpolates between two posteriors. */
  time: number;
  pinLabel: string;
}

const getGridPoints = ([wins, forgettings]: number[][], { xAxis, yAxis }: MapLayout): Point[] =>
  wins.flatMap((win) => forgettings.map((forgetting): Point => [xAxis.scale(win), yAxis.scale(forgetting)]));

export function paintLattice(surface: DrawingSurface, { grid }: { grid: number[][] }): void {
  const points = getGridPoints(grid, computeMapLayout(surface, grid[0], grid[1]));
  surface.drawShape(createDotsPath(points, LATTICE_RADIUS_PX), "ink", { alpha: 0.16, isDecorative: true });
}

/** Each dot's radius, as a fraction of the largest. */
function getRadiusFractions({ posterior }: HintFitFrame): Float64Array {
  const flatScale = FLAT_RADIUS_FRACTION ** (-1 / RADIUS_EXPONENT) / posterior.length;
  const fullScale = Math.max(max(posterior) ?? 0, flatScale);
  return posterior.map((probability) => (probability / fullScale) ** RADIUS_EXPONENT);
}

function drawDots(surface: DrawingSurface, layout: MapLayout, { fit, time }: AgentMapView): void {
  const [before, after] = [Math.floor(time), Math.ceil(time)].map((index) => getRadiusFractions(fit.frames[index]));
  const maxRadius = 0.53 * Math.min(Math.abs(layout.xAxis.spacing), Math.abs(layout.yAxis.spacing));
  const dots = getGridPoints(fit.grid, layout)
    .map((point, index) => ({ point, radius: maxRadius * lerp(before[index], after[index], time % 1) }))
    .filter(({ radius }) => radius > LATTICE_RADIUS_PX);
  const points = dots.map(({ point }) => point);
  surface.drawShape(
    createCirclesPath(points, (index) => dots[index].radius),
    "belief",
  );
}

/** Draws a labeled ring at the posterior mean. */
function drawPin(
  surface: DrawingSurface,
  { box, xAxis, yAxis }: MapLayout,
  { fit, time, pinLabel }: AgentMapView,
): void {
  const [before, after] = [Math.floor(time), Math.ceil(time)].map((index) => fit.frames[index].parameters);
  const [x, y] = [xAxis, yAxis].map(({ scale }, axis) => scale(lerp(before[axis].mean, after[axis].mean, time % 1)));
  const textStyle = { ...BOLD, ...CENTERED, size: 13 };
  const [width, height] = [surface.measureText(pinLabel, textStyle) + 18, 22];
  // The label lies beyond the 90% interval of x, on the side with more space, so that it hides no probable agent.
  const [leftX, rightX] = [0, 1].map((end) =>
    xAxis.scale(lerp(before[0].interval[end], after[0].interval[end], time % 1)),
  );
  const direction = box.right - rightX > leftX - box.left ? 1 : -1;
  const offset = direction * (width / 2 + 2 * xAxis.spacing);
  const labelX = clamp((direction > 0 ? rightX : leftX) + offset, box.left + width / 2, box.right - width / 2);
  // The corners hold the landmarks.
  const labelY = clamp(y, box.top + 32, box.bottom - 32);
  const leaderAngle = Math.atan2(labelY - y, labelX - x);
  const leader: Point[] = [
    [x + PIN_RADIUS_PX * Math.cos(leaderAngle), y + PIN_RADIUS_PX * Math.sin(leaderAngle)],
    [labelX, labelY],
  ];
  surface.withAlpha(Math.min(1, time), () => {
    for (const [color, extraWidth] of [
      ["paper", 3],
      ["ink", 0],
    ] as const) {
      surface.drawLine(leader, color, { width: 2 + extraWidth });
      surface.drawCircle(x, y, PIN_RADIUS_PX, color, { width: 2.5 + extraWidth });
    }
    surface.drawRect(labelX - width / 2, labelY - height / 2, width, height, "ink", {}, height / 2);
    surface.drawText(pinLabel, labelX, labelY + 0.5, "paper", textStyle);
  });
}

export function paintLandmarks(surface: DrawingSurface, { grid }: { grid: number[][] }): void {
  const { box } = computeMapLayout(surface, grid[0], grid[1]);
  for (const { name, side, edge } of LANDMARKS) {
    const [x, y] = [box[side] + (side === "left" ? 5 : -5), box[edge] + (edge === "top" ? 10 : -10)];
    const text = surface.intl.formatMessage(`slots.landmark.${name}`);
    // The dots would show through a label's usual backing.
    surface.drawLabel(text, x, y, "ink", {
      align: side,
      bold: false,
      staysBelow: edge === "top",
      backgroundAlpha: 0.95,
    });
  }
}

export function paintAgentMap(surface: DrawingSurface, view: AgentMapView): void {
  const layout = computeMapLayout(surface, view.fit.grid[0], view.fit.grid[1]);
  drawDots(surface, layout, view);
  drawPin(surface, layout, view);
}
