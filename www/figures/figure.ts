import type { FigureContent } from "../element/card.js";
import type { Definition } from "../element/definition.js";
import type { FigureContext, FigureView } from "../element/figure-context.js";
import { FigureElement } from "../element/figure-element.js";
import type { Localizer } from "../i18n/localizer.js";
import { type PlaybackConfig, Player } from "../player/player.js";
import { Footer } from "../share/footer.js";

/** The base class of a figure's view. A subclass accesses its element only through the typed `context`. */
export abstract class Figure<Context extends FigureContext> implements FigureView {
  abstract readonly styles: string;
  protected readonly context: Context;
  protected readonly run: Context["run"];
  protected readonly scheduler: Context["scheduler"];
  protected readonly options: Context["options"];
  protected readonly controls: Context["controls"];
  readonly #element: FigureElement;

  constructor(element: FigureElement) {
    this.#element = element;
    // The element was created from the definition that `Context` is derived from.
    this.context = element as FigureContext as Context;
    this.run = element.run;
    this.scheduler = element.scheduler;
    this.options = element.options;
    this.controls = element.controls;
  }

  protected get intl(): Localizer {
    return this.context.intl;
  }

  abstract render(): FigureContent;

  /** Callable only if the definition has the playback options. */
  protected createPlayer(this: Figure<PlaybackContext>, config: PlaybackConfig): Player {
    const { run, scheduler, options, context } = this;
    const getPreferences = () => ({
      speed: options.values.speed,
      loops: options.values.loop && !context.hasInteracted,
    });
    return new Player(run, scheduler, getPreferences, config);
  }

  protected createFooter(): Footer {
    return new Footer(this.#element);
  }
}

type PlaybackContext = FigureContext & { options: { values: { speed: number; loop: boolean } } };

export type FigureClass = new (element: FigureElement) => FigureView;

/** Creates the custom element class for `definition`. `loadFigure` is called once an element is in a document. */
export function createElementClass(
  definition: Definition,
  loadFigure: () => Promise<FigureClass>,
): CustomElementConstructor {
  return class extends FigureElement {
    constructor() {
      super(definition);
    }

    protected async createView(): Promise<FigureView> {
      return new (await loadFigure())(this);
    }
  };
}
