import type { Palette } from "../../draw/palette.js";

/** The opacity factor of a mark of the belief that is too dense for a halo, given the highlighted color. */
export function getBeliefEmphasis({ highlighted }: Palette): number {
  if (!highlighted) return 1;
  return highlighted === "belief" ? 1.5 : 0.25;
}
