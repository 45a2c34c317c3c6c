import { readValue } from "../../engine/index.js";
import type { ModelContext } from "./definition.js";

/** Parses the text of a number field. If it is invalid, the error is displayed and the result is undefined. */
export function readTypedNumber(run: ModelContext["run"], name: string, text: string): number | undefined {
  try {
    const value = readValue(name, { kind: "number", min: -1e9, max: 1e9 }, text) as number;
    run.reportError(undefined);
    return value;
  } catch (error) {
    run.reportError(error);
  }
}
