// A figure's size: its reserved height, `fit`, and its drawers.

import {
  copyFromShare,
  createAllTags,
  createTag,
  expect,
  FIGURE_NAMES,
  getSummary,
  openDrawer,
  SCRIPT_TAG,
  setAttribute,
  test,
  waitForFigure,
  waitForFrames,
  waitUntilSettled,
} from "../browser/fixtures.mjs";

test("every figure fits a 280 px column, with its drawer open", async ({ embed, page }) => {
  await embed(`<div style="width: 280px">${createAllTags("instruments")}</div>`);
  for (const name of FIGURE_NAMES) {
    const figure = page.locator(`freewheel-${name}`);
    await expect(getSummary(figure)).toBeVisible();
    await openDrawer(figure, "More");
    expect(await figure.locator(".card").evaluate((card) => card.scrollWidth), name).toBe(280);
  }
});

test("a figure keeps a usable width in a shrink-to-fit parent", async ({ embed, page }) => {
  await embed(
    `<div style="display: flex; width: 600px">${createTag("car")}</div><div style="float: left">${createTag("car")}</div>`,
  );
  const widths = await page.locator("freewheel-car").evaluateAll((cars) => cars.map((car) => car.offsetWidth));
  expect(widths).toEqual([600, 280]);
});

test("a page's custom properties do not affect a figure's layout", async ({ embed, page }) => {
  await embed(createAllTags('instruments at="1"') + createTag("car", 'at="1" fit style="height: 500px"'));
  const getPanelBoxes = () =>
    page.locator(".panel").evaluateAll((panels) => panels.map((panel) => panel.getBoundingClientRect().toJSON()));
  for (const figure of await page.locator("[at]").all()) {
    await figure.evaluate((element) => element.ready);
    await waitUntilSettled(figure);
  }
  await waitForFrames(page, 10);
  const before = await getPanelBoxes();
  await page.addStyleTag({
    content: ":root { --width: 900px; --height: 900px; --scale: 2; --lines: 9; --panel-flex-grow: 9 }",
  });
  expect(await getPanelBoxes()).toEqual(before);
});

for (const name of FIGURE_NAMES) {
  test(`the ${name}'s embed code reserves a height for each width, and loading causes no layout shift`, async ({
    embed,
    host,
    page,
  }) => {
    const source = await embed(createTag(name));
    await openDrawer(source, "Share");
    const code = await copyFromShare(source, "Copy embed code");
    const body = '<!doctype html><body style="margin: 0; font-family: sans-serif">';
    const url = await host({ "/loaded": body + code, "/waiting": body + code.replace(/<script.*?<\/script>/, "") });
    const figure = page.locator(`freewheel-${name}`);
    const measureHeights = async () => {
      const heights = [];
      for (const width of [280, 333, 375, 615, 700, 1000, 1400]) {
        await page.setViewportSize({ width, height: 1200 });
        await waitForFrames(page);
        heights.push((await figure.boundingBox()).height);
      }
      return heights;
    };
    await page.goto(`${url}/waiting`);
    const reserved = await measureHeights();
    await page.goto(`${url}/loaded`);
    await waitUntilSettled(await waitForFigure(page));
    expect(await measureHeights()).toEqual(reserved);

    await page.setViewportSize({ width: 1000, height: 1200 });
    await setAttribute(figure, "style", "");
    await waitForFrames(page);
    expect(reserved[5] - (await figure.boundingBox()).height, "unused height at 1000 px").toBeLessThan(100);
  });

  test(`with fit, the ${name} does not overflow its height or max-height`, async ({ embed }) => {
    const figure = await embed(createTag(name, 'fit instruments at="1"'));
    const measureOverflow = () =>
      figure.evaluate((element) => {
        const parts = [...element.shadowRoot.querySelectorAll(".stage > *")];
        const maxBottom = Math.max(...parts.map((part) => part.getBoundingClientRect().bottom));
        return maxBottom - element.getBoundingClientRect().bottom;
      });
    for (const [style, maxHeight] of [
      ["width: 900px; height: 500px", 500],
      ["width: 900px; max-height: 300px", 300],
      ["width: 360px; height: 420px", 420],
    ]) {
      await setAttribute(figure, "style", style);
      await waitForFrames(figure.page());
      await expect.poll(measureOverflow, style).toBeLessThanOrEqual(1);
      expect((await figure.boundingBox()).height, style).toBeLessThanOrEqual(maxHeight);
    }
    await setAttribute(figure, "style", "width: 900px; max-height: 2000px");
    await expect(figure.locator(".card")).toHaveCSS("width", "900px");
  });

  for (const source of [`figure.html#figure=${name}&at=1&v=1`, "own"]) {
    test(`in an iframe of ${source}, the ${name}'s drawers and export results are scrolled into view`, async ({
      host,
      page,
    }) => {
      const routes = {
        "/": `<iframe src="${source}" width="640" height="440"></iframe>`,
        "/own": `<!doctype html>${SCRIPT_TAG}${createTag(name, 'at="1"')}`,
      };
      await page.goto(await host(routes));
      const figure = await waitForFigure(page.frameLocator("iframe"));
      const drawer = figure.locator("[part=drawer]");
      await openDrawer(figure, "More");
      await expect(drawer.locator("> *").first()).toBeInViewport({ ratio: 0.9 });
      await openDrawer(figure, "Share");
      await expect(drawer).toBeInViewport({ ratio: 0.95 });
      await copyFromShare(figure, "Copy embed code");
      await expect(figure.getByLabel("Copied text")).toBeInViewport({ ratio: 0.95 });
    });
  }
}
