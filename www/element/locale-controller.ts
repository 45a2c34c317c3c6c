import type { ReactiveController } from "lit";
import { FIGURE_ARGUMENTS } from "../generated/message-types.js";
import { ENGLISH, loadTranslation } from "../i18n/catalogs.js";
import { createLocalizer, type Localizer, type MessageSource } from "../i18n/localizer.js";
import type { Catalog } from "../i18n/message-syntax.js";
import type { ErrorStore } from "../player/error-store.js";
import { memoize } from "../player/memoize.js";
import { getAncestors } from "./dom.js";
import type { FigureContext } from "./figure-context.js";
import { findOverrideSources, getLanguage, type OverrideSource, readOverrides } from "./message-overrides.js";

interface LocaleHost extends FigureContext {
  readonly errors: ErrorStore;
}

/** A catalog of the author's, followed by the shipped ones. */
interface LoadedMessages {
  locale: string;
  sources: [overrides: MessageSource, ...shipped: MessageSource[]];
}

/** The nearest `lang`. Accepts `de_DE`, as site generators write it. A tag that is empty or malformed means English. */
function findLocale(element: Element): string {
  const tag =
    getAncestors(element)
      .find((ancestor) => ancestor.hasAttribute("lang"))
      ?.getAttribute("lang") ?? "";
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag.trim().replaceAll("_", "-"))[0] ?? ENGLISH.language;
  } catch {
    return ENGLISH.language;
  }
}

/** Provides a figure's localizer, from the nearest `lang`, the shipped catalogs and the author's messages. */
export class LocaleController implements ReactiveController {
  readonly #host: LocaleHost;
  readonly #observer = new MutationObserver(() => this.#requestMessages());
  #abortController?: AbortController;
  /** The `messages` property, which takes precedence over the attribute. */
  #messagesProperty: Catalog | string | null = null;
  #loaded: LoadedMessages = { locale: ENGLISH.language, sources: [{ ...ENGLISH, catalog: {} }, ENGLISH] };
  #latestRequest?: { key: string; completion: Promise<void> };

  readonly #createLocalizer = memoize((loaded: LoadedMessages, argumentsJson: string) =>
    createLocalizer({ ...loaded, figure: this.#host.definition.name, figureArguments: JSON.parse(argumentsJson) }),
  );
  readonly #getArgumentsJson = memoize((options: object, settings: object) =>
    JSON.stringify(this.#host.definition.getMessageArguments?.({ ...settings, ...options }) ?? {}),
  );

  constructor(host: LocaleHost) {
    this.#host = host;
    host.addController(this);
  }

  get localizer(): Localizer {
    const { options, run } = this.#host;
    return this.#createLocalizer(this.#loaded, this.#getArgumentsJson(options.values, run.settings));
  }

  /** The locale of numbers. */
  get locale(): string {
    return this.#loaded.locale;
  }

  /** The language of the words. It is English where neither the author nor a shipped catalog has a translation. */
  get textLanguage(): string {
    const [overrides, shipped] = this.#loaded.sources;
    return Object.keys(overrides.catalog).length ? this.locale : shipped.language;
  }

  /** The author's valid messages, without those that belong to other figures. */
  get overrides(): Catalog {
    const { name, sharesMessagesWith } = this.#host.definition;
    const unusedNamespaces = Object.keys(FIGURE_ARGUMENTS).filter(
      (figure) => figure !== name && figure !== sharesMessagesWith,
    );
    const isUsed = ([key]: [string, string]): boolean => !unusedNamespaces.includes(key.split(".")[0]);
    return Object.fromEntries(Object.entries(this.#loaded.sources[0].catalog).filter(isUsed));
  }

  get messages(): Catalog | string | null {
    return this.#messagesProperty ?? this.#host.element.getAttribute("messages");
  }

  set messages(messages: Catalog | string | null) {
    this.#messagesProperty = messages;
    if (this.#host.element.isConnected) this.#requestMessages();
  }

  hostConnected(): void {
    const { element } = this.#host;
    const { ownerDocument } = element;
    this.#abortController = new AbortController();
    this.#observer.observe(element, {
      attributeFilter: ["lang", "messages"],
      childList: true,
      characterData: true,
      subtree: true,
    });
    this.#observer.observe(ownerDocument, { attributeFilter: ["lang"], subtree: true });
    // A script with messages may follow the element.
    ownerDocument.addEventListener("DOMContentLoaded", () => this.#requestMessages(), {
      signal: this.#abortController.signal,
    });
    this.#requestMessages();
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.#abortController?.abort();
  }

  /** Resolves when the current messages have loaded, or their error has been reported. */
  async waitForMessages(): Promise<void> {
    let completion: Promise<void> | undefined;
    while (completion !== this.#latestRequest?.completion) {
      completion = this.#latestRequest?.completion;
      await completion;
    }
  }

  /** Starts to load the messages, unless the latest request has the same locale and sources. */
  #requestMessages(): void {
    const { messages } = this;
    const locale = findLocale(this.#host.element);
    const messagesText = typeof messages === "string" ? messages : messages ? JSON.stringify(messages) : "";
    const sources = findOverrideSources(this.#host.element, getLanguage(locale), messagesText);
    const key = JSON.stringify([locale, sources]);
    if (key !== this.#latestRequest?.key)
      this.#latestRequest = { key, completion: this.#loadMessages(key, locale, sources) };
  }

  async #loadMessages(key: string, locale: string, sources: OverrideSource[]): Promise<void> {
    let translationError: Error | undefined;
    const [translation, overrides] = await Promise.all([
      loadTranslation(getLanguage(locale)).catch(({ message }: Error) => {
        translationError = new Error(`The messages for lang “${locale}” could not be loaded: ${message}`);
      }),
      readOverrides(sources),
    ]);
    if (key !== this.#latestRequest?.key) return;
    const { catalog, error = translationError } = overrides;
    this.#loaded = { locale, sources: [{ language: locale, catalog }, ...(translation ? [translation] : []), ENGLISH] };
    if (error) this.#host.errors.report("messages", error);
    else this.#host.errors.clear("messages");
    this.#host.requestUpdate();
  }
}
