import { defineFigure, PLAYBACK_OPTIONS } from "../../element/definition.js";
import type { ContextOf } from "../../element/figure-context.js";
import { ParkedCar } from "../../engine/index.js";
import * as declared from "../../generated/declarations.js";

export const guess = defineFigure({
  name: "guess",
  title: "Guessing where a car is parked in fog",
  declaration: declared.ParkedCar,
  create: (settings) => new ParkedCar(settings),
  panels: { scene: "A road in fog, with the guess, the pile of readings, and the belief that follows from them" },
  options: {
    ...PLAYBACK_OPTIONS,
    fog: { kind: "flag", default: true, label: "Fog", meaning: "Whether fog hides the real car." },
  },
  getDefaultLayout: () => ({ panels: "scene", sliders: "none" }),
  defaults: { autoplay: false, loop: false, more: "sensorPrecision guessPrecision fog seed" },
});

export type GuessContext = ContextOf<typeof guess>;
