// The second essay's game, and its way into the later figures, links and pictures.

import {
  copyFromShare,
  expect,
  getButton,
  getSlider,
  getSummary,
  observe,
  test,
  waitForFigure,
} from "../browser/fixtures.mjs";

test.use({ reducedMotion: "reduce" });

const getHeadline = (figure) => figure.locator(".headline");

/** Scrolls to the fit, and steps to the end of the game. */
async function finishFit(figure) {
  await figure.scrollIntoViewIfNeeded();
  await getSlider(figure, "Time").press("End");
}

test("a reader who skips the game sees an example that is labelled as one", async ({ host, page }) => {
  await page.goto(`${await host()}/experiments.html`);
  await page.locator("#watch").scrollIntoViewIfNeeded();
  await expect(getSummary(page.locator("#watch"))).toContainText("The example took");
  await finishFit(page.locator("#fit"));
  await expect(getHeadline(page.locator("#fit"))).toContainText("This example plays like");
});

test("the reader's game carries into the later figures and a link, and makes no request", async ({ host, page }) => {
  await page.goto(`${await host()}/experiments.html`);
  const [game, watch, fit] = ["#game", "#watch", "#fit"].map((selector) => page.locator(selector));
  await getButton(game, "Take the hint").click();
  await expect(getSummary(game)).toContainText("The hint says that the left machine is better");
  await page.waitForLoadState("networkidle");
  const requestedUrls = [];
  page.on("request", (request) => requestedUrls.push(request.url()));
  await getButton(game, "Play left").click();
  for (let trial = 1; trial < 22; trial++) await page.keyboard.press("ArrowLeft");
  await expect(getSummary(game)).toContainText("You took 1 hint");
  const { subject } = await observe(game);
  expect(subject.trials).toHaveLength(20);

  await getSlider(watch, "Size of a win").press("End");
  await getButton(watch, "Reset").click();
  await getSlider(watch, "Time").press("End");
  expect((await observe(watch)).subject).toEqual(subject);
  await finishFit(fit);
  await expect(getHeadline(fit)).toHaveText(/^You played like .* that is slow to forget\.$/);
  expect(requestedUrls).toEqual([]);

  const summary = await getSummary(fit).textContent();
  await page.goto(await copyFromShare(fit, "Copy link"));
  await expect(getSummary(await waitForFigure(page))).toHaveText(summary);
});

test("a fit leads to a game and back, and Undo restores a discarded game", async ({ embed }) => {
  const figure = await embed('<freewheel-slots mode="fit" at="20"></freewheel-slots>');
  await getButton(figure, "Play it yourself").click();
  for (const name of ["Play right", "Take the hint", "Play left"]) await getButton(figure, name).click();
  await getButton(figure, "Fit my choices").click();
  await expect(getSummary(figure)).toContainText("After 2 trials");
  const { subject } = await observe(figure);
  await getButton(figure, "Play a new game").click();
  await expect(getSummary(figure)).toContainText("One machine wins far more often");
  await getButton(figure, "Undo").click();
  expect((await observe(figure)).subject).toEqual(subject);
});
