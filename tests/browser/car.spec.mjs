import {
  createTag,
  drag,
  expect,
  expectObservation,
  getButton,
  getCanvasDataUrls,
  getPanelDataUrl,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  seek,
  selectOption,
  setAttribute,
  test,
  waitForFrames,
  waitUntilSettled,
} from "./fixtures.mjs";
import { slideTo } from "./input-helpers.mjs";

test("the figure autoplays, parks by swinging, and loops until the first interaction", async ({ embed }) => {
  const car = await embed('<freewheel-car speed="2"></freewheel-car>');
  await expect(getSummary(car)).toHaveText(/parks at step 1[6-8], by swinging/);
  await expectObservation(
    car,
    (observation) => observation.step > 20 && Math.abs(observation.position - 0.5) < 0.01,
  ).toBe(true);
  await expectObservation(car, (observation) => observation.step < 20 && observation.position < -0.6).toBe(true);
  await getSummary(car).click();
  await expect(getButton(car, "Play")).toBeVisible();
  expect((await observe(car)).step).toBe(40);
});

test("a slider replays the whole run and keeps the playhead", async ({ embed, page }) => {
  const car = await embed('<freewheel-car at="25" instruments></freewheel-car>');
  const before = await getPanelDataUrl(car, "position");
  await drag(getSlider(car, "Horizon"), [-900, 0], [0.6, 0.5]);
  await expect(getSummary(car)).toHaveText(/too short-sighted: looking 5 steps/);
  expect(await getPanelDataUrl(car, "position")).not.toBe(before);
  await getSlider(car, "Engine limit").focus();
  await page.keyboard.press("End");
  await expect(getSummary(car)).toHaveText(/driving straight/);
  await page.keyboard.press("Home");
  await expect(getSummary(car)).toHaveText(/finds no way at all/);
  await slideTo(car, "Horizon", 60);
  await slideTo(car, "Engine limit", 0.03);
  await expect(getSummary(car)).toHaveText(/too weak to stay/);
  await expect(car.getByRole("status")).toHaveText(/too weak to stay/);
  expect(await getSavedRun(car)).toMatchObject({ step: 25, inputs: [], settings: { horizon: 60, engineLimit: 0.03 } });
});

test("Step, the Time slider and Reset move the playhead in both directions", async ({ embed }) => {
  const car = await embed('<freewheel-car at="5"></freewheel-car>');
  const observationAtStep5 = await observe(car);
  await getButton(car, "Step").click();
  await expectObservation(car, (observation) => observation.step).toBe(6);
  await getSlider(car, "Time").click({ position: { x: 600, y: 10 } });
  await expectObservation(car, (observation) => observation.step).toBeGreaterThan(20);
  await slideTo(car, "Time", 5);
  expect(await observe(car)).toEqual(observationAtStep5);
  await getButton(car, "Reset").click();
  await expectObservation(car, (observation) => observation.step).toBe(0);
});

test("the car and the goal move by pointer and by keys, and the agent replans", async ({ embed, page }) => {
  const car = await embed('<freewheel-car at="25" speed="5"></freewheel-car>');
  await drag(getSlider(car, "Car’s position"), [-450, 0]);
  const [[step, name, position]] = (await getSavedRun(car)).inputs;
  expect([step, name, position < -0.3]).toEqual([25, "position", true]);
  await expect(getButton(car, "Play")).toBeVisible();
  await expectObservation(
    car,
    (observation) => observation.step > 40 && Math.abs(observation.position - 0.5) < 0.01,
  ).toBe(true);

  await getSlider(car, "Camp’s position").focus();
  for (const goal of ["0.55", "0.60", "0.65"]) {
    await page.keyboard.press("ArrowRight");
    await expect(getSlider(car, "Camp’s position")).toHaveAttribute("aria-valuenow", goal);
  }
  await seek(car, 150);
  expect((await observe(car)).position).toBeCloseTo(0.65, 2);
});

test("selecting a comparison driver changes the scene", async ({ embed }) => {
  const car = await embed('<freewheel-car at="12"></freewheel-car>');
  await getButton(car, "More").click();
  const sceneWithoutComparison = await getPanelDataUrl(car, "scene");
  await selectOption(car, "Compare with", "Full throttle");
  expect(await getPanelDataUrl(car, "scene")).not.toBe(sceneWithoutComparison);
});

test("playback speed is independent of the frame rate, and a long frame skips no steps", async ({ embed, page }) => {
  await page.addInitScript(() => {
    let [now, pendingCallbacks] = [1, []];
    window.requestAnimationFrame = (callback) => pendingCallbacks.push(callback);
    window.runFrames = async (count, intervalMs) => {
      for (let frame = 0; frame < count; frame++) {
        now += intervalMs;
        const dueCallbacks = pendingCallbacks;
        pendingCallbacks = [];
        for (const callback of dueCallbacks) callback(now);
        await new Promise((resolve) => setTimeout(resolve));
      }
    };
  });
  const car = await embed('<freewheel-car autoplay="false"></freewheel-car>');
  const countStepsAfterFrames = (count, intervalMs) =>
    car.evaluate(
      async (element, frameArguments) => {
        element.seek(0);
        await runFrames(3, 1);
        element.play();
        await runFrames(2, 1);
        await runFrames(...frameArguments);
        return element.observe().step;
      },
      [count, intervalMs],
    );
  // 2.1 s at 6 steps/s is 12.6 steps, so step 13 is in progress.
  await expect.poll(() => countStepsAfterFrames(63, 1000 / 30)).toBe(13);
  expect(await countStepsAfterFrames(504, 1000 / 240)).toBe(13);
  expect(await countStepsAfterFrames(1, 60_000)).toBe(1);
});

test("the outcome map completes, plays a selected cell, and is recomputed when friction changes", async ({
  embed,
  page,
}) => {
  const car = await embed('<freewheel-car autoplay="false" panels="scene map"></freewheel-car>');
  const map = car.getByRole("application");
  await expect(map).toHaveAttribute("aria-busy", "false");
  const [initialLabel, { width, height }] = [await map.getAttribute("aria-label"), await map.boundingBox()];
  await map.click({ position: { x: width * 0.9, y: height - 24 } });
  await expect(getSummary(car)).toHaveText(/finds no way at all/);
  const { settings } = await getSavedRun(car);
  expect([settings.horizon > 65, settings.engineLimit < 0.016]).toEqual([true, true]);
  await page.keyboard.press("ArrowLeft");
  expect((await getSavedRun(car)).settings.horizon).toBeLessThan(settings.horizon);
  await car.evaluate((element) => element.setAttribute("friction", "0.2"));
  await waitForFrames(page);
  await expect(map).toHaveAttribute("aria-busy", "false");
  expect(await map.getAttribute("aria-label")).not.toBe(initialLabel);
});

test("a cell of the map plays a run with the outcome of its region", async ({ embed }) => {
  const car = await embed(createTag("car", 'autoplay="false" panels="scene map" speed="10"'));
  const map = car.getByRole("application");
  await expect(map).toHaveAttribute("aria-busy", "false");
  await map.focus();
  // Each cell below the default engine limit must play a run with the outcome that `outcomes()` reports.
  const outcomes = await car.evaluate((element) => {
    const { cells, horizons, engineLimits } = element.run.simulation.outcomes().complete();
    return { cells: [...cells], horizons: [...horizons], engineLimits: [...engineLimits] };
  });
  const summaryPatterns = [
    /no nearer|short-sighted/,
    /too weak to stay|does not park|falls away/,
    /It parks at step \d+, (by|after)/,
    /It stops at/,
  ];
  const visitedOutcomes = new Set();
  for (let row = 0; row < 13; row++) {
    await map.press("ArrowDown");
    const { horizon, engineLimit } = (await getSavedRun(car)).settings;
    const { cells, horizons, engineLimits } = outcomes;
    const outcome = cells[engineLimits.indexOf(engineLimit) * horizons.length + horizons.indexOf(horizon)];
    await waitUntilSettled(car);
    await expect(getSummary(car)).toHaveText(summaryPatterns[outcome]);
    visitedOutcomes.add(outcome);
  }
  expect(visitedOutcomes.size).toBeGreaterThanOrEqual(3);
});

test("the chain steps through the observe, infer, slide and act phases", async ({ embed }) => {
  const car = await embed(createTag("car", 'autoplay="false" panels="chain"'));
  for (const pattern of [/sensor reports/, /first guess is a path that a search/, /Backward sweep 1/]) {
    await expect(getSummary(car)).toHaveText(pattern);
    await getButton(car, "Next →").click();
  }
  await expect(getSummary(car)).toHaveText(/Forward rollout 1/);
  await getButton(car, "Slide").click();
  await getButton(car, "Next →").click();
  await expect(getSummary(car)).toHaveText(/applies the first force of its plan, −0\.0/);
  expect((await observe(car)).step).toBe(1);
});

test("the reachable set contains the goal once the horizon is long enough", async ({ embed }) => {
  const car = await embed(createTag("car", 'horizon="10" panels="reach" sliders="horizon" autoplay="false"'));
  await expect(getSummary(car)).toHaveText(/Looking 10 steps ahead, the search finds no way/);
  const before = await getPanelDataUrl(car, "reach");
  await slideTo(car, "Horizon", 20);
  // The shortest path that parks has 16 steps, and the last one only stops the car.
  await expect(getSummary(car)).toHaveText(/After 15 steps the search touches the camp.*refines that path/);
  expect(await getPanelDataUrl(car, "reach")).not.toBe(before);
});

test("after an attribute change, the layers of the reach panel equal those of a new figure", async ({
  embed,
  page,
}) => {
  const changes = [{ horizon: 20 }, { horizon: 30 }, { "engine-limit": 0.06 }, { goal: 1.2 }];
  const getLayerDataUrls = async (car) => {
    await waitUntilSettled(car);
    return getCanvasDataUrls(car, ".reach canvas");
  };
  const car = await embed(createTag("car", 'horizon="10" panels="reach" autoplay="false"'));
  for (const [name, value] of changes.flatMap(Object.entries)) {
    await setAttribute(car, name, value);
    const changedLayers = await getLayerDataUrls(car);
    await car.evaluate((element) => element.after(element.cloneNode()));
    const freshFigure = page.locator("freewheel-car").last();
    expect(changedLayers.match(/data:image/g), `${name} ${value}`).toHaveLength(4);
    expect(await getLayerDataUrls(freshFigure), `${name} ${value}`).toEqual(changedLayers);
    await freshFigure.evaluate((element) => element.remove());
  }
});

test.describe("the summary matches the run", () => {
  const getPositions = (car, to) =>
    car.evaluate((element, lastStep) => [...element.run.simulation.history({ to: lastStep }).position], to);
  const readSummaryNumber = async (car, pattern) => {
    await expect(getSummary(car)).toHaveText(pattern);
    return Number(pattern.exec(await getSummary(car).textContent())[1].replace("−", "-"));
  };

  test("when the car stops away from the goal", async ({ embed }) => {
    const car = await embed(createTag("car", 'at="0"'));
    await slideTo(car, "Horizon", 57);
    await slideTo(car, "Engine limit", 0.033);
    await waitUntilSettled(car);
    const statedPosition = await readSummaryNumber(car, /(?:stops|rest|is) at (−?\d\.\d+)/);
    const { end } = await car.evaluate((element) => element.run.simulation.verdict().complete());
    expect((await getPositions(car, end)).at(-1)).toBeCloseTo(statedPosition, 2);
  });

  test("when a longer horizon would reach the goal", async ({ embed }) => {
    const car = await embed(createTag("car", 'at="0"'));
    await slideTo(car, "Engine limit", 0.02);
    await expect(getSummary(car)).toHaveText(/too short-sighted/);
    await getSlider(car, "Horizon").press("End");
    await expect(getSummary(car)).toHaveText(/reaches the camp/);
  });

  test("when the car starts beyond the goal", async ({ embed }) => {
    for (const start of [0.6, 0.8]) {
      const car = await embed(createTag("car", `start="${start}" at="0"`));
      await expect(getSummary(car)).toHaveText(/It parks/);
      const hasOvershot = Math.min(...(await getPositions(car, 100))) < 0.45;
      expect(/straight/.test(await getSummary(car).textContent())).toBe(!hasOvershot);
    }
  });

  test("when the goal is dragged away from a parked car", async ({ embed }) => {
    const car = await embed(createTag("car", 'at="25" speed="10"'));
    await drag(getSlider(car, "Camp’s position"), [-290, 0]);
    await expect(getSummary(car)).toHaveText(/From step 25: It parks/);
    const [[, , goal]] = (await getSavedRun(car)).inputs;
    const hasOvershot = Math.min(...(await getPositions(car, 100)).slice(25)) < goal - 0.05;
    expect(/straight/.test(await getSummary(car).textContent())).toBe(!hasOvershot);
  });

  test("when the constant-force driver starts beyond the goal", async ({ embed }) => {
    const car = await embed(createTag("car", 'agent="naive" start="0.8" at="0"'));
    const statedPosition = await readSummaryNumber(car, /comes to rest at (−?\d\.\d+)/);
    expect((await getPositions(car, 1000)).at(-1)).toBeCloseTo(statedPosition, 1);
  });

  test("with sensor noise", async ({ embed }) => {
    for (const noise of [0.035, 0.05]) {
      const car = await embed(createTag("car", `sensor-noise="${noise}" at="0"`));
      const parkedStep = await readSummaryNumber(car, /parks at step (\d+)/);
      const hasStrayed = (await getPositions(car, 1000))
        .slice(parkedStep)
        .some((position) => Math.abs(position - 0.5) > 0.15);
      expect(/falls away/.test(await getSummary(car).textContent())).toBe(hasStrayed);
    }
  });

  test("when RxInfer's agent applies its planned force", async ({ embed }) => {
    const car = await embed(createTag("car", 'agent="rxinfer" at="40"'));
    const { planned } = await car.evaluate((element) => ({ planned: element.observe().planned[0] }));
    await getButton(car, "Step").click();
    await expectObservation(car, ({ step, force }) => [step, force]).toEqual([41, planned]);
  });

  test("when two drivers are compared", async ({ embed }) => {
    const car = await embed(createTag("car", 'compare="naive" at="0"'));
    await expect(car.locator("[part=result]")).toHaveText(/Our agent wins.*full throttle does not park/);
  });
});

test("Home and End move a drag handle to the bounds of its range", async ({ embed }) => {
  const car = await embed(createTag("car", 'hill="0,0,0" at="0"'));
  for (const name of ["Car’s position", "Camp’s position"]) {
    for (const [key, end] of [
      ["End", "2.00"],
      ["Home", "-2.00"],
    ]) {
      await getSlider(car, name).press(key);
      await expect(getSlider(car, name)).toHaveAttribute("aria-valuenow", end);
    }
  }
});

test("a distant input is replayed across frames, while the figure stays responsive", async ({ embed }) => {
  const car = await embed(createTag("car", 'inputs="999000:position:-1" at="0"'));
  await expect(getSummary(car)).toHaveText(/Working out/);
  await getButton(car, "Step").click();
  await expectObservation(car, (observation) => observation.step).toBe(1);
  await expect(getSummary(car)).toHaveText(/From step 999,000: It parks/, { timeout: 70_000 });
});
