// The entry point of freewheel-more.js, which a page loads only if it has a figure other than the car.

import { BanditFigure } from "./bandit/figure.js";
import type { FigureName } from "./definitions.js";
import type { FigureClass } from "./figure.js";
import { GridFigure } from "./grid/figure.js";
import { GuessFigure } from "./guess/figure.js";
import { LaneFigure } from "./lane/figure.js";
import { MazeFigure } from "./maze/figure.js";
import { ModelFigure } from "./model/figure.js";
import { PerceptionFigure } from "./perception/figure.js";
import { SlotsFigure } from "./slots/figure.js";
import { SpringsFigure } from "./springs/figure.js";

export const LAZY_FIGURES: Record<string, FigureClass> = {
  bandit: BanditFigure,
  grid: GridFigure,
  guess: GuessFigure,
  lane: LaneFigure,
  maze: MazeFigure,
  model: ModelFigure,
  perception: PerceptionFigure,
  slots: SlotsFigure,
  springs: SpringsFigure,
} satisfies Record<Exclude<FigureName, "car">, FigureClass>;
