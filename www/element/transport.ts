import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Localizer } from "../i18n/localizer.js";
import type { Player } from "../player/player.js";
import type { FigureContext } from "./figure-context.js";
import { type FieldEvent, type Markup, prefersReducedMotion } from "./widgets.js";

const ICON_PATHS = {
  play: "M8 4l13 8-13 8z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  step: "M5 5l10 7-10 7zm11 0h3v14h-3z",
  reset: "M12 4V1L7 5.2l5 4.3v-3a5.5 5.5 0 1 1-5.5 5.5H4a8 8 0 1 0 8-8z",
};

function renderIconButton(intl: Localizer, icon: keyof typeof ICON_PATHS, onClick: () => unknown): Markup {
  const label = intl.formatMessage(`common.${icon}`);
  return html`<button class="icon-button" part="button" aria-label=${label} title=${label} @click=${onClick}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICON_PATHS[icon]} /></svg>
  </button>`;
}

/** Renders the play, step and reset buttons and the time slider. A figure's `time.*` messages name its steps. */
export function renderTransport(
  { run, intl }: Pick<FigureContext, "run" | "intl">,
  player: Player,
  onReset: () => unknown = () => player.restart(),
): Markup {
  const { endStep, isPlaying } = player;
  const step = Math.min(player.destination, endStep);
  const spokenValue = intl.formatMessage(intl.getFigureKey("common.time.spoken"), { step, end: endStep });
  const position = intl.formatRichMessage(intl.getFigureKey("common.time.position"), {
    step: html`<b>${intl.formatCount(run.observation.step)}</b>`,
  });
  return html`<div class="transport" part="transport">
    ${isPlaying ? renderIconButton(intl, "pause", () => player.pause()) : renderIconButton(intl, "play", () => player.play())}
    ${renderIconButton(intl, "step", () => player.step(1, !prefersReducedMotion()))}
    ${renderIconButton(intl, "reset", onReset)}
    <input type="range" part="slider" aria-label=${intl.formatMessage("common.time.label")} aria-valuetext=${spokenValue}
      max=${endStep} .value=${live(String(step))} @input=${({ target }: FieldEvent) => player.scrub(target.valueAsNumber)} />
    <span aria-hidden="true" dir="auto">${position}</span>
  </div>`;
}
