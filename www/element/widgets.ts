// Templates for native controls. Each is controlled: a render resets it to the value that is passed in.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { clamp } from "../draw/geometry.js";
import type { Localizer } from "../i18n/localizer.js";
import { roundSignificant } from "../i18n/number-formats.js";
import { memoize } from "../player/memoize.js";
import type { OptionField } from "./definition.js";

/** Any value that Lit can render, including `nothing`. */
export type Markup = TemplateResult | string | symbol | undefined | Markup[];
export type FieldEvent = Event & { target: HTMLInputElement };

/** The stops of a logarithmic slider in each power of ten. */
const LOG_SLIDER_MANTISSAS = [1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9];

const getReducedMotionQuery = memoize(() => matchMedia("(prefers-reduced-motion)"));
export const prefersReducedMotion = (): boolean => getReducedMotionQuery().matches;

export function renderButton(
  label: string,
  onClick: () => unknown,
  state: { pressed?: boolean; disabled?: boolean } = {},
): Markup {
  // Uses `aria-disabled`, because a button with `disabled` loses the keyboard focus.
  return html`<button part="button" aria-pressed=${state.pressed ?? nothing} aria-disabled=${state.disabled || nothing}
    @click=${() => state.disabled || onClick()}>${label}</button>`;
}

/** A row of buttons, or nothing if there are none. */
export const renderButtonRow = (...items: Markup[]): Markup => renderGroup("buttons", items);

/** A row of panels, which wraps in a narrow container. */
export const renderRow = (...panels: Markup[]): Markup => renderGroup("row", panels);

export function renderGroup(className: string, items: Markup[]): Markup {
  const isEmpty = (items as unknown[]).flat(2).every((item) => !item || item === nothing);
  return isEmpty ? nothing : html`<div class=${className}>${items}</div>`;
}

export function renderAlert(message: string): Markup {
  return message ? html`<p role="alert" part="error" dir="auto">${message}</p>` : nothing;
}

/** Renders a sentence that reports a job's result. */
export function renderResult(text: string): Markup {
  return html`<p class="result" part="result" data-pictured>${text}</p>`;
}

export function renderLabelledControl(label: string, input: Markup): Markup {
  return html`<label class="control" part="control"><span>${label}</span>${input}</label>`;
}

function getLogarithmicStops(min: number, max: number): number[] {
  const stops: number[] = [];
  for (let exponent = Math.floor(Math.log10(min)); exponent <= Math.log10(max); exponent++) {
    stops.push(...LOG_SLIDER_MANTISSAS.map((mantissa) => roundSignificant(mantissa * 10 ** exponent, 2)));
  }
  return stops.filter((stop) => stop >= min && stop <= max);
}

/** If `defaultValue` is between stops or out of range, the position that displays it selects it exactly. */
export function renderSlider(
  { formatCount, formatSignificant }: Localizer,
  field: OptionField,
  value: number,
  onChange: (newValue: number) => void,
  defaultValue?: number,
): Markup {
  const [min, max, step] = field.slider as [number, number, number];
  const stops = step ? undefined : getLogarithmicStops(min, max);
  const findStop = (target: number): number => Math.max(0, stops?.findLastIndex((stop) => stop <= target) ?? 0);
  const getStopIndex = (target: number): number =>
    stops ? findStop(target) : Math.round((clamp(target, min, max) - min) / step);
  const sliderValue = stops ? findStop(value) : value;
  const text = field.whole ? formatCount(value) : formatSignificant(value);
  const onInput = ({ target }: FieldEvent): void => {
    const selected = stops?.[target.valueAsNumber] ?? target.valueAsNumber;
    onChange(
      defaultValue !== undefined && getStopIndex(selected) === getStopIndex(defaultValue) ? defaultValue : selected,
    );
  };
  return html`<label class="control slider-control" part="control" title=${field.meaning}>
    <span class="slider-box">
      <span><span>${field.label}</span><b aria-hidden="true">${text}</b></span>
      <input type="range" part="slider" aria-label=${field.label ?? nothing} aria-valuetext=${text}
        min=${stops ? 0 : min} max=${stops ? stops.length - 1 : max} step=${step || 1}
        .value=${live(String(sliderValue))} @input=${onInput} />
    </span>
    <small aria-hidden="true"><span>${field.ends?.[0]}</span><span>${field.ends?.[1]}</span></small>
  </label>`;
}

/** `choices` maps each value to its label. */
export function renderSelect(
  label: string,
  choices: Record<string, string>,
  value: string,
  onChange: (newValue: string) => void,
): Markup {
  const renderOption = ([name, text]: [string, string]): Markup =>
    html`<option value=${name} .selected=${live(name === value)}>${text}</option>`;
  return html`<select aria-label=${label} @change=${({ target }: FieldEvent) => onChange(target.value)}>
    ${Object.entries(choices).map(renderOption)}
  </select>`;
}

export function renderSwitch(field: OptionField, value: boolean, onChange: (newValue: boolean) => void): Markup {
  return html`<label class="switch" part="control" title=${field.meaning}>
    <input type="checkbox" role="switch" .checked=${live(value)} @change=${({ target }: FieldEvent) => onChange(target.checked)} />
    ${field.label}
  </label>`;
}
