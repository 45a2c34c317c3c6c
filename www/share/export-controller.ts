import { html, nothing } from "lit";
import type { FigureContext } from "../element/figure-context.js";
import { formatError } from "../element/serialization.js";
import { type Markup, renderButton, renderButtonRow } from "../element/widgets.js";
import type { Localizer } from "../i18n/localizer.js";
import type { Progress } from "./csv.js";
import { formatComment, type Snippet } from "./embed.js";
import type { ExportResult } from "./exporters.js";

/** A larger text makes the preview's textarea unresponsive. */
const MAX_PREVIEW_BYTES = 2_000_000;

export type Exporter<Result> = (progress: Progress) => Result | Promise<Result>;

/** The arguments of the messages that name an export. */
interface ExportSubject {
  kind: "link" | "code" | "file";
  fileName: string;
}

interface ExportedFile extends ExportResult {
  url: string;
}

/**
 * Runs one export at a time, and delivers its result by clipboard or download. A page cannot detect whether a
 * download succeeded, so the message never reports success, and a file can also be copied or previewed.
 */
export class ExportController {
  readonly #context: FigureContext;
  #message = "";
  #hasNewMessage = false;
  #pendingExport?: { abortController: AbortController; fraction: number };
  #file?: ExportedFile;
  #preview?: { text: string } | { imageUrl: string };

  constructor(context: FigureContext) {
    this.#context = context;
  }

  get #formatMessage(): Localizer["formatMessage"] {
    return this.#context.intl.formatMessage;
  }

  /** Returns whether the message has been set since the previous call. */
  consumeMessageChange(): boolean {
    const hasNewMessage = this.#hasNewMessage;
    this.#hasNewMessage = false;
    return hasNewMessage;
  }

  /** Aborts the pending export, and discards the previous result. */
  clear(): void {
    this.#pendingExport?.abortController.abort();
    if (this.#file) URL.revokeObjectURL(this.#file.url);
    this.#pendingExport = undefined;
    this.#file = undefined;
    this.#preview = undefined;
    this.#setMessage();
  }

  #setMessage(...sentences: (string | undefined)[]): void {
    this.#message = sentences.filter(Boolean).join(" ");
    this.#hasNewMessage = true;
    this.#context.requestUpdate();
  }

  /** Returns undefined if `exporter` is aborted or throws. An error is displayed in the message. */
  async #runExport<Result>(subject: ExportSubject, exporter: Exporter<Result>): Promise<Result | undefined> {
    this.clear();
    const pendingExport = { abortController: new AbortController(), fraction: 0 };
    const { signal } = pendingExport.abortController;
    const report = (fraction: number): void => {
      pendingExport.fraction = fraction;
      this.#context.requestUpdate();
    };
    this.#pendingExport = pendingExport;
    this.#setMessage(this.#formatMessage("share.making", subject));
    try {
      const result = await exporter({ signal, report });
      return signal.aborted ? undefined : result;
    } catch (error) {
      const reason = formatError(error).replace(/\.$/, "");
      if (!signal.aborted) this.#setMessage(this.#formatMessage("share.failed", { ...subject, reason }));
    } finally {
      if (!signal.aborted) this.#pendingExport = undefined;
    }
  }

  async copy(kind: "link" | "code", exporter: Exporter<Snippet>): Promise<void> {
    const snippet = await this.#runExport({ kind, fileName: "" }, exporter);
    if (!snippet) return;
    const { code, advice = "" } = snippet;
    await this.#copyText(advice ? `${formatComment(advice)}\n${code}` : code, advice);
  }

  async #copyText(text: string, advice = ""): Promise<void> {
    this.#preview = { text };
    try {
      await navigator.clipboard.writeText(text);
      this.#setMessage(this.#formatMessage("share.copied"), advice);
    } catch {
      this.#setMessage(this.#formatMessage("share.copyByHand"), advice);
    }
  }

  async download(fileName: string, exporter: Exporter<ExportResult>): Promise<void> {
    const result = await this.#runExport({ kind: "file", fileName }, exporter);
    if (!result) return;
    this.#file = { ...result, url: URL.createObjectURL(result.blob) };
    Object.assign(document.createElement("a"), { href: this.#file.url, download: fileName }).click();
    this.#setMessage(
      this.#formatMessage("share.ready", { fileName }),
      result.note,
      this.#formatMessage("share.saveByHand"),
    );
  }

  async #showPreview({ blob, url }: ExportedFile): Promise<void> {
    if (blob.type.startsWith("image/")) {
      this.#preview = { imageUrl: url };
      this.#setMessage(this.#formatMessage("share.savePicture"));
    } else if (blob.size > MAX_PREVIEW_BYTES) this.#setMessage(this.#formatMessage("share.tooLongToShow"));
    else {
      this.#preview = { text: await blob.text() };
      this.#setMessage();
    }
  }

  async #copyFile(file: ExportedFile): Promise<void> {
    const { blob } = file;
    try {
      if (blob.type === "image/png") await navigator.clipboard.write([new ClipboardItem({ [blob.type]: blob })]);
      else await navigator.clipboard.writeText(await blob.text());
      this.#setMessage(this.#formatMessage("share.copied"));
    } catch {
      await this.#showPreview(file);
      this.#setMessage(this.#formatMessage("share.noClipboard"), this.#message);
    }
  }

  #renderPreview(): Markup {
    const preview = this.#preview;
    if (!preview) return nothing;
    return "text" in preview
      ? html`<textarea readonly rows="4" dir="ltr" aria-label=${this.#formatMessage("share.textPreview")} .value=${preview.text}></textarea>`
      : html`<img alt=${this.#formatMessage("share.imagePreview")} src=${preview.imageUrl} @load=${() => this.#setMessage(this.#message)} />`;
  }

  render(): Markup {
    const file = this.#file;
    const pendingExport = this.#pendingExport;
    // No browser's Clipboard API accepts image/gif.
    const canCopy = file?.blob.type !== "image/gif";
    return html`<p aria-live="polite">${this.#message}</p>
      ${
        pendingExport &&
        renderButtonRow(
          html`<progress aria-label=${this.#formatMessage("common.progress")} value=${pendingExport.fraction}></progress>`,
          renderButton(this.#formatMessage("common.cancel"), () => this.clear()),
        )
      }
      ${
        file &&
        renderButtonRow(
          canCopy ? renderButton(this.#formatMessage("share.copyFile"), () => this.#copyFile(file)) : nothing,
          renderButton(this.#formatMessage("share.showFile"), () => this.#showPreview(file)),
        )
      }
      ${this.#renderPreview()}`;
  }
}
