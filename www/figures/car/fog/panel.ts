import type { Range, Size } from "../../../draw/geometry.js";
import { createLayer, type Layer } from "../../../element/layer.js";
import {
  type Markup,
  prefersReducedMotion,
  renderButton,
  renderGroup,
  renderResult,
} from "../../../element/widgets.js";
import type { MountainCar, MountainCarTypes, OutcomeReport, Value } from "../../../engine/index.js";
import type { StepRange, Trace } from "../../../player/history-loader.js";
import { memoize } from "../../../player/memoize.js";
import type { Player } from "../../../player/player.js";
import type { RunStore } from "../../../player/run-store.js";
import { paintBackground } from "../background.js";
import type { CarContext } from "../definition.js";
import type { DriverController } from "../driver-controller.js";
import type { Subject } from "../drivers.js";
import type { TerrainProfile } from "../layout.js";
import { rewindWithEdits } from "../rewind.js";
import { isStationary, type SceneView } from "../scene.js";
import { AblationRun } from "./ablation-run.js";
import { paintActionValues } from "./action-values.js";
import { paintAttempts } from "./attempts.js";
import { paintBeliefBand } from "./belief-band.js";
import { CELL_SIZE_PX } from "./cell-image.js";
import { getClearRanges, paintFogMask } from "./fog-mask.js";
import { FogOpacityAnimation } from "./fog-opacity.js";
import { describeAblation, describeFog, type RunSnapshot } from "./messages.js";
import { END_HOLD_SECONDS, getMaxStepsPerSecond, MEAN_STEPS_PER_SECOND } from "./pacing.js";
import { paintFogScene } from "./scene.js";
import styles from "./styles.css";
import { paintTerrainSamples, TerrainBeliefCache } from "./terrain-belief.js";

/** The largest factor is used at which the run's maximum error fits in `MAX_ERROR_WIDTH_FRACTION` of the width. */
const MAGNIFICATIONS = [20, 10, 5, 2];
const MAX_ERROR_WIDTH_FRACTION = 0.25;
/** The settings whose controls restart the run. */
const RESTARTING_SETTINGS = ["learning", "curiosity"];

type CarRun = RunStore<MountainCar>;
type CarTrace = Trace<MountainCarTypes>;

/** The state that is retained between frames for each car. */
interface RenderCache {
  run: CarRun;
  beliefCache: TerrainBeliefCache;
  parseRanges: (json: string) => Range[];
}

const createRenderCache = (run: CarRun): RenderCache => ({
  run,
  beliefCache: new TerrainBeliefCache(run),
  // Equal ranges give the same array, so the mask is not repainted while the car is on visited terrain.
  parseRanges: memoize((json: string): Range[] => JSON.parse(json)),
});

function selectMagnification({ left, right }: TerrainProfile, traces: CarTrace[]): number {
  const maxError = Math.max(0, ...traces.flatMap(({ error }) => error.map(Math.abs)));
  return MAGNIFICATIONS.find((factor) => factor * maxError <= MAX_ERROR_WIDTH_FRACTION * (right - left)) ?? 1;
}

/** The panels for unknown terrain: the scene, the ablation run's scene, the action values and the attempts. */
export class FogPanels {
  readonly ablationRun: AblationRun;
  readonly #context: CarContext;
  readonly #player: Player;
  readonly #driverController: DriverController;
  readonly #opacityAnimation: FogOpacityAnimation;
  readonly #primaryCache: RenderCache;
  readonly #ablationCache: RenderCache;

  constructor(context: CarContext, player: Player, driverController: DriverController, getStepRange: () => StepRange) {
    const { run, options, scheduler } = context;
    this.#context = context;
    this.#player = player;
    this.#driverController = driverController;
    const isAblationEnabled = (): boolean =>
      run.settings.fog && options.showsPanel("twin") && this.#isAlwaysActiveAgent;
    this.ablationRun = scheduler.addRequiredTask(new AblationRun(run, isAblationEnabled, getStepRange));
    this.#opacityAnimation = scheduler.addRequiredTask(new FogOpacityAnimation(context));
    this.#primaryCache = createRenderCache(run);
    this.#ablationCache = createRenderCache(this.ablationRun.run);
    context.addStyles(styles);
  }

  get #isAlwaysActiveAgent(): boolean {
    const { run } = this.#context;
    return run.settings.agent === "active" && !run.inputs.some(([, name]) => name === "agent");
  }

  /** Whether a change of the setting `name` restarts the run. A replay to the current step would skip the learning. */
  needsRestart(name: string): boolean {
    return this.#isNarrated && RESTARTING_SETTINGS.includes(name);
  }

  restartWith(name: string, value: Value): void {
    if (!this.#context.run.tryEdit((car) => rewindWithEdits(car, { [name]: value }))) return;
    if (prefersReducedMotion()) this.#player.pause();
    else this.#player.resume();
  }

  /** Whether the summary follows the car's behavior. */
  get #isNarrated(): boolean {
    return this.#context.run.settings.fog && !this.#driverController.isManual;
  }

  get maxStepsPerSecond(): number {
    if (!this.#isNarrated) return Infinity;
    const { run, renderMode } = this.#context;
    // An export asks for the rate of every step before it plays any.
    if (renderMode === "offscreen") return MEAN_STEPS_PER_SECOND;
    const runs = this.ablationRun.isShown ? [run, this.ablationRun.run] : [run];
    return Math.min(...runs.map(({ observation }) => getMaxStepsPerSecond(observation)));
  }

  get endHoldSeconds(): number {
    return this.#isNarrated ? END_HOLD_SECONDS : 0;
  }

  /** With an ablation run, both cars' choices are hidden at step 0, so that the reader can predict them. */
  get #isChoiceHidden(): boolean {
    return this.ablationRun.isShown && this.#context.run.observation.step === 0;
  }

  isGoalVisible({ observation }: CarRun = this.#context.run): boolean {
    return observation.knownCamp !== null || this.#context.options.values.lifted;
  }

  #createSceneLayers({ run, beliefCache, parseRanges }: RenderCache, view: SceneView, magnification: number): Layer[] {
    const { terrain, goal, hasTent, phase } = view;
    const isGoalVisible = this.isGoalVisible(run);
    const maskView = {
      terrain,
      clearRanges: parseRanges(JSON.stringify(getClearRanges(view))),
      opacity: this.#opacityAnimation.opacity,
    };
    const belief = beliefCache.getBelief(terrain, phase);
    return [
      createLayer(paintBackground, { terrain, goal, hasTent, isGoalHidden: !isGoalVisible, isFoggy: true }),
      { ...createLayer(paintFogMask, maskView), cellSizePx: CELL_SIZE_PX },
      { ...createLayer(paintBeliefBand, { terrain, belief }), cellSizePx: CELL_SIZE_PX },
      { ...createLayer(paintTerrainSamples, { terrain, belief }), maxMovingPixelRatio: 1 },
      createLayer(paintFogScene, {
        ...view,
        phase: isStationary(view) ? 1 : phase,
        belief,
        magnification,
        isGoalVisible,
        showsCandidatePaths: this.#context.options.showsPanel("options"),
        isChoiceHidden: this.#isChoiceHidden,
        isCurious: this.ablationRun.isShown ? run.settings.curiosity : undefined,
      }),
    ];
  }

  #createActionValueLayers({ observation, settings }: CarRun): Layer[] {
    return [
      createLayer(paintActionValues, {
        observation,
        includesInformationGain: settings.curiosity,
        isChoiceHidden: this.#isChoiceHidden,
      }),
    ];
  }

  /** The scene or, with an ablation run, both scenes and their action values. `renderOverlay` applies to the first. */
  renderScenes(getFrameView: () => SceneView, trace: CarTrace, renderOverlay: (size: Size) => Markup): Markup {
    const context = this.#context;
    const { run, isShown, trace: ablationTrace } = this.ablationRun;
    const { terrain, hint, noisyTrace } = getFrameView();
    const magnification = selectMagnification(terrain, isShown ? [trace, ablationTrace] : [trace]);
    const createLayers = (cache: RenderCache, overrides: Partial<SceneView>) => (): Layer[] =>
      this.#createSceneLayers(cache, { ...getFrameView(), ...overrides }, magnification);
    const primaryLayers = createLayers(this.#primaryCache, { hint: isShown ? undefined : hint });
    const scene = context.renderPanel("scene", primaryLayers, renderOverlay);
    if (!isShown) return scene;

    const { observation, previousObservation } = run;
    const ablationLayers = createLayers(this.#ablationCache, {
      observation,
      previousObservation,
      noisyTrace: noisyTrace && ablationTrace,
      comparisonPosition: undefined,
      hint: undefined,
    });
    const label = context.intl.formatMessage("car.panel.twinOptions");
    return renderGroup("paired-scenes", [
      scene,
      context.renderPanel("twin", ablationLayers),
      context.renderPanel("options", this.#createActionValueLayers(context.run)),
      context.options.showsPanel("options")
        ? context.renderDynamicPanel("twin-options", label, this.#createActionValueLayers(run))
        : undefined,
    ]);
  }

  #startNewAttempt(): void {
    this.#driverController.act({ position: this.#context.run.settings.start }, "new-attempt");
    if (!this.#driverController.isReaderDriving) this.#player.resume();
  }

  /** The action values and the attempts, which are placed between the summary and the transport. */
  renderReadouts(): Markup {
    const context = this.#context;
    const { run, options, intl } = context;
    if (!run.settings.fog) return;
    const { attempts, step } = run.observation;
    const retryButton = renderButton(intl.formatMessage("car.attempt.retry"), () => this.#startNewAttempt(), {
      disabled: step === attempts.at(-1)?.from,
    });
    const readoutRow = renderGroup("row readouts", [
      this.ablationRun.isShown ? undefined : context.renderPanel("options", this.#createActionValueLayers(run)),
      options.showsPanel("attempts")
        ? renderGroup("attempts-row", [
            retryButton,
            context.renderPanel("attempts", [createLayer(paintAttempts, { attempts })]),
          ])
        : undefined,
    ]);
    return [
      readoutRow,
      options.values.compare === "rxinfer" ? renderResult(intl.formatMessage("car.fog.noRxInfer")) : undefined,
    ];
  }

  getSummary(subject: Subject, outcomeReport?: OutcomeReport): string {
    const { intl } = this.#context;
    const createSnapshot = ({ observation, settings, lastInputStep }: CarRun, report?: OutcomeReport): RunSnapshot => ({
      observation,
      settings,
      outcomeReport: observation.step >= lastInputStep ? report : undefined,
    });
    const snapshot = createSnapshot(this.#context.run, outcomeReport);
    if (!this.ablationRun.isShown) return describeFog(intl, snapshot, subject);
    return describeAblation(
      intl,
      [snapshot, createSnapshot(this.ablationRun.run, this.ablationRun.outcomeReport)],
      this.#isChoiceHidden,
    );
  }
}
