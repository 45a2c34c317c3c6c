// Captures the README's animation, using the figure's GIF export, and the essays' social preview images.

import { chromium } from "@playwright/test";
import { installBrowser } from "./browser.mjs";
import { serve } from "./server.mjs";

const PREVIEW_HTML = `<!doctype html><meta charset="utf-8"><script type="module" src="freewheel.js"></script>
<link rel="stylesheet" href="article.css">
<style>
  body { font-family: var(--sans) }
  hgroup { position: absolute; z-index: 1; margin: 20px 28px } h1 { margin: 0; font-size: 25px } p { margin: 2px 0; font-size: 14px }
  freewheel-car::part(card) { outline: 0; border-radius: 0 } freewheel-car::part(scene) { min-height: 340px; flex: none }
</style>
<hgroup><h1>Why does the car back away from its goal?</h1><p><b>Freewheel</b>: a hands-on introduction to active inference</p></hgroup>
<freewheel-car at="1"></freewheel-car>`;
const FIT_PREVIEW_HTML = `<!doctype html><meta charset="utf-8"><script type="module" src="freewheel.js"></script>
<link rel="stylesheet" href="article.css">
<style>
  body { font-family: var(--sans) }
  freewheel-slots::part(card) { outline: 0; border-radius: 0 }
</style>
<freewheel-slots mode="fit" at="20" bare style="min-height: 420px"
  messages='{"slots.headline.style": "Same task, different minds. Which agent plays like you?"}'></freewheel-slots>`;
const ANIMATION_HTML = `<!doctype html><script type="module" src="freewheel.js"></script>
<link rel="stylesheet" href="article.css">
<freewheel-car autoplay="false" style="width: 800px; font-family: var(--sans)"></freewheel-car>`;

const routes = { "/preview": PREVIEW_HTML, "/fit-preview": FIT_PREVIEW_HTML, "/animation": ANIMATION_HTML };
const intercept = ({ url }, response) =>
  url in routes && response.setHeader("content-type", "text/html").end(routes[url]);
const server = await serve("site", { intercept });
const browser = await chromium.launch({ executablePath: installBrowser() });

const previewPage = await browser.newPage({ viewport: { width: 600, height: 315 }, deviceScaleFactor: 2 });
await previewPage.goto(`${server.url}/preview`);
await previewPage.getByText("It parks").first().waitFor({ state: "attached" });
await previewPage.screenshot({ path: "www/article/preview.png" });

const fitPage = await browser.newPage({ viewport: { width: 800, height: 420 }, deviceScaleFactor: 1.5 });
await fitPage.goto(`${server.url}/fit-preview`);
await fitPage.getByText("different minds").waitFor();
await fitPage.screenshot({ path: "www/article/experiments-preview.png" });

const animationPage = await browser.newPage();
await animationPage.goto(`${server.url}/animation`);
await animationPage.getByRole("button", { name: "Share" }).click();
const [gifDownload] = await Promise.all([
  animationPage.waitForEvent("download"),
  animationPage.getByRole("button", { name: "GIF" }).click(),
]);
await gifDownload.saveAs("docs/car.gif");

await browser.close();
server.close();
