// The markup around every figure.

import { html, nothing } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { type Markup, renderAlert } from "./widgets.js";

/** The sections of a figure's card, from top to bottom. */
export interface FigureContent {
  scene: Markup;
  /** A one-sentence description of the current state. Also the card's accessible description. */
  summary: string;
  controls?: Markup;
  details?: Markup;
  tabs?: Markup;
  /** Rendered below the height that the page has reserved. */
  drawer?: Markup;
  /** Whether the card may be shorter than the reserved height. */
  compact?: boolean;
}

export interface CardState {
  label: string;
  /** The language of the text. */
  language: string;
  caption: string;
  hasSlottedCaption: boolean;
  onSlotChange(): void;
  /** Whether only the picture and the caption are displayed. */
  isBare: boolean;
  theme: "light" | "dark";
  isFitted: boolean;
  isPrinting: boolean;
  /** Displayed above the scene. */
  authorError: string;
  /** Displayed below the controls. */
  editError: string;
  announcement: string;
  swatches: Markup;
}

const renderCaption = ({ caption, hasSlottedCaption, onSlotChange }: CardState): Markup =>
  html`<div part="caption" data-pictured ?hidden=${!caption && !hasSlottedCaption}>
    <slot name="caption" @slotchange=${onSlotChange}>${caption}</slot>
  </div>`;

export function renderCard(content: FigureContent, state: CardState): Markup {
  const { scene, summary, controls, details, tabs, drawer, compact = false } = content;
  const { label, language, theme, isFitted, isPrinting, isBare, authorError, editError, announcement, swatches } =
    state;
  const classes = classMap({
    card: true,
    dark: theme === "dark",
    fit: isFitted,
    printing: isPrinting,
    bare: isBare,
    compact,
  });
  return html`<div class=${classes} part="card" lang=${language} role="group" aria-label=${label} aria-describedby="summary">
    <div class="stage">
      ${renderAlert(authorError)} ${scene}
      <p id="summary" part="sentence" class=${isBare ? "visually-hidden" : nothing} ?data-pictured=${!isBare}>${summary}</p>
      ${isBare ? nothing : controls} ${details} ${renderCaption(state)} ${isBare ? nothing : tabs}
    </div>
    <div class="below">${isBare ? nothing : drawer}${renderAlert(editError)}</div>
    <div class="visually-hidden"><span role="status">${announcement}</span>${swatches}</div>
  </div>`;
}
