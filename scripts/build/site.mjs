// Builds the static site: the essays, the gallery, the manual, and the page that links open.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { bundle } from "./bundles.mjs";
import { renderEquations } from "./equations.mjs";
import { readFontLicenses, subsetFonts } from "./fonts.mjs";
import { appendEmbedCode, renderListings } from "./listings.mjs";
import { renderManualPages } from "./manual.mjs";
import { getModelFiles } from "./models.mjs";
import { insertContents, insertHeader } from "./navigation.mjs";
import { renderOfflineArticle } from "./offline.mjs";

/** The URL at which the site will be published, or empty if it is unknown. */
const SITE_URL = process.env.SITE_URL?.replace(/\/?$/, "/") ?? "";

/** Each essay's link preview image, by the essay's path. */
const ESSAY_PREVIEWS = { "index.html": "preview.png", "experiments.html": "experiments-preview.png" };

const readText = (path) => readFileSync(path, "utf8");
const bundleStyles = (path) => bundle(path, { external: ["*.woff2"] });

function renderEssay(path) {
  const preview = ESSAY_PREVIEWS[path];
  // Open Graph requires an absolute image URL.
  const html = readText(path).replace(`"${preview}"`, () => `"${SITE_URL}${preview}"`);
  return insertContents(renderListings(renderEquations(html)));
}

export async function buildSite(scripts) {
  for (const file of readdirSync("dist").filter((name) => /^(freewheel|engine\.)/.test(name)))
    copyFileSync(`dist/${file}`, `site/${file}`);

  const essays = Object.fromEntries(Object.keys(ESSAY_PREVIEWS).map((path) => [path, renderEssay(path)]));
  const pages = {
    ...essays,
    "gallery.html": insertContents(appendEmbedCode(readText("www/pages/gallery.html"))),
    "models.html": readText("www/pages/models.html"),
    "figure.html": readText("www/pages/figure.html"),
    ...renderManualPages(),
  };
  const files = {
    ...Object.fromEntries(Object.entries(pages).map(([path, html]) => [path, insertHeader(html, path)])),
    ...Object.fromEntries(Object.values(ESSAY_PREVIEWS).map((file) => [file, readFileSync(`www/article/${file}`)])),
    "article.css": await bundleStyles("www/article/article.css"),
    "noscript.css": await bundleStyles("www/article/noscript.css"),
    "article.js": await bundle("www/article/article.ts"),
    "icon.svg": readText("www/article/icon.svg"),
    "models.css": await bundleStyles("www/pages/models.css"),
    "models.js": await bundle("www/pages/models.ts", { external: ["./model-editor.js"] }),
    "model-editor.js": await bundle("www/pages/model-editor.ts"),
    ...getModelFiles(),
    "exercise.html": readText("examples/exercise.html").replace(
      '<script src="freewheel-inline.js">',
      () => `<script>${scripts["freewheel-inline.js"]}`,
    ),
    "figure.css": (await bundleStyles("www/pages/figure.css")) + (await bundleStyles("www/article/header.css")),
    "figure.js": await bundle("www/pages/figure.ts", { format: "iife" }),
    "manual.css": await bundleStyles("www/article/manual.css"),
    ...(await subsetFonts(Object.values(essays).join(""))),
    "fonts/licenses.txt": readFontLicenses(),
  };
  files["freewheel.html"] = renderOfflineArticle(
    { ...files, "freewheel.js": scripts["freewheel-inline.js"] },
    Object.keys(essays),
    SITE_URL,
  );

  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(`site/${path}`), { recursive: true });
    writeFileSync(`site/${path}`, contents);
  }
}
