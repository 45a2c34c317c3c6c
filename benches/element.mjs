// Chromium harness for the benchmarks, and the time to open an element and to load the article.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { installBrowser } from "../scripts/browser.mjs";
import { serve } from "../scripts/server.mjs";
import { computeMedian } from "./measure.mjs";

const ELEMENT_SAMPLE_COUNT = 7;
const ARTICLE_SAMPLE_COUNT = 5;
const DEFAULT_SCREEN = { viewport: { width: 1000, height: 1000 } };
const CONTENT_TYPES = { html: "text/html", css: "text/css", js: "text/javascript", wasm: "application/wasm" };

/** Runs in the page. Records the duration of each animation frame callback, and defines the benchmarks' globals. */
function installPageHelpers() {
  const requestFrame = requestAnimationFrame;
  window.callbackDurations = [];
  window.requestAnimationFrame = (callback) =>
    requestFrame((timestamp) => {
      const start = performance.now();
      callback(timestamp);
      callbackDurations.push(performance.now() - start);
    });
  window.waitForFrame = () => new Promise(requestFrame);
  window.waitForArticle = () => Promise.all([...document.querySelectorAll("figure > [id]")].map(({ ready }) => ready));
  window.mountFigure = async (name, attributes) => {
    const figure = document.createElement(`freewheel-${name}`);
    for (const [key, value] of Object.entries(attributes)) figure.setAttribute(key, value);
    document.querySelector("main").replaceChildren(figure);
    await figure.ready;
    return figure;
  };
}

const getContentType = (fileName) => CONTENT_TYPES[fileName.split(".").pop()];

/** A request handler that serves the top-level files of site/ gzipped, as a web host would. */
function createGzipHandler() {
  const fileNames = readdirSync("site").filter(getContentType);
  const bodies = new Map(fileNames.map((fileName) => [fileName, gzipSync(readFileSync(`site/${fileName}`))]));
  return ({ url }, response) => {
    const fileName = url.slice(1) || "index.html";
    const headers = { "content-type": getContentType(fileName), "content-encoding": "gzip" };
    return bodies.has(fileName) && response.writeHead(200, headers).end(bodies.get(fileName));
  };
}

export async function launchBrowser() {
  const server = await serve("site", { intercept: createGzipHandler() });
  const browser = await chromium.launch({ executablePath: installBrowser() });
  /** Without `path` the page is blank. `configureSession` receives the page's DevTools session before navigation. */
  const openPage = async (path, { screen = DEFAULT_SCREEN, configureSession } = {}) => {
    const page = await browser.newPage(screen);
    await page.addInitScript(installPageHelpers);
    await configureSession?.(await page.context().newCDPSession(page));
    await page.goto(path === undefined ? "about:blank" : `${server.url}/${path}`);
    return page;
  };
  return { openPage, close: () => browser.close().then(server.close) };
}

/** The median script time from creating an element until it has drawn the case's last step. */
export async function measureElementMs(page, { figure: name, settings, steps }) {
  const measureOnce = async ([name, attributes]) => {
    const start = performance.now();
    const figure = await mountFigure(name, attributes);
    const mountMs = performance.now() - start;
    callbackDurations.length = 0;
    do await waitForFrame();
    while (!figure.scheduler.isSettled);
    return callbackDurations.reduce((sum, duration) => sum + duration, mountMs);
  };
  const attributes = { ...settings, at: steps, ...(name === "maze" && { panels: "maze choices" }) };
  const samples = [];
  while (samples.length < ELEMENT_SAMPLE_COUNT) samples.push(await page.evaluate(measureOnce, [name, attributes]));
  return computeMedian(samples);
}

/** The median times from navigation to the car's first step at 4 Mbit/s, and to recompute the outcome map. */
export async function measureArticleLoad(browser) {
  const samples = [];
  while (samples.length < ARTICLE_SAMPLE_COUNT) samples.push(await measureArticleVisit(browser));
  return {
    firstStepMs: computeMedian(samples.map(({ firstStepMs }) => firstStepMs)),
    outcomeMapMs: computeMedian(samples.map(({ outcomeMapMs }) => outcomeMapMs)),
  };
}

async function measureArticleVisit({ openPage }) {
  const configureSession = async (session) => {
    const source = `addEventListener("freewheel-step", ({ detail }) => { if (detail) window.firstStepMs ??= performance.now() })`;
    await session.send("Page.enable");
    await session.send("Page.addScriptToEvaluateOnNewDocument", { source });
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 40,
      downloadThroughput: 5e5,
      uploadThroughput: 5e5,
    });
  };
  const page = await openPage("", { configureSession });
  const firstStepMs = await (await page.waitForFunction("window.firstStepMs")).jsonValue();
  const outcomeMapMs = await page.evaluate(async () => {
    const figure = document.getElementById("map");
    await waitForArticle();
    figure.scrollIntoView({ behavior: "instant" });
    figure.configure({ friction: 0.09 });
    const start = performance.now();
    do await waitForFrame().then(waitForFrame);
    while (!figure.shadowRoot.querySelector("[aria-busy=false]"));
    return performance.now() - start;
  });
  await page.close();
  return { firstStepMs, outcomeMapMs };
}
