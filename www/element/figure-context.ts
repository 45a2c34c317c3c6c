// The contract between the element and a figure: what the figure may read and call, and the hooks that it may declare.

import type { ReactiveController } from "lit";
import type { Size } from "../draw/geometry.js";
import type { Localizer } from "../i18n/localizer.js";
import type { FrameScheduler } from "../player/frame-scheduler.js";
import type { Player } from "../player/player.js";
import type { AnySimulation, RunStore } from "../player/run-store.js";
import type { AttributePairs } from "./attributes.js";
import type { FigureContent } from "./card.js";
import type { ControlHooks, Controls } from "./controls.js";
import type { Definition, OptionValues } from "./definition.js";
import type { Layers } from "./layer.js";
import type { OptionStore } from "./option-store.js";
import type { Markup } from "./widgets.js";

/** Where the figure is rendered. An `offscreen` figure is a hidden clone from which exports are made. */
export type RenderMode = "screen" | "print" | "offscreen";

/** A figure's read-only access to its element. A misspelled option, setting or panel does not compile. */
export interface FigureContext<
  S extends AnySimulation = AnySimulation,
  Options extends object = object,
  Panel extends string = string,
> {
  readonly definition: Definition<S>;
  readonly run: RunStore<S>;
  readonly scheduler: FrameScheduler;
  readonly options: OptionStore<Options, Panel>;
  readonly controls: Controls<S["settings"] & Options>;
  /** The figure's own player, once the run is open. */
  readonly player?: Player;
  /** The custom element, for its attributes and children. */
  readonly element: HTMLElement;
  readonly renderRoot: HTMLElement | DocumentFragment;
  readonly renderMode: RenderMode;
  /** Whether the user has interacted with the figure. Always true in print and offscreen. */
  readonly hasInteracted: boolean;
  /** Whether hints, which invite a first interaction, are displayed. */
  readonly showsHints: boolean;
  /** Formats messages and numbers. It is replaced when they change, so it can key a cache. */
  readonly intl: Localizer;
  /** False while the run has the default settings because the attributes have never been valid. */
  readonly hasAcceptedAttributes: boolean;
  /** Resolves after the pending render. */
  readonly updateComplete: Promise<unknown>;
  requestUpdate(): void;
  addController(controller: ReactiveController): void;
  addStyles(styles: string): void;
  /** Adds attributes from another source, such as a file, or displays why they could not be read. */
  supplyAttributes(attributes: AttributePairs | Error): void;
  /** A canvas panel of the definition, or nothing if it is not selected. `renderOverlay` adds pointer targets. */
  renderPanel(name: Panel, layers: Layers, renderOverlay?: (size: Size) => Markup): Markup;
  /** A canvas panel whose name and label depend on the run. */
  renderDynamicPanel(name: string, label: string, layers: Layers, renderOverlay?: (size: Size) => Markup): Markup;
}

/** The context of the figure with the definition `D`. */
export type ContextOf<D> =
  D extends Definition<infer S, infer Fields, infer Panel> ? FigureContext<S, OptionValues<Fields>, Panel> : never;

/** The interface that a figure implements for its element. The optional members are its hooks. */
export interface FigureView extends ControlHooks {
  readonly styles: string;
  readonly player?: Player;
  render(): FigureContent;
  /** For markup that changes between two steps: `render` is also called whenever this value changes. */
  getRenderKey?(): unknown;
  /** Fetches the run's resources. Awaited before the run opens. */
  loadResources?(): Promise<void>;
  /** Called after the run has opened: when the wasm has loaded, and whenever the element is attached again. */
  onOpen?(): void;
}
