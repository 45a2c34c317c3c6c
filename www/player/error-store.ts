/**
 * The error sources, by decreasing severity: `frame` (an exception that stops the figure), `setup` (loading
 * and attribute validation), `messages` (an author's invalid messages) and `edit` (a rejected user edit).
 */
export const ERROR_SOURCES = ["frame", "setup", "messages", "edit"] as const;
export type ErrorSource = (typeof ERROR_SOURCES)[number];

/** The errors that a figure displays: the latest from each source, until that source clears it. */
export class ErrorStore {
  readonly #errors = new Map<ErrorSource, unknown>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get(source: ErrorSource): unknown {
    return this.#errors.get(source);
  }

  report(source: ErrorSource, error: unknown): void {
    this.#errors.set(source, error);
    this.#onChange();
  }

  clear(source: ErrorSource): void {
    if (this.#errors.delete(source)) this.#onChange();
  }
}
