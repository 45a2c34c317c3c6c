import { DiscreteAgentBinding } from "../generated/more/bindings.js";
import type { Policies } from "../generated/observations.js";
import { type DirichletCounts, type DiscreteModel, type ParameterValues, toJson } from "./discrete-model.js";
import { WasmHandle } from "./handle.js";

/** An active inference agent for any discrete model. A call that throws has changed nothing. */
export class DiscreteAgent {
  readonly #agent: WasmHandle<DiscreteAgentBinding>;

  /** `parameters` override the model's values. */
  constructor(model: DiscreteModel | string, parameters: ParameterValues = {}) {
    this.#agent = new WasmHandle("DiscreteAgent", () => new DiscreteAgentBinding(toJson(model), parameters));
  }

  /** Updates the belief, and then the counts, from one outcome for each modality, or `null` for no observation. */
  observe(outcomes: readonly (number | null)[]): void {
    this.#agent.use((agent) => agent.observe(outcomes));
  }

  /** Propagates the belief through B, given one action for each factor. */
  act(actions: readonly number[]): void {
    this.#agent.use((agent) => agent.act(actions));
  }

  /** Evaluates every policy from the current belief. */
  plan(): Policies {
    return this.#agent.use((agent) => agent.plan());
  }

  /** The marginal belief about each hidden factor. */
  beliefs(): number[][] {
    return this.#agent.use((agent) => agent.beliefs());
  }

  /** The probability of selecting each joint action under `action_selection`, in row-major order. */
  moveChances(): Float64Array {
    return this.#agent.use((agent) => agent.moveChances());
  }

  /** The indices, in `moveChances()`, of the joint actions that a policy takes now. */
  allowedMoves(): number[] {
    return this.#agent.use((agent) => agent.allowedMoves());
  }

  /** The current pA, pB and pD. */
  counts(): DirichletCounts {
    return this.#agent.use((agent) => agent.counts()) as DirichletCounts;
  }

  /** Updates pD from all of the trial's outcomes, and then resets. Call it after observing the last of them. */
  endTrial(): void {
    this.#agent.use((agent) => agent.endTrial());
  }

  /** Resets the belief to D and starts a new trial. It keeps the counts, and learns nothing. */
  reset(): void {
    this.#agent.use((agent) => agent.reset());
  }

  /** Frees the wasm memory without waiting for garbage collection. Idempotent. */
  free(): void {
    this.#agent.free();
  }
}
