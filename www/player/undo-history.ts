import type { Declaration, TimedInput } from "../engine/index.js";
import { type AnySavedRun, getChangedValues, isJsonEqual } from "./values.js";

const MAX_UNDO_DEPTH = 100;

/** Identifies one drag, or consecutive changes of one control. Its edits are merged into one undo entry. */
export type GestureId = symbol | string;

const getInputKey = ([step, name]: TimedInput): string => `${step}:${name}`;

/**
 * The undo and redo stacks of a run. An edit is recorded if it discards user data (an input, or a list or text
 * setting), or if it changes a setting or input in `undoableNames`.
 */
export class UndoHistory {
  readonly #declaration: Declaration;
  readonly #undoableNames: readonly string[];
  /** An entry holds only the settings that its edit changed, so that undo does not revert other controls. */
  #undoStack: AnySavedRun[] = [];
  #redoStack: AnySavedRun[] = [];
  #gesture?: GestureId;

  constructor(declaration: Declaration, undoableNames: readonly string[] = []) {
    this.#undoableNames = undoableNames;
    this.#declaration = declaration;
  }

  get canUndo(): boolean {
    return this.#undoStack.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoStack.length > 0;
  }

  #discardsUserData(before: AnySavedRun, after: AnySavedRun, gesture?: GestureId): boolean {
    const isCompound = (name: string): boolean => ["list", "text"].includes(this.#declaration.settings[name].kind);
    const retainedInputs = new Map(after.inputs.map((input) => [getInputKey(input), input]));
    // A gesture repeatedly overwrites its own input at the same step, which does not count as discarding it.
    const isDiscarded = (input: TimedInput): boolean =>
      gesture ? !retainedInputs.has(getInputKey(input)) : !isJsonEqual(retainedInputs.get(getInputKey(input)), input);
    return (
      Object.keys(getChangedValues(before.settings, after.settings)).some(isCompound) || before.inputs.some(isDiscarded)
    );
  }

  #changesUndoableField(before: AnySavedRun, after: AnySavedRun): boolean {
    const selectUndoable = ({ settings, inputs }: AnySavedRun): unknown[] => [
      this.#undoableNames.map((name) => settings[name]),
      inputs.filter(([, name]) => this.#undoableNames.includes(name)),
    ];
    return !isJsonEqual(selectUndoable(before), selectUndoable(after));
  }

  record(before: AnySavedRun, after: AnySavedRun, gesture?: GestureId): void {
    const settings = getChangedValues(before.settings, after.settings);
    const topEntry = this.#undoStack.at(-1);
    if (topEntry && gesture && gesture === this.#gesture) {
      // A later edit in a gesture may change a setting that the first did not.
      topEntry.settings = { ...settings, ...topEntry.settings };
      return;
    }
    if (!this.#discardsUserData(before, after, gesture) && !this.#changesUndoableField(before, after)) return;
    this.#undoStack = [...this.#undoStack, { ...before, settings }].slice(-MAX_UNDO_DEPTH);
    this.#redoStack = [];
    this.#gesture = gesture;
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  /** Returns the state to restore, or undefined if the undo stack is empty. */
  undo(current: AnySavedRun): AnySavedRun | undefined {
    return this.#moveEntry(this.#undoStack, this.#redoStack, current);
  }

  redo(current: AnySavedRun): AnySavedRun | undefined {
    return this.#moveEntry(this.#redoStack, this.#undoStack, current);
  }

  #moveEntry(sourceStack: AnySavedRun[], targetStack: AnySavedRun[], current: AnySavedRun): AnySavedRun | undefined {
    const entry = sourceStack.pop();
    if (!entry) return;
    const settings = { ...current.settings, ...entry.settings };
    targetStack.push({ ...current, settings: getChangedValues(current.settings, settings) });
    this.endGesture();
    return { ...entry, settings };
  }
}
