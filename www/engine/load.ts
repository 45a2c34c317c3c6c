// The wasm is split into two modules, so that the car can start before the other simulations have loaded.

import { readWasm } from "#assets";
import * as car from "../generated/car/bindings.js";
import * as more from "../generated/more/bindings.js";

export type WasmPart = "car" | "more";
/** The functions that both modules export. */
type CommonBindings = Pick<typeof car, "newSeed" | "readValue" | "takePanic">;

const BINDINGS = { car, more };
const modulePromises = new Map<WasmPart, Promise<WebAssembly.Module>>();
const loadedBindings: CommonBindings[] = [];

async function compilePart(part: WasmPart): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await readWasm(part));
  } catch (error) {
    modulePromises.delete(part);
    // The text of a CSP error varies by browser, and does not always name the required keyword.
    if (/content.security|CSP|unsafe-eval/i.test(String(error))) {
      throw new Error("This page's Content Security Policy must allow 'wasm-unsafe-eval' in script-src.");
    }
    throw error;
  }
}

/** Compiles each of `parts` at most once, and instantiates them together when all have compiled. */
export async function load(...parts: WasmPart[]): Promise<void> {
  for (const part of parts) if (!modulePromises.has(part)) modulePromises.set(part, compilePart(part));
  const modules = await Promise.all(parts.map((part) => modulePromises.get(part) as Promise<WebAssembly.Module>));
  parts.forEach((part, index) => {
    BINDINGS[part].initSync({ module: modules[index] });
    if (!loadedBindings.includes(BINDINGS[part])) loadedBindings.push(BINDINGS[part]);
  });
}

/** Loads the WebAssembly from this script's directory. Idempotent. */
export function init(): Promise<void> {
  return load("car", "more");
}

/** Waits until a pending compilation of `part` settles. Never rejects. */
export async function waitForPart(part: WasmPart): Promise<void> {
  await modulePromises.get(part)?.catch(() => {});
}

/** The bindings of the first loaded module. Throws if none has loaded. */
export function getLoadedBindings(): CommonBindings {
  if (!loadedBindings.length) throw new Error("Freewheel has not loaded yet: await init() first.");
  return loadedBindings[0];
}

/** Returns and clears the message of the last panic. */
export function takePanic(): string | undefined {
  return loadedBindings.map((bindings) => bindings.takePanic()).find(Boolean);
}
