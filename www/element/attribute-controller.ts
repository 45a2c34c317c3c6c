import type { ErrorStore } from "../player/error-store.js";
import { type AnySavedRun, getChangedValues, type Values } from "../player/values.js";
import {
  type AttributePairs,
  fromSavedRun,
  getAttributeNames,
  omitForeignAttributes,
  pickOptions,
  pickSettings,
  readAttributes,
  toSavedRun,
} from "./attributes.js";
import { getDefaults } from "./definition.js";
import type { FigureContext } from "./figure-context.js";

interface AttributeHost extends FigureContext {
  readonly errors: ErrorStore;
}

/**
 * Applies an element's attributes to its run and options. It observes all attributes, so that a misspelled
 * one is reported. While any is invalid, the figure keeps its last valid values, or else its defaults.
 */
export class AttributeController {
  readonly #host: AttributeHost;
  readonly #observer = new MutationObserver(() => this.#host.run.isOpen && this.#applyAttributes());
  /** Undefined until the attributes have first been valid. */
  #acceptedValues?: Values;
  #suppliedAttributes: AttributePairs | Error = [];

  constructor(host: AttributeHost) {
    this.#host = host;
    this.#observer.observe(host.element, { attributes: true });
  }

  get attributeNames(): string[] {
    return getAttributeNames(this.#host.definition);
  }

  get hasAcceptedAttributes(): boolean {
    return this.#acceptedValues !== undefined;
  }

  /** Opens the run at `savedRun` if there is one, and then applies the attributes. */
  openRun(savedRun?: AnySavedRun): void {
    const { run, definition } = this.#host;
    if (savedRun) run.open(savedRun);
    this.#applyAttributes();
    if (!run.isOpen) run.open(toSavedRun(definition, getDefaults(definition)));
  }

  /** Applies the mutations that the observer has not yet delivered. */
  flush(): void {
    if (this.#observer.takeRecords().length && this.#host.run.isOpen) this.#applyAttributes();
  }

  supply(attributes: AttributePairs | Error): void {
    this.#suppliedAttributes = attributes;
    if (this.#host.run.isOpen) this.#applyAttributes();
  }

  /** The value of every attribute, with `overrides` taking precedence over the element's. Throws if any is invalid. */
  readValues(overrides: AttributePairs = []): Values {
    const { element, definition } = this.#host;
    const ownAttributes = [...element.attributes].map(({ name, value }): AttributePairs[number] => [name, value]);
    const supplied = this.#suppliedAttributes;
    if (supplied instanceof Error) throw supplied;
    return readAttributes(definition, [...omitForeignAttributes(definition, ownAttributes), ...supplied, ...overrides]);
  }

  /** Restarts the figure from `values`. */
  restart(values: Values, isUndoable = true): void {
    const { run, options, definition } = this.#host;
    const openRun = (): void => run.open(toSavedRun(definition, values));
    if (isUndoable) run.edit(openRun);
    else openRun();
    options.update(pickOptions(definition, values));
  }

  /** Calls `action`, and reports any exception as a `setup` error. Returns whether it succeeded. */
  tryAction(action: () => void): boolean {
    try {
      action();
      this.#host.errors.clear("setup");
      return true;
    } catch (error) {
      this.#host.errors.report("setup", error);
      return false;
    }
  }

  #applyAttributes(): void {
    const { run, options, definition } = this.#host;
    this.#observer.takeRecords();
    this.tryAction(() => {
      const values = this.readValues();
      const changes = getChangedValues(values, this.#acceptedValues ?? getDefaults(definition));
      const changedSettings = pickSettings(definition, changes);
      const reopenRun = (): void => run.open(toSavedRun(definition, { ...fromSavedRun(run.savedRun), ...changes }));
      if (!run.isOpen) run.open(toSavedRun(definition, values));
      else if (definition.resetKey && definition.resetKey in changes) this.restart(values);
      else if ("at" in changes || "inputs" in changes) run.edit(reopenRun);
      else if (Object.keys(changedSettings).length) run.configure(changedSettings);
      options.update(pickOptions(definition, changes));
      this.#acceptedValues = values;
    });
  }
}
