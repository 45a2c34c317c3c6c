// Reads a table of choices from a file, a drop or a paste into the option `choices`.

import { html, nothing } from "lit";
import { formatError } from "../../../element/serialization.js";
import { type FieldEvent, type Markup, renderButton, renderButtonRow } from "../../../element/widgets.js";
import { readChoices, type Subject } from "../../../engine/index.js";
import { memoize } from "../../../player/memoize.js";
import type { ModelContext } from "../definition.js";
import { createIdGenerator, renderEngineError } from "../job-task.js";
import type { LabeledModel } from "../labels.js";
import { isTable, listTransferredSources, OPEN_CHOICES_EVENT } from "./transfer.js";

/** A larger file is not read. */
const MAX_FILE_BYTES = 100_000_000;
/** A longer text makes the textarea unresponsive. */
const MAX_EDITOR_LENGTH = 2_000_000;

/** A text that the reader is typing, or that was rejected. */
interface Draft {
  name: string;
  text: string;
  error?: unknown;
}

interface Parsed {
  subjects: Subject[];
  error?: unknown;
}

export class ChoicesInput {
  readonly #context: ModelContext;
  readonly #getModel: () => LabeledModel;
  readonly #getId = createIdGenerator();
  #draft?: Draft;
  /** The table that was last replaced or removed. */
  #previous?: Draft;
  /** The ID of the latest request to read a file. A superseded request's result is ignored. */
  #requestCount = 0;
  /** `_modelId` is a cache key. */
  readonly #getParsed = memoize(
    (_modelId: number, text: string): Parsed => (text ? this.#parse(text) : { subjects: [] }),
  );

  constructor(context: ModelContext, getModel: () => LabeledModel) {
    this.#context = context;
    this.#getModel = getModel;
    context.element.addEventListener(OPEN_CHOICES_EVENT, (event) => this.#open((event as CustomEvent).detail));
  }

  #parse(text: string): Parsed {
    try {
      return { subjects: readChoices(this.#context.run.simulation.exportModel(), text) };
    } catch (error) {
      return { subjects: [], error };
    }
  }

  get #parsed(): Parsed {
    return this.#getParsed(this.#getModel().id, this.#context.options.values.choices);
  }

  get subjects(): Subject[] {
    return this.#parsed.subjects;
  }

  /** Changes whenever `subjects` does. */
  get id(): number {
    return this.#getId(this.#parsed);
  }

  /** Opens the table of a drop or a paste. Text that targets a text field is left to that field. */
  handleTransfer(event: DragEvent | ClipboardEvent): void {
    const [source] = listTransferredSources("dataTransfer" in event ? event.dataTransfer : event.clipboardData);
    const isInTextField = (event.target as Element).matches("textarea, input");
    if (!source || !isTable(source) || (isInTextField && typeof source === "string")) return;
    event.preventDefault();
    this.#open(source);
  }

  async #open(source: File | string): Promise<void> {
    const requestId = ++this.#requestCount;
    const name = typeof source === "string" ? "" : source.name;
    let draft: Draft;
    try {
      if (typeof source !== "string" && source.size > MAX_FILE_BYTES) {
        throw new Error(`the file must be at most ${MAX_FILE_BYTES} bytes; received ${source.size}`);
      }
      draft = { name, text: typeof source === "string" ? source : await source.text() };
    } catch (error) {
      draft = { name, text: "", error };
    }
    if (requestId !== this.#requestCount || !this.#context.run.isOpen) return;
    this.#submit(draft);
    await this.#context.updateComplete;
    this.#context.renderRoot.querySelector(".fit-panel")?.scrollIntoView({ block: "nearest" });
  }

  /** Validates `draft`. If it is invalid, the previous choices stay, and it is kept for correction. */
  #submit({ name, text, error: readError }: Draft): void {
    const { options } = this.#context;
    const error = readError ?? this.#parse(text).error;
    this.#draft = error ? { name, text, error } : undefined;
    options.update({ fitting: true, fitSource: "file" });
    if (!error) this.#setTable({ name, text });
  }

  #setTable({ name, text }: Draft): void {
    const { options } = this.#context;
    const { choices, choicesName } = options.values;
    if (choices !== text) this.#previous = choices ? { name: choicesName, text: choices } : undefined;
    options.update({ choices: text, choicesName: name, subject: 1 });
  }

  #selectRow(row: number): void {
    const textarea = this.#context.renderRoot.querySelector(".choices-editor textarea") as HTMLTextAreaElement;
    const lines = textarea.value.split("\n");
    const start = lines.slice(0, row - 1).reduce((length, line) => length + line.length + 1, 0);
    textarea.focus();
    textarea.setSelectionRange(start, start + (lines[row - 1]?.length ?? 0));
    textarea.scrollTo(0, (textarea.scrollHeight * (row - 0.5)) / lines.length - textarea.clientHeight / 2);
  }

  #renderEditor(draft: Draft): Markup {
    const { formatMessage } = this.#context.intl;
    const row = Number(/^choices row (\d+)/.exec(formatError(draft.error))?.[1]);
    const isEditable = draft.text.length <= MAX_EDITOR_LENGTH && !draft.text.includes("\0");
    const onInput = ({ target }: FieldEvent): void => {
      draft.text = target.value;
    };
    const discard = (): void => {
      this.#draft = undefined;
    };
    const textarea = html`<textarea rows="6" wrap="off" dir="ltr" spellcheck="false"
      aria-label=${formatMessage("model.choices.editor")} .value=${draft.text} @input=${onInput}></textarea>`;
    return html`<div class="choices-editor">
      ${isEditable ? textarea : nothing}
      ${renderButtonRow(
        isEditable
          ? renderButton(formatMessage("model.choices.submit"), () => this.#submit({ ...draft, error: undefined }))
          : nothing,
        isEditable && row
          ? renderButton(formatMessage("model.choices.showRow", { row }), () => this.#selectRow(row))
          : nothing,
        renderButton(formatMessage("model.choices.discard"), discard),
      )}
    </div>`;
  }

  render(): Markup {
    const { intl, options, renderRoot } = this.#context;
    const { choices, choicesName } = options.values;
    const [draft, previous] = [this.#draft, this.#previous];
    const error = draft?.error ?? this.#parsed.error;
    const pickFile = (): void => renderRoot.querySelector<HTMLElement>("[type=file]")?.click();
    const onPick = async ({ target }: FieldEvent): Promise<void> => {
      if (target.files?.[0]) await this.#open(target.files[0]);
      // The same file must fire `change` again if it is reselected.
      target.value = "";
    };
    const openEditor = async (): Promise<void> => {
      this.#draft ??= { name: choicesName, text: choices.length > MAX_EDITOR_LENGTH ? "" : choices };
      await this.#context.updateComplete;
      renderRoot.querySelector<HTMLElement>(".choices-editor textarea")?.focus();
    };
    const errorSentence = intl.formatMessage("model.choices.invalid", {
      name: (draft?.error ? draft.name : choicesName) || "none",
    });
    return html`<div class="choices-input">
      ${renderButtonRow(
        renderButton(intl.formatMessage("model.choices.pick"), pickFile),
        renderButton(intl.formatMessage("model.choices.edit"), openEditor),
        choices
          ? renderButton(intl.formatMessage("model.choices.remove"), () => this.#setTable({ name: "", text: "" }))
          : nothing,
        previous && renderButton(intl.formatMessage("model.choices.restore"), () => this.#setTable(previous)),
      )}
      <input type="file" accept=".csv,.tsv,.txt,text/csv" hidden @change=${onPick} />
      ${options.values.bare ? nothing : html`<small>${intl.formatMessage(choices ? "model.choices.privacy" : "model.choices.help")}</small>`}
      ${error ? renderEngineError(errorSentence, error) : nothing} ${draft ? this.#renderEditor(draft) : nothing}
    </div>`;
  }
}
