// The viewer's JSON editor. It is a separate script, which loads when the editor is first opened.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import {
  bracketMatching,
  foldGutter,
  foldKeymap,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, linter, lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { formatModel, locateModelError } from "../engine/index.js";
import { load } from "../engine/load.js";

await load("more");

const LINT_DELAY_MS = 300;

export type ModelError = NonNullable<ReturnType<typeof locateModelError>>;

/** models.css styles these classes, so that they follow the page's theme. */
const HIGHLIGHT_STYLE = HighlightStyle.define([
  { tag: tags.propertyName, class: "json-key" },
  { tag: tags.string, class: "json-string" },
  { tag: [tags.separator, tags.squareBracket, tags.brace], class: "json-punctuation" },
]);

/** Indents `text` if it is JSON, and otherwise returns it unchanged. */
export function formatIfValid(text: string): string {
  try {
    return formatModel(text);
  } catch {
    return text;
  }
}

export interface ModelEditorOptions {
  label: string;
  /** Called after each change that the reader makes. */
  onInput(text: string): void;
  onSubmit(): void;
  /** Called with the first error in the text, or null, shortly after each change. */
  onValidate(error: ModelError | null): void;
}

export class ModelEditor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(parent: Element, { label, onInput, onSubmit, onValidate }: ModelEditorOptions) {
    const submit = (): boolean => {
      onSubmit();
      return true;
    };
    const findDiagnostics = (): Diagnostic[] => {
      const error = this.text.trim() ? locateModelError(this.text) : null;
      onValidate(error);
      return error ? [{ ...this.#clampRange(error), message: error.message, severity: "error" }] : [];
    };
    this.#extensions = [
      [linter(findDiagnostics, { delay: LINT_DELAY_MS }), lintGutter()],
      [json(), syntaxHighlighting(HIGHLIGHT_STYLE), bracketMatching(), indentOnInput(), history()],
      [lineNumbers(), highlightActiveLineGutter(), foldGutter(), EditorView.lineWrapping],
      keymap.of([
        { key: "Mod-Enter", run: submit },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...foldKeymap,
        ...lintKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onInput(state.doc.toString())),
      // The page opens a dropped file, so the editor must not insert its text.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Replaces the text without calling `onInput`, and clears the undo history. */
  setText(text: string): void {
    if (text !== this.text) this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  #clampRange({ from, to }: ModelError): { from: number; to: number } {
    const { length } = this.#view.state.doc;
    return { from: Math.min(from, length), to: Math.min(to, length) };
  }

  /** Moves the cursor to the first error, if there is one. */
  revealError(): void {
    const error = locateModelError(this.text);
    if (!error) return;
    const { from } = this.#clampRange(error);
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.focus();
  }

  /** Indents the text, as a change that can be undone. Text that is not JSON stays, with the cursor at its error. */
  format(): void {
    const text = formatIfValid(this.text);
    if (text === this.text) this.revealError();
    else this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  focus(): void {
    this.#view.focus();
  }
}
