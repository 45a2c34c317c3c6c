import { html, nothing, type ReactiveController } from "lit";
import type { FigureContent } from "../element/card.js";
import type { FigureContext } from "../element/figure-context.js";
import type { FigureElement } from "../element/figure-element.js";
import { type Markup, renderButton, renderButtonRow } from "../element/widgets.js";
import { newSeed } from "../engine/index.js";
import { type ExportOptions, ShareDrawer } from "./drawer.js";
import styles from "./footer.css";

type DrawerName = "more" | "share";

export interface FooterOptions extends ExportOptions {
  /** Renders figure-specific controls in the "More" drawer. */
  renderMoreControls?(): Markup;
  /** Replaces the default contents of "More", and hides the Instruments button. */
  renderReplacementControls?(): Markup;
  /** Whether the figure renders the undo buttons itself. */
  hasOwnUndoButtons?: boolean;
}

/** Renders Undo, and Redo if the redo stack is not empty. */
export function renderUndoButtons({ run, intl }: FigureContext): Markup {
  return [
    renderButton(intl.formatMessage("common.undo"), () => run.undo(), { disabled: !run.undoHistory.canUndo }),
    run.undoHistory.canRedo ? renderButton(intl.formatMessage("common.redo"), () => run.redo()) : nothing,
  ];
}

/** The tab row at the bottom of a figure, and the drawers that it opens. */
export class Footer implements ReactiveController {
  readonly #figure: FigureElement;
  readonly #shareDrawer: ShareDrawer;
  #openDrawer?: DrawerName;
  #hasJustOpened = false;

  constructor(figure: FigureElement) {
    this.#figure = figure;
    this.#shareDrawer = new ShareDrawer(figure);
    figure.addStyles(styles);
    figure.addController(this);
  }

  /** Scrolls a newly opened drawer into view, since it may lie outside an iframe or the viewport. */
  hostUpdated(): void {
    if (this.#hasJustOpened) this.#figure.renderRoot.querySelector(".drawer")?.scrollIntoView({ block: "nearest" });
    this.#hasJustOpened = false;
  }

  #renderTab(name: DrawerName): Markup {
    const toggleDrawer = (): void => {
      this.#openDrawer = this.#openDrawer === name ? undefined : name;
      this.#hasJustOpened = true;
    };
    const label = this.#figure.intl.formatMessage(`common.${name}`);
    return html`<button part=${name} aria-expanded=${this.#openDrawer === name} @click=${toggleDrawer}>${label}</button>`;
  }

  #renderInstrumentsButton(): Markup {
    const { options, intl } = this.#figure;
    const isPressed = options.values.instruments;
    // `more="none"` hides this button too.
    if (!options.hasInstruments || !options.getNames("more").length) return nothing;
    const label = intl.formatMessage("common.instruments");
    return html`<button part="instruments" aria-pressed=${isPressed} @click=${() => options.update({ instruments: !isPressed })}>${label}</button>`;
  }

  #renderFullscreenButton(): Markup {
    const figure = this.#figure;
    const { ownerDocument } = figure;
    const label = figure.intl.formatMessage("common.fullscreen");
    const toggleFullscreen = (): unknown =>
      figure.matches(":fullscreen") ? ownerDocument.exitFullscreen() : figure.requestFullscreen();
    return ownerDocument.fullscreenEnabled
      ? html`<button part="fullscreen" aria-label=${label} title=${label} @click=${toggleFullscreen}>
          <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4" /></svg>
        </button>`
      : nothing;
  }

  #renderMoreDrawer(footerOptions: FooterOptions): Markup {
    const { controls, options, intl } = this.#figure;
    if (footerOptions.renderReplacementControls) return footerOptions.renderReplacementControls();
    const newSeedButton = renderButton(intl.formatMessage("common.newSeed"), () =>
      controls.setValue("seed", newSeed()),
    );
    return [
      controls.render("more"),
      footerOptions.renderMoreControls?.(),
      options.getNames("more").includes("seed") ? renderButtonRow(newSeedButton) : nothing,
    ];
  }

  render(footerOptions: FooterOptions = {}): Pick<FigureContent, "tabs" | "drawer"> {
    const { options, run } = this.#figure;
    const showsUndo = !footerOptions.hasOwnUndoButtons && (run.undoHistory.canUndo || run.undoHistory.canRedo);
    const tabs = html`<div class="tabs">
      ${footerOptions.renderReplacementControls ? nothing : this.#renderInstrumentsButton()}
      ${options.getNames("more").length ? this.#renderTab("more") : nothing} ${this.#renderTab("share")}
      ${showsUndo ? renderUndoButtons(this.#figure) : nothing} ${this.#renderFullscreenButton()}
    </div>`;
    if (!this.#openDrawer) return { tabs };
    const contents =
      this.#openDrawer === "more" ? this.#renderMoreDrawer(footerOptions) : this.#shareDrawer.render(footerOptions);
    return { tabs, drawer: html`<div class="drawer" part="drawer">${contents}</div>` };
  }
}
