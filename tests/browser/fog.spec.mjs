import {
  copyFromShare,
  createTag,
  download,
  drag,
  expect,
  expectObservation,
  getButton,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  openDrawer,
  seek,
  swipe,
  test,
  waitForFigure,
  waitUntilSettled,
} from "./fixtures.mjs";

const createFogTag = (attributes = "") => createTag("car", `fog ${attributes}`);
const getSwitch = (car, name) => car.getByRole("switch", { name });
/** Flat terrain with the goal at one end, and an inescapable drop at the other. */
const CLIFF_ATTRIBUTES = 'hill="0,0,0,0,0,-0.5,-2,-3.5,-4" start="-1" goal="-1.9" engine-limit="0.02"';

/** The fog's opacity at each of `points`, which are fractions of the scene's size. */
async function getFogOpacities(car, ...points) {
  await waitUntilSettled(car);
  return car.evaluate(({ shadowRoot }, fractions) => {
    const canvas = shadowRoot.querySelectorAll(".scene canvas")[1];
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    context.drawImage(canvas, 0, 0);
    return fractions.map(([x, y]) => context.getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3] / 255);
  }, points);
}

test("without learning the car stalls, and the Learning switch restarts the run with learning", async ({ embed }) => {
  const car = await embed(createFogTag('learning="false" speed="10" loop="false"'));
  await expect(getSummary(car)).toHaveText(/never learns that the ground is not flat/);
  await expect(getButton(car, "Play")).toBeVisible();
  expect(Math.abs((await observe(car)).predictionError)).toBeGreaterThan(0.01);
  await getSwitch(car, "Learning").click();
  await expect(getSummary(car)).toHaveText(/parked in \d+ steps, on a hill that it had never seen/);
  expect(await getSavedRun(car)).toMatchObject({ inputs: [], settings: { learning: true } });
});

for (const reducedMotion of ["no-preference", "reduce"]) {
  test(`the switch restarts a paused run, with reduced motion ${reducedMotion}`, async ({ embed, page }) => {
    await page.emulateMedia({ reducedMotion });
    const car = await embed(createFogTag('learning="false" at="50" speed="0.1"'));
    await getSwitch(car, "Learning").click();
    await expect(getButton(car, reducedMotion === "reduce" ? "Play" : "Pause")).toBeVisible();
    expect((await observe(car)).step).toBeLessThan(10);
    await expect(getSwitch(car, "Learning")).toBeChecked();
  });
}

test("fog covers the terrain that is unvisited at the playhead, and can be lifted", async ({ embed }) => {
  const car = await embed(createFogTag('at="0"'));
  // The viewport spans −1.2 to 1.2, so these are the ground at the start (−0.5) and below the goal (0.3).
  const sampleFractions = [
    [0.7 / 2.4, 0.74],
    [1.5 / 2.4, 0.53],
  ];
  const [opacityAtCar, opacityAhead] = await getFogOpacities(car, ...sampleFractions);
  expect(opacityAtCar).toBeLessThan(0.1);
  expect(opacityAhead).toBe(1);
  await getSlider(car, "Time").fill("35");
  expect(await getFogOpacities(car, ...sampleFractions)).toEqual([0, 0]);
  await getSlider(car, "Time").fill("0");
  expect(await getFogOpacities(car, sampleFractions[1])).toEqual([1]);
  await getSwitch(car, "Lift the fog").press("Space");
  await expect.poll(() => getFogOpacities(car, ...sampleFractions)).toEqual([0, 0]);
  expect((await observe(car)).felt).toEqual([[-0.5, -0.5]]);
});

test("“Try again” preserves the terrain belief, and Reset discards it", async ({ embed }) => {
  const car = await embed(createFogTag('at="45" speed="10"'));
  await getButton(car, "Try again").click();
  await expect(getSummary(car)).toHaveText(/Try 2 parked in 1\d steps; try 1 took 3\d/);
  const [first, second] = (await observe(car)).attempts;
  expect(second.error).toBeLessThan(first.error / 5);
  await seek(car, 20);
  await expect(getSummary(car)).toHaveText(/makes its run at the camp/);
  expect((await observe(car)).attempts).toHaveLength(1);
  await getButton(car, "Reset").click();
  await expect(getSummary(car)).toHaveText(/believing that the ground is flat/);
  await expect(getButton(car, "Try again")).toHaveAttribute("aria-disabled", "true");
});

test("editing learned terrain causes prediction errors, and a link restores that run", async ({ embed, page }) => {
  const car = await embed(createFogTag('at="45" speed="10" site="./"'));
  const learnedTerrain = (await observe(car)).believedPull;
  await drag(car.locator(".terrain-editor"), [0, -25], [0.4, 0.8]);
  await expect(getButton(car, "Play")).toBeVisible();
  expect(await getSavedRun(car)).toMatchObject({ settings: { hill: [] }, inputs: [[45, "hill", expect.any(Array)]] });
  await seek(car, 45);
  expect((await observe(car)).believedPull).toEqual(learnedTerrain);
  await getButton(car, "Try again").click();
  await expect(getSummary(car)).toHaveText(/Try 2 parked/);
  await expect(getButton(car, "Play")).toBeVisible();
  const observation = await observe(car);
  // On unchanged terrain, the total error of a second attempt is about 0.001.
  expect(observation.attempts[1].error).toBeGreaterThan(0.01);

  await getSwitch(car, "Lift the fog").click();
  await page.goto(await copyFromShare(car, "Copy link"));
  const reopened = await waitForFigure(page);
  expect(await observe(reopened)).toEqual(observation);
  await expect(getSwitch(reopened, "Lift the fog")).toBeChecked();
});

test("with a hidden goal, the outcome and the goal's handle are hidden until the run reaches them", async ({
  embed,
}) => {
  const car = await embed(createFogTag('hidden-camp autoplay="false" speed="10"'));
  await expect(getSummary(car)).toHaveText(/^Two cars on the same hill/);
  await expect(getSlider(car, "Camp’s position")).toHaveCount(0);
  await getButton(car, "Play").click();
  await expect(getSummary(car)).toHaveText(/The curious car parked at the camp at step \d+\. The other rests/);
  await expect(getSlider(car, "Camp’s position")).toHaveCount(1);
  await getSlider(car, "Time").fill("3");
  await expect(getSummary(car)).toHaveText(/The curious car explores to the (left|right)/);
  await expect(getSlider(car, "Camp’s position")).toHaveCount(0);
});

test("if the primary run has no curiosity, the ablation run has, and playback extends to its end", async ({
  embed,
}) => {
  const car = await embed(createFogTag('hidden-camp curiosity="false" speed="10" loop="false"'));
  await expect(getSummary(car)).toHaveText(/The curious car parked at the camp at step \d+\. The other rests/);
  expect((await observe(car)).position).toBeCloseTo(-0.5);
});

test("the summary reports a trap only once the car is trapped", async ({ embed }) => {
  const car = await embed(createFogTag(`hidden-camp panels="scene" at="2" ${CLIFF_ATTRIBUTES}`));
  await waitUntilSettled(car);
  await expect(getSummary(car)).toHaveText(/explores to the right/);
  await seek(car, 30);
  await expect(getSummary(car)).toHaveText(/rolls into a valley from which a search finds no way back/);
});

test("a touch drag moves the car and preserves its terrain belief", async ({ embed, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const car = await embed(createFogTag('at="45" speed="0.1" sensor-noise="0.01"'));
  await waitUntilSettled(car);
  const before = await observe(car);
  await swipe(getSlider(car, "Car’s position"), [-100, 0]);
  await expectObservation(car, (observation) => observation.position).toBeLessThan(0);
  await seek(car, 45);
  expect((await observe(car)).believedPull).toEqual(before.believedPull);
});

test("in fog, CSV has the prediction error and the cost, PNG has the figure's width, and GIF is valid", async ({
  embed,
}) => {
  const car = await embed(createFogTag('hidden-camp at="6"'));
  await openDrawer(car, "Share");
  const [header, ...rows] = String((await download(car, "CSV")).bytes)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const getCell = (name) => Number(rows[6][header.indexOf(name)]);
  const { predictionError, planCost } = await observe(car);
  expect(getCell("error")).toBeCloseTo(predictionError, 9);
  expect(getCell("cost")).toBeCloseTo(planCost, 6);
  const { bytes } = await download(car, "PNG");
  expect(bytes.readUInt32BE(16)).toBe(Math.round((await car.boundingBox()).width));
  expect(String((await download(car, "GIF")).bytes.subarray(0, 6))).toBe("GIF89a");
});

test("every other panel and driver works in fog", async ({ embed }) => {
  const car = await embed(createFogTag('at="8" compare="rxinfer" panels="auto error scores reach chain hills"'));
  await expect(car.getByText(/cannot drive in fog/)).toBeVisible();
  for (const agent of ["naive", "manual", "active"]) {
    await car.evaluate((element, driver) => element.configure({ agent: driver }), agent);
    await waitUntilSettled(car);
    await expect(car.getByRole("alert")).toHaveCount(0);
  }
});
