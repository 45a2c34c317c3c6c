// CSV, PNG and GIF exports match the figure's displayed state.

import {
  createTag,
  download,
  expect,
  FIGURE_NAMES,
  getButton,
  getSavedRun,
  getSummary,
  hasPlayer,
  observe,
  openDrawer,
  selectOption,
  setAttribute,
  test,
  waitForFigure,
  waitForFrames,
  waitUntilSettled,
} from "../browser/fixtures.mjs";
import { countContrastingPixels, countDifferingPixels, decodeImage } from "./images.mjs";

/** Downloads a CSV with the button `label`, and returns one object per row. */
async function downloadCsv(figure, label) {
  await openDrawer(figure, "Share");
  const text = String((await download(figure, label)).bytes);
  const [headings, ...rows] = text
    .trim()
    .split("\n")
    .map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
  const parseCell = (cell) => (cell === "" || Number.isNaN(Number(cell)) ? cell : Number(cell));
  for (const row of rows) expect(row).toHaveLength(headings.length);
  return rows.map((row) =>
    Object.fromEntries(headings.map((heading, columnIndex) => [heading, parseCell(row[columnIndex])])),
  );
}

async function downloadImage(figure, label, framePosition) {
  await openDrawer(figure, "Share");
  return decodeImage(figure.page(), (await download(figure, label)).bytes, framePosition);
}

const getColumn = (rows, name) => rows.map((row) => row[name]);

/** Runs in the page. Records each text that is drawn within the bounds of a detached canvas. */
function recordExportedText() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.exportedTexts = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    const { isConnected, width, height } = this.canvas;
    if (!isConnected && x >= 0 && y > 0 && x < width && y < height) window.exportedTexts.push(text);
    fillText.call(this, text, x, y, ...rest);
  };
}

test("the car's run downloads as CSV, a PNG and an animated GIF", async ({ embed }) => {
  const car = await embed('<freewheel-car at="9" speed="3" style="width: 400px"></freewheel-car>');
  await expect(getSummary(car)).toHaveText(/parks/);
  const observation = await observe(car);
  const rows = await downloadCsv(car, "CSV");
  expect(Object.keys(rows[0]).join()).toMatch(/^step,position,velocity,force,error,goal,engineLimit\b/);
  expect(rows).toHaveLength(41);
  const { position, velocity, force, predictionError: error } = observation;
  expect(rows[9]).toMatchObject({ step: 9, position, velocity, force, error, goal: 0.5, engineLimit: 0.04 });
  expect(await downloadImage(car, "PNG")).toMatchObject({ width: 400, frameCount: 1 });
  // 40 steps at 18 a second take 28 frames of 80 ms, and one more shows the end.
  expect(await downloadImage(car, "GIF")).toMatchObject({ width: 400, frameCount: 29 });
  expect(await observe(car)).toEqual(observation);
});

test("after five presses of Buy, the files hold five visitors", async ({ embed, page }) => {
  const bandit = await embed(createTag("bandit", 'speed="4" style="width: 400px"'));
  for (const offer of [0, 0, 1, 2, 0]) await bandit.locator(".arm-button").nth(offer).click();
  expect(getColumn(await downloadCsv(bandit, "CSV"), "step")).toEqual([0, 1, 2, 3, 4, 5]);
  expect(getColumn(await downloadCsv(bandit, "Results CSV"), "views")).toEqual([3, 1, 1]);
  const [png, gifBytes] = [await downloadImage(bandit, "PNG"), (await download(bandit, "GIF")).bytes];
  // A label that lies between two pixels may be drawn on either.
  expect(countDifferingPixels(png, await decodeImage(page, gifBytes, "last"))).toBeLessThan(400);
  expect(countDifferingPixels(png, await decodeImage(page, gifBytes, "first"))).toBeGreaterThan(2000);
});

test("an open-ended run can be exported to its end step", async ({ embed }) => {
  const bandit = await embed(createTag("bandit", 'at="20" visitors="300"'));
  expect(await downloadCsv(bandit, "CSV")).toHaveLength(21);
  await selectOption(bandit, "What the GIF and the CSV hold", "Played out: 300 visitors");
  expect(await downloadCsv(bandit, "CSV")).toHaveLength(301);
  expect((await observe(bandit)).step).toBe(20);
});

for (const name of FIGURE_NAMES) {
  test(`the ${name}'s images contain its tables and text, and are opaque with a transparent background`, async ({
    embed,
    page,
  }) => {
    await page.addInitScript(recordExportedText);
    const style = "width: 420px; --freewheel-paper: transparent";
    const figure = await embed(
      `<body style="background: #102030">${createTag(name, `instruments at="2" style="${style}"`)}`,
    );
    await openDrawer(figure, "Share");
    await expect
      .poll(() => figure.evaluate(({ scheduler }) => scheduler.isSettled && scheduler.runBackgroundTasks(() => 10)))
      .toBe(true);
    const png = await downloadImage(figure, "PNG");
    const drawnText = (await page.evaluate(() => window.exportedTexts)).join("");
    const texts = await figure.locator(".stage :is(td, th, [part=sentence], [part=result])").allTextContents();
    for (const text of texts) expect(drawnText).toContain(text.replace(/\s/g, ""));

    const images = [png];
    if (await hasPlayer(figure)) {
      await setAttribute(figure, "speed", "10");
      images.push(await downloadImage(figure, "GIF"));
    }
    for (const image of images) {
      expect(image.pixels.every(([, , , alpha]) => alpha === 255)).toBe(true);
      expect(countDifferingPixels({ pixels: [image.pixels.at(-1)] }, { pixels: [[16, 32, 48]] })).toBe(0);
      expect(countContrastingPixels(image, [16, 32, 48])).toBeGreaterThan(3000);
    }
    // The GIF is about as tall as the PNG, so no table is cropped.
    expect(images.at(-1).height).toBeGreaterThan(png.height - 40);
  });
}

test("the grid's CSV has the value and policy of each cell", async ({ embed }) => {
  const grid = await embed(createTag("grid", 'map="S.G" at="9"'));
  // Beside the goal a move earns 10; a cell further back earns −0.1 + 0.9 × 10.
  expect(await downloadCsv(grid, "Values and policy CSV")).toMatchObject([
    { row: 1, column: 1, cell: "S", value: expect.closeTo(8.9, 9), policy: "R" },
    { row: 1, column: 2, cell: ".", value: 10, policy: "R" },
    { row: 1, column: 3, cell: "G", policy: "" },
  ]);
});

test("an A/B test's CSV has the counts and the probability of being best for each arm", async ({ embed }) => {
  const bandit = await embed(createTag("bandit", 'counts="1,1;0,1"'));
  // A Beta(2, 1) draw exceeds a Beta(1, 2) draw with probability 5/6.
  expect(await downloadCsv(bandit, "Results CSV")).toMatchObject([
    { button: "A", views: 1, clicks: 1, probabilityBest: expect.closeTo(5 / 6, 4) },
    { button: "B", views: 1, clicks: 0, probabilityBest: expect.closeTo(1 / 6, 4) },
  ]);
});

test("the regret comparison's CSV has a series for each agent", async ({ embed }) => {
  const rows = await downloadCsv(await embed(createTag("bandit", 'panels="race" visitors="40"')), "Race CSV");
  expect(rows.at(-1).visitors).toBe(40);
  for (const agent of ["thompson", "active", "ucb", "greedy"]) {
    const regrets = getColumn(rows, `${agent}MeanRegret`);
    expect(regrets).toEqual(regrets.toSorted((a, b) => a - b));
    // No visitor costs more than the gap between the best rate and the worst.
    expect(regrets.at(-1)).toBeLessThan(40 * (0.6 - 0.25));
    expect(regrets.at(-1)).toBeGreaterThan(0);
  }
});

test("the driver comparison's CSV matches each driver's standalone run", async ({ embed }) => {
  const rows = await downloadCsv(await embed(createTag("car", 'compare="naive" at="1"')), "Drivers CSV");
  for (const driver of ["active", "naive"]) {
    const { position } = await observe(await embed(createTag("car", `agent="${driver}" at="20"`)));
    expect(rows.find((row) => row.driver === driver && row.step === 20).position).toBe(position);
  }
});

test("a run longer than 24 seconds is sped up in its GIF, and the message gives the factor", async ({
  embed,
  page,
}) => {
  const maze = await embed(createTag("maze", 'at="29" panels="maze" style="width: 280px"'));
  const [png, gifBytes] = [await downloadImage(maze, "PNG"), (await download(maze, "GIF")).bytes];
  // 29 moves at 0.45 a second take 64 seconds.
  await expect(maze.getByText(/plays 2\.7 times as fast, so that the whole run fits/)).toBeVisible();
  const lastFrame = await decodeImage(page, gifBytes);
  expect(lastFrame.frameCount).toBeLessThanOrEqual(301);
  expect(countDifferingPixels(png, lastFrame)).toBeLessThan(100);
});

test("the figure can be used while a GIF is made, and Cancel stops it", async ({ embed, page }) => {
  // The test stubs `setTimeout`, so that the export stays suspended until the test runs the callbacks.
  const lane = await embed(createTag("lane", 'at="400" inputs="5:gust:0.1;300:gust:-0.1"'));
  await waitUntilSettled(lane);
  await openDrawer(lane, "Share");
  await page.evaluate(() => {
    window.pendingTimers = [];
    window.setTimeout = (callback) => window.pendingTimers.push(callback);
  });
  const downloads = [];
  page.on("download", (file) => downloads.push(file));
  await getButton(lane, "GIF").click();
  await expect(lane.getByRole("progressbar")).toBeVisible();
  await lane.getByRole("switch", { name: "Action" }).click();
  await getButton(lane, "Cancel").click();
  await page.evaluate(() => window.pendingTimers.splice(0).map((callback) => callback()));
  await waitForFrames(page);
  await expect(lane.getByRole("progressbar")).toHaveCount(0);
  expect([await page.evaluate(() => window.pendingTimers.length), downloads]).toEqual([0, []]);
  expect(await getSavedRun(lane)).toMatchObject({
    step: 400,
    inputs: [
      [5, "gust", 0.1],
      [300, "gust", -0.1],
      [400, "action", false],
    ],
  });
});

test("in a sandbox that blocks downloads, the message does not claim success and the result can be previewed", async ({
  host,
  page,
}) => {
  const frame =
    '<iframe sandbox="allow-scripts" src="figure.html#figure=lane&at=2&v=1" width="700" height="600"></iframe>';
  await page.goto(await host({ "/": frame }));
  const lane = await waitForFigure(page.frameLocator("iframe"));
  await openDrawer(lane, "Share");
  const message = lane.locator("[part=drawer] p");
  await getButton(lane, "CSV").click();
  await expect(message).toHaveText("freewheel-lane.csv is ready. If your browser has not saved it, take it from here.");
  await getButton(lane, "Copy it").click();
  await expect(message).toHaveText(/may not use the clipboard/);
  await expect(lane.getByLabel("Copied text")).toHaveValue(/^step,.*\n0,.*\n1,.*\n2,.*\n$/);
  for (const label of ["PNG", "GIF"]) {
    await getButton(lane, label).click();
    await expect(message).toContainText(`.${label.toLowerCase()} is ready`);
    await getButton(lane, "Show it").click();
    const previewImage = lane.getByRole("img", { name: "The exported picture" });
    await expect(previewImage).toHaveJSProperty("naturalWidth", 700);
    await expect(previewImage).toBeInViewport();
  }
});

async function getExportedText(embed, page, markup) {
  await page.addInitScript(recordExportedText);
  const figure = await embed(markup);
  await openDrawer(figure, "Share");
  await download(figure, "PNG");
  return (await page.evaluate(() => window.exportedTexts)).join(" ");
}

for (const [name, attributes, label] of [
  ["springs", 'mode="energy"', "Let go"],
  ["lane", 'at="3"', "Gust"],
  ["maze", 'at="1"', "Take over"],
]) {
  test(`the ${name}'s PNG omits the button "${label}"`, async ({ embed, page }) => {
    expect(await getExportedText(embed, page, createTag(name, attributes))).not.toContain(label);
  });
}

test("a model's PNG names the fixed axis of an array slice", async ({ embed, page }) => {
  const markup = createTag("model", 'src="models/t-maze.json" at="0" panels="arrays" array-index="1" slice="across 1"');
  expect(await getExportedText(embed, page, markup)).toContain("Shown where cheese side is “right”.");
});

test("a model's PNG shows the observations, and omits the transparent selects over them", async ({ embed }) => {
  const model = await embed(createTag("model", 'src="models/t-maze.json" at="0" panels="senses" style="width: 400px"'));
  const exportedTexts = await downloadImage(model, "PNG");
  const [card, reports] = [await model.boundingBox(), await model.locator(".observations").boundingBox()];
  const [firstRow, lastRow] = [reports.y, reports.y + reports.height].map((y) => Math.round(y - card.y));
  const pixels = exportedTexts.pixels.slice(firstRow * exportedTexts.width, lastRow * exportedTexts.width);
  expect(countContrastingPixels({ pixels }, [255, 255, 255])).toBeGreaterThan(300);
});

test("a model's Steps CSV ends with the trial of the selected last step", async ({ embed }) => {
  const model = await embed(createTag("model", 'src="models/t-maze.json" at="2" steps="8"'));
  expect((await downloadCsv(model, "Steps CSV")).at(-1).step).toBe(3);
  await selectOption(model, "What the GIF and the CSV hold", "Played out: 8 steps");
  expect((await downloadCsv(model, "Steps CSV")).at(-1).step).toBe(9);
});

test("a CSV with a label outside ASCII starts with a byte-order mark", async ({ embed }) => {
  const json = JSON.stringify({ A: [[[1]]], B: [[[[1]]]], labels: { factors: [{ name: "Tür" }] } });
  const model = await embed(createTag("model", `model='${json}' at="1"`));
  await openDrawer(model, "Share");
  expect(String((await download(model, "Steps CSV")).bytes)).toMatch(/^\ufeffstep,.*true Tür/);
  expect(String((await download(model, "CSV")).bytes)).toMatch(/^step,/);
});

for (const [name, attributes] of [
  ["springs", ""],
  ["maze", 'agent="manual"'],
]) {
  test(`a ${name} without steps offers no GIF and no CSV`, async ({ embed }) => {
    const figure = await embed(createTag(name, attributes));
    await openDrawer(figure, "Share");
    await expect(getButton(figure, "PNG")).toBeVisible();
    await expect(figure.getByRole("button", { name: /^(GIF|CSV)$/ })).toHaveCount(0);
  });
}
