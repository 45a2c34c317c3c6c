// Bundles the TypeScript and CSS of www into the scripts in dist.

import { globSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { ROOT_DIRECTORY } from "../shell.mjs";
import { WASM_FILES } from "./wasm.mjs";

/** The oldest browsers that the manual supports. */
const BROWSER_TARGETS = ["chrome111", "firefox121", "safari16.4", "ios16.4"];

/** The engine's class names appear in users' error messages and consoles. */
const UNMINIFIED = { minify: false, keepNames: true };

/** The modules that a page loads on first use, by their file in dist. */
const ON_DEMAND_MODULES = {
  "freewheel-images.js": "www/share/images/index.ts",
  "freewheel-de.js": "www/generated/locales/de.ts",
};
const SOURCE_BUNDLE = join(ROOT_DIRECTORY, "node_modules/.cache/freewheel/source.mjs");

/** Runs esbuild in memory. `options` override the project's defaults. */
export const runEsbuild = (options) =>
  build({ bundle: true, minify: true, format: "esm", target: BROWSER_TARGETS, write: false, ...options });

/** Returns the text of one bundled entry point. */
export const bundle = async (entry, options) =>
  (await runEsbuild({ entryPoints: [entry], ...options })).outputFiles[0].text;

/** Imports a stylesheet as text for a shadow root, after lowering it to `BROWSER_TARGETS`. */
export const stylesAsText = {
  name: "styles-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await bundle(path), loader: "text" }));
  },
};

/** Code splitting makes a chunk for each set of entry points that share code, so these are bundled separately. */
const externalOnDemandModules = {
  name: "external-on-demand-modules",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const source = resolve(resolveDir, path).replace(/\.js$/, ".ts");
      const file = Object.keys(ON_DEMAND_MODULES).find((name) => resolve(ON_DEMAND_MODULES[name]) === source);
      return file && { path: `./${file}`, external: true };
    });
  },
};

/** Returns the esbuild options that embed both wasm files, gzipped and in base64. */
function getInlineWasmOptions() {
  const encode = (file) => gzipSync(readFileSync(`dist/${file}`), { level: 9 }).toString("base64");
  const encoded = Object.fromEntries(Object.entries(WASM_FILES).map(([part, file]) => [part, encode(file)]));
  return { alias: { "#assets": "./www/assets/inline.ts" }, define: { PACKED_WASM: JSON.stringify(encoded) } };
}

/** Returns a self-contained script that is valid as a classic script, as a module and inside a script tag. */
async function bundleInlineScript(inlineWasmOptions) {
  const body = await bundle("www/freewheel.ts", { plugins: [stylesAsText], ...inlineWasmOptions });
  // An HTML parser treats these two sequences as the start of a nested script.
  const escaped = body.replaceAll("<!--", "\\x3c!--").replaceAll("<script", "\\x3cscript");
  // "Download this figure" reads the script's source with `freewheelScript.toString()`, so it works offline.
  return `(function freewheelScript(){"use strict";${escaped}})()\n`;
}

/** Returns the car's script, the other figures' script and their shared chunk, by file name. */
async function bundlePageScripts() {
  const { outputFiles } = await runEsbuild({
    entryPoints: { freewheel: "www/freewheel.ts", "freewheel-more": "www/figures/lazy-figures.ts" },
    plugins: [stylesAsText, externalOnDemandModules],
    splitting: true,
    outdir: "dist",
    chunkNames: "freewheel-[name]",
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
}

/** Returns the text of every script in dist, by file name. */
export async function bundleScripts() {
  const inlineWasmOptions = getInlineWasmOptions();
  return {
    "engine.js": await bundle("www/engine/index.ts", UNMINIFIED),
    // Vite 7's dev server moves a package's scripts away from its wasm, so the development export embeds it.
    "engine-inline.js": await bundle("www/engine/index.ts", { ...UNMINIFIED, ...inlineWasmOptions }),
    ...(await bundlePageScripts()),
    ...Object.fromEntries(
      await Promise.all(Object.entries(ON_DEMAND_MODULES).map(async ([file, entry]) => [file, await bundle(entry)])),
    ),
    "freewheel-inline.js": await bundleInlineScript(inlineWasmOptions),
  };
}

/** Bundles every library module of www behind a lazy loader, unless `SOURCE_BUNDLE` is newer than its inputs. */
async function updateSourceBundle() {
  const cwd = join(ROOT_DIRECTORY, "www");
  const getModifiedTime = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const inputs = [import.meta.filename, ...globSync("**", { cwd }).map((path) => join(cwd, path))];
  if (getModifiedTime(SOURCE_BUNDLE) > Math.max(...inputs.map(getModifiedTime))) return;

  const loaders = globSync("{draw,element,engine,figures,i18n,player,share}/**/*.ts", { cwd })
    .map((path) => path.replaceAll("\\", "/"))
    .map((path) => `"${path}": () => require("./${path}")`);
  const { outputFiles } = await runEsbuild({
    stdin: { contents: `export default { ${loaders.join()} };`, resolveDir: cwd },
    plugins: [stylesAsText],
    // The engine resolves the wasm files against this URL.
    define: { "import.meta.url": JSON.stringify(pathToFileURL(join(ROOT_DIRECTORY, "dist/engine.js"))) },
    minify: false,
  });
  // The rename is atomic, so a concurrent test process never reads a partial file.
  mkdirSync(dirname(SOURCE_BUNDLE), { recursive: true });
  writeFileSync(`${SOURCE_BUNDLE}.${process.pid}`, outputFiles[0].text);
  renameSync(`${SOURCE_BUNDLE}.${process.pid}`, SOURCE_BUNDLE);
}

let sourceBundleImport;

/** Returns the merged exports of modules that need no DOM. `paths` are relative to www. All callers share one bundle. */
export async function importSource(...paths) {
  sourceBundleImport ??= updateSourceBundle().then(() => import(pathToFileURL(SOURCE_BUNDLE).href));
  const { default: loaders } = await sourceBundleImport;
  const loadModule = (path) => {
    const load = loaders[path.replace(/\.js$/, ".ts")];
    if (!load) throw new Error(`importSource: "${path}" is not a module in www`);
    return load();
  };
  return Object.assign({}, ...paths.map(loadModule));
}
