// The implementation of `#assets` for the builds that load the wasm from a file next to the script.

declare const process: { getBuiltinModule(name: "fs"): { readFileSync(url: URL): ArrayBuffer } };

async function fetchBytes(url: URL, isExpectedFormat: (bytes: Uint8Array) => boolean): Promise<ArrayBuffer> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = await response.arrayBuffer();
    if (!isExpectedFormat(new Uint8Array(bytes)))
      throw new Error(`unexpected content, of type ${response.headers.get("content-type") ?? "unknown"}`);
    return bytes;
  } catch (error) {
    throw new Error(`Could not load ${url} (${(error as Error).message}).`);
  }
}

/** Reads the wasm as bytes, without streaming compilation, so that the server's content type is irrelevant. */
export async function readWasm(part: "car" | "more"): Promise<BufferSource> {
  // Bundlers detect assets only in the literal form `new URL("…", import.meta.url)`.
  const url =
    part === "car" ? new URL("./freewheel.wasm", import.meta.url) : new URL("./freewheel-more.wasm", import.meta.url);
  if (url.protocol === "file:" && typeof process === "object") {
    return process.getBuiltinModule("fs").readFileSync(url);
  }
  return fetchBytes(url, (bytes) => bytes[0] === 0 && bytes[1] === "a".charCodeAt(0));
}

/** The URL of the entry script, of which this module is a chunk. */
export const getScriptUrl = (): string => import.meta.url.replace("/freewheel-chunk.js", "/freewheel.js");

/** The source text of the self-contained script. */
export async function readInlineScript(): Promise<string> {
  const url = new URL("./freewheel-inline.js", import.meta.url);
  return new TextDecoder().decode(await fetchBytes(url, (bytes) => bytes[0] !== "<".charCodeAt(0)));
}
