import type { FigureView } from "../../element/figure-context.js";
import { FigureElement } from "../../element/figure-element.js";
import type { MountainCar } from "../../engine/index.js";
import { load } from "../../engine/load.js";
import type { CarController } from "../../public.js";
import { car } from "./definition.js";
import { CarFigure } from "./figure.js";

/** `<freewheel-car>`. It creates its figure eagerly, so that `controller` can be set before the wasm loads. */
export class CarElement extends FigureElement<MountainCar> {
  static override properties = { controller: { attribute: false, noAccessor: true } };

  readonly #figure = new CarFigure(this);

  constructor() {
    super(car);
  }

  protected async createView(): Promise<FigureView> {
    await load("car");
    return this.#figure;
  }

  get controller(): CarController | null {
    return this.#figure.controller;
  }

  set controller(controller: CarController | null | undefined) {
    if (controller != null && typeof controller !== "function")
      throw new Error(`controller must be a function, or null; received a value of type ${typeof controller}`);
    this.attributeController.flush();
    this.#figure.setController(controller ?? null);
  }
}
