// All calls into the wasm go through this module, which converts traps to descriptive errors.

import { getLoadedBindings, takePanic } from "./load.js";

/** An internal error in the wasm (a panic or an allocation failure), as opposed to a validation error. */
class WasmTrapError extends Error {
  constructor(trap: WebAssembly.RuntimeError) {
    const reason = takePanic() ?? `${trap.message}; it may have run out of memory`;
    super(`Freewheel has failed: ${reason}`, { cause: trap });
  }
}

/** Calls `callback`, and rethrows a wasm trap as an `Error` with the panic message. Throws if no wasm has loaded. */
export function callWasm<Result>(callback: () => Result): Result {
  getLoadedBindings();
  try {
    return callback();
  } catch (error) {
    throw error instanceof WebAssembly.RuntimeError ? new WasmTrapError(error) : error;
  }
}

/** Owns an object in the wasm's memory. */
export class WasmHandle<Binding extends { free(): void }> {
  readonly #displayName: string;
  #binding: Binding | undefined;
  #trapError: WasmTrapError | undefined;

  /** `displayName` identifies the object in error messages. */
  constructor(displayName: string, create: () => Binding) {
    this.#displayName = displayName;
    this.#binding = callWasm(create);
  }

  use<Result>(callback: (binding: Binding) => Result): Result {
    const binding = this.#binding;
    if (!binding)
      throw this.#trapError ?? new Error(`This ${this.#displayName} has been freed, and can no longer be used.`);
    try {
      return callWasm(() => callback(binding));
    } catch (error) {
      if (error instanceof WasmTrapError) {
        // A trap leaves the object in an inconsistent state, so it can be neither used nor freed.
        this.#trapError = error;
        this.#binding = undefined;
      }
      throw error;
    }
  }

  free(): void {
    this.#binding?.free();
    this.#binding = undefined;
  }
}
