// Applies the `data-set`, `data-act` and `data-do` of an author's button or passage to its figure.

import { createSimulation } from "../player/run-store.js";
import { toSavedRun } from "./attributes.js";
import { FigureElement } from "./figure-element.js";
import { readInput } from "./serialization.js";

const COMMANDS = ["play", "pause", "step", "reset"] as const;

const errorElements = new WeakMap<Element, HTMLElement>();
/** Each figure's state as its author last set it. */
const authoredStates = new WeakMap<FigureElement, string>();

/** Displays `message` in an alert after `element`, for errors that belong to no figure. */
export function insertErrorMessageAfter(element: Element, message: string): void {
  const errorElement = errorElements.get(element) ?? element.ownerDocument.createElement("span");
  errorElements.set(element, errorElement);
  errorElement.setAttribute("role", "alert");
  errorElement.textContent = ` Freewheel: ${message} `;
  Object.assign(errorElement.style, { borderLeft: "4px solid #d6409f", marginInline: "0.5em" });
  element.after(errorElement);
}

/** Returns the figure that `control` names. If there is none, it displays an error after `control`. */
export function findControlledFigure(control: HTMLElement): FigureElement | undefined {
  const id = control.dataset.figure as string;
  const figure = (control.getRootNode() as Document).getElementById(id) ?? document.getElementById(id);
  if (figure instanceof FigureElement) {
    errorElements.get(control)?.remove();
    return figure;
  }
  // Other scripts may use `data-figure` for unrelated purposes.
  if (control.matches("button, [data-set], [data-act], [data-do]"))
    insertErrorMessageAfter(control, `data-figure must be the id of a figure, and “${id}” is not.`);
}

function readCommands(text: string): (typeof COMMANDS)[number][] {
  return (text.toLowerCase().match(/[^\s,;]+/g) ?? []).map((token) => {
    const command = COMMANDS.find((candidate) => candidate === token);
    if (!command) throw new Error(`data-do must be among ${COMMANDS.join(", ")}; received "${token}"`);
    return command;
  });
}

/** The settings, inputs and options. The playhead is left out, since playing is no change. */
function serializeState({ run, options }: FigureElement): string {
  return JSON.stringify([{ ...run.savedRun, step: 0 }, options.values]);
}

export function recordAuthoredState(figure: FigureElement): void {
  authoredStates.set(figure, serializeState(figure));
}

/** Whether the reader has used `figure`, and it now differs from the state that its author last set. */
export const hasReaderChanges = (figure: FigureElement): boolean =>
  figure.hasInteracted && authoredStates.get(figure) !== serializeState(figure);

/** Applies `data-set`, `data-act` and `data-do` atomically. Returns false, and displays why, if any is invalid. */
export function applyControl(
  figure: FigureElement,
  { set, act, do: commandText = "play" }: DOMStringMap,
  { isUndoable = true } = {},
): boolean {
  const { definition, attributeController, run } = figure;
  return attributeController.tryAction(() => {
    const commands = readCommands(commandText);
    const values = set === undefined ? undefined : attributeController.readValues([...new URLSearchParams(set)]);
    const inputs = [...new URLSearchParams(act)].map(([name, text]) => readInput(definition.declaration, name, text));

    const trialSimulation = createSimulation(definition, values ? toSavedRun(definition, values) : run.savedRun);
    try {
      trialSimulation.act(Object.fromEntries(inputs));
    } finally {
      trialSimulation.free();
    }
    const isAuthored = values !== undefined || !hasReaderChanges(figure);
    if (values) attributeController.restart(values, isUndoable);
    if (inputs.length) figure.act(Object.fromEntries(inputs));
    for (const command of commands) figure[command]();
    if (isAuthored) recordAuthoredState(figure);
  });
}
