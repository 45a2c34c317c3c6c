/** Whether an attribute's `text` is JSON, and not the URL of a file. */
export const isInlineJson = (text: string): boolean => /^\s*[{[]/.test(text);

/** Fetches the file at `url`. `attribute` names the source of the URL in an error. */
export async function fetchText(attribute: string, url: string): Promise<string> {
  const throwLoadError = (reason: string): never => {
    throw new Error(`${attribute} “${url}” could not be loaded: ${reason}`);
  };
  const response = await fetch(url).catch(() =>
    throwLoadError("the server is unreachable, or does not allow cross-origin requests from this page"),
  );
  return response.ok ? response.text() : throwLoadError(`the server responded with status ${response.status}`);
}
