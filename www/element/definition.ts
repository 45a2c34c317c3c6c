// The static description of a figure, available before the wasm loads. Attributes, controls, links, the settings
// reference, the custom elements manifest and the English messages for its title, panels and controls are derived from it.

import type { Declaration, Field, Value, ValueSchema } from "../engine/index.js";
import type { AnySimulation, SimulationSource } from "../player/run-store.js";
import type { Values } from "../player/values.js";

/**
 * An attribute that affects the display and not the simulation. If it has a `label`, it can be rendered as a
 * control.
 */
export type OptionField = ValueSchema & Pick<Field, "meaning" | "slider" | "ends"> & { label?: string; default: Value };

/** Space-separated names of panels and of controls. */
export interface PanelSelection {
  panels: string;
  sliders: string;
}

export type OptionFields = Record<string, OptionField>;

type OptionValue<Field> = Field extends { kind: "flag" }
  ? boolean
  : Field extends { kind: "number" }
    ? number
    : Field extends { options: readonly (infer Choice)[] }
      ? Choice
      : Field extends { item: infer Item }
        ? OptionValue<Item>[]
        : string;

/** The type of each option's value, derived from its declaration. */
export type OptionValues<Fields> = string extends keyof Fields
  ? object
  : { -readonly [Name in keyof Fields]: OptionValue<Fields[Name]> };

/** The options of every figure, which `getCommonOptions` declares. */
export type CommonOptions = Omit<OptionValues<ReturnType<typeof getCommonOptions>>, "at" | "inputs">;

export interface Definition<
  S extends AnySimulation = AnySimulation,
  Fields extends OptionFields = OptionFields,
  Panel extends string = string,
> extends SimulationSource<S> {
  /** The tag name without its `freewheel-` prefix. */
  name: string;
  title: string;
  /** A description of each panel. For a canvas it is also the text alternative. */
  panels: Record<Panel, string>;
  /** The panels and controls that `auto` selects for `values`. Keep it to one concept and one or two controls. */
  getDefaultLayout(values: S["settings"] & OptionValues<Fields>): PanelSelection;
  /** The panels and controls that the `instruments` option adds. */
  instruments?: PanelSelection;
  options?: Fields;
  /** Overrides of the declared defaults of settings and options. */
  defaults?: Values;
  /** The defaults that depend on the `provided` attributes. */
  getDependentDefaults?(
    provided: Partial<S["settings"] & OptionValues<Fields> & CommonOptions & { inputs: string }>,
  ): Values;
  /** The setting on which all others depend. A change of its attribute restarts the run. */
  resetKey?: string;
  /** The display label of each value of a choice field. */
  choiceLabels?: Record<string, string>;
  /** The arguments that every message of this figure receives, such as the author's names for its subjects. */
  getMessageArguments?(values: S["settings"] & OptionValues<Fields>): Record<string, string>;
  /** The name of another figure whose messages this one uses too, so that overrides of them are exported with it. */
  sharesMessagesWith?: string;
}

/** Infers the types of a definition's options and panels, which `ContextOf` exposes to the figure. */
export function defineFigure<S extends AnySimulation, const Fields extends OptionFields, Panel extends string>(
  definition: Definition<S, Fields, Panel>,
): Definition<S, Fields, Panel> {
  return definition;
}

/** Validates declarations of options, and keeps their literal types. */
export const defineOptions = <const Fields extends OptionFields>(fields: Fields): Fields => fields;

/** Whether the `panels` attribute explicitly lists any of `names`. For use in `getDependentDefaults`. */
export const includesPanel = ({ panels = "" }: { panels?: string }, ...names: string[]): boolean =>
  names.some((name) => panels.split(" ").includes(name));

const defineText = (meaning: string, defaultText = "") => ({ kind: "text", default: defaultText, meaning }) as const;

/** The options of a figure that has a player. */
export const PLAYBACK_OPTIONS = defineOptions({
  speed: {
    kind: "number",
    min: 0.1,
    max: 10,
    default: 1,
    label: "Speed",
    slider: [0.1, 10, 0],
    ends: ["slow", "fast"],
    meaning: "How fast it plays, from 0.1 to 10 times its usual pace.",
  },
  autoplay: {
    kind: "flag",
    default: true,
    meaning: "Whether it plays when it comes into view. It never does for a reader who asks for reduced motion.",
  },
  loop: { kind: "flag", default: true, meaning: "Whether it starts again at its end, until the reader touches it." },
});

/** The options that hold a list of names. */
export const NAME_LIST_OPTIONS = ["panels", "sliders", "more"];

function getCommonOptions(declaration: Declaration) {
  return defineOptions({
    panels: defineText("The panels that it shows, or `none`. `auto` stands for its usual ones.", "auto"),
    at: {
      kind: "number",
      whole: true,
      min: 0,
      max: declaration.maxSteps,
      default: 0,
      meaning: "The step that it opens at. It then waits there, unless `autoplay` is given too.",
    },
    sliders: defineText("The controls in plain view, or `none`. `auto` stands for its usual ones.", "auto"),
    more: defineText("The controls behind “More”, or `none`.", "none"),
    caption: defineText("Text below the figure. The slot `caption` takes markup in its place."),
    messages: defineText("Messages that replace the figure’s own, as JSON or as the address of a JSON file."),
    alt: defineText("The figure’s name for screen readers. Its sentence is read too."),
    site: defineText("The address of a published `site` folder, for links to lead to. Without it, no link is offered."),
    inputs: defineText("Timed inputs, as `step:name:value` with `;` between them."),
    theme: {
      kind: "choice",
      options: ["auto", "light", "dark"],
      default: "auto",
      meaning: "`light`, `dark`, or `auto`, which goes by what is behind the figure.",
    },
    instruments: { kind: "flag", default: false, meaning: "Whether all of its plots, tables and main controls show." },
    bare: {
      kind: "flag",
      default: false,
      meaning: "Whether it shows the picture alone, without controls, hints or footer.",
    },
    fit: { kind: "flag", default: false, meaning: "Whether it keeps within the height that its CSS gives it." },
  });
}

/** Every attribute, by its name in camel case: the settings, and then the options. */
export function getFields(definition: Definition): OptionFields {
  const settings = definition.declaration.settings as OptionFields;
  return { ...settings, ...getCommonOptions(definition.declaration), ...definition.options };
}

/** The default value of every attribute. Some depend on `providedValues`. */
export function getDefaults(definition: Definition, providedValues: Values = {}): Values {
  const declaredDefaults = Object.entries(getFields(definition)).map(([name, field]) => [name, field.default]);
  return {
    ...Object.fromEntries(declaredDefaults),
    ...definition.defaults,
    // `at` disables autoplay by default.
    ...("at" in providedValues && definition.options?.autoplay && { autoplay: false }),
    ...definition.getDependentDefaults?.(providedValues),
  };
}
