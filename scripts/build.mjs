// Builds dist (the npm package) and site (the article), after installing any missing dependency.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { installPackages, installWasmTarget } from "./setup.mjs";
import { exitWithError, logStep, ROOT_DIRECTORY } from "./shell.mjs";

process.chdir(ROOT_DIRECTORY);
installWasmTarget();
installPackages();

// These modules import npm packages, so they cannot be imported before `installPackages`.
const { buildWasm } = await import("./build/wasm.mjs");
const { writeDeclarations } = await import("./build/declarations.mjs");
const { bundleScripts } = await import("./build/bundles.mjs");
const { writeLicenseNotices } = await import("./build/licenses.mjs");
const { writePackageMetadata } = await import("./build/package.mjs");
const { buildSite } = await import("./build/site.mjs");

for (const directory of ["dist", "site"]) {
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory);
}
await buildWasm().catch((error) => exitWithError(error.message));
writeDeclarations();
// This module reads the declarations when it is imported.
(await import("./build/messages.mjs")).writeMessages();

logStep("Bundling the scripts and the site");
const scripts = await bundleScripts();
for (const [file, text] of Object.entries(scripts)) writeFileSync(`dist/${file}`, text);
await Promise.all([writeLicenseNotices(), writePackageMetadata()]);
await buildSite(scripts);
