// The author's name for the goal, from the attribute `goal-name`.

import type { DrawingSurface } from "../../draw/surface.js";
import { truncateMiddle } from "../../draw/truncate-text.js";
import { getNameKind } from "../name-kind.js";

const MAX_LABEL_WIDTH_FRACTION = 0.45;

/** The arguments of every message. `goal` is empty, so that the phrase `car.term.goal` always replaces it. */
export function getGoalArguments(name: string): Record<string, string> {
  const goalName = name.trim();
  return { goalKind: getNameKind(goalName), goalName, goal: "" };
}

export const hasTent = ({ goalName }: { goalName: string }): boolean => !goalName.trim();

/** Truncates a label that contains the goal's name, which may have any length. */
export const fitGoalLabel = (surface: DrawingSurface, label: string): string =>
  truncateMiddle(surface, label, MAX_LABEL_WIDTH_FRACTION * surface.width, { bold: true });

export const getGoalLabel = (surface: DrawingSurface): string =>
  fitGoalLabel(surface, surface.intl.formatMessage("car.scene.goal"));
