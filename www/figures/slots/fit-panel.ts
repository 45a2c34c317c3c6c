import { html } from "lit";
import { clamp } from "../../draw/geometry.js";
import { createLayer, type Layer } from "../../element/layer.js";
import type { Markup } from "../../element/widgets.js";
import type { HintFit, HintFitFrame } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { JobRunner } from "../../player/job-runner.js";
import { memoize } from "../../player/memoize.js";
import type { CsvRows } from "../../share/csv.js";
import { type PosteriorAxis, paintPosterior } from "../model/plots/posterior.js";
import { paintAgentMap, paintLandmarks, paintLattice } from "./agent-map.js";
import type { SlotsContext } from "./definition.js";
import { describeFit, formatFitHeadline } from "./messages.js";

/** The settings that the fit infers, in the order of its grid. */
const FITTED_SETTINGS = ["win", "forgetting"] as const;
/** The fraction of a step in which the map changes. It then rests, so that each trial's effect is distinct. */
const TRANSITION_PHASE = 0.25;

/** The panel `posterior`, with its headline and its caveat. */
export class FitPanel {
  readonly #context: SlotsContext;
  readonly #job: JobRunner<HintFit>;
  /** `_intl` is part of the cache key. */
  readonly #getAxes = memoize((fit: HintFit, { parameters }: HintFitFrame, _intl: Localizer) =>
    FITTED_SETTINGS.map((name, axis): PosteriorAxis => {
      const { label = name, ends } = this.#context.controls.getField(name);
      const { marginal, interval } = parameters[axis];
      return { label, values: fit.grid[axis], marginal, interval, lowLabel: ends?.[0], highLabel: ends?.[1] };
    }),
  );

  constructor(context: SlotsContext) {
    const { run, scheduler } = context;
    this.#context = context;
    this.#job = scheduler.addBackgroundTask(
      new JobRunner({
        getCacheKey: () => (this.isEnabled ? [run.finalSettings.seed, run.inputs] : undefined),
        createJob: () => run.simulation.fit(),
      }),
    );
  }

  get isEnabled(): boolean {
    const { options } = this.#context;
    return options.showsPanel("posterior") || options.values.mode === "fit";
  }

  /** The number of trials that the displayed posterior uses. */
  get #usedTrialCount(): number {
    return Math.min(this.#context.run.observation.step, (this.#job.report?.frames.length ?? 1) - 1);
  }

  get summary(): string {
    return describeFit(this.#context.intl, this.#job.report, this.#usedTrialCount);
  }

  getRows(): CsvRows {
    const { grid, frames } = this.#job.report as HintFit;
    const { posterior } = frames[this.#usedTrialCount];
    const points = grid[0].flatMap((win) => grid[1].map((forgetting) => [win, forgetting]));
    return [[...FITTED_SETTINGS, "probability"], ...points.map((point, index) => [...point, posterior[index]])];
  }

  #createLayers(): Layer[] {
    const { intl, run, player } = this.#context;
    const fit = this.#job.report;
    if (!fit) return [createLayer(() => {}, {})];
    const [x, y] = this.#getAxes(fit, fit.frames[this.#usedTrialCount], intl);
    const pinLabel = intl.formatMessage("slots.player.subject", { isExample: run.observation.isExample });
    const transition = Math.min(1, (player?.phase ?? 1) / TRANSITION_PHASE);
    const time = clamp(run.observation.step - 1 + transition, 0, this.#usedTrialCount);
    return [
      createLayer(paintLattice, { grid: fit.grid }),
      createLayer(paintPosterior, { x, y, intervalLabel: intl.formatPercent(0.9) }),
      { ...createLayer(paintAgentMap, { fit, time, pinLabel }), maxMovingPixelRatio: 1.5 },
      createLayer(paintLandmarks, { grid: fit.grid }),
    ];
  }

  /** `strip` is placed beside the map, or below it. */
  render(strip: Markup): Markup {
    const { intl, run, options } = this.#context;
    if (!options.showsPanel("posterior")) return strip;
    const headline = formatFitHeadline(intl, this.#job.report, this.#usedTrialCount, run.observation.isExample);
    return html`<div class="fit-layout" data-pictured>
      <p class="headline" part="result">${headline}</p>
      ${this.#context.renderPanel("posterior", () => this.#createLayers())} ${strip}
      <p class="caveat muted" part="note">${intl.formatMessage("slots.fit.caveat")}</p>
    </div>`;
  }
}
