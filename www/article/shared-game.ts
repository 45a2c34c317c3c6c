// Copies the reader's game to each figure whose `data-game` is the id of the figure in which it is played.

import type { FigureElement } from "../element/figure-element.js";

async function copyGame(source: FigureElement, target: FigureElement): Promise<void> {
  await target.ready;
  const { run, options } = target;
  const { settings, inputs } = source.run.savedRun;
  // A figure that steps through the game starts again, and plays once it is in view.
  const step = options.autoplays ? 0 : run.savedRun.step;
  run.open({ settings: { ...run.savedRun.settings, seed: settings.seed }, inputs, step });
  if (options.autoplays && !matchMedia("(prefers-reduced-motion)").matches) target.play();
}

export function shareGame(target: FigureElement): void {
  const source = document.getElementById(target.dataset.game as string) as FigureElement;
  source.addEventListener("freewheel-change", () => copyGame(source, target));
}
