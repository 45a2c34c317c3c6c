import {
  createTag,
  expect,
  FIGURE_NAMES,
  getSavedRun,
  hasPlayer,
  openDrawer,
  setAttribute,
  test,
  waitForFigure,
} from "../browser/fixtures.mjs";

const A4 = { format: "A4", margin: { top: "2cm", bottom: "2cm", left: "2cm", right: "2cm" } };
/** The 257 mm between those margins, in CSS pixels. */
const PAGE_HEIGHT_PX = 971;

/** Runs in the page. Its listener runs after the figures' own, and so records their printed state. */
function recordPrintState(tags) {
  const describeFigure = (figure) => {
    const queryVisible = (selector) =>
      [...figure.shadowRoot.querySelectorAll(selector)].filter((part) => part.offsetHeight);
    const { top, bottom } = figure.getBoundingClientRect();
    const hasPrintResolution = (canvas) =>
      canvas.width > 1.9 * canvas.clientWidth && canvas.width < 2.1 * canvas.clientWidth;
    const [stage] = queryVisible(".stage");
    return {
      name: figure.localName,
      step: figure.run.observation.step,
      summary: queryVisible("[part=sentence]")[0].textContent,
      controls: queryVisible("button, input, select, textarea").length,
      isPainted: figure.scheduler.isSettled && queryVisible("canvas").every(hasPrintResolution),
      isUnclipped: stage.scrollHeight <= stage.clientHeight + 1 && stage.getBoundingClientRect().bottom <= bottom + 1,
      breakInside: getComputedStyle(figure).breakInside,
      backgroundColor: getComputedStyle(queryVisible(".card")[0]).backgroundColor,
      height: bottom - top,
    };
  };
  window.printQuery = matchMedia("print");
  window.printQuery.onchange = ({ matches }) => {
    if (matches) window.printedFigures = [...document.querySelectorAll(tags)].map(describeFigure);
  };
}

/** Prints the page to PDF, asserts the invariants of print, and returns each figure's printed state. */
async function printPage(page) {
  const tags = FIGURE_NAMES.map((name) => `freewheel-${name}`).join();
  await page.locator(tags).evaluateAll((figures) => Promise.all(figures.map((figure) => figure.ready)));
  await page.evaluate(recordPrintState, tags);
  const pdf = await page.pdf(A4);
  const figures = await page.evaluate(() => window.printedFigures);
  for (const figure of figures) {
    expect(figure).toMatchObject({
      controls: 0,
      isPainted: true,
      isUnclipped: true,
      breakInside: "avoid",
      backgroundColor: "rgb(255, 255, 255)",
    });
    expect(figure.height, figure.name).toBeLessThan(PAGE_HEIGHT_PX);
  }
  return { figures, pageCount: pdf.toString("latin1").match(/\/Type \/Page\b/g).length };
}

test("the article's figures print with complete results, without having been scrolled into view", async ({
  host,
  page,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(await host());
  await waitForFigure(page);
  const { figures } = await printPage(page);
  expect(figures.length).toBeGreaterThan(10);
  for (const { name, summary } of figures) expect(summary, name).toMatch(/\w.*[^…]$/);
  expect(figures.find(({ name }) => name === "freewheel-grid").summary).toMatch(/converged/);
});

for (const name of FIGURE_NAMES) {
  test(`an off-screen ${name} prints at a step after 0, and fits one page with all panels`, async ({ embed, page }) => {
    const style = "--freewheel-paper: #123; --freewheel-ink: #eee; min-height: 1400px";
    const figure = await embed(`<div style="height: 3000px"></div>${createTag(name, `style="${style}"`)}`);
    const before = [await getSavedRun(figure), await figure.evaluate((element) => element.playing)];
    const [{ step }] = (await printPage(page)).figures;
    // The springs start at equilibrium, so their run has no steps.
    if ((await hasPlayer(figure)) && name !== "springs") expect(step).toBeGreaterThan(0);
    expect([await getSavedRun(figure), await figure.evaluate((element) => element.playing)]).toEqual(before);
    await expect(figure.locator(".card")).toHaveCSS("background-color", "rgb(17, 34, 51)");

    await page.locator("body > div").evaluate((spacer) => spacer.remove());
    await setAttribute(
      figure,
      "panels",
      await figure.evaluate(({ definition }) => Object.keys(definition.panels).join()),
    );
    await openDrawer(figure, "More");
    expect((await printPage(page)).pageCount).toBe(1);
  });
}

test("a step that the author or the reader selected is printed unchanged", async ({ embed, page }) => {
  await embed(createTag("car", 'at="7"') + createTag("bandit"));
  for (let press = 0; press < 3; press++) await page.locator(".arm-button").first().click();
  expect((await printPage(page)).figures.map(({ step }) => step)).toEqual([7, 3]);
});
