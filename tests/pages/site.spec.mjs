// The site's header, tables of contents, heading links and manual.

import { readdirSync } from "node:fs";
import { expect, getSlider, test } from "../browser/fixtures.mjs";

const MANUAL_PATHS = readdirSync("site/manual").map((file) => `manual/${file}`);

test.use({ reducedMotion: "reduce" });

test("every page has the same header, which is one line at 320 px", async ({ host, page }) => {
  const url = await host();
  await page.setViewportSize({ width: 320, height: 640 });
  const expectedPaths = [
    "index.html",
    "index.html",
    "experiments.html",
    "gallery.html",
    "models.html",
    "manual/index.html",
  ];
  for (const path of [
    "index.html",
    "experiments.html",
    "gallery.html",
    "models.html",
    "manual/api.html",
    "figure.html",
  ]) {
    await page.goto(`${url}/${path}`);
    const navigation = page.getByRole("navigation", { name: "Site" });
    const targets = await navigation.locator("a").evaluateAll((links) => links.map(({ href }) => href));
    expect(targets, path).toEqual(expectedPaths.map((expectedPath) => `${url}/${expectedPath}`));
    await page.evaluate(() => document.fonts.ready);
    // figure.html has the reader's system font, whose width is unknown.
    if (path !== "figure.html") expect((await navigation.boundingBox()).height, path).toBe(24);
  }
});

for (const path of ["index.html", "experiments.html", "gallery.html"]) {
  test(`each heading of ${path} links to itself, and is in the table of contents`, async ({ host, page }) => {
    await page.goto(`${await host()}/${path}`);
    const readLinks = (selector) =>
      page.locator(selector).evaluateAll((links) => links.map(({ hash, textContent }) => [hash, textContent]));
    const headingLinks = await readLinks(":is(h2, h3) > a");
    expect(headingLinks).toHaveLength(await page.locator("section > :is(h2, h3)").count());
    expect(await readLinks(".contents a")).toEqual(headingLinks);
    for (const [hash] of headingLinks) await expect(page.locator(hash)).toHaveCount(1);
  });
}

test("the table of contents follows the reader on a laptop, and is collapsed on a phone", async ({ host, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`${await host()}/index.html#plans`);
  const contents = page.getByRole("navigation", { name: "Contents" });
  await expect(contents.locator("[aria-current]")).toHaveText("Looking ahead");
  await contents.getByRole("link", { name: "Believing" }).click();
  await contents.getByRole("link", { name: "Two springs" }).click();
  await expect(page.getByRole("heading", { name: "Two springs" })).toBeInViewport();
  await page.setViewportSize({ width: 360, height: 740 });
  await expect(contents.getByRole("link")).toHaveCount(0);
});

test("the manual links every page, and no page or table overflows at 320, 700 or 800 px", async ({ host, page }) => {
  const url = await host();
  for (const path of MANUAL_PATHS) {
    await page.goto(`${url}/${path}`);
    await expect(page.locator(".contents a:not([href^='#'])")).toHaveCount(MANUAL_PATHS.length);
    for (const width of [320, 700, 800]) {
      await page.setViewportSize({ width, height: 640 });
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(width);
    }
  }
});

test("a focused slider draws its ring around the thumb, clear of its labels", async ({ embed }) => {
  const car = await embed('<freewheel-car at="1"></freewheel-car>');
  const slider = getSlider(car, "Horizon");
  const captureParts = () =>
    Promise.all([slider, car.getByText("short-sighted", { exact: true })].map((part) => part.screenshot()));
  const [unfocusedSlider, unfocusedLabel] = await captureParts();
  await slider.press("Shift");
  const [focusedSlider, focusedLabel] = await captureParts();
  expect([focusedSlider.equals(unfocusedSlider), focusedLabel.equals(unfocusedLabel)]).toEqual([false, true]);
});
