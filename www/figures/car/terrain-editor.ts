import { html, nothing } from "lit";
import { clamp, createScale, type Point, type Range, type Size } from "../../draw/geometry.js";
import { positionAt } from "../../element/drag-handle.js";
import { consumeNavigationKey, PAGE_STEP_COUNT } from "../../element/keys.js";
import { createDragListener } from "../../element/pointer.js";
import { type Markup, renderButton, renderButtonRow } from "../../element/widgets.js";
import { type CarScenario, MountainCar, newSeed } from "../../engine/index.js";
import { memoize } from "../../player/memoize.js";
import type { Player } from "../../player/player.js";
import type { GestureId } from "../../player/undo-history.js";
import { isJsonEqual } from "../../player/values.js";
import type { CarContext } from "./definition.js";
import type { DriverController } from "./driver-controller.js";
import { type SceneLayout, WORLD_RANGE } from "./layout.js";
import { rewindWithEdits } from "./rewind.js";

/** Over this horizontal distance from a stroke's start, the offset between the ground and the pointer falls to 0. */
const SNAP_DISTANCE_RANGE_PX: Range = [10, 50];
/** At this many points a stroke restarts from the edited hill, which bounds the cost of each pointer move. */
const MAX_STROKE_POINTS = 400;
/** The minimum distance from the edited ground to the top and bottom of the panel. */
const EDGE_MARGIN_PX = 8;
/** The change in the brush's position, and in the height under it, for each press of an arrow key. */
const KEY_POSITION_STEP = 0.125;
const KEY_HEIGHT_STEP = 0.004;

/** Edits the terrain: by pointer strokes, by keys, or by selecting a preset. */
export class TerrainEditor {
  readonly #context: CarContext;
  readonly #player: Player;
  readonly #driverController: DriverController;
  readonly #getPresets = memoize(MountainCar.presets);
  /** The position at which the keys raise and lower the ground. */
  #brushPosition = 0;

  constructor(context: CarContext, player: Player, driverController: DriverController) {
    this.#context = context;
    this.#player = player;
    this.#driverController = driverController;
  }

  /** Starts playback, unless `isReaderDriving`, in which case a pedal press starts it. */
  #playEditedRun(): void {
    if (this.#driverController.isReaderDriving) return;
    if (this.#context.run.settings.fog) this.#player.resume();
    else this.#player.play();
  }

  #setHill(hill: number[], gesture: GestureId): void {
    const { run } = this.#context;
    run.tryEdit((car) => {
      const step = car.destination;
      // Recording `hill` as an input preserves the earlier steps: manual inputs or, in fog, the agent's learning.
      if (run.settings.fog || this.#driverController.isReaderDriving)
        return step > 0 ? car.act({ hill }) : car.adjust({ hill });
      // A parked car has no remaining plan, and seeking to step 0 would discard the earlier edits.
      const hasEdits = run.inputs.some(([inputStep, name]) => inputStep <= step && name !== "force");
      if (run.observation.parkedAt !== null || hasEdits) rewindWithEdits(car, { hill });
      else car.configure({ hill });
    }, gesture);
  }

  /** A vertical drag moves the ground by the pointer's displacement. A horizontal drag snaps it to the pointer. */
  #createStrokeListener(layout: SceneLayout, panelSize: Size): (event: PointerEvent) => void {
    const { run } = this.#context;
    const getPosition = (x: number): number => clamp(layout.xToPosition(x), ...WORLD_RANGE);
    return createDragListener(([startX, startY]) => {
      const gesture = Symbol("stroke");
      const initialOffsetY = layout.getGroundPoint(getPosition(startX))[1] - startY;
      let { hill } = run.simulation.settings;
      let path: Point[] = [[getPosition(startX), layout.yToHeight(startY + initialOffsetY)]];
      let maxDistanceX = 0;
      run.setDragging(true);
      return {
        move: ([x, y]) => {
          maxDistanceX = clamp(
            Math.abs(x - startX),
            Math.max(maxDistanceX, SNAP_DISTANCE_RANGE_PX[0]),
            SNAP_DISTANCE_RANGE_PX[1],
          );
          const offsetY = createScale(SNAP_DISTANCE_RANGE_PX, [initialOffsetY, 0])(maxDistanceX);
          path.push([
            getPosition(x),
            layout.yToHeight(clamp(y + offsetY, EDGE_MARGIN_PX, panelSize.height - EDGE_MARGIN_PX)),
          ]);
          const editedHill = MountainCar.stroke(hill, path);
          this.#setHill(editedHill, gesture);
          if (path.length < MAX_STROKE_POINTS) return;
          hill = editedHill;
          path = path.slice(-1);
        },
        end: (hasMoved) => {
          run.setDragging(false);
          if (hasMoved) this.#playEditedRun();
        },
      };
    });
  }

  #onKeyDown(event: KeyboardEvent, visibleRange: Range): void {
    const direction = consumeNavigationKey(event);
    if (!direction) return;
    const [dx, dy] = direction;
    this.#brushPosition = clamp(clamp(this.#brushPosition, ...visibleRange) + dx * KEY_POSITION_STEP, ...visibleRange);
    const { hill } = this.#context.run.simulation.settings;
    const heightChange = -clamp(dy, -PAGE_STEP_COUNT, PAGE_STEP_COUNT) * KEY_HEIGHT_STEP;
    if (heightChange)
      this.#setHill(MountainCar.sculpt(hill, this.#brushPosition, heightChange), `sculpt at ${this.#brushPosition}`);
    this.#context.requestUpdate();
  }

  /** The pointer target and the keyboard brush. A touch that starts vertically scrolls the page. */
  renderOverlay(layout: SceneLayout, panelSize: Size, visibleRange: Range): Markup {
    const { run } = this.#context;
    const brushPosition = clamp(this.#brushPosition, ...visibleRange);
    const [height] = run.simulation.ground([brushPosition]);
    const { isReaderDriving } = this.#driverController;
    const { formatMessage, formatFixed } = this.#context.intl;
    const valueText = formatMessage("car.scene.groundValue", {
      position: formatFixed(brushPosition),
      height: formatFixed(height, 3),
    });
    // The overlay is focusable, so that the undo shortcut reaches the figure after a stroke.
    return html`<div class="cover terrain-editor" tabindex=${isReaderDriving ? 0 : -1}
        role=${isReaderDriving ? "application" : nothing} aria-label=${isReaderDriving ? formatMessage("car.scene.drivingKeys") : nothing}
        @pointerdown=${this.#createStrokeListener(layout, panelSize)}></div>
      <div class="brush keeps-arrows" role="slider" tabindex="0" aria-valuemin=${visibleRange[0]} aria-valuemax=${visibleRange[1]}
        aria-label=${formatMessage("car.scene.groundHandle")} aria-valuenow=${brushPosition}
        aria-valuetext=${valueText} ${positionAt(layout.getGroundPoint(brushPosition), panelSize)}
        @keydown=${(event: KeyboardEvent) => this.#onKeyDown(event, visibleRange)}></div>`;
  }

  #selectScenario(scenario: CarScenario): void {
    if (this.#player.restart({ ...scenario })) this.#playEditedRun();
  }

  #selectRandomScenario(): void {
    const { run, intl } = this.#context;
    try {
      this.#selectScenario(run.simulation.surprise(newSeed()));
    } catch (cause) {
      run.reportError(new Error(intl.formatMessage("car.hill.noneFound"), { cause }));
    }
  }

  renderPresetButtons(): Markup {
    const { run, intl } = this.#context;
    const presetButtons = this.#getPresets().map(({ name, ...scenario }) =>
      renderButton(intl.formatMessage(`car.hill.${name}`), () => this.#selectScenario(scenario), {
        pressed: isJsonEqual(scenario.hill, run.settings.hill),
      }),
    );
    return renderButtonRow(
      presetButtons,
      renderButton(intl.formatMessage("car.hill.random"), () => this.#selectRandomScenario()),
    );
  }
}
