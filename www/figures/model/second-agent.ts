// The agent that the option `compare` adds. It meets the same world with other parameters.

import { html, nothing } from "lit";
import type { Markup } from "../../element/widgets.js";
import type { DiscreteWorld } from "../../engine/index.js";
import { memoize } from "../../player/memoize.js";
import type { ModelContext } from "./definition.js";
import { renderEngineError } from "./job-task.js";
import type { LabeledModel, Parameter } from "./labels.js";

export class SecondAgent {
  readonly #context: ModelContext;
  readonly #getModel: () => LabeledModel;
  /** `_text` is the cache key. */
  readonly #readParameters = memoize((model: LabeledModel, _text: string) => {
    const withValues = (values: Parameter[]): Parameter[] =>
      model.parameters.map((parameter, index) => ({
        ...parameter,
        value: values[index].value,
        defaultValue: parameter.value,
      }));
    try {
      return { parameters: withValues(this.useWorld((world) => world.outline().parameters)) };
    } catch (error) {
      // The engine names its own setting, which the option is passed as.
      const message = (error as Error).message.replace(/^agentParameters/, "compare-parameters");
      return { parameters: withValues(model.parameters), error: new Error(message) };
    }
  });

  constructor(context: ModelContext, getModel: () => LabeledModel) {
    this.#context = context;
    this.#getModel = getModel;
  }

  get isEnabled(): boolean {
    return this.#context.options.values.compare;
  }

  get #state(): { parameters: Parameter[]; error?: unknown } {
    return this.#readParameters(this.#getModel(), this.#context.options.values.compareParameters);
  }

  /** Its parameters. Each `defaultValue` is the first agent's value. */
  get parameters(): Parameter[] {
    return this.#state.parameters;
  }

  /** Changes with its parameters. Undefined while it is disabled or they are invalid. */
  get cacheKey(): string | undefined {
    return this.isEnabled && !this.#state.error ? this.#context.options.values.compareParameters : undefined;
  }

  /** Calls `use` with its run, which is freed afterwards. */
  useWorld<Result>(use: (world: DiscreteWorld) => Result): Result {
    const { run, options } = this.#context;
    const world = run.simulation.rival(options.values.compareParameters);
    try {
      return use(world);
    } finally {
      world.free();
    }
  }

  /** A sentence with the parameters in which the agents differ, since an exported image omits the sliders. */
  renderDifferences(): Markup {
    if (!this.isEnabled) return nothing;
    const { formatMessage, formatSignificant } = this.#context.intl;
    const { parameters, error } = this.#state;
    if (error) return renderEngineError(formatMessage("model.compare.invalid"), error);
    const differences = parameters
      .filter(({ value, defaultValue }) => value !== defaultValue)
      .map(({ label, value, defaultValue }) =>
        formatMessage("model.compare.difference", {
          label,
          first: formatSignificant(defaultValue),
          second: formatSignificant(value),
        }),
      );
    const text = formatMessage(differences.length ? "model.compare.differences" : "model.compare.noDifferences", {
      differences,
      hasLog: this.#getModel().lastStep !== null,
    });
    return html`<p class="caption" data-pictured>${text}</p>`;
  }
}
