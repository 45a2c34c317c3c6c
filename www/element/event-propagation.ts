// Notebooks and slide decks listen for keys and swipes on the document. This stops the propagation of those that a
// figure handles.

const CARET_KEYS = /^(Arrow\w+|Home|End|PageUp|PageDown)$/;
const EDITING_KEYS = /^(Backspace|Delete|Dead|Process|Unidentified)$/;
/** Select all, copy, paste, cut, redo and undo. */
const EDITING_SHORTCUTS = /^[acvxyz]$/i;

export const TEXT_FIELD_SELECTOR = "textarea, input:not([type=range], [type=checkbox])";
/** Elements that handle drags or long presses. */
const DRAGGABLE_SELECTOR = "[type=range], .handle, .painting, .terrain-editor, .pedals";

function isKeyHandled(event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const target = event.target as Element;
  const isCharacter = [...key].length === 1;
  // AltGr, which types characters, is reported as Ctrl+Alt.
  const isShortcut = metaKey || (ctrlKey && !altKey);
  if (event.defaultPrevented) return true;
  if (target.matches(TEXT_FIELD_SELECTOR)) {
    if (key === "Enter") return !isShortcut;
    return isCharacter ? !isShortcut || EDITING_SHORTCUTS.test(key) : CARET_KEYS.test(key) || EDITING_KEYS.test(key);
  }
  if (isShortcut || altKey) return false;
  if (target.matches("select")) return isCharacter || key === "Enter" || CARET_KEYS.test(key);
  if (target.matches("[type=range]")) return CARET_KEYS.test(key);
  return target.matches("button, a, [type=checkbox]") && (key === " " || (key === "Enter" && !shiftKey));
}

export function containInputEvents(root: ShadowRoot): void {
  const handledKeyCodes = new Set<string>();
  const onKey = (event: KeyboardEvent): void => {
    if (event.type === "keydown" && isKeyHandled(event)) handledKeyCodes.add(event.code);
    else if (event.type === "keydown") handledKeyCodes.delete(event.code);
    if (handledKeyCodes.has(event.code)) event.stopPropagation();
  };
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, onKey as EventListener);

  // A notebook's context menu would replace the browser's, which has Paste and Save Image.
  root.addEventListener("contextmenu", (event) => {
    if ((event.target as Element).matches(`img, ${TEXT_FIELD_SELECTOR}`)) event.stopPropagation();
  });

  const onTouch = (event: Event): void => {
    const isMouse = (event as PointerEvent).pointerType === "mouse";
    if (!isMouse && (event.target as Element).closest(DRAGGABLE_SELECTOR)) event.stopPropagation();
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "touchstart", "touchmove", "touchend"]) {
    root.addEventListener(type, onTouch, { passive: true });
  }
}
