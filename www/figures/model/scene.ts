// Arranges the panels `beliefs`, `senses` and `plans` for one frame of the animation.

import { html, nothing } from "lit";
import { clamp } from "../../draw/geometry.js";
import { createLayer } from "../../element/layer.js";
import { type Markup, renderGroup } from "../../element/widgets.js";
import { memoize } from "../../player/memoize.js";
import type { AnimationFrame } from "./animation.js";
import { type BeliefView, describeBelief, paintBelief } from "./belief.js";
import { type CssProperties, setCssProperties } from "./css-properties.js";
import type { ModelContext, WorldObservation } from "./definition.js";
import { type Factor, getMaxLabelLength, type LabeledModel } from "./labels.js";
import { NO_OUTCOME, renderObservations } from "./observations.js";
import { getMinPoliciesHeight, paintPolicies } from "./policies.js";
import { getGridShape, HEADER_HEIGHT_PX } from "./state-layout.js";

/** The custom properties that size a factor's panel. `isCompared` reserves space for the exact probabilities. */
function getFactorSizeProperties(factor: Factor, isCompared: boolean): CssProperties {
  const [rowCount, columnCount] = getGridShape(factor);
  if (factor.grid) return { "--row-count": rowCount, "--column-count": columnCount };
  const height = rowCount > 3 ? clamp(rowCount * 14, 70, 150) : rowCount * (isCompared ? 57 : 42);
  const cellWidth = clamp(7 * getMaxLabelLength(factor.states) + 12, isCompared ? 84 : 48, 220);
  const width = Math.max(columnCount * cellWidth, 8 * factor.name.length + 60);
  return { "--min-height": `${HEADER_HEIGHT_PX + height}px`, "--width": `${clamp(width, 150, 480)}px` };
}

export class ModelScene {
  readonly #context: ModelContext;
  readonly #getProgress: () => number;
  /** `verdict.path` transposed to one path for each factor. */
  readonly #getFactorPaths = memoize(({ verdict, beliefs }: WorldObservation) =>
    beliefs.map((_, factor) => verdict.path.map((states) => states[factor])),
  );

  /** `getProgress` returns the transition's progress, which changes between renders. */
  constructor(context: ModelContext, getProgress: () => number) {
    this.#getProgress = getProgress;
    this.#context = context;
  }

  #renderBelief(model: LabeledModel, index: number, { from, to, progress, decision }: AnimationFrame): Markup {
    const factor = model.factors[index];
    const view: BeliefView = {
      factor,
      belief: to.beliefs[index],
      exact: to.comparison?.exactBeliefs[index] ?? undefined,
      trueState: to.states[index],
      previousBelief: from.beliefs[index],
      previousTrueState: from.states[index],
      progress,
      goals: decision.verdict.goals[index],
      path: to === decision && decision.mover !== "reader" ? this.#getFactorPaths(decision)[index] : undefined,
    };
    const createLayers = () => [createLayer(paintBelief, { ...view, progress: this.#getProgress() })];
    const panelName = index ? `beliefs beliefs-${index}` : "beliefs";
    const sizeProperties = getFactorSizeProperties(factor, Boolean(model.recordedAgent?.hasBeliefs));
    return html`<div class=${factor.grid ? "grid-factor" : "factor"} ${setCssProperties(sizeProperties)}>
      ${this.#context.renderDynamicPanel(panelName, describeBelief(this.#context.intl, view), createLayers)}
    </div>`;
  }

  #forceOutcome(modality: number, outcome: number): void {
    const { run, player } = this.#context;
    const outcomes = run.observation.outcomes.map((current) => current ?? NO_OUTCOME).with(modality, outcome);
    player?.pause();
    run.tryEdit((simulation) => simulation.act({ outcomes }));
  }

  #renderObservations({ modalities }: LabeledModel, { from, to, progress }: AnimationFrame): Markup {
    const { outcomes, expected, forced = [] } = progress < 1 ? from : to;
    const panel = renderObservations(
      this.#context.intl,
      { modalities, outcomes, predictions: expected, forcedModalities: forced },
      (modality, outcome) => this.#forceOutcome(modality, outcome),
    );
    // Focus pauses playback, so that the options of an open `select` do not change.
    return html`<div @focusin=${() => this.#context.player?.pause()}>${panel}</div>`;
  }

  #renderPolicies(model: LabeledModel, { decision }: AnimationFrame): Markup {
    return html`<div class="policies" ${setCssProperties({ "--min-height": `${getMinPoliciesHeight(model)}px` })}>
      ${this.#context.renderPanel("plans", [createLayer(paintPolicies, { model, decision })])}
    </div>`;
  }

  /** Two columns. The factors without a `grid` are in the right one if any factor has a `grid`, else in the left. */
  render(model: LabeledModel, frame: AnimationFrame): Markup {
    const { options } = this.#context;
    const factors = options.showsPanel("beliefs") ? model.factors : [];
    const renderBeliefs = (hasGrid: boolean): Markup[] =>
      factors.flatMap(({ grid }, index) =>
        Boolean(grid) === hasGrid ? [this.#renderBelief(model, index, frame)] : [],
      );
    const gridBeliefs = renderBeliefs(true);
    const rowBeliefs = renderGroup("factors", renderBeliefs(false));
    const observations = options.showsPanel("senses") ? this.#renderObservations(model, frame) : nothing;
    const policies = options.showsPanel("plans") ? this.#renderPolicies(model, frame) : nothing;
    const leftColumn = [gridBeliefs.length ? gridBeliefs : rowBeliefs, observations];
    const rightColumn = gridBeliefs.length ? [rowBeliefs, policies] : [policies];
    return renderGroup("row", [renderGroup("column left-column", leftColumn), renderGroup("column", rightColumn)]);
  }
}
