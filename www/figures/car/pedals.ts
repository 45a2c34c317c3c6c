import { html, type ReactiveController } from "lit";
import { getArrowDirection } from "../../element/keys.js";
import { isPrimaryPress } from "../../element/pointer.js";
import type { Markup } from "../../element/widgets.js";
import type { Player } from "../../player/player.js";
import type { CarContext } from "./definition.js";
import { isDrivingInput } from "./driving-input.js";

/** Elements that handle the left and right arrow keys themselves. */
const ARROW_KEY_CONSUMER_SELECTOR = "input, textarea, .keeps-arrows";

/** The reverse and forward pedals. If several keys or pointers are held, the most recent one applies. */
export class Pedals implements ReactiveController {
  readonly #context: CarContext;
  readonly #player: Player;
  readonly #isDriving: () => boolean;
  /** The direction (−1 or 1) of each held key code or pointer id, oldest first. */
  readonly #directionsBySource = new Map<string | number, number>();
  #listenerAbortController?: AbortController;
  /** The step of the last press, until its release is recorded. */
  #pressStep?: number;

  constructor(context: CarContext, player: Player, isDriving: () => boolean) {
    this.#context = context;
    this.#player = player;
    this.#isDriving = isDriving;
    context.addController(this);
  }

  hostConnected(): void {
    this.#listenerAbortController = new AbortController();
    const options = { signal: this.#listenerAbortController.signal, capture: true };
    const root = this.#context.renderRoot as HTMLElement;
    root.addEventListener("keydown", (event) => this.#onKeyDown(event), options);
    root.addEventListener("keyup", ({ code }) => this.#releasePedal(code), options);
    // No `keyup` arrives once the focus has left the figure.
    const onFocusOut = ({ relatedTarget }: FocusEvent): void => {
      if (root.contains(relatedTarget as Node | null)) return;
      for (const source of this.#directionsBySource.keys()) if (typeof source === "string") this.#releasePedal(source);
    };
    root.addEventListener("focusout", onFocusOut, options);
  }

  hostDisconnected(): void {
    this.#listenerAbortController?.abort();
    this.#directionsBySource.clear();
  }

  /** Records the release of a press shorter than one step, once that step has run. */
  hostUpdated(): void {
    if (!this.#context.run.isOpen) return;
    if (!this.#isDriving()) {
      this.#directionsBySource.clear();
      this.#pressStep = undefined;
    } else if (this.#directionsBySource.size) this.#reapplyHeldPedal();
    else if (this.#pressStep !== undefined) this.#recordRelease();
  }

  get #direction(): number {
    return [...this.#directionsBySource.values()].at(-1) ?? 0;
  }

  /** Sets `pedal` to the held direction. Call it after any input, which drops later inputs such as a release. */
  sync(): void {
    const { run } = this.#context;
    if (!this.#isDriving()) return;
    const step = run.simulation.destination;
    const lastDrivingInput = run.inputs.findLast((input) => input[0] <= step && isDrivingInput(input));
    const hasLaterInputs = run.lastInputStep > step;
    const isHillHoldActive = lastDrivingInput?.[1] === "force" && run.observation.parkedAt !== null;
    if (!hasLaterInputs && !isHillHoldActive && (lastDrivingInput?.[2] ?? 0) !== this.#direction)
      run.tryEdit((car) => car.act({ pedal: this.#direction }), "pedal");
  }

  /** Reset and Undo replace the inputs even while a pedal is held. */
  #reapplyHeldPedal(): void {
    if (this.#player.isPlaying && !this.#context.run.hasEditError) this.sync();
  }

  #recordPress(): void {
    const { run } = this.#context;
    if (run.observation.finished || !run.tryEdit((car) => car.act({ pedal: this.#direction }), "pedal")) return;
    this.#pressStep = run.simulation.destination;
    this.#player.resume();
  }

  #pressPedal(source: string | number, direction: number): void {
    if (this.#directionsBySource.get(source) === direction) return;
    this.#directionsBySource.delete(source);
    this.#directionsBySource.set(source, direction);
    this.#recordPress();
  }

  #releasePedal(source: string | number): void {
    if (!this.#directionsBySource.delete(source)) return;
    if (this.#directionsBySource.size) this.#recordPress();
    else this.#recordRelease();
    this.#context.requestUpdate();
  }

  #recordRelease(): void {
    if (this.#player.isPlaying && this.#context.run.simulation.destination === this.#pressStep) return;
    this.#pressStep = undefined;
    this.sync();
  }

  #onKeyDown(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const isActivationKey = event.key === " " || event.key === "Enter";
    const direction = isActivationKey ? Number(target.dataset.direction) : getArrowDirection(event)?.[0];
    if (!direction || !this.#isDriving() || target.matches(ARROW_KEY_CONSUMER_SELECTOR)) return;
    event.preventDefault();
    this.#pressPedal(event.code, direction);
  }

  /** The container captures the pointer, so that it can slide from one pedal to the other. */
  readonly #onPointerEvent = (event: PointerEvent): void => {
    const pedals = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown" && isPrimaryPress(event) && event.target !== pedals)
      pedals.setPointerCapture(event.pointerId);
    if (!pedals.hasPointerCapture(event.pointerId)) return;
    const { left, width } = pedals.getBoundingClientRect();
    this.#pressPedal(event.pointerId, event.clientX < left + width / 2 ? -1 : 1);
  };

  render(): Markup {
    const { formatMessage } = this.#context.intl;
    const renderPedal = (label: string, direction: number): Markup =>
      html`<button part="button" data-direction=${direction} aria-pressed=${this.#direction === direction}>${label}</button>`;
    return html`<div class="pedals" @pointerdown=${this.#onPointerEvent} @pointermove=${this.#onPointerEvent}
      @lostpointercapture=${({ pointerId }: PointerEvent) => this.#releasePedal(pointerId)}
      @contextmenu=${(event: Event) => event.preventDefault()}>
      ${renderPedal(formatMessage("car.pedal.reverse"), -1)}${renderPedal(formatMessage("car.pedal.forward"), 1)}
    </div>`;
  }
}
