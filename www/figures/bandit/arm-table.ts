// Markup and list helpers shared by the rate editor and the A/B test's count fields.

import { html } from "lit";
import { type Markup, renderButton } from "../../element/widgets.js";
import type { Localizer } from "../../i18n/localizer.js";
import { bandit } from "./definition.js";

const { min: MIN_ARMS = 0, max: MAX_ARMS = 0 } = bandit.declaration.settings.rates;

/** `items`, truncated or padded with `padding` to `length`. */
export const resizeList = <Item>(items: Item[], length: number, padding: Item): Item[] =>
  Array.from({ length }, (_, index) => items[index] ?? padding);

/** `priors` resized to `length` arms with uniform priors. An empty list stays empty. */
export const resizePriors = (priors: number[][], length: number): number[][] =>
  priors.length ? resizeList(priors, length, [1, 1]) : [];

export function renderArmTable({ formatMessage }: Localizer, headings: string[], rows: Markup): Markup {
  return html`<table class="editor">
    <tr><th>${formatMessage("bandit.editor.arm")}</th>${headings.map((heading) => html`<th>${heading}</th>`)}</tr>
    ${rows}
  </table>`;
}

export function renderArmCountButtons(
  { formatMessage }: Localizer,
  armCount: number,
  setArmCount: (armCount: number) => void,
): Markup {
  return [
    renderButton(formatMessage("bandit.action.addArm"), () => setArmCount(armCount + 1), {
      disabled: armCount >= MAX_ARMS,
    }),
    renderButton(formatMessage("bandit.action.removeArm"), () => setArmCount(armCount - 1), {
      disabled: armCount <= MIN_ARMS,
    }),
  ];
}
