import { html, LitElement, type PropertyDeclarations } from "lit";
import type { Size } from "../draw/geometry.js";
import { SEMANTIC_COLORS } from "../draw/palette.js";
import type { Observation, SavedRun, SimulationTypes } from "../engine/index.js";
import type { Localizer } from "../i18n/localizer.js";
import type { Catalog } from "../i18n/message-syntax.js";
import { ERROR_SOURCES, type ErrorSource, ErrorStore } from "../player/error-store.js";
import { FrameScheduler } from "../player/frame-scheduler.js";
import { createBudget } from "../player/frame-task.js";
import type { Player } from "../player/player.js";
import { type AnySimulation, RunStore } from "../player/run-store.js";
import type { AnySavedRun, Values } from "../player/values.js";
import type { FreewheelElement, Meaning } from "../public.js";
import { AttributeController } from "./attribute-controller.js";
import type { AttributePairs } from "./attributes.js";
import { CanvasController } from "./canvas-controller.js";
import cardStyles from "./card.css";
import { type FigureContent, renderCard } from "./card.js";
import controlStyles from "./controls.css";
import { Controls } from "./controls.js";
import type { Definition } from "./definition.js";
import { EventController } from "./event-controller.js";
import { containInputEvents } from "./event-propagation.js";
import type { FigureContext, FigureView, RenderMode } from "./figure-context.js";
import { FitController } from "./fit-controller.js";
import { FocusController } from "./focus-controller.js";
import type { Layers } from "./layer.js";
import { LocaleController } from "./locale-controller.js";
import { recordAnimationFrame } from "./open-queue.js";
import { OpenScheduler } from "./open-scheduler.js";
import { OptionStore } from "./option-store.js";
import panelStyles from "./panels.css";
import { PrintController } from "./print-controller.js";
import { formatError } from "./serialization.js";
import { adoptStyles } from "./styles.js";
import { ThemeController } from "./theme-controller.js";
import { handleUndoShortcut } from "./undo-shortcut.js";
import { VisibilityController } from "./visibility-controller.js";
import { type Markup, prefersReducedMotion, renderAlert, renderButton, renderButtonRow } from "./widgets.js";

/** The element's lifecycle. docs/architecture.md has the transitions. */
type Status =
  /** Never attached, or loading has failed. */
  | { kind: "unloaded"; view?: undefined }
  | { kind: "loading"; view?: undefined }
  | { kind: "running"; view: FigureView }
  /** A frame has thrown. Nothing runs until `reset`. */
  | { kind: "crashed"; view: FigureView }
  /** Loaded, but not in a document. The run is closed, and reopens at `savedRun`. */
  | { kind: "detached"; view: FigureView; savedRun?: AnySavedRun };

/**
 * The custom element of every figure. In each animation frame the player advances and stale layers are painted. If
 * more than the player's phase has changed, the scheduler replays and Lit renders in between.
 */
export abstract class FigureElement<S extends AnySimulation = AnySimulation>
  extends LitElement
  implements FreewheelElement<SimulationTypes>, FigureContext<S>
{
  static override properties: PropertyDeclarations = { messages: { attribute: false, noAccessor: true } };

  readonly definition: Definition<S>;
  readonly errors = new ErrorStore(() => this.requestUpdate());
  readonly run: RunStore<S>;
  readonly scheduler: FrameScheduler;
  readonly options: OptionStore;
  readonly controls: Controls<S["settings"] & { seed: number }>;
  readonly attributeController: AttributeController;
  readonly localeController: LocaleController;
  readonly themeController: ThemeController;
  /** As `ready`, but reading it does not make the figure open early. */
  readonly whenReady: Promise<void>;
  readonly #canvasController: CanvasController;
  readonly #eventController: EventController;
  readonly #fitController: FitController;
  readonly #visibilityController: VisibilityController;
  readonly #openScheduler = new OpenScheduler(this);
  readonly #additionalStyles: string[] = [];
  #settleReady!: (outcome: Promise<void>) => void;
  #status: Status = { kind: "unloaded" };
  #renderMode: RenderMode = "screen";
  /** The playback command to apply when the run next opens. A script's `play` or `pause` overrides `autoplay`. */
  #playbackOnOpen: "autoplay" | "play" | "pause" | "unchanged" = "autoplay";
  #hasInteracted = false;
  #frameRequestId?: number;
  /** Resolves the promise that `scheduleUpdate` returned. */
  #resolveUpdate?: () => void;
  /** The view's `getRenderKey` at the last render. */
  #renderKey: unknown;
  readonly #onSlotChange = (): void => this.requestUpdate();

  constructor(definition: Definition<S>) {
    super();
    this.definition = definition;
    this.run = new RunStore(definition, () => this.requestUpdate(), this.errors);
    this.scheduler = new FrameScheduler(this.run);
    this.options = new OptionStore(definition, this.run);
    this.controls = new Controls(this, () => this.#status.view);
    this.attributeController = new AttributeController(this);
    this.localeController = new LocaleController(this);
    // After each update, Lit calls the controllers in the order of their creation.
    this.themeController = new ThemeController(this);
    this.#fitController = new FitController(this);
    this.#canvasController = new CanvasController(this);
    this.#eventController = new EventController(this);
    new PrintController(this);
    new FocusController(this);
    this.#visibilityController = new VisibilityController(this, () => {
      this.themeController.poll();
      this.#fitController.poll();
      this.#canvasController.poll();
    });
    this.whenReady = new Promise((resolve) => {
      this.#settleReady = resolve;
    });
    // The error is displayed inline, so a page need not handle the rejection.
    this.whenReady.catch(() => {});
  }

  /** Loads the figure's code and wasm, and creates its view. */
  protected abstract createView(): Promise<FigureView>;

  get element(): HTMLElement {
    return this;
  }

  get player(): Player | undefined {
    return this.#status.view?.player;
  }

  get renderMode(): RenderMode {
    return this.#renderMode;
  }

  get hasInteracted(): boolean {
    return this.#hasInteracted || this.#renderMode !== "screen";
  }

  get showsHints(): boolean {
    return !this.hasInteracted && !this.options.values.bare;
  }

  get intl(): Localizer {
    return this.localeController.localizer;
  }

  /** The figure's title, in its language. */
  get localizedTitle(): string {
    return this.intl.findFigureMessage("title") ?? this.definition.title;
  }

  /** The content of the `caption` slot. */
  get captionElements(): Element[] {
    return [...this.children].filter(({ slot }) => slot === "caption");
  }

  get hasAcceptedAttributes(): boolean {
    return this.attributeController.hasAcceptedAttributes;
  }

  get isVisible(): boolean {
    return this.#visibilityController.isVisible;
  }

  /** The most severe error on display, or "". */
  get errorMessage(): string {
    return this.#formatFirstError(...ERROR_SOURCES);
  }

  setRenderMode(mode: RenderMode): void {
    this.#renderMode = mode;
    this.requestUpdate();
  }

  addStyles(styles: string): void {
    this.#additionalStyles.push(styles);
  }

  supplyAttributes(attributes: AttributePairs | Error): void {
    this.attributeController.supply(attributes);
  }

  renderPanel(name: string, layers: Layers, renderOverlay?: (size: Size) => Markup): Markup {
    if (!this.options.showsPanel(name)) return undefined;
    const label = this.intl.findFigureMessage(`panel.${name}`) ?? this.definition.panels[name];
    return this.renderDynamicPanel(name, label, layers, renderOverlay);
  }

  renderDynamicPanel(name: string, label: string, layers: Layers, renderOverlay?: (size: Size) => Markup): Markup {
    return this.#canvasController.renderPanel(
      name,
      label,
      layers,
      this.options.values.bare ? undefined : renderOverlay,
    );
  }

  recordInteraction(): void {
    this.#hasInteracted = true;
    this.#eventController.requestAnnouncement();
    this.requestUpdate();
  }

  /** Renders and paints everything without waiting for a frame. */
  renderNow(): void {
    this.requestUpdate();
    this.performUpdate();
    this.#catchFrameErrors(() => this.#canvasController.paintAll());
  }

  // The lifecycle.

  /** Skips the queue in which figures outside the viewport wait to open. */
  openNow(): void {
    this.#openScheduler.open();
  }

  protected override createRenderRoot(): ShadowRoot {
    const root = this.attachShadow({ mode: "open" });
    containInputEvents(root);
    for (const type of ["click", "pointerup", "keyup", "input"]) {
      // Events from the author's caption pass through the shadow root too.
      root.addEventListener(type, ({ target }) => root.contains(target as Node) && this.recordInteraction(), {
        capture: true,
      });
    }
    root.addEventListener("keydown", (event) => handleUndoShortcut(event as KeyboardEvent, this.run), {
      capture: true,
    });
    return root;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#adoptStyles();
    // Renders the slot synchronously, so that the fallback content does not flicker.
    if (!this.hasUpdated) this.performUpdate();
    const status = this.#status;
    // `ready` has already resolved for a detached element, so its run must reopen synchronously.
    if (status.kind === "detached") this.#openRun(status.view, status.savedRun);
    else if (status.kind === "unloaded") this.#loadView();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An element that is being moved is reconnected before this microtask runs.
    queueMicrotask(() => {
      if (this.isConnected || this.#status.kind !== "running") return;
      this.#status = { kind: "detached", view: this.#status.view, savedRun: this.run.savedRun };
      this.run.close();
    });
  }

  async #loadView(): Promise<void> {
    this.#status = { kind: "loading" };
    try {
      const view = await this.createView();
      await Promise.all([view.loadResources?.(), this.localeController.waitForMessages()]);
      this.#openScheduler.schedule(() => this.#finishLoading(view));
    } catch (error) {
      this.#failLoading(error);
    }
  }

  #finishLoading(view: FigureView): void {
    try {
      if (this.isConnected) this.#openRun(view);
      else this.#status = { kind: "detached", view };
    } catch (error) {
      this.#failLoading(error);
    }
  }

  #failLoading(error: unknown): void {
    this.#status = { kind: "unloaded" };
    this.errors.report("setup", error);
    this.#settleReady(Promise.reject(error));
  }

  #openRun(view: FigureView, savedRun?: AnySavedRun): void {
    this.#status = { kind: "running", view };
    this.#adoptStyles();
    this.attributeController.openRun(savedRun);
    const autoplays = this.options.autoplays && !prefersReducedMotion();
    if (this.#playbackOnOpen === "play" || (this.#playbackOnOpen === "autoplay" && autoplays)) view.player?.resume();
    else if (this.#playbackOnOpen === "pause") view.player?.pause();
    this.#playbackOnOpen = "unchanged";
    view.onOpen?.();
    this.performUpdate();
    this.#settleReady(Promise.resolve());
  }

  #adoptStyles(): void {
    const figureStyles = [this.#status.view?.styles ?? "", ...this.#additionalStyles];
    adoptStyles(this.renderRoot as ShadowRoot, [cardStyles, panelStyles, controlStyles, ...figureStyles]);
  }

  // The frame loop.

  protected override scheduleUpdate(): Promise<void> | undefined {
    if (!this.isUpdatePending) return undefined;
    this.#requestFrame();
    return new Promise((resolve) => {
      this.#resolveUpdate = resolve;
    });
  }

  #requestFrame(): void {
    this.#frameRequestId ??= requestAnimationFrame((timeMs) => {
      this.#frameRequestId = undefined;
      this.#resolveUpdate?.();
      this.#runFrame(timeMs);
    });
  }

  #runFrame(timeMs: number): void {
    this.#catchFrameErrors(() => {
      const { kind, view } = this.#status;
      if (kind !== "running") return;
      this.player?.tick(timeMs, this.isVisible);
      if (this.isVisible) recordAnimationFrame();
      if (!Object.is(view.getRenderKey?.(), this.#renderKey)) this.requestUpdate();
      if (this.isUpdatePending) return;
      this.#canvasController.paintFrame();
      this.#requestNextFrame();
    });
    this.performUpdate();
    if (this.isVisible && this.scheduler.canWorkBetweenFrames) setTimeout(() => this.#workBetweenFrames(timeMs));
  }

  #workBetweenFrames(frameTimeMs: number): void {
    if (this.#status.kind !== "running") return;
    this.#catchFrameErrors(() => this.scheduler.runBetweenFrames(frameTimeMs, this.player));
  }

  #requestNextFrame(): void {
    if (!this.scheduler.isSettled || (this.isVisible && this.scheduler.hasBackgroundWork)) this.requestUpdate();
    else if (this.#canvasController.needsFrame || (this.isVisible && this.player?.isMoving)) this.#requestFrame();
  }

  protected override performUpdate(): void {
    this.#catchFrameErrors(() => super.performUpdate());
  }

  #catchFrameErrors(callback: () => void): void {
    try {
      callback();
    } catch (error) {
      if (this.#status.kind !== "running") throw error;
      this.#status = { kind: "crashed", view: this.#status.view };
      this.errors.report("frame", new Error(`The figure stopped: ${formatError(error)}`, { cause: error }));
      this.player?.pause();
    }
  }

  protected override willUpdate(): void {
    if (this.#status.kind === "running") this.scheduler.runFrame(this.player);
  }

  protected override render(): Markup {
    const status = this.#status;
    const authorError = this.#formatFirstError("frame", "setup", "messages");
    if (status.kind !== "running" && status.kind !== "crashed") {
      return html`${renderAlert(authorError)}<slot></slot><slot name="caption"></slot>`;
    }
    const content = status.kind === "running" ? status.view.render() : this.#renderCrashedContent();
    return renderCard(content, {
      label: this.options.values.alt || this.localizedTitle,
      language: this.localeController.textLanguage,
      caption: this.options.values.caption,
      hasSlottedCaption: this.captionElements.length > 0,
      onSlotChange: this.#onSlotChange,
      isBare: this.options.values.bare,
      theme: this.themeController.theme,
      isFitted: this.#fitController.isEnabled,
      isPrinting: this.#renderMode === "print",
      authorError,
      editError: this.#formatFirstError("edit"),
      announcement: this.#eventController.getAnnouncement(content.summary),
      swatches: this.themeController.renderSwatches(),
    });
  }

  #renderCrashedContent(): FigureContent {
    const controls = renderButtonRow(renderButton(this.intl.formatMessage("common.reset"), () => this.reset()));
    return { scene: undefined, summary: this.intl.formatMessage("common.crashed"), controls };
  }

  #formatFirstError(...sources: ErrorSource[]): string {
    const error = sources.map((source) => this.errors.get(source)).find((candidate) => candidate !== undefined);
    return error === undefined ? "" : formatError(error);
  }

  protected override updated(): void {
    if (this.#status.kind !== "running") return;
    this.#renderKey = this.#status.view.getRenderKey?.();
    this.#requestNextFrame();
  }

  // The public members, which www/public.ts documents.

  /** The run, after any pending attribute changes have been applied. */
  get #flushedRun(): RunStore<S> {
    this.openNow();
    this.attributeController.flush();
    return this.run;
  }

  get ready(): Promise<void> {
    this.openNow();
    return this.whenReady;
  }

  get playing(): boolean {
    return this.run.isOpen && this.player?.isPlaying === true;
  }

  get messages(): Catalog | string | null {
    return this.localeController.messages;
  }

  set messages(messages: Catalog | string | null) {
    this.localeController.messages = messages;
  }

  highlight(meaning: Meaning | null): void {
    if (meaning !== null && !SEMANTIC_COLORS.includes(meaning)) {
      throw new Error(`meaning must be null, or one of ${SEMANTIC_COLORS.join(", ")}; received "${String(meaning)}"`);
    }
    this.themeController.setHighlight(meaning ?? undefined);
  }

  play(): void {
    if (this.#flushedRun.isOpen) this.player?.play();
    else this.#playbackOnOpen = "play";
  }

  pause(): void {
    if (this.#flushedRun.isOpen) this.player?.pause();
    else this.#playbackOnOpen = "pause";
  }

  step(count = 1): void {
    const run = this.#flushedRun;
    if (this.player) this.player.step(count);
    else run.movePlayhead((simulation) => simulation.step(count));
  }

  seek(step: number): void {
    const run = this.#flushedRun;
    if (this.player) this.player.seek(step);
    else run.movePlayhead((simulation) => simulation.seek(step));
  }

  reset(): void {
    if (this.#status.kind === "crashed") {
      this.run.recover();
      this.#status = { kind: "running", view: this.#status.view };
      this.errors.clear("frame");
    } else this.#flushedRun.edit((simulation) => simulation.reset());
  }

  configure(settings: object): void {
    this.#flushedRun.configure(settings as Values);
  }

  act(input: object): void {
    this.#flushedRun.edit((simulation) => simulation.act(input));
  }

  observe(fields?: readonly (keyof Observation<SimulationTypes>)[]): Observation<SimulationTypes> {
    this.#flushedRun.catchUp(createBudget(Infinity));
    const { simulation } = this.run;
    return fields === undefined ? simulation.observe() : simulation.observe(fields);
  }

  save(): SavedRun<object> {
    return this.#flushedRun.savedRun;
  }
}
