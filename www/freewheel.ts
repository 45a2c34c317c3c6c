// The browser entry point. It is a no-op without `customElements`, or if the elements are already defined.

// The bundler compiles `require` to a lazy synchronous import. `import()` would define the elements too late
// for a module that imports this one and uses them synchronously.
declare function require(path: string): unknown;

if (globalThis.customElements && !customElements.get("freewheel-car")) require("./figures/register.js");
