// Layout, accessibility and loading of the essays and the gallery.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import {
  expect,
  expectObservation,
  getButton,
  getPanelDataUrl,
  getSlider,
  test,
  waitForFigure,
  waitForFrames,
} from "../browser/fixtures.mjs";

const LAPTOP_VIEWPORT = { width: 1280, height: 720 };
const PHONE_VIEWPORT = { width: 360, height: 740 };
/** The number of figures in each essay's main line. */
const ESSAY_FIGURE_COUNTS = { "index.html": 15, "experiments.html": 6 };
const PAGE_PATHS = [...Object.keys(ESSAY_FIGURE_COUNTS), "gallery.html"];

const getFigures = (page) => page.locator("figure > [id]");

/** Scrolls each figure into view and waits for it to render. */
async function renderAllFigures(page) {
  await page.evaluate(async () => {
    for (const figure of document.querySelectorAll("figure > [id]")) {
      figure.scrollIntoView();
      await Promise.all([figure.ready, document.fonts.ready]);
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    }
  });
  // `content-visibility: auto` would hide off-screen figures from the assertions that follow.
  await page.addStyleTag({ content: "figure > [id] { content-visibility: visible !important }" });
}

async function expandAllContent(page) {
  await renderAllFigures(page);
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const { shadowRoot } of document.querySelectorAll("figure > [id]"))
      for (const tab of shadowRoot.querySelectorAll("[part=more], [part=instruments]")) tab.click();
  });
  await renderAllFigures(page);
}

async function findAxeViolations(page) {
  const results = await new AxeBuilder({ page }).options({ rules: { "target-size": { enabled: true } } }).analyze();
  return results.violations.map(({ id, nodes }) => [id, nodes.map((node) => `${node.target}: ${node.failureSummary}`)]);
}

for (const viewport of [PHONE_VIEWPORT, LAPTOP_VIEWPORT]) {
  test(`the initial viewport contains the car, its sliders and its caption at ${viewport.width} px`, async ({
    host,
    page,
  }) => {
    await page.setViewportSize(viewport);
    await page.goto(await host());
    const car = await waitForFigure(page);
    const caption = page.locator("figcaption").first();
    for (const part of [car.locator(".scene"), getSlider(car, "Horizon"), getSlider(car, "Engine limit"), caption])
      await expect(part).toBeInViewport({ ratio: 1 });
    await expectObservation(car, (observation) => observation.step).toBeGreaterThan(1);
  });
}

test.describe("with reduced motion", () => {
  test.use({ reducedMotion: "reduce" });

  for (const [path, figureCount] of Object.entries(ESSAY_FIGURE_COUNTS))
    for (const viewport of [PHONE_VIEWPORT, LAPTOP_VIEWPORT]) {
      test(`each figure of ${path} has at most two sliders, and fits a ${viewport.width} px viewport with its caption`, async ({
        host,
        page,
      }) => {
        await page.setViewportSize(viewport);
        await page.goto(`${await host()}/${path}`);
        await renderAllFigures(page);
        const captionedFigures = await page.locator("figure:not(#more *)").all();
        expect(captionedFigures).toHaveLength(figureCount);
        for (const figure of captionedFigures) {
          const name = await figure.locator("figcaption").innerText();
          const sliderCount = await figure.locator("[type=range]:not([aria-label=Time])").count();
          expect.soft(sliderCount, name).toBeLessThanOrEqual(2);
          expect.soft((await figure.boundingBox()).height, name).toBeLessThanOrEqual(viewport.height);
        }
        await expect(page.getByRole("alert")).toHaveCount(0);
        await expect(getButton(page, "Pause")).toHaveCount(0);
      });
    }

  test("a figure retains the height of its open drawer while it is off screen", async ({ host, page }) => {
    await page.goto(await host());
    const car = await waitForFigure(page);
    await getButton(car, "More").click();
    await expect(car.locator(".drawer")).toBeVisible();
    await waitForFrames(page);
    const { height } = await car.boundingBox();
    // The click also moves the focus, since a focused figure is always rendered.
    await page.locator("section summary").last().click();
    const isRendered = (card) => card.checkVisibility({ contentVisibilityAuto: true });
    await expect.poll(() => car.locator(".card").evaluate(isRendered)).toBe(false);
    expect((await car.boundingBox()).height).toBe(height);
  });

  test("hovering over a colored term highlights its marks, and leaving it removes the highlight", async ({
    host,
    page,
  }) => {
    await page.goto(await host());
    const car = await waitForFigure(page);
    await page.locator("section summary").first().click();
    for (const term of [page.getByText("blue ribbon"), page.locator("math .action").first()]) {
      await page.mouse.move(0, 0);
      await page.evaluate(() => scrollTo(0, 0));
      const unhighlighted = await getPanelDataUrl(car, "scene");
      await page.setViewportSize({ width: 1280, height: 2000 });
      await term.hover();
      await expect.poll(() => getPanelDataUrl(car, "scene")).not.toBe(unhighlighted);
      await page.mouse.move(0, 0);
      await expect.poll(() => getPanelDataUrl(car, "scene")).toBe(unhighlighted);
    }
  });

  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds no violation in the ${colorScheme} scheme`, async ({ host, page }) => {
      test.slow();
      await page.emulateMedia({ colorScheme });
      const url = await host();
      for (const path of Object.keys(ESSAY_FIGURE_COUNTS)) {
        await page.goto(`${url}/${path}`);
        await expandAllContent(page);
        expect(await findAxeViolations(page)).toEqual([]);
      }
      for (const path of ["gallery.html", "manual/api.html"]) {
        await page.goto(`${url}/${path}`);
        await renderAllFigures(page);
        expect(await findAxeViolations(page)).toEqual([]);
      }
      await page.goto(`${url}/figure.html`);
      await getButton(page, "Share").click();
      await getButton(page, "Copy link").click();
      expect(await findAxeViolations(page)).toEqual([]);
    });
  }

  for (const path of PAGE_PATHS) {
    test(`at 320 px nothing overflows in ${path}, and every control is at least 24 px`, async ({ host, page }) => {
      await page.setViewportSize({ width: 320, height: 640 });
      await page.goto(`${await host()}/${path}`);
      await expandAllContent(page);
      const findOverflowing = (boxes) =>
        boxes
          .filter((box) => box.scrollWidth > box.clientWidth + 1)
          .map((box) => box.className + box.textContent.slice(0, 40));
      expect(await page.locator("html, .card, .table, .equation, pre").evaluateAll(findOverflowing)).toEqual([]);
      const findUndersized = (controls) =>
        controls
          .filter(({ offsetWidth, offsetHeight }) => offsetWidth && Math.min(offsetWidth, offsetHeight) < 24)
          .map((control) => control.outerHTML);
      expect(await page.locator("button, input, select, summary, [role=slider]").evaluateAll(findUndersized)).toEqual(
        [],
      );
    });

    test(`each figure of ${path} fits its placeholder height, so loading causes no layout shift`, async ({
      host,
      page,
    }) => {
      test.slow();
      await page.goto(`${await host()}/${path}`);
      for (const width of [320, 360, 414, 700, 1280]) {
        await page.setViewportSize({ width, height: 900 });
        await renderAllFigures(page);
        const measureExcessHeights = (elements) =>
          elements.map((element) => [
            element.id,
            element.offsetHeight - Number.parseFloat(getComputedStyle(element).minHeight),
          ]);
        const oversized = (await getFigures(page).evaluateAll(measureExcessHeights)).filter(
          ([, pixels]) => !(pixels < 1),
        );
        expect(oversized, `at ${width} px; npm run docs measures them again`).toEqual([]);
      }
    });

    test(`${path} makes no cross-origin request, and has no broken internal link`, async ({ host, page }) => {
      const [url, requestedUrls] = [await host(), []];
      page.on("request", (request) => requestedUrls.push(request.url()));
      await page.goto(`${url}/${path}`);
      await renderAllFigures(page);
      expect(requestedUrls.filter((requestUrl) => !requestUrl.startsWith(url))).toEqual([]);
      const links = await page.evaluate(() => [...document.links].map((link) => link.getAttribute("href")));
      for (const link of links.filter((href) => !href.startsWith("http"))) {
        if (link.startsWith("#")) await expect(page.locator(link)).toBeAttached();
        else expect(existsSync(`site/${link}`), link).toBe(true);
      }
    });
  }

  test("the gallery's code can be copied, and embeds the figure above it", async ({ context, embed, host, page }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto(`${await host()}/gallery.html`);
    await expect(page.locator(".listing")).toHaveCount(await getFigures(page).count());
    await page.locator("section:has(#try-fog)").getByRole("button", { name: "Copy" }).click();
    const galleryRun = await page
      .locator("#try-fog")
      .evaluate(async (figure) => figure.ready.then(() => figure.save()));
    const embedded = await embed(await page.evaluate(() => navigator.clipboard.readText()));
    expect(await embedded.evaluate((figure) => figure.save())).toEqual(galleryRun);
  });
});

test("printing opens every collapsed equation, then restores it", async ({ host, page }) => {
  await page.goto(await host());
  await page.locator("section summary").first().click();
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator("section details:not([open])")).toHaveCount(0);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(page.locator("section details[open]")).toHaveCount(1);
});

test("the offline file has both essays, and plays every figure from file://", async ({ page }) => {
  const requestedUrls = [];
  page.on("request", (request) => requestedUrls.push(request.url()));
  await page.goto(pathToFileURL(resolve("site/freewheel.html")).href);
  await expectObservation(await waitForFigure(page), (observation) => observation.step).toBeGreaterThan(1);
  await renderAllFigures(page);
  await waitForFrames(page);
  await expect(page.locator(".card")).toHaveCount(await getFigures(page).count());
  await expect(page.locator("h1")).toHaveCount(Object.keys(ESSAY_FIGURE_COUNTS).length);
  const ids = await page.evaluate(() => [...document.querySelectorAll("[id]")].map(({ id }) => id));
  expect(ids).toEqual([...new Set(ids)]);
  await page.getByRole("link", { name: "Experiments", exact: true }).click();
  await expect(page.locator("#game")).toBeInViewport();
  await expect(page.locator("a:not([href^=http], [href^='#'])")).toHaveCount(0);
  expect(requestedUrls.filter((requestUrl) => !requestUrl.startsWith("data:"))).toHaveLength(1);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the prose, the equations and each figure's fallback text are visible", async ({ host, page }) => {
    await page.goto(await host());
    await expect(page.getByRole("heading", { name: "What this is not" })).toBeVisible();
    await expect(getFigures(page).first()).toHaveCSS("min-height", "0px");
    for (const figure of await getFigures(page).all())
      await expect(figure).toHaveText(/needs JavaScript/, { useInnerText: true });
    await expect(getButton(page, "Copy")).toHaveCount(0);
    await page.locator("section summary").first().click();
    await expect(page.locator("math").first()).toBeVisible();
  });
});
