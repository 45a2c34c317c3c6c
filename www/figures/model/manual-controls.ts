import { html } from "lit";
import { type Markup, renderButton, renderSelect } from "../../element/widgets.js";
import { createBudget } from "../../player/frame-task.js";
import type { ManualPlay } from "../manual-play.js";
import type { ModelContext } from "./definition.js";
import type { LabeledModel } from "./labels.js";

const MAX_BUTTON_COUNT = 9;

/** A button for each joint action or, above `MAX_BUTTON_COUNT`, a `select` and one button. */
export class ManualControls {
  readonly #context: ModelContext;
  readonly #manualPlay: ManualPlay<number[]>;
  #selectedMove = 0;

  constructor(context: ModelContext, manualPlay: ManualPlay<number[]>) {
    this.#context = context;
    this.#manualPlay = manualPlay;
  }

  /** The one allowed move, if the trial in progress leaves the reader no choice. */
  #findForcedMove({ trialLength, hasFixedDepth }: LabeledModel): number | undefined {
    const { run } = this.#context;
    if (!trialLength || !hasFixedDepth || run.hasEditError) return undefined;
    run.catchUp(createBudget(Infinity));
    const { allowedMoves, ending, finished } = run.observation;
    return allowedMoves.length === 1 && !ending && !finished ? allowedMoves[0] : undefined;
  }

  /** Makes `move`, and then the forced moves that follow it. */
  #makeMove(model: LabeledModel, move: number): void {
    for (let next: number | undefined = move; next !== undefined; next = this.#findForcedMove(model)) {
      this.#manualPlay.takeAction(model.jointActions[next]);
    }
  }

  #renderMoveSelect(model: LabeledModel, allowedMoves: number[]): Markup {
    const { formatMessage } = this.#context.intl;
    const choices = Object.fromEntries(allowedMoves.map((move) => [move, model.jointActionLabels[move]]));
    const onSelect = (value: string): void => {
      this.#selectedMove = Number(value);
    };
    if (!allowedMoves.includes(this.#selectedMove)) this.#selectedMove = allowedMoves[0] ?? 0;
    return [
      renderSelect(formatMessage("model.manual.nextMove"), choices, String(this.#selectedMove), onSelect),
      renderButton(formatMessage("model.manual.move"), () => this.#makeMove(model, this.#selectedMove)),
    ];
  }

  render(model: LabeledModel): Markup {
    const { intl, run } = this.#context;
    const { allowedMoves } = run.observation;
    const controls =
      model.jointActions.length > MAX_BUTTON_COUNT
        ? this.#renderMoveSelect(model, allowedMoves)
        : model.jointActionLabels.map((label, move) =>
            renderButton(label, () => this.#makeMove(model, move), { disabled: !allowedMoves.includes(move) }),
          );
    return html`<div class="buttons action-buttons" role="group" aria-label=${intl.formatMessage("model.manual.group")}>${controls}</div>`;
  }
}
