import { CarAgentBinding } from "../generated/car/bindings.js";
import type { MountainCarSettings } from "../generated/settings.js";
import { WasmHandle } from "./handle.js";

/** The `MountainCar` settings, with a `horizon` of up to 1,000, plus the environment's constraints. */
export interface CarAgentSettings extends MountainCarSettings {
  /** The minimum and maximum position, with a wall at each. `hill` spans it. Default: `[-2, 2]`. */
  range: readonly number[];
  /** The environment's maximum speed. Default: none. */
  speedLimit: number | null;
  /** Whether the car must stop at `goal`. If false, reaching it suffices. Default: `true`. */
  park: boolean;
}

/** The agent of a `MountainCar`, for an environment that you simulate. A call that throws has changed nothing. */
export class CarAgent {
  readonly #agent: WasmHandle<CarAgentBinding>;

  constructor(settings: Partial<CarAgentSettings> = {}) {
    this.#agent = new WasmHandle("CarAgent", () => new CarAgentBinding(settings));
  }

  /** Incorporates a reading, and returns the force for the next step. It assumes that the last force was applied. */
  drive(position: number, velocity: number): number {
    return this.#agent.use((agent) => agent.drive(position, velocity));
  }

  /** Starts a new episode, and retains the learned terrain. */
  reset(): void {
    this.#agent.use((agent) => agent.reset());
  }

  /** Frees the wasm memory without waiting for garbage collection. Idempotent. */
  free(): void {
    this.#agent.free();
  }
}
