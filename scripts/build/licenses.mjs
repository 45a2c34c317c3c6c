// Writes the license notices of the npm packages and Rust crates that are bundled in dist.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { WASM_TARGET } from "../setup.mjs";
import { captureOutput, exitWithError } from "../shell.mjs";
import { runEsbuild, stylesAsText } from "./bundles.mjs";

const LICENSE_FILE_PATTERN = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;
const SEPARATOR = `\n\n${"=".repeat(80)}\n\n`;
const STANDARD_LIBRARY_NOTICE = `The Rust standard library (MIT OR Apache-2.0)

Copyright (c) The Rust Project Contributors. See https://github.com/rust-lang/rust/blob/HEAD/COPYRIGHT
The text of the Apache License 2.0 is included in this file.`;

async function findBundledNpmPackages() {
  // The site has a copy of these notices, so they cover its JSON editor too.
  const entryPoints = ["www/freewheel.ts", "www/engine/index.ts", "www/pages/model-editor.ts"];
  const { metafile } = await runEsbuild({ entryPoints, plugins: [stylesAsText], outdir: "dist", metafile: true });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const directories = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...directories].map((directory) => ({
    ...JSON.parse(readFileSync(join(directory, "package.json"), "utf8")),
    directory,
  }));
}

function queryCargo(...args) {
  const options = { maxBuffer: Infinity, stdio: ["ignore", "pipe", 2] };
  const command = ["cargo", ...args, "--locked"];
  return captureOutput(command, options) ?? exitWithError(`${command.join(" ")} failed.`);
}

/** `args` select a package of the workspace and its features. Procedural macros and build dependencies are not linked. */
function findLinkedCrates(target, ...args) {
  const tree = queryCargo("tree", ...args, "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none");
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const platformFilter = target === "all" ? [] : ["--filter-platform", target];
  const { packages } = JSON.parse(queryCargo("metadata", "--format-version", "1", "--all-features", ...platformFilter));
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, directory: dirname(crate.manifest_path) }));
}

/** For a package that is published without a license file, the notice is its manifest's license and authors. */
function readNotices({ name, version, license, authors = [], repository, directory }) {
  const texts = readdirSync(directory)
    .filter((file) => LICENSE_FILE_PATTERN.test(file))
    .map((file) => readFileSync(join(directory, file), "utf8").trim());
  if (!texts.length) texts.push(`By ${authors.join(", ") || "its authors"}. See ${repository?.url ?? repository}`);
  return texts.map((text) => ({ heading: `${name} ${version} (${license})`, text }));
}

/** Identical texts are written once, under the names of all the packages that use them. */
async function formatLicenseNotices(subject, nativeCrates = []) {
  const crates = [...findLinkedCrates(WASM_TARGET, "--features", "js"), ...nativeCrates];
  const packages = [...(await findBundledNpmPackages()), ...new Map(crates.map((crate) => [crate.id, crate])).values()];
  const noticesByText = Map.groupBy(packages.flatMap(readNotices), ({ text }) => text);
  const sections = [
    `Freewheel, and the software that its ${subject} contain\n\n${readFileSync("LICENSE", "utf8").trim()}`,
    STANDARD_LIBRARY_NOTICE,
    ...[...noticesByText].map(([text, notices]) => `${notices.map(({ heading }) => heading).join("\n")}\n\n${text}`),
  ];
  return `${sections.join(SEPARATOR)}\n`;
}

export async function writeLicenseNotices() {
  writeFileSync("dist/freewheel-licenses.txt", await formatLicenseNotices("scripts and wasm files"));
}

/** The notices for the Python package's wheels, on any platform. */
export const formatPythonLicenseNotices = () =>
  formatLicenseNotices("script and extension module", findLinkedCrates("all", "--package", "freewheel-python"));
