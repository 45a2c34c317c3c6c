// The implementation of `#assets` for the self-contained build, which embeds the wasm in the script.

/** The build defines this as each part of the wasm, gzipped and in base64. */
declare const PACKED_WASM: Record<"car" | "more", string>;
/** The build wraps the whole script in this function. */
declare function freewheelScript(): void;

export async function readWasm(part: "car" | "more"): Promise<BufferSource> {
  const compressed = new Blob([Uint8Array.from(atob(PACKED_WASM[part]), (character) => character.charCodeAt(0))]);
  return new Response(compressed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** A classic script has no `import.meta.url`, so this finds its script element. */
export function getScriptUrl(): string {
  return document.querySelector<HTMLScriptElement>('script[src*="freewheel-inline.js"]')?.src ?? "";
}

/** Uses `Function.prototype.toString`, so that it needs no network request. */
export async function readInlineScript(): Promise<string> {
  return `(${freewheelScript})()`;
}
