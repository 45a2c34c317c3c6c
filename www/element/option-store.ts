import { memoize } from "../player/memoize.js";
import type { AnySimulation, RunStore } from "../player/run-store.js";
import { pickOptions } from "./attributes.js";
import { type CommonOptions, type Definition, getDefaults, type PanelSelection } from "./definition.js";

const splitNames = (text = ""): string[] => text.split(" ").filter((name) => name && name !== "none");

/** The current values of the attributes that are not part of the run. The reader's controls change them too. */
export class OptionStore<Options extends object = object, Panel extends string = string> {
  readonly #definition: Definition;
  readonly #run: RunStore<AnySimulation>;
  /** The arguments are the cache key. */
  readonly #resolveLists = memoize((_values: object, _settings: object) => ({
    panels: this.#resolveWithInstruments("panels"),
    sliders: this.#resolveWithInstruments("sliders"),
    more: splitNames(this.#values.more),
  }));
  #values: CommonOptions & Options;

  constructor(definition: Definition, run: RunStore<AnySimulation>) {
    this.#values = pickOptions(definition, getDefaults(definition)) as CommonOptions & Options;
    this.#definition = definition;
    this.#run = run;
  }

  get values(): Readonly<CommonOptions & Options> {
    return this.#values;
  }

  /** False for a figure that has no playback options. */
  get autoplays(): boolean {
    return "autoplay" in this.#values && this.#values.autoplay === true;
  }

  /** Whether `instruments` adds a panel to those that are selected without it. */
  get hasInstruments(): boolean {
    const selectedPanels = this.#resolveAuto("panels");
    return splitNames(this.#definition.instruments?.panels).some((panel) => !selectedPanels.includes(panel));
  }

  /** The names of the visible panels, of the visible controls, or of the controls in the "More" drawer. */
  getNames(list: keyof PanelSelection | "more"): string[] {
    return this.#resolveLists(this.#values, this.#run.settings)[list];
  }

  showsPanel(panel: Panel): boolean {
    return this.getNames("panels").includes(panel);
  }

  update(changes: Partial<CommonOptions & Options>): void {
    this.#values = { ...this.#values, ...changes };
    this.#run.requestUpdate();
  }

  /** The names in the option `list`, with `auto` replaced by the definition's default layout. */
  #resolveAuto(list: keyof PanelSelection): string[] {
    const getDefault = (): string =>
      this.#definition.getDefaultLayout({ ...this.#run.settings, ...this.#values })[list];
    return splitNames(this.#values[list]).flatMap((name) => (name === "auto" ? splitNames(getDefault()) : name));
  }

  #resolveWithInstruments(list: keyof PanelSelection): string[] {
    const instrumentNames = this.#values.instruments ? splitNames(this.#definition.instruments?.[list]) : [];
    return [...new Set([...this.#resolveAuto(list), ...instrumentNames])];
  }
}
