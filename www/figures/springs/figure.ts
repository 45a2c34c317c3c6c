import { lerp, type Size } from "../../draw/geometry.js";
import { layOutRoadside, paintRoadside, ROAD_RANGE } from "../../draw/roadside.js";
import type { FigureContent } from "../../element/card.js";
import { renderDragHandle } from "../../element/drag-handle.js";
import { createLayer, type Layer } from "../../element/layer.js";
import { type Markup, prefersReducedMotion, renderButton, renderButtonRow } from "../../element/widgets.js";
import type { Value } from "../../engine/index.js";
import { createBudget } from "../../player/frame-task.js";
import type { Player } from "../../player/player.js";
import { Figure } from "../figure.js";
import type { Mode, SpringsContext } from "./definition.js";
import { paintDensities } from "./densities.js";
import { getEnergyHandleTop, paintEnergyPlot } from "./energy-plot.js";
import { describeSprings } from "./messages.js";
import { paintPinned } from "./pinned.js";
import type { SpringsView } from "./scene.js";
import styles from "./styles.css";

const PAINTERS_BY_MODE = { bells: paintDensities, energy: paintEnergyPlot, pinned: paintPinned };
/** The input of the drag handle in each mode. */
const DRAG_INPUTS = { bells: undefined, energy: "belief", pinned: "position" } as const;
/** A drag handle covers the car, with this margin above and below. */
const HANDLE_MARGIN_PX = 8;
const CAR_LENGTH_UNITS = 46;

export class SpringsFigure extends Figure<SpringsContext> {
  readonly styles = styles;
  readonly player: Player = this.createPlayer({
    getEndStep: () => this.run.observation.step + this.run.observation.restsIn,
    getStepsPerSecond: () => (this.run.settings.pinned ? 16 : 28),
  });
  readonly #footer = this.createFooter();

  onSettingChange(name: string, value: Value): void {
    this.controls.applySetting(name, value);
    this.#runToEquilibrium();
  }

  #runToEquilibrium(): void {
    this.run.catchUp(createBudget(Infinity));
    const { step, restsIn } = this.run.observation;
    if (prefersReducedMotion()) this.player.seek(step + restsIn);
    else if (restsIn) this.player.resume();
  }

  /**
   * A keyboard change leaves playback paused until the release button is pressed. A pointer drag resumes it on drop.
   */
  #renderHandle(size: Size, mode: Mode): Markup {
    const input = DRAG_INPUTS[mode];
    if (!input) return undefined;
    const { x, ground, roof, perPixel, size: spriteScale } = layOutRoadside(size);
    const top = mode === "energy" ? getEnergyHandleTop(size, this.#getView()) : roof - HANDLE_MARGIN_PX;
    const bottom = ground + HANDLE_MARGIN_PX;
    const value = this.run.observation[input];
    return renderDragHandle(this.run, size, {
      label: this.intl.formatMessage(`springs.handle.${input}`),
      position: [x(value), (top + bottom) / 2],
      targetSize: { width: CAR_LENGTH_UNITS * spriteScale, height: bottom - top },
      value,
      range: ROAD_RANGE,
      step: 0.2,
      perPixel,
      onChange: (position) => {
        this.player.pause();
        this.run.tryEdit((run) => run.act({ [input]: position }), input);
      },
      onDrop: () => this.#runToEquilibrium(),
    });
  }

  #renderReleaseButton(): Markup {
    const canRelease = this.run.observation.restsIn > 0 && !this.player.isPlaying && !this.run.isDragging;
    return renderButtonRow(
      renderButton(this.intl.formatMessage("springs.button.release"), () => this.#runToEquilibrium(), {
        disabled: !canRelease,
      }),
    );
  }

  /** A run restored from a link counts as an interaction. */
  get #showsHints(): boolean {
    return this.context.showsHints && !this.run.observation.step && !this.run.inputs.length;
  }

  #getView(): SpringsView {
    const { observation, previousObservation, settings } = this.run;
    const [belief, position] = (["belief", "position"] as const).map((field) =>
      lerp(previousObservation[field], observation[field], this.player.phase),
    );
    const isDraggable = !this.options.values.bare;
    return { observation, settings, belief, position, showsHints: this.#showsHints, isDraggable };
  }

  render(): FigureContent {
    const { observation, settings } = this.run;
    const { mode } = this.options.values;
    const background = createLayer(paintRoadside, { showsSunOrMoon: mode === "pinned" });
    const createLayers = (): Layer[] => [background, createLayer(PAINTERS_BY_MODE[mode], this.#getView())];
    return {
      scene: this.context.renderPanel("scene", createLayers, (size) => [
        this.#renderHandle(size, mode),
        this.#renderReleaseButton(),
      ]),
      summary: describeSprings(this.intl, mode, observation, settings, !this.#showsHints),
      controls: this.controls.render("sliders"),
      ...this.#footer.render(),
    };
  }
}
