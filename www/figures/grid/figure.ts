import type { FigureContent } from "../../element/card.js";
import { createLayer, type Layer } from "../../element/layer.js";
import { renderTransport } from "../../element/transport.js";
import { type Markup, prefersReducedMotion, renderGroup, renderRow, renderSelect } from "../../element/widgets.js";
import type { GridWorldTypes, Value } from "../../engine/index.js";
import type { Localizer } from "../../i18n/localizer.js";
import { HistoryLoader } from "../../player/history-loader.js";
import { memoize } from "../../player/memoize.js";
import type { Player } from "../../player/player.js";
import { renderUndoButtons } from "../../share/footer.js";
import { Figure } from "../figure.js";
import { getAgentMove, paintAgentLayer } from "./agent-layer.js";
import { formatBackups } from "./bellman-format.js";
import { renderBellmanPanel } from "./bellman-panel.js";
import { type GridContext, grid } from "./definition.js";
import { MapEditor } from "./map-editor.js";
import { MapForm, normalizeMapText } from "./map-form.js";
import { paintMapLayer } from "./map-layer.js";
import { formatSummary } from "./messages.js";
import { createPresets, findPresetName, PRESET_NAMES, type PresetName } from "./presets.js";
import { createSolution, createValueTable, type Solution } from "./solution.js";
import styles from "./styles.css";
import { paintValueLayer } from "./value-layer.js";

/** The playback time for values to propagate across the map, which takes about width + height sweeps. */
const PROPAGATION_SECONDS = 2.5;
/** The maximum playback time of the remaining sweeps. */
const MAX_CONVERGENCE_SECONDS = 4;
const MAX_ROLLOUT_SECONDS = 8;
const ROLLOUT_END_HOLD_SECONDS = 1;
const ROLLOUT_STEPS_PER_SECOND = 4;
/** A larger map shows its values as numbers only with the Bellman panel. */
const MAX_NUMBERED_CELLS = 25;
/** A larger map is too slow to repaint on every frame between two sweeps. */
const MAX_INTERPOLATED_CELLS = 2000;

const { columns, maxSteps } = grid.declaration;

export class GridFigure extends Figure<GridContext> {
  readonly styles = styles;
  readonly player: Player = this.createPlayer({
    getEndStep: () => this.#sweepCount,
    getStepsPerSecond: (sweep) => this.#getSweepsPerSecond(sweep),
    getEndHoldSeconds: () => this.#rolloutSeconds + ROLLOUT_END_HOLD_SECONDS,
  });
  readonly #footer = this.createFooter();
  readonly #editor = new MapEditor(this.context, () => this.#replaySweeps());
  readonly #form = new MapForm(this.#editor);
  /** Loads only the first and last sweeps, to find `#sweepCount`. */
  readonly #historyLoader = this.scheduler.addRequiredTask(
    new HistoryLoader<GridWorldTypes>(columns, this.run, () => ({ from: 0, to: maxSteps, every: maxSteps })),
  );
  readonly #getSolution = memoize(createSolution);
  readonly #getPresets = memoize(createPresets);
  /** `_solution` is only a cache key. */
  readonly #getEquations = memoize((intl: Localizer, _solution: Solution, cell: number) =>
    formatBackups(intl, this.run.simulation.backups(cell), this.run.settings.discount),
  );

  onSettingChange(name: string, value: Value): void {
    if (name === "map") this.#editor.editMap(() => normalizeMapText(String(value)));
    else this.controls.applySetting(name, value);
  }

  get #solution(): Solution {
    return this.#getSolution(this.run.observation, this.run.simulation);
  }

  get #sweepCount(): number {
    return this.#historyLoader.trace.step.at(-1) ?? 1;
  }

  #getSweepsPerSecond(sweep: number): number {
    const propagationSweeps = this.#solution.width + this.#solution.height;
    const convergenceRate = sweep > 1.5 * propagationSweeps ? this.#sweepCount / MAX_CONVERGENCE_SECONDS : 0;
    return Math.max(1.5, propagationSweeps / PROPAGATION_SECONDS, convergenceRate);
  }

  /** Plays from sweep 0 after an edit. With the Bellman panel the map stays solved, so its equations can be read. */
  #replaySweeps(): void {
    if (prefersReducedMotion() || this.options.showsPanel("bellman")) return;
    this.player.seek(0);
    this.player.resume();
  }

  get #rolloutSeconds(): number {
    return Math.min(MAX_ROLLOUT_SECONDS, this.#solution.walk.length / ROLLOUT_STEPS_PER_SECOND);
  }

  /** The agent's fractional step in the rollout, which is animated after the last sweep. It is 0 while paused. */
  get #rolloutStep(): number {
    const { walk: rolloutCells, fate: rolloutOutcome } = this.#solution;
    // The agent stops 0.6 cells before a goal, so that it does not cover the goal's sprite.
    const lastStep = rolloutCells.length - (rolloutOutcome === "goal" ? 1.6 : 1);
    if (!this.player.isPlaying || lastStep <= 0) return 0;
    return lastStep * Math.min(1, this.player.secondsPastEnd / this.#rolloutSeconds);
  }

  #createMapLayers(solution: Solution): Layer[] {
    const { cellSymbols, width, height } = solution;
    const { previousObservation } = this.run;
    const cellCount = cellSymbols.length;
    const showsNumbers = cellCount <= MAX_NUMBERED_CELLS || this.options.showsPanel("bellman");
    const isSameSize = previousObservation.width === width && previousObservation.values.length === cellCount;
    const isInterpolated = isSameSize && cellCount <= MAX_INTERPOLATED_CELLS && this.player.phase < 1;
    return [
      createLayer(paintMapLayer, { cellSymbols, width, height, hasTent: !this.options.values.goalName.trim() }),
      createLayer(paintValueLayer, {
        solution,
        previous: isInterpolated ? previousObservation : solution,
        phase: isInterpolated ? this.player.phase : 1,
        goalReward: this.run.settings.goalReward,
        baseline: this.#editor.baseline,
        showsNumbers,
      }),
      createLayer(paintAgentLayer, {
        width,
        height,
        ...getAgentMove(solution, this.#rolloutStep),
        outlinedCell: this.#editor.getOutlinedCell(solution),
        showsNumbers,
      }),
    ];
  }

  #renderMapPanel(solution: Solution): Markup {
    return this.context.renderPanel(
      "board",
      () => this.#createMapLayers(solution),
      (size) => this.#editor.renderOverlay(size, solution),
    );
  }

  #renderBellmanPanel(solution: Solution): Markup {
    const cell = this.#editor.getSelectedCell(solution);
    const equations = this.#getEquations(this.intl, solution, cell);
    return renderBellmanPanel(this.intl, solution, cell, equations, !this.player.isPlaying);
  }

  #renderPresetMenu(): Markup {
    const presets = this.#getPresets();
    const selected = findPresetName(presets, { ...this.run.settings, map: this.#solution.map }) ?? "custom";
    const { formatMessage } = this.intl;
    const labels = Object.fromEntries(
      ([...PRESET_NAMES, selected] as const).map((name) => [name, formatMessage(`grid.preset.${name}`)]),
    );
    return renderSelect(formatMessage("grid.preset.label"), labels, selected, (name) => {
      if (!this.run.restart(presets[name as PresetName])) return;
      this.options.update({ cell: [] });
      this.player.resume();
    });
  }

  render(): FigureContent {
    const { options } = this;
    const solution = this.#solution;
    const showsTools = options.showsPanel("tools");
    return {
      scene: [
        renderRow(
          this.#renderMapPanel(solution),
          options.showsPanel("bellman") ? this.#renderBellmanPanel(solution) : undefined,
        ),
        renderGroup("buttons tools", [
          showsTools ? [this.#editor.renderToolButtons(), renderUndoButtons(this.context)] : undefined,
          options.showsPanel("presets") ? this.#renderPresetMenu() : undefined,
        ]),
      ],
      summary: formatSummary(this.intl, solution),
      controls: [renderTransport(this.context, this.player), this.controls.render("sliders")],
      ...this.#footer.render({
        renderMoreControls: () => this.#form.render(this.intl, solution),
        tables: { "grid.export.valuesAndPolicy": () => createValueTable(this.#solution) },
        hasOwnUndoButtons: showsTools,
      }),
    };
  }
}
