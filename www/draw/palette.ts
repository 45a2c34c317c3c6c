/** The colors that denote the same concept in every figure. The true state of the world is drawn in `ink`. */
export const SEMANTIC_COLORS = ["belief", "goal", "action", "error"] as const;
export const COLORS = ["ink", "muted", "paper", ...SEMANTIC_COLORS] as const;
export type Color = (typeof COLORS)[number];

export interface Palette extends Record<Color, string> {
  font: string;
  /** Whether the dark theme is active. */
  dark: boolean;
  /** The color of the term that is hovered in the article. Its marks get a halo, and the others are dimmed. */
  highlighted?: Color;
  /** Whether forced-colors mode is active, in which marks have a minimum opacity. */
  highContrast: boolean;
}
