import { html, nothing } from "lit";
import type { Markup } from "../../element/widgets.js";
import type { Visit } from "../../engine/index.js";
import type { PlainMessageKey } from "../../i18n/localizer.js";
import type { BanditContext } from "./definition.js";
import { getArmLetter } from "./messages.js";

/** One button for each arm, with the outcome of `visit` on the pulled one. `background` is rendered behind them. */
export function renderArmButtons(
  { intl: { formatMessage }, options }: BanditContext,
  names: string[],
  visit: Visit | null,
  pullArm: (arm: number) => void,
  background: Markup,
): Markup {
  const { look, bare } = options.values;
  const renderOutcome = (isSuccess: boolean): Markup =>
    html`<span class="outcome ${isSuccess ? "clicked" : ""}">${formatMessage("bandit.arm.outcome", { isSuccess })}</span>`;
  const renderArmButton = (name: string, arm: number): Markup => {
    const hasSlogan = look === "shop" && name === getArmLetter(arm);
    const text = hasSlogan ? formatMessage(`bandit.slogan.${name.toLowerCase()}` as PlainMessageKey) : name;
    const label = hasSlogan
      ? formatMessage("bandit.arm.show", { name, slogan: text })
      : formatMessage("bandit.arm.choose", { name });
    return html`<div>
      <button class="arm-button" data-pictured dir="auto" aria-label=${label} @click=${() => pullArm(arm)}><span>${text}</span></button>
      ${visit?.button === arm ? renderOutcome(visit.clicked) : nothing}
    </div>`;
  };
  return html`<div class="arm-column ${look}">
    ${background}
    <div class="arm-buttons" data-pictured ?inert=${bare}>${names.map(renderArmButton)}</div>
  </div>`;
}
