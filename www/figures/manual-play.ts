// Turn-based manual play, for the simulations with the setting `agent` and the input `move`.

import { type Markup, prefersReducedMotion, renderButton } from "../element/widgets.js";
import type { TimedInput } from "../engine/index.js";
import type { Localizer } from "../i18n/localizer.js";
import type { Player } from "../player/player.js";

type AgentMode = "active" | "manual";

/** The part of a `FigureContext` that manual play uses. `Action` is the type of the input `move`. */
interface ManualPlayContext<Action> {
  readonly run: {
    readonly finalSettings: { agent: AgentMode };
    readonly inputs: TimedInput[];
    readonly lastInputStep: number;
    tryEdit(change: (simulation: { act(inputs: { move: Action }): void }) => void): boolean;
  };
  readonly controls: { setValue(name: "agent", value: AgentMode): void };
  readonly player?: Player;
  readonly intl: Localizer;
}

interface ManualPlayConfig {
  /** While the agent acts, the run's length is a multiple of this. */
  getBlockStepCount(): number;
  /** The last step if the actions come from a log, which rules out manual play. Otherwise null. */
  getLogEndStep?(): number | null;
}

/** Records the reader's actions, switches between manual and agent mode, and computes the playback range. */
export class ManualPlay<Action> {
  readonly #context: ManualPlayContext<Action>;
  readonly #config: ManualPlayConfig;

  constructor(context: ManualPlayContext<Action>, config: ManualPlayConfig) {
    this.#context = context;
    this.#config = config;
  }

  /** Whether the run is in manual mode after its last input. */
  get isManualAtEnd(): boolean {
    return this.#context.run.finalSettings.agent === "manual" && this.#logEndStep === null;
  }

  /** In manual mode playback stops after the last recorded action, since no later action exists. */
  get endStep(): number {
    const { inputs, lastInputStep } = this.#context.run;
    if (this.isManualAtEnd) {
      const lastActionStep = inputs.findLast(([, name]) => name === "move")?.[0] ?? -1;
      return Math.max(lastInputStep, lastActionStep + 1);
    }
    // At least half a block follows the last input, so that its effect is visible.
    const blockStepCount = this.#config.getBlockStepCount();
    return this.#logEndStep ?? Math.ceil((lastInputStep + blockStepCount / 2) / blockStepCount) * blockStepCount;
  }

  get posterStep(): number {
    return this.isManualAtEnd ? this.endStep : this.#context.run.lastInputStep + 1;
  }

  /** Records `action` at the playhead and advances one step. A rejected action is displayed as an error. */
  takeAction(action: Action): void {
    const { run, player } = this.#context;
    if (run.tryEdit((simulation) => simulation.act({ move: action }))) player?.step(1, !prefersReducedMotion());
  }

  /** A figure's own `manual.*` messages replace the common labels. */
  renderModeButton(): Markup {
    const { formatMessage, getFigureKey } = this.#context.intl;
    const action = this.isManualAtEnd ? "switchToAgent" : "switchToManual";
    return renderButton(formatMessage(getFigureKey(`common.manual.${action}`)), () =>
      this.isManualAtEnd ? this.#switchToAgent() : this.#switchToManual(),
    );
  }

  get #logEndStep(): number | null {
    return this.#config.getLogEndStep?.() ?? null;
  }

  /** Seeks to the end first, because an input at an earlier step would discard the reader's later actions. */
  #switchToAgent(): void {
    const { controls, player } = this.#context;
    player?.seek(player.endStep);
    controls.setValue("agent", "active");
    player?.resume();
  }

  #switchToManual(): void {
    this.#context.player?.pause();
    this.#context.controls.setValue("agent", "manual");
  }
}
