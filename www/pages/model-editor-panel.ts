// The form around the viewer's JSON editor. It owns the reader's draft, and loads the editor on first use.

import { memoize } from "../player/memoize.js";
import type { ModelEditor, ModelError } from "./model-editor.js";

/** A longer text takes too long to validate after each keystroke. */
export const MAX_EDITOR_LENGTH = 2_000_000;

export interface EditorState {
  /** The editor's text, if it is not that of the open model. */
  draft?: string;
  isEditorOpen?: boolean;
}

interface EditorPanelOptions {
  getModelText(): string;
  /** Resolves to whether `text` was opened. */
  onSubmit(text: string): Promise<boolean>;
  showNotice(message: string, action?: { label: string; run: () => void }): void;
}

const getElement = (selector: string): HTMLElement => document.querySelector(selector) as HTMLElement;

export class EditorPanel {
  readonly state: EditorState;
  readonly #options: EditorPanelOptions;
  #loading?: Promise<void>;
  #editor?: ModelEditor;
  #formatText = (text: string): string => text;

  constructor(state: EditorState, options: EditorPanelOptions) {
    this.state = state;
    this.#options = options;
    getElement("#paste").addEventListener("click", () => this.#setOpen(!state.isEditorOpen));
    getElement("#submit").addEventListener("click", () => this.#submit());
    getElement("#format").addEventListener("click", () => this.#editor?.format());
    getElement("#discard").addEventListener("click", () => this.replaceDraft());
    getElement("#editor-error button").addEventListener("click", () => this.#editor?.revealError());
  }

  async #loadEditor(): Promise<void> {
    try {
      const { ModelEditor, formatIfValid } = await import("./model-editor.js");
      this.#formatText = memoize(formatIfValid);
      this.#editor = new ModelEditor(getElement("#editor-text"), {
        label: "The model’s JSON",
        onInput: (draft) => {
          this.state.draft = draft;
          getElement("#discard").hidden = false;
        },
        onSubmit: () => this.#submit(),
        onValidate: (error) => this.#showError(error),
      });
      this.render();
    } catch (error) {
      this.#options.showNotice(`The editor could not be loaded: ${(error as Error).message}`);
    }
  }

  #showError(error: ModelError | null): void {
    getElement("#editor-error span").textContent = error?.message ?? "";
    getElement("#editor-error button").textContent = error ? `Line ${error.line}` : "";
    getElement("#editor-error button").hidden = !error;
  }

  async #setOpen(isEditorOpen: boolean): Promise<void> {
    this.state.isEditorOpen = isEditorOpen;
    this.render();
    await this.#loading;
    if (isEditorOpen) this.#editor?.focus();
  }

  async #submit(): Promise<void> {
    const text = this.#editor?.text ?? "";
    if (!(await this.#options.onSubmit(text))) this.#editor?.revealError();
    // The reader may have typed more while it was validated.
    else if (this.state.draft === text) this.state.draft = undefined;
    this.render();
  }

  /** Replaces the editor's text, and shows its first error. If that discards a draft, the notice offers to undo it. */
  async replaceDraft(draft?: string): Promise<void> {
    const previous = this.state.draft;
    this.state.draft = draft;
    if (previous !== undefined) {
      this.#options.showNotice("Your earlier text was discarded.", {
        label: "Undo",
        run: () => this.replaceDraft(previous),
      });
    }
    await this.#setOpen(true);
    if (draft !== undefined) this.#editor?.revealError();
  }

  /** As `replaceDraft`, with `text` indented, since an error is hard to find in a single line. */
  async correct(text: string): Promise<void> {
    await this.#setOpen(true);
    await this.replaceDraft(this.#formatText(text));
  }

  render(): void {
    const { draft, isEditorOpen = false } = this.state;
    getElement("#editor").hidden = !isEditorOpen;
    getElement("#paste").ariaExpanded = String(isEditorOpen);
    getElement("#discard").hidden = draft === undefined;
    if (!isEditorOpen) return;
    this.#loading ??= this.#loadEditor();
    const modelText = draft === undefined ? this.#options.getModelText() : "";
    const isTooLong = modelText.length > MAX_EDITOR_LENGTH;
    getElement("#editor-limit").hidden = !isTooLong;
    this.#editor?.setText(draft ?? (isTooLong ? "" : this.#formatText(modelText)));
  }
}
