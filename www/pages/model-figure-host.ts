import type { AttributePairs } from "../element/attributes.js";
import type { FigureElement } from "../element/figure-element.js";
import type { DiscreteWorld } from "../engine/index.js";
import { OPEN_CHOICES_EVENT } from "../figures/model/fit/transfer.js";
import { getStateAttributes } from "../share/state-attributes.js";

/** Owns the figure element of models.html, and saves each model's run while another model is displayed. */
export class ModelFigureHost {
  readonly #container: Element;
  readonly #runs: Record<string, AttributePairs>;
  /** Resolves when the wasm has loaded. */
  readonly #firstFigure: Promise<FigureElement>;
  #figure?: FigureElement;
  #currentId?: string;

  /** `runs` maps a model's ID to the attributes that restore its run. */
  constructor(container: Element, runs: Record<string, AttributePairs>) {
    this.#container = container;
    this.#runs = { ...runs };
    this.#firstFigure = new Promise((resolve) => {
      container.addEventListener("freewheel-ready", ({ target }) => resolve(target as FigureElement), { once: true });
    });
  }

  /** The ID of the displayed model. */
  get currentId(): string | undefined {
    return this.#currentId;
  }

  /** The JSON of the displayed model with the reader's changes, once it has loaded. */
  get modelText(): string | undefined {
    return (this.#loadedFigure?.run.simulation as DiscreteWorld | undefined)?.exportModel();
  }

  /** The length of the displayed run, which an edited copy of its model inherits. */
  get stepCount(): string | undefined {
    return this.#loadedFigure && String((this.#loadedFigure.options.values as { steps?: number }).steps);
  }

  /** Whether the displayed figure holds a table of choices. */
  get hasChoices(): boolean {
    return Boolean((this.#loadedFigure?.options.values as { choices?: string } | undefined)?.choices);
  }

  async openChoices(source: File | string): Promise<void> {
    await this.#figure?.ready;
    this.#figure?.dispatchEvent(new CustomEvent(OPEN_CHOICES_EVENT, { detail: source }));
  }

  get #loadedFigure(): FigureElement | undefined {
    return this.#figure?.run.isOpen && this.#figure.hasAcceptedAttributes ? this.#figure : undefined;
  }

  /** Rejects with the engine's error if `json` is not a valid model. The figure is not changed. */
  async validateModel(json: string): Promise<void> {
    (await this.#firstFigure).definition.create({ model: json }).free();
  }

  /** The attributes that restore each model's run, including the displayed one's. */
  collectRuns(): Record<string, AttributePairs> {
    this.#saveCurrentRun();
    return { ...this.#runs };
  }

  #saveCurrentRun(): void {
    const figure = this.#loadedFigure;
    if (!figure || !this.#currentId) return;
    this.#runs[this.#currentId] = getStateAttributes(figure, { autoplay: figure.playing }).filter(
      ([name]) => name !== "model",
    );
  }

  /** Each model gets a new element, so that it inherits no settings from the previous one. */
  showModel(id: string, attributes: Record<string, string | undefined>): void {
    this.#saveCurrentRun();
    const { src, model } = attributes;
    const restoredAttributes = this.#runs[id] && { ...Object.fromEntries(this.#runs[id]), src, model };
    this.#figure = document.createElement("freewheel-model") as Element as FigureElement;
    for (const [name, text] of Object.entries({ ...(restoredAttributes ?? attributes), site: "./" })) {
      if (text !== undefined) this.#figure.setAttribute(name, text);
    }
    this.#currentId = id;
    this.#container.replaceChildren(this.#figure);
  }
}
