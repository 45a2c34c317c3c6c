// The list of figures. It needs no DOM, so the build and the tests read it too: the elements, their
// types, the manifest, the reference and the contract tests are derived from it.

import type { Definition } from "../element/definition.js";
import { bandit } from "./bandit/definition.js";
import { car } from "./car/definition.js";
import { grid } from "./grid/definition.js";
import { guess } from "./guess/definition.js";
import { lane } from "./lane/definition.js";
import { maze } from "./maze/definition.js";
import { model } from "./model/definition.js";
import { perception } from "./perception/definition.js";
import { slots } from "./slots/definition.js";
import { springs } from "./springs/definition.js";

const DEFINITIONS_BY_NAME = { car, bandit, grid, perception, lane, maze, model, guess, springs, slots };

export type FigureName = keyof typeof DEFINITIONS_BY_NAME;

export const definitions: Definition[] = Object.values(DEFINITIONS_BY_NAME);
