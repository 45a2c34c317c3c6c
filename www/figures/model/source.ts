import { fetchText } from "../../element/fetch-text.js";
import { MESSAGES_MARKER } from "../../element/message-overrides.js";
import type { ModelContext } from "./definition.js";

const SCRIPT_SELECTOR = `:scope > script[type="application/json"]:not([${MESSAGES_MARKER}])`;

/** Supplies the attribute `model` from `src`, or else from the child script, and again whenever either changes. */
export class ModelSource {
  readonly #context: ModelContext;
  /** `completion` resolves when the model or its error has been supplied. */
  #latestRequest?: { url: string; scriptText?: string; completion: Promise<void> };

  constructor(context: ModelContext) {
    this.#context = context;
    const observerOptions = { attributeFilter: ["src"], childList: true, characterData: true, subtree: true };
    new MutationObserver(() => this.#latestRequest && this.#requestModel()).observe(context.element, observerOptions);
  }

  /** Whether the element has `src`, a child script or `model`. */
  get isSpecified(): boolean {
    const request = this.#latestRequest;
    return Boolean(request?.url || request?.scriptText || this.#context.element.hasAttribute("model"));
  }

  /** Resolves when the model, or the error in loading it, has been supplied. */
  async load(): Promise<void> {
    const { ownerDocument, nextSibling } = this.#context.element;
    // The HTML parser may not have reached the end of the child script.
    if (ownerDocument.readyState === "loading" && !nextSibling) {
      await new Promise((resolve) => ownerDocument.addEventListener("DOMContentLoaded", resolve, { once: true }));
    }
    // Repeats if the source changes while a request is pending.
    let completion: Promise<void> | undefined;
    while (completion !== this.#requestModel()) {
      completion = this.#requestModel();
      await completion;
    }
  }

  /** Starts a request, unless the latest one has the same source. A superseded request's result is ignored. */
  #requestModel(): Promise<void> {
    const { element } = this.#context;
    const url = element.getAttribute("src")?.trim() ?? "";
    const scriptText = url ? undefined : element.querySelector(SCRIPT_SELECTOR)?.textContent;
    const latest = this.#latestRequest;
    if (latest?.url === url && latest.scriptText === scriptText) return latest.completion;
    const supplyResult = (result?: string | Error): void => {
      if (this.#latestRequest?.completion !== completion) return;
      if (result instanceof Error) this.#context.supplyAttributes(result);
      else this.#context.supplyAttributes(result === undefined ? [] : [["model", result]]);
    };
    const json = url ? fetchText("src", url) : Promise.resolve(scriptText);
    const completion: Promise<void> = json.then(supplyResult, supplyResult);
    this.#latestRequest = { url, scriptText, completion };
    return completion;
  }
}
