// Loading the scripts and wasm: lazily, across origins, under a CSP, after network errors and in old browsers.

import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as wait } from "node:timers/promises";
import { bundle, stylesAsText } from "../../scripts/build/bundles.mjs";
import {
  copyFromShare,
  createAllTags,
  createTag,
  download,
  expect,
  expectToPlay,
  FIGURE_NAMES,
  getButton,
  getPanelDataUrl,
  getSummary,
  observe,
  openDrawer,
  SCRIPT_TAG,
  test,
  waitForFigure,
} from "../browser/fixtures.mjs";

const CAR_TAG = createTag("car");
const CORS_HEADERS = { "access-control-allow-origin": "*" };

test("twenty figures and a duplicate script tag share one slow wasm request", async ({ embed, page }) => {
  let fetchCount = 0;
  const delayResponse = async () => {
    fetchCount++;
    await wait(500);
  };
  await embed(`<script type="module" src="freewheel.js?again"></script>${CAR_TAG.repeat(20)}`, {
    "/freewheel.wasm": delayResponse,
  });
  // On a slow machine, playback delays the figures outside the viewport.
  await page.locator("freewheel-car").evaluateAll((figures) => figures.slice(0, 3).map((figure) => figure.pause()));
  await expect(page.locator("canvas[data-panel=scene]")).toHaveCount(20);
  expect(fetchCount).toBe(1);
});

test("the other figures are loaded only for a page that has one, and are ready to use at once", async ({
  embed,
  page,
}) => {
  const requestedFiles = [];
  page.on("request", (request) => requestedFiles.push(request.url().split("/").pop()));
  await expectToPlay(await embed(CAR_TAG));
  expect(requestedFiles.filter((file) => /more|images/.test(file))).toEqual([]);
  const step = await page.evaluate(async () => {
    const lane = document.body.appendChild(document.createElement("freewheel-lane"));
    lane.pause();
    await lane.ready;
    lane.step(2);
    return lane.observe(["offset"]).step;
  });
  expect(step).toBe(2);
  expect(requestedFiles.filter((file) => file.includes("more")).sort()).toEqual([
    "freewheel-more.js",
    "freewheel-more.wasm",
  ]);
});

for (const file of ["freewheel-more.js", "freewheel-more.wasm"]) {
  test(`without ${file} the car plays, and another figure's error names that file`, async ({ embed, page }) => {
    await expectToPlay(
      await embed(CAR_TAG + createTag("lane"), { [`/${file}`]: (response) => response.writeHead(404).end() }),
    );
    await expect(page.getByRole("alert")).toContainText(file);
  });
}

test("it loads from another origin", async ({ host, page }) => {
  const otherOrigin = await host({}, CORS_HEADERS);
  await page.goto(
    await host({ "/": `<script type="module" src="${otherOrigin}/freewheel.js"></script>${CAR_TAG}` }, {}, "tests"),
  );
  await expectToPlay(await waitForFigure(page));
  expect(await copyFromShare(await waitForFigure(page), "Copy embed code")).toContain("<freewheel-car");
});

for (const type of ["", 'type="module"']) {
  test(`the inline script needs no other file (${type || "classic"})`, async ({ host, page }) => {
    const routes = {
      "/": `<script ${type} src="freewheel-inline.js"></script>${CAR_TAG}`,
      "/freewheel-inline.js": readFileSync("dist/freewheel-inline.js"),
    };
    await page.goto(await host(routes, {}, "tests"));
    await expectToPlay(await waitForFigure(page));
    await getButton(page, "Share").click();
    await page.goto(`file://${(await download(await waitForFigure(page), "Download this figure")).path}`);
    await expectToPlay(await waitForFigure(page));
  });
}

test("the wasm is served as application/octet-stream", async ({ embed }) => {
  const sendOctetStream = (response) =>
    response.setHeader("content-type", "application/octet-stream").end(readFileSync("dist/freewheel.wasm"));
  await expectToPlay(await embed(CAR_TAG, { "/freewheel.wasm": sendOctetStream }));
});

for (const [description, route] of [
  ["a 404", (response) => response.writeHead(404).end()],
  ["an HTML page", "<!doctype html>Sign in"],
]) {
  test(`the wasm is ${description}: the error names its URL`, async ({ host, page }) => {
    const url = await host({ "/": `${SCRIPT_TAG}<freewheel-car>Fallback</freewheel-car>`, "/freewheel.wasm": route });
    await page.goto(url);
    await expect(page.getByRole("alert")).toContainText(`Could not load ${url}/freewheel.wasm`);
    await expect(page.getByText("Fallback")).toBeVisible();
  });
}

test("a strict CSP reports no violation, in the article or from any control", async ({ host, page }) => {
  const violations = [];
  await page.exposeFunction("reportViolation", (directive) => violations.push(directive));
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) => reportViolation(event.violatedDirective)),
  );
  const url = await host(
    { "/all": SCRIPT_TAG + createAllTags("instruments at=1") },
    { "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" },
  );
  await page.goto(url);
  await expectToPlay(await waitForFigure(page));
  await page.goto(`${url}/all`);
  await waitForFigure(page);
  for (const name of FIGURE_NAMES) {
    const figure = page.locator(`freewheel-${name}`);
    await openDrawer(figure, "More");
    await openDrawer(figure, "Share");
    await copyFromShare(figure, "Copy embed code");
    await download(figure, "PNG");
  }
  await page.goto(`${url}/figure.html`);
  await expectToPlay(await waitForFigure(page));
  expect(violations).toEqual([]);
});

test("a CSP without 'wasm-unsafe-eval' gets a message that names it", async ({ host, page }) => {
  await page.goto(await host({ "/": SCRIPT_TAG + CAR_TAG }, { "content-security-policy": "default-src 'self'" }));
  await expect(page.getByRole("alert")).toContainText("must allow 'wasm-unsafe-eval'");
});

for (const [path, headers] of [
  ["figure.html#figure=car&v=1", {}],
  ["inner", CORS_HEADERS],
]) {
  test(`it plays in a sandboxed iframe (${path})`, async ({ host, page }) => {
    const hostHtml = `<iframe sandbox="allow-scripts" src="${path}" width="700" height="800"></iframe>`;
    await page.goto(await host({ "/": hostHtml, "/inner": SCRIPT_TAG + CAR_TAG }, headers));
    const car = await waitForFigure(page.frameLocator("iframe"));
    await expectToPlay(car);
    expect(await copyFromShare(car, "Copy embed code")).toContain("<freewheel-car");
  });
}

test("from another origin without CORS the module never runs, and the inline script does", async ({ host, page }) => {
  const otherOrigin = await host();
  const createPageHtml = (script) => `${script}</script><freewheel-car>Fallback</freewheel-car>`;
  const url = await host({
    "/module": createPageHtml(`<script type="module" src="${otherOrigin}/freewheel.js">`),
    "/inline": createPageHtml(`<script defer src="${otherOrigin}/freewheel-inline.js">`),
  });
  await page.goto(`${url}/module`);
  expect(await page.evaluate(() => customElements.get("freewheel-car"))).toBeUndefined();
  await expect(page.getByText("Fallback")).toBeVisible();
  expect(readFileSync("docs/embedding.md", "utf8")).toMatch(
    /^\| Only the fallback.*CORS.*Access-Control-Allow-Origin/m,
  );
  await page.goto(`${url}/inline`);
  await expectToPlay(await waitForFigure(page));
});

test("it uses no API that is newer than the oldest browsers in the manual", async ({ embed, page }) => {
  await page.addInitScript(() => {
    for (const [owner, ...names] of [
      [URL, "parse", "canParse"],
      [Promise, "withResolvers", "try"],
      [Object, "groupBy"],
      [Map, "groupBy"],
      [Array, "fromAsync"],
      [AbortSignal, "any"],
      [Element.prototype, "checkVisibility", "currentCSSZoom"],
      [Set.prototype, "union", "intersection", "difference"],
      [Iterator.prototype, "map", "filter", "flatMap", "find", "some", "every", "forEach", "reduce", "take", "toArray"],
    ]) {
      for (const name of names) delete owner[name];
    }
  });
  await embed(createAllTags('instruments at="2" site="./"'));
  for (const name of FIGURE_NAMES) {
    const figure = page.locator(`freewheel-${name}`);
    await expect(getSummary(figure)).toHaveText(/\w/);
    await openDrawer(figure, "Share");
    expect(await copyFromShare(figure, "Copy iframe code")).toContain(`figure.html#figure=${name}`);
    await download(figure, "CSV");
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.goto(await copyFromShare(page.locator("freewheel-car"), "Copy link"));
  expect((await observe(await waitForFigure(page))).step).toBe(2);
});

test("no built script or stylesheet uses CSS that is newer than those browsers", () => {
  const unsupportedSyntax = /\b(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color)\(\s*from\b|light-dark\(|[\s:(,]-?[\d.]+r?lh\b/;
  for (const sample of ["oklch(from red l c h)", "light-dark(red,blue)", "height:1.5lh"]) {
    expect(sample).toMatch(unsupportedSyntax);
  }
  const builtFiles = ["dist", "site"].flatMap((directory) =>
    readdirSync(directory).map((file) => `${directory}/${file}`),
  );
  const textFiles = builtFiles.filter((file) => /\.(js|css|html)$/.test(file));
  expect(textFiles).toEqual(expect.arrayContaining(["dist/freewheel.js", "site/article.css", "site/figure.css"]));
  for (const file of textFiles) expect(unsupportedSyntax.exec(readFileSync(file, "utf8"))?.[0], file).toBeUndefined();
});

test("the small figure of the examples works, bundled alone", async ({ host, page }) => {
  const script = await bundle("examples/small-figure.ts", { plugins: [stylesAsText] });
  const markup = `<script type="module" src="small.js"></script>${createTag("posterior", 'link="linear" sensation="1"')}`;
  await page.goto(await host({ "/": markup, "/small.js": script }));
  const figure = page.locator("freewheel-posterior");
  // With equal variances, the mode lies halfway between the prior's mean of 3 and the sensation.
  await expect(getSummary(figure)).toHaveText("The most probable size is 2.00.");
  const initialImage = await getPanelDataUrl(figure, "curves");
  await figure.getByRole("slider").fill("5");
  await expect(getSummary(figure)).toHaveText("The most probable size is 4.00.");
  expect(await getPanelDataUrl(figure, "curves")).not.toBe(initialImage);
  await expect(figure.getByRole("button")).toHaveCount(0);
});
