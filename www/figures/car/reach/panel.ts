import { html } from "lit";
import { clamp, lerp } from "../../../draw/geometry.js";
import { createLayer, type Layer } from "../../../element/layer.js";
import type { Markup } from "../../../element/widgets.js";
import type { OutcomeReport, ReachableSet, SearchFrontier, StateSeries } from "../../../engine/index.js";
import { JobRunner } from "../../../player/job-runner.js";
import { createSimilarityCache, memoize } from "../../../player/memoize.js";
import type { Player } from "../../../player/player.js";
import { isJsonEqual } from "../../../player/values.js";
import type { CarContext } from "../definition.js";
import { hasTent } from "../goal-name.js";
import { paintPhasePlaneBackground } from "./background.js";
import { fitPhasePlane, type PhasePlane } from "./layout.js";
import { describeReach, isParkingPlan } from "./messages.js";
import { paintSearchOverlay, type SearchOverlayView } from "./painter.js";
import { paintExpandedTree, paintSearchPreview } from "./search-tree.js";

/** The animation expands one frontier a step, or faster if that would exceed this fraction of the run. */
const MAX_EXPANSION_FRACTION = 0.6;
/** The fraction of the run in which the search's path is drawn. The plan then takes the same fraction. */
const PATH_DRAWING_FRACTION = 0.13;

/** The boundary paths fade between these opacities while the search's path is drawn, in this many increments. */
const BOUNDARY_ALPHAS = { initial: 0.85, final: 0.25 };
const BOUNDARY_FADE_INCREMENTS = 4;
const NO_FRONTIERS: SearchFrontier[] = [];

function areSeriesEqual(seriesA: StateSeries[], seriesB: StateSeries[]): boolean {
  const areArraysEqual = (a: Float64Array, b: Float64Array): boolean =>
    a.length === b.length && a.every((value, index) => value === b[index]);
  return (
    seriesA.length === seriesB.length &&
    seriesA.every(
      ({ positions, velocities }, index) =>
        areArraysEqual(positions, seriesB[index].positions) && areArraysEqual(velocities, seriesB[index].velocities),
    )
  );
}

const getTreeSeries = ({ rings, trails }: ReachableSet): StateSeries[] => [
  ...rings.flatMap(({ from, to }) => [from, to]),
  ...trails,
];

/** The panel `reach`: the agent's reachable set, animated by the figure's player. */
export class ReachPanel {
  readonly #context: CarContext;
  readonly #player: Player;
  readonly #searchJob: JobRunner<ReachableSet | null>;
  readonly #outcomeJob: JobRunner<OutcomeReport>;
  // All horizons that reach the goal give equal planes and trees. Reusing the objects avoids a repaint.
  readonly #reusePlane = createSimilarityCache<PhasePlane>(isJsonEqual);
  readonly #reuseTree = createSimilarityCache<ReachableSet>((a, b) =>
    areSeriesEqual(getTreeSeries(a), getTreeSeries(b)),
  );
  readonly #getStaticView = memoize((report: ReachableSet) => {
    const { simulation, finalSettings } = this.#context.run;
    const { rings, trails } = this.#reuseTree(report);
    return {
      plane: this.#reusePlane(fitPhasePlane(simulation, report, finalSettings.goal)),
      reachableSet: { ...report, rings, trails },
    };
  });

  constructor(context: CarContext, player: Player) {
    const { run, options } = context;
    this.#context = context;
    this.#player = player;
    this.#searchJob = context.scheduler.addRequiredTask(
      new JobRunner({
        getCacheKey: () => (options.showsPanel("reach") ? run.version : undefined),
        createJob: () => run.simulation.reach(),
      }),
    );
    this.#outcomeJob = context.scheduler.addRequiredTask(
      new JobRunner({
        getCacheKey: () => (this.#searchJob.report && !isParkingPlan(this.#searchJob.report) ? run.version : undefined),
        createJob: () => run.simulation.verdict(),
      }),
    );
  }

  /** Whether this is the figure's first panel, which supplies the summary. */
  get isPrimary(): boolean {
    return this.#context.options.getNames("panels")[0] === "reach";
  }

  get summary(): string {
    const { intl, run } = this.#context;
    const { report, isDone } = this.#searchJob;
    // A stale outcome report must not be combined with a new search.
    const outcomeReport = this.#outcomeJob.isDone ? this.#outcomeJob.report : undefined;
    if (report) return describeReach(intl, report, run.finalSettings.horizon, outcomeReport);
    return intl.formatMessage(isDone ? "car.reach.unavailable" : "car.reach.pending");
  }

  /** The animation's progress at the player's time. It is complete while the player is paused at the start. */
  #getAnimationProgress({ rings }: ReachableSet): Pick<SearchOverlayView, "depth" | "pathProgress" | "planProgress"> {
    const { time, endStep, isPlaying } = this.#player;
    const { lastInputStep } = this.#context.run;
    const duration = Math.max(1, endStep - lastInputStep);
    const elapsed = time <= lastInputStep && !isPlaying ? duration : Math.max(0, time - lastInputStep);
    const expansionSteps = Math.min(rings.length, MAX_EXPANSION_FRACTION * duration);
    const drawingProgress = (elapsed - expansionSteps) / (PATH_DRAWING_FRACTION * duration);
    return {
      depth: elapsed < expansionSteps ? (rings.length * elapsed) / expansionSteps : rings.length,
      pathProgress: clamp(drawingProgress, 0, 1),
      planProgress: clamp(drawingProgress - 1, 0, 1),
    };
  }

  #createLayers(report: ReachableSet): Layer[] {
    const { run, options } = this.#context;
    const { goal, horizon } = run.finalSettings;
    const { plane, reachableSet } = this.#getStaticView(report);
    const { rings: frontiers, trails: boundaryPaths, way } = reachableSet;
    const progress = this.#getAnimationProgress(reachableSet);
    const expandedDepth = Math.floor(progress.depth);
    const fadeProgress = way.positions.length > 1 ? progress.pathProgress : 0;
    const fadeFraction = Math.round(fadeProgress * BOUNDARY_FADE_INCREMENTS) / BOUNDARY_FADE_INCREMENTS;
    const boundaryAlpha = lerp(BOUNDARY_ALPHAS.initial, BOUNDARY_ALPHAS.final, fadeFraction);
    const needsPreview = this.#player.isPlaying || expandedDepth < frontiers.length;
    return [
      createLayer(paintPhasePlaneBackground, { plane, goal, hasTent: hasTent(options.values) }),
      {
        ...createLayer(paintSearchPreview, { plane, frontiers: needsPreview ? frontiers : NO_FRONTIERS }),
        maxMovingPixelRatio: 1,
      },
      {
        ...createLayer(paintExpandedTree, { plane, frontiers, expandedDepth, boundaryPaths, boundaryAlpha }),
        maxMovingPixelRatio: 1.5,
      },
      createLayer(paintSearchOverlay, { plane, reachableSet, goal, horizon, ...progress }),
    ];
  }

  render(): Markup {
    const context = this.#context;
    if (!context.options.showsPanel("reach")) return;
    const { report, lastReport, isDone } = this.#searchJob;
    const reachableSet = isDone ? report : lastReport;
    const summaryMarkup = this.isPrimary ? undefined : html`<p class="panel-summary" data-pictured>${this.summary}</p>`;
    if (!reachableSet) return summaryMarkup;
    return [context.renderPanel("reach", () => this.#createLayers(reachableSet)), summaryMarkup];
  }
}
