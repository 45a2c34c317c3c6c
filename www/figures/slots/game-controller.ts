import { prefersReducedMotion } from "../../element/widgets.js";
import { newSeed } from "../../engine/index.js";
import type { SlotsContext } from "./definition.js";
import type { Choice, ChoiceButtonOptions } from "./manual-controls.js";

/** Records the reader's choices, and switches between the game and its fit. */
export class GameController implements ChoiceButtonOptions {
  readonly #context: SlotsContext;

  constructor(context: SlotsContext) {
    this.#context = context;
  }

  /** The number of steps up to and including the reader's last play. */
  get playedCount(): number {
    return (this.#context.run.inputs.findLast(([, name]) => name === "machine")?.[0] ?? -1) + 1;
  }

  isAllowed(choice: Choice): boolean {
    const { trialCount, openHint } = this.#context.run.observation;
    return this.playedCount < trialCount && !(choice === "hint" && openHint);
  }

  onChoose(choice: Choice): void {
    const { run, player } = this.#context;
    // Another mode may have left the playhead elsewhere. An input at an earlier step would discard later choices.
    player?.seek(this.playedCount);
    const input = choice === "hint" ? { hint: true } : { machine: choice };
    if (run.tryEdit((simulation) => simulation.act(input)) && choice !== "hint")
      player?.step(1, !prefersReducedMotion());
  }

  /** A game that follows another has a new seed, since the reader has seen the old one's outcomes. */
  startGame(): void {
    const { player, options } = this.#context;
    player?.pause();
    player?.restart(this.playedCount ? { seed: newSeed() } : {});
    options.update({ mode: "play" });
  }

  showFit(): void {
    const { player, options } = this.#context;
    options.update({ mode: "fit" });
    player?.seek(prefersReducedMotion() ? this.playedCount : 0);
    if (!prefersReducedMotion()) player?.resume();
  }
}
