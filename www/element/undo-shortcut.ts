import type { AnySimulation, RunStore } from "../player/run-store.js";
import { TEXT_FIELD_SELECTOR } from "./event-propagation.js";

function getUndoCommand({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): "undo" | "redo" | undefined {
  if (!ctrlKey && !metaKey) return undefined;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key.toLowerCase() === "y" ? "redo" : undefined;
}

/** Applies Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y to `run`, except in a text field, which has its own history. */
export function handleUndoShortcut(event: KeyboardEvent, run: RunStore<AnySimulation>): void {
  const command = getUndoCommand(event);
  const target = event.target as Element;
  if (!command || target.matches(TEXT_FIELD_SELECTOR)) return;
  // In an editing surface the event is consumed even with an empty history, or a notebook would undo its own edit.
  const isEditingSurface = target.matches("[role=application], .keeps-arrows");
  if (isEditingSurface || run.undoHistory[command === "undo" ? "canUndo" : "canRedo"]) event.preventDefault();
  run[command]();
}
