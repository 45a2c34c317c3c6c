import { interpolateAt, lerp, type Range, type Size } from "../../draw/geometry.js";
import { renderDragHandle } from "../../element/drag-handle.js";
import { createLayer } from "../../element/layer.js";
import type { Markup } from "../../element/widgets.js";
import type { MountainCarTypes } from "../../engine/index.js";
import type { Trace } from "../../player/history-loader.js";
import { memoize } from "../../player/memoize.js";
import type { Player } from "../../player/player.js";
import { paintBackground } from "./background.js";
import type { CarContext } from "./definition.js";
import type { DriverController } from "./driver-controller.js";
import type { NamedDriver } from "./drivers.js";
import type { FogPanels } from "./fog/panel.js";
import { hasTent } from "./goal-name.js";
import {
  computeSceneLayout,
  createTerrainProfile,
  fitViewport,
  getPositionRange,
  type TerrainProfile,
  type Viewport,
  WORLD_RANGE,
} from "./layout.js";
import { getHandlePoints, interpolatePosition, paintScene, type SceneView } from "./scene.js";
import { TerrainEditor } from "./terrain-editor.js";
import { ViewportAnimation } from "./viewport-animation.js";

/** The distance that an arrow key moves the car or the goal, and their minimum distance from the viewport's edge. */
const KEY_POSITION_STEP = 0.05;
/** In fog the viewport extends lower by this fraction of its height, to contain the terrain samples. */
const FOG_BOTTOM_PADDING_FRACTION = 0.25;

type CarTrace = Trace<MountainCarTypes>;

/** The panel `scene`, with its drag handles and the terrain editor. */
export class ScenePanel {
  readonly terrainEditor: TerrainEditor;
  readonly #context: CarContext;
  readonly #player: Player;
  readonly #driverController: DriverController;
  readonly #fogPanels: FogPanels;
  readonly #getTrace: () => CarTrace;
  readonly #viewportAnimation: ViewportAnimation;
  readonly #fitViewport = memoize((_hill: string, fog: boolean, left: number, right: number) => {
    const viewport = fitViewport(this.#context.run.simulation, left, right);
    return fog ? { ...viewport, low: lerp(viewport.low, viewport.high, -FOG_BOTTOM_PADDING_FRACTION) } : viewport;
  });
  readonly #getTerrainProfile = memoize((_hill: string, viewport: Viewport) =>
    createTerrainProfile(this.#context.run.simulation, viewport),
  );

  constructor(
    context: CarContext,
    player: Player,
    driverController: DriverController,
    fogPanels: FogPanels,
    getTrace: () => CarTrace,
  ) {
    this.#context = context;
    this.#player = player;
    this.#driverController = driverController;
    this.#fogPanels = fogPanels;
    this.#getTrace = getTrace;
    this.terrainEditor = new TerrainEditor(context, player, driverController);
    this.#viewportAnimation = context.scheduler.addRequiredTask(
      new ViewportAnimation(context, () => this.#targetViewport),
    );
  }

  get #targetViewport(): Viewport {
    const { run, options } = this.#context;
    const { hill, goal, fog } = run.settings;
    const { ablationRun } = this.#fogPanels;
    const positionRange = getPositionRange(hill.length > 0 || options.showsPanel("hills"), goal, [
      run.observation.position,
      ...this.#getTrace().position,
      ...(ablationRun.isShown ? ablationRun.trace.position : []),
    ]);
    return this.#fitViewport(String(hill), fog, ...positionRange);
  }

  get terrain(): TerrainProfile {
    return this.#getTerrainProfile(String(this.#context.run.settings.hill), this.#viewportAnimation.viewport);
  }

  #renderOverlay(size: Size, position: number): Markup {
    const { run, intl } = this.#context;
    const { terrain } = this;
    const layout = computeSceneLayout(size, terrain);
    const handles = getHandlePoints(layout, position, run.settings.goal);
    const range: Range = [
      Math.max(WORLD_RANGE[0], terrain.left + KEY_POSITION_STEP),
      Math.min(WORLD_RANGE[1], terrain.right - KEY_POSITION_STEP),
    ];
    const handleOptions = {
      range,
      step: KEY_POSITION_STEP,
      perPixel: layout.perPixel,
      onDrop: () => {
        run.undoHistory.endGesture();
        // If the reader drives, a pedal press starts playback.
        if (!this.#driverController.isReaderDriving) this.#player.resume();
      },
    };
    const scaleSize = (width: number, height: number): Size => ({
      width: width * layout.spriteScale,
      height: height * layout.spriteScale,
    });
    const goalHandle = renderDragHandle(run, size, {
      ...handleOptions,
      label: intl.formatMessage("car.scene.goalHandle"),
      position: handles.goal,
      targetSize: scaleSize(30, 44),
      value: run.settings.goal,
      onChange: (goal) => this.#driverController.moveGoal(goal),
    });
    return [
      this.terrainEditor.renderOverlay(layout, size, range),
      this.#fogPanels.isGoalVisible() ? goalHandle : undefined,
      renderDragHandle(run, size, {
        ...handleOptions,
        label: intl.formatMessage("car.scene.carHandle"),
        position: handles.car,
        targetSize: scaleSize(50, 34),
        value: position,
        onChange: (newPosition) => this.#driverController.act({ position: newPosition }, "car-drag"),
      }),
    ];
  }

  render(comparisonTrace?: CarTrace, comparisonDriver?: NamedDriver): Markup {
    const { run, options, showsHints } = this.#context;
    const { observation, previousObservation, settings } = run;
    const { isReaderDriving, namedDriver } = this.#driverController;
    const backgroundView = { terrain: this.terrain, goal: settings.goal, hasTent: hasTent(options.values) };
    const hint = options.showsPanel("hills") ? "terrainHint" : "dragHint";
    const stepView: Omit<SceneView, "phase"> = {
      ...backgroundView,
      observation,
      previousObservation,
      noisyTrace: settings.sensorNoise > 0 ? this.#getTrace() : undefined,
      comparisonDriver,
      driver: comparisonTrace && namedDriver,
      showsSpeed: isReaderDriving && observation.lastVisit !== null && observation.parkedAt === null,
      hint: showsHints && !isReaderDriving ? hint : undefined,
    };
    const getFrameView = (): SceneView => {
      const { phase, time } = this.#player;
      const comparisonPosition =
        comparisonTrace && interpolateAt(comparisonTrace.position, time - comparisonTrace.step[0]);
      return { ...stepView, phase, comparisonPosition };
    };
    // The handle is placed once in each step, so during playback it is at the step's midpoint.
    const handlePosition = interpolatePosition(observation, previousObservation, this.#player.phase < 1 ? 0.5 : 1);
    const renderOverlay = (size: Size): Markup => this.#renderOverlay(size, handlePosition);
    if (settings.fog) return this.#fogPanels.renderScenes(getFrameView, this.#getTrace(), renderOverlay);
    const background = createLayer(paintBackground, backgroundView);
    return this.#context.renderPanel(
      "scene",
      () => [background, createLayer(paintScene, getFrameView())],
      renderOverlay,
    );
  }
}
