import type { ReactiveController } from "lit";
import type { TimedInput } from "../../engine/index.js";
import { isJsonEqual } from "../../player/values.js";
import type { CarContext } from "./definition.js";
import { isDrivingInput } from "./driving-input.js";

/**
 * Pedals are on or off, so they cannot balance a slope. When they stop the car at the goal, this records the
 * engine forces that hold it there. A pedal press releases the hold, as does an edit after which the car is no
 * longer parked.
 */
export class HillHold implements ReactiveController {
  readonly #context: CarContext;
  /** The inputs from the last `#applyHoldingForces`, to distinguish them from forces set by a script or a link. */
  #holdingInputs: TimedInput[] = [];

  constructor(context: CarContext) {
    this.#context = context;
    context.addController(this);
  }

  /** Whether pedal inputs have parked the car at the current step, and there are no later inputs. */
  get #hasJustStopped(): boolean {
    const { observation, settings, inputs, lastInputStep } = this.#context.run;
    if (settings.agent !== "manual" || observation.parkedAt !== observation.step || lastInputStep > observation.step)
      return false;
    const hasHoldingForce = inputs.some(([step, name]) => step === observation.step && name === "force");
    return inputs.at(-1)?.[1] === "pedal" && !hasHoldingForce;
  }

  /** Whether a holding force is still applied to a car that is no longer parked. */
  get #isHoldStale(): boolean {
    const { observation, settings, inputs, lastInputStep } = this.#context.run;
    if (settings.agent !== "manual" || observation.parkedAt !== null || lastInputStep > observation.step) return false;
    const lastDrivingInput = inputs.findLast(isDrivingInput);
    return this.#holdingInputs.some((input) => isJsonEqual(input, lastDrivingInput));
  }

  #applyHoldingForces(): void {
    const { run } = this.#context;
    const forces = run.simulation.computeHoldingForces();
    if (!forces) return;
    const { inputs, step } = run.savedRun;
    this.#holdingInputs = forces.map((force, index) => [step + index, "force", force]);
    run.tryEdit((car) => car.restore({ inputs: [...inputs, ...this.#holdingInputs], step }));
    this.#context.player?.pause();
  }

  hostUpdated(): void {
    const { run } = this.#context;
    if (!run.isOpen || run.isStale || run.hasEditError) return;
    if (this.#hasJustStopped) this.#applyHoldingForces();
    else if (this.#isHoldStale) run.tryEdit((car) => car.act({ pedal: 0 }), "pedal");
  }
}
