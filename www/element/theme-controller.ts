import { html, type ReactiveController, type TemplateResult } from "lit";
import { COLORS, type Color, type Palette } from "../draw/palette.js";
import { isJsonEqual } from "../player/values.js";
import {
  compositeColors,
  formatRgb,
  getBackgroundColor,
  getCanvasColor,
  isDark,
  type Rgb,
} from "./background-color.js";
import { getStyle } from "./dom.js";
import type { FigureContext } from "./figure-context.js";

/** Selects the light or dark theme, and builds the painters' palette from the computed CSS colors and font. */
export class ThemeController implements ReactiveController {
  theme: "light" | "dark" = "light";
  /** Replaced by a new object whenever the canvases must be repainted. */
  palette?: Palette;
  readonly #host: FigureContext;
  #highlighted?: Color;
  #abortController?: AbortController;
  #backgroundColor: Rgb = [255, 255, 255];
  /** The inputs of the last theme selection. */
  #themeKey = "";
  #isPaletteStale = true;

  constructor(host: FigureContext) {
    this.#host = host;
    host.addController(this);
  }

  /** A canvas cannot read custom properties, so each color is computed on a hidden element. */
  renderSwatches(): TemplateResult[] {
    return COLORS.map((color) => html`<i data-swatch class=${color}></i>`);
  }

  setHighlight(color?: Color): void {
    this.#highlighted = color;
    this.#host.requestUpdate();
  }

  hostConnected(): void {
    this.#themeKey = "";
    this.#abortController = new AbortController();
    const invalidatePalette = (): void => {
      this.palette &&= { ...this.palette };
      this.#host.requestUpdate();
    };
    this.#host.element.ownerDocument.fonts.addEventListener("loadingdone", invalidatePalette, {
      signal: this.#abortController.signal,
    });
  }

  hostDisconnected(): void {
    this.#abortController?.abort();
  }

  hostUpdate(): void {
    const themeKey = `${this.#host.options.values.theme} ${this.#host.renderMode} ${this.#highlighted}`;
    if (themeKey === this.#themeKey) return;
    this.#themeKey = themeKey;
    this.#selectTheme();
    this.#isPaletteStale = true;
  }

  hostUpdated(): void {
    if (this.#isPaletteStale) this.#readPalette();
  }

  /** Detects a change of the page's colors or font. */
  poll(): void {
    const previous = [this.theme, this.palette];
    this.#selectTheme();
    this.#readPalette();
    if (previous[0] === this.theme && previous[1] === this.palette) return;
    this.#isPaletteStale = true;
    this.#host.requestUpdate();
  }

  get #isHighContrast(): boolean {
    return matchMedia("(forced-colors: active)").matches;
  }

  #selectTheme(): void {
    const requestedTheme = this.#host.options.values.theme;
    if (this.#host.renderMode === "print") this.#backgroundColor = compositeColors();
    else if (this.#isHighContrast) this.#backgroundColor = compositeColors(getCanvasColor(this.#host.element));
    else if (requestedTheme === "auto") this.#backgroundColor = getBackgroundColor(this.#host.element);
    else
      this.#backgroundColor = this.#getCompatibleBackground(
        getBackgroundColor(this.#host.element),
        requestedTheme === "dark",
      );
    this.theme = isDark(this.#backgroundColor) ? "dark" : "light";
  }

  /** Returns `backgroundColor` if it matches the requested theme, and otherwise black or white. */
  #getCompatibleBackground(backgroundColor: Rgb, isDarkTheme: boolean): Rgb {
    return isDark(backgroundColor) === isDarkTheme ? backgroundColor : compositeColors(isDarkTheme ? "black" : "white");
  }

  #readPalette(): void {
    const styles = [...this.#host.renderRoot.querySelectorAll("[data-swatch]")].map((swatch) => getStyle(swatch));
    if (!styles.length) return;
    const colors = Object.fromEntries(COLORS.map((name, index) => [name, styles[index].color]));
    // `paper` must be opaque, because painters use it to mask marks and exports use it as their background.
    const paper = formatRgb(compositeColors(formatRgb(this.#backgroundColor), colors.paper));
    const mode = { dark: this.theme === "dark", highlighted: this.#highlighted, highContrast: this.#isHighContrast };
    const palette = { ...colors, ...mode, paper, font: styles[0].fontFamily } as Palette;
    if (!isJsonEqual(palette, this.palette)) this.palette = palette;
    this.#isPaletteStale = false;
  }
}
