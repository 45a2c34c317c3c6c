// Writes the package's type declarations and its custom-elements manifest.

import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { create as analyzeModules, ts } from "@custom-elements-manifest/analyzer";
import { runCommand } from "../shell.mjs";
import { formatSchemaType } from "./declarations.mjs";
import { readFigures } from "./figures.mjs";
import { WASM_FILES } from "./wasm.mjs";

/** Returns the classes of www/public.ts by name, with their members, events, parts and properties. */
function readPublicClasses() {
  const source = ts.createSourceFile("public.ts", readFileSync("www/public.ts", "utf8"), ts.ScriptTarget.Latest, true);
  const { declarations } = analyzeModules({ modules: [source] }).modules[0];
  return new Map(declarations.map((declaration) => [declaration.name, declaration]));
}

const getClassName = ({ name }) => `Freewheel${name[0].toUpperCase()}${name.slice(1)}Element`;

/** A figure has the type `FreewheelElement`, unless www/public.ts declares a subclass for it. */
function formatTagNameMap(figures, classes) {
  const entries = figures.map(({ tag, definition }) => {
    const className = getClassName(definition);
    const type = classes.has(className) ? className : `FreewheelElement<engine.${definition.declaration.name}Types>`;
    return `        "${tag}": ${type};\n`;
  });
  return `declare global {\n    interface HTMLElementTagNameMap {\n${entries.join("")}    }\n}\n`;
}

function createManifestDeclaration({ tag, definition, attributes }, classes) {
  const name = getClassName(definition);
  const baseClass = classes.get("FreewheelElement");
  return {
    ...baseClass,
    name,
    tagName: tag,
    customElement: true,
    description: definition.title,
    members: (classes.get(name) ?? baseClass).members,
    attributes: attributes.map(({ name, field, defaultText }) => ({
      name,
      description: field.meaning,
      type: { text: formatSchemaType(field) },
      default: defaultText,
    })),
  };
}

function writeTypeDeclarations(figures, classes) {
  runCommand([process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"]);
  appendFileSync("dist/types/public.d.ts", formatTagNameMap(figures, classes));
  for (const part of Object.keys(WASM_FILES)) {
    cpSync(`www/generated/${part}/bindings.d.ts`, `dist/types/generated/${part}/bindings.d.ts`);
  }
}

function writeManifest(figures, classes) {
  const declarations = figures.map((figure) => createManifestDeclaration(figure, classes));
  const exports = declarations.map(({ name, tagName }) => ({
    kind: "custom-element-definition",
    name: tagName,
    declaration: { name },
  }));
  const modules = [{ kind: "javascript-module", path: "dist/freewheel.js", declarations, exports }];
  writeFileSync("dist/custom-elements.json", JSON.stringify({ schemaVersion: "2.1.0", modules }, null, 2));
}

export async function writePackageMetadata() {
  const figures = await readFigures();
  const classes = readPublicClasses();
  writeTypeDeclarations(figures, classes);
  writeManifest(figures, classes);
}
