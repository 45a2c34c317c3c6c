import type { Size } from "../../draw/geometry.js";
import { layOutRoadside, ROAD_RANGE } from "../../draw/roadside.js";
import type { FigureContent } from "../../element/card.js";
import { renderDragHandle } from "../../element/drag-handle.js";
import type { FigureElement } from "../../element/figure-element.js";
import { createLayer } from "../../element/layer.js";
import { type Markup, prefersReducedMotion, renderButton, renderButtonRow } from "../../element/widgets.js";
import { newSeed } from "../../engine/index.js";
import type { Player } from "../../player/player.js";
import { Figure } from "../figure.js";
import { paintBackground } from "./background.js";
import type { GuessContext } from "./definition.js";
import { describeEstimate } from "./messages.js";
import { paintGuess } from "./scene.js";
import styles from "./styles.css";

/** The cumulative reading count after each press of the button. The run terminates at the last. */
const BATCH_END_STEPS = [1, 5, 25, 100];
const MAX_READINGS = BATCH_END_STEPS[BATCH_END_STEPS.length - 1];

export class GuessFigure extends Figure<GuessContext> {
  readonly styles = styles;
  readonly player: Player = this.createPlayer({
    getEndStep: () => (this.player.isPlaying && this.#targetStep) || MAX_READINGS,
    // The playback rate increases with the reading count.
    getStepsPerSecond: (step) => 2 + step / 1.5,
    isOpenEnded: () => true,
  });
  readonly #footer = this.createFooter();
  /** The reading count requested by the button, or 0 once playback has stopped. */
  #targetStep = 0;

  constructor(element: FigureElement) {
    super(element);
    this.context.addController({ hostUpdated: () => this.#clearTargetStep() });
  }

  #clearTargetStep(): void {
    if (!this.player.isPlaying) this.#targetStep = 0;
  }

  #takeReadings(): void {
    const requestedCount = Math.max(this.player.destination, this.player.isPlaying ? this.#targetStep : 0);
    this.#targetStep = BATCH_END_STEPS.find((count) => count > requestedCount) ?? MAX_READINGS;
    if (prefersReducedMotion() || this.#targetStep === 1) this.player.seek(this.#targetStep);
    else this.player.resume();
  }

  #restartWithNewSeed(): void {
    this.player.pause();
    this.run.restart({ seed: newSeed() });
    this.options.update({ fog: true });
  }

  #renderHandle(size: Size): Markup {
    const { x, ground, roof, perPixel } = layOutRoadside(size);
    const { guess } = this.run.settings;
    return renderDragHandle(this.run, size, {
      label: this.intl.formatMessage("guess.handle.guess"),
      position: [x(guess), (ground + roof) / 2],
      value: guess,
      range: ROAD_RANGE,
      step: 0.2,
      perPixel,
      onChange: (position) => this.controls.setValue("guess", position),
      onDrop: () => this.player.destination === 0 && this.#takeReadings(),
    });
  }

  #renderButtons(fog: boolean): Markup {
    const { step, finished } = this.run.observation;
    const { formatMessage } = this.intl;
    return renderButtonRow(
      renderButton(
        formatMessage(step ? "guess.button.moreReadings" : "guess.button.firstReading"),
        () => this.#takeReadings(),
        { disabled: finished },
      ),
      fog
        ? renderButton(formatMessage("guess.button.liftFog"), () => this.options.update({ fog: false }), {
            disabled: !step,
          })
        : renderButton(formatMessage("guess.button.restart"), () => this.#restartWithNewSeed()),
    );
  }

  render(): FigureContent {
    const { observation, settings } = this.run;
    const { fog, bare } = this.options.values;
    const { showsHints } = this.context;
    const layers = [
      createLayer(paintBackground, { fog }),
      createLayer(paintGuess, { observation, guess: settings.guess, fog, showsHints, isDraggable: !bare }),
    ];
    return {
      scene: this.context.renderPanel("scene", layers, (size) => this.#renderHandle(size)),
      summary: describeEstimate(this.intl, observation, settings.guess, fog),
      controls: [this.controls.render("sliders"), this.#renderButtons(fog)],
      ...this.#footer.render(),
    };
  }
}
