// The public interface of every Freewheel element. The build derives the custom-elements manifest from this
// file, and appends each figure's entry of `HTMLElementTagNameMap` to its declarations.

import type * as engine from "./engine/index.js";

/** The semantic colors, which are the same in every figure. */
export type Meaning = "belief" | "goal" | "action" | "error";

/**
 * @slot - Shown before the figure has loaded, and without JavaScript.
 * @slot caption - The caption, in place of the attribute `caption`.
 *
 * @fires {CustomEvent<null>} freewheel-ready - It has loaded.
 * @fires {CustomEvent<null>} freewheel-play - It has started to play.
 * @fires {CustomEvent<null>} freewheel-pause - It has stopped playing.
 * @fires {CustomEvent<number>} freewheel-step - It shows another step, at most once a frame. The detail is the step.
 * @fires {CustomEvent<null>} freewheel-change - Its settings or inputs have changed.
 * @fires {CustomEvent<string>} freewheel-error - It shows an error. The detail is the message.
 *
 * @csspart card - The whole figure.
 * @csspart panel - Each canvas panel, and a model's senses. Each also has its own name as a part.
 * @csspart sentence - The summary of the current state.
 * @csspart result - The result of a comparison.
 * @csspart note - A caveat about a model.
 * @csspart transport - Play, step, reset and the time slider.
 * @csspart controls - A group of controls.
 * @csspart control - One control, with its label.
 * @csspart slider - Each slider.
 * @csspart button - Each button.
 * @csspart caption - The caption.
 * @csspart more - The "More" tab.
 * @csspart instruments - The "Instruments" button.
 * @csspart share - The "Share" tab.
 * @csspart fullscreen - The "Full screen" button.
 * @csspart drawer - The content of the open tab.
 * @csspart error - An error message.
 * @csspart table - The bandit's table of results.
 * @csspart scores - The car's table of scores.
 * @csspart bellman - The grid's Bellman update.
 *
 * @cssprop --freewheel-ink - The world, and text.
 * @cssprop --freewheel-muted - Secondary text.
 * @cssprop --freewheel-paper - The background.
 * @cssprop --freewheel-belief - Beliefs and plans.
 * @cssprop --freewheel-goal - Goals.
 * @cssprop --freewheel-action - Actions.
 * @cssprop --freewheel-error - Prediction errors.
 * @cssprop --freewheel-radius - The corner radius.
 */
declare class FreewheelElement<T extends engine.SimulationTypes> extends HTMLElement {
  /** Resolves when the figure has loaded. Rejects if the wasm could not be loaded. */
  readonly ready: Promise<void>;
  /** Whether it is playing. */
  readonly playing: boolean;
  /** Messages that replace the figure's own, by key, or the URL of a JSON file of them. */
  messages: Record<string, string> | string | null;
  /** Plays, from the start if it is at its end. */
  play(): void;
  /** Pauses. */
  pause(): void;
  /** Pauses and takes `count` steps, by default one. */
  step(count?: number): void;
  /** Pauses and seeks to `step`. */
  seek(step: number): void;
  /** Returns to step 0 and clears the inputs. */
  reset(): void;
  /** Merges into the settings and replays to the current step. */
  configure(settings: Partial<T["settings"]>): void;
  /** Applies an input at the current step. */
  act(input: Partial<T["input"]>): void;
  /** Emphasizes the marks of one semantic color. `null` removes the emphasis. */
  highlight(meaning: Meaning | null): void;
  /** Only these fields of the current state, and `step`. */
  observe<Name extends keyof engine.Observation<T>>(
    fields: readonly Name[],
  ): Pick<engine.Observation<T>, Name | "step">;
  /** The current state. */
  observe(): engine.Observation<T>;
  /** The starting settings, the inputs and the step. */
  save(): engine.SavedRun<T["settings"]>;
}

/** Returns the engine force for the next step, which is clamped to the engine limit. */
export type CarController = (observation: engine.Observation<engine.MountainCarTypes>) => number;

declare class FreewheelCarElement extends FreewheelElement<engine.MountainCarTypes> {
  /** A custom driver, called once for each step. Setting it restarts the run; `null` removes it. */
  controller: CarController | null;
}

declare class FreewheelModelElement extends FreewheelElement<engine.DiscreteWorldTypes> {
  /** As for any figure, but `model` may be an object. */
  configure(settings: engine.ModelSettingsUpdate): void;
}

export type { FreewheelCarElement, FreewheelElement, FreewheelModelElement };

declare global {
  interface GlobalEventHandlersEventMap {
    "freewheel-ready": CustomEvent<null>;
    "freewheel-play": CustomEvent<null>;
    "freewheel-pause": CustomEvent<null>;
    "freewheel-step": CustomEvent<number>;
    "freewheel-change": CustomEvent<null>;
    "freewheel-error": CustomEvent<string>;
  }
}
