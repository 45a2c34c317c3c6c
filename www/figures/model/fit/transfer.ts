// What the figure and the viewer's page share for opening a table of choices.

/** Dispatched on the element, with a `File` or a string as its `detail`. */
export const OPEN_CHOICES_EVENT = "freewheel-open-choices";

/** Whether a file or a text is meant as a table, and not as a model. */
export function isTable(source: File | string): boolean {
  if (typeof source !== "string") return /\.(csv|tsv|txt|xlsx?|ods)$/i.test(source.name);
  return !/^\s*[[{]/.test(source) && /[,;\t].*[\r\n]+./.test(source.slice(0, 100_000));
}

/** The files of a drop or a paste, or else its text. A spreadsheet copies an image of the cells along with their text. */
export function listTransferredSources(data: DataTransfer | null): (File | string)[] {
  const files = [...(data?.files ?? [])];
  const text = data?.getData("text/plain") ?? "";
  const hasText = text.trim() !== "";
  return hasText && files.every(({ type }) => type.startsWith("image/")) ? [text] : files;
}
