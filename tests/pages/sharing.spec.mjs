// Links, embed code and the standalone HTML download.

import { readdirSync, readFileSync } from "node:fs";
import {
  copyFromShare,
  createTag,
  download,
  expect,
  FIGURE_NAMES,
  getButton,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  openDrawer,
  test,
  waitForFigure,
  waitUntilSettled,
} from "../browser/fixtures.mjs";

/** Links in format 1, with their expected settings and inputs. Every later release must open them identically. */
const STORED_LINKS = {
  car: [
    "horizon=20&sensor-noise=0.01&seed=7&at=31&inputs=12:position:-1;30:goal:0.7;30:agent:rxinfer&compare=naive",
    {
      agent: "active",
      horizon: 20,
      engineLimit: 0.04,
      friction: 0.1,
      start: -0.5,
      goal: 0.5,
      hurry: true,
      sensorNoise: 0.01,
      seed: 7,
    },
    [
      [12, "position", -1],
      [30, "goal", 0.7],
      [30, "agent", "rxinfer"],
    ],
  ],
  bandit: [
    "rates=0.1,0.9&priors=2,3;1,1&at=31&inputs=0:pull:1;4:rates:0.5,0.2&reveal=true",
    {
      agent: "thompson",
      rates: [0.1, 0.9],
      priors: [
        [2, 3],
        [1, 1],
      ],
      counts: [],
      preference: 0.2,
      visitors: 1000,
      seed: 1,
    },
    [
      [0, "pull", 1],
      [4, "rates", [0.5, 0.2]],
    ],
  ],
  grid: [
    "map=S.../.H.G&slip=0.5&at=31",
    {
      map: "S.../.H.G",
      discount: 0.9,
      slip: 0.5,
      stepReward: -0.1,
      goalReward: 10,
      pitReward: -10,
      tolerance: 1e-5,
      order: "rows",
      seed: 1,
    },
    [],
  ],
  perception: [
    "link=linear&at=31&inputs=2:mean:1.5",
    { priorMean: 3, priorVariance: 1, sensation: 2, sensoryVariance: 1, link: "linear", seed: 1 },
    [[2, "mean", 1.5]],
  ],
  lane: [
    "at=31&inputs=5:gust:0.12;9:perception:false",
    { perception: true, action: true, sensoryTrust: 1, sensorNoise: 0.3, wind: 0.01, seed: 1 },
    [
      [5, "gust", 0.12],
      [9, "perception", false],
    ],
  ],
  guess: ["guess=4.5&at=31&fog=false", { guess: 4.5, guessPrecision: 0.25, sensorPrecision: 1, seed: 1 }, []],
  springs: [
    "at=31&inputs=0:position:9;20:pinned:true&mode=pinned",
    { expected: 1, priorPrecision: 1, sensed: 8.6, sensorPrecision: 1, pinned: false, seed: 1 },
    [
      [0, "position", 9],
      [20, "pinned", true],
    ],
  ],
  maze: [
    "curiosity=false&at=31",
    {
      rewardProbability: 0.98,
      rewardPreference: 3,
      lossPreference: -4,
      cueValidity: 1,
      priorLeft: 0.5,
      depth: 2,
      curiosity: false,
      seed: 1,
    },
    [],
  ],
};

/** Asserts that `figure` has this saved run, with any settings that were added since at their defaults. */
async function expectSavedRun(figure, { settings, inputs, step }) {
  const declared = await figure.evaluate(({ definition }) => definition.declaration.settings);
  const defaults = Object.fromEntries(Object.entries(declared).map(([name, field]) => [name, field.default]));
  expect(await getSavedRun(figure)).toEqual({ settings: { ...defaults, ...settings }, inputs, step });
  await expect(figure.getByRole("alert")).toHaveCount(0);
}

for (const release of readdirSync("tests/pages/stored")) {
  for (const [index, { link, embed, moment: savedRun }] of JSON.parse(
    readFileSync(`tests/pages/stored/${release}`),
  ).entries()) {
    test(`stored link and embed code ${index + 1} of ${release} restore their saved run`, async ({ host, page }) => {
      const url = await host({ "/embed": embed });
      for (const path of [link, "embed"]) {
        await page.goto(`${url}/${path}`);
        await expectSavedRun(await waitForFigure(page), savedRun);
      }
    });
  }
}

/** The saved run, the summary and the state of each control. */
async function captureState(figure) {
  await waitUntilSettled(figure);
  const controls = await figure
    .locator(".stage :is(input, select, [aria-pressed])")
    .evaluateAll((elements) =>
      elements.map(({ value, checked, max, ariaPressed }) => ({ value, checked, max, ariaPressed })),
    );
  return { savedRun: await getSavedRun(figure), summary: await getSummary(figure).textContent(), controls };
}

for (const name of FIGURE_NAMES) {
  test(`after each of the ${name}'s controls is changed, its link restores the same state`, async ({ embed, page }) => {
    const figure = await embed(createTag(name, 'at="3" site="./" theme="dark"'));
    await openDrawer(figure, "More");
    for (const control of await figure.getByRole("slider").all()) await control.press("ArrowLeft");
    for (const control of await figure.getByRole("switch").all())
      if (await control.isVisible()) await control.press("Space");
    await openDrawer(figure, "Share");
    const before = await captureState(figure);
    await page.goto(await copyFromShare(figure, "Copy link"));
    expect(await captureState(await waitForFigure(page))).toEqual(before);
    await expect(figure).toHaveAttribute("theme", "dark");
  });
}

test("a link keeps the selected cell", async ({ embed, page }) => {
  const grid = await embed(createTag("grid", 'instruments at="2" site="./"'));
  for (const key of ["ArrowUp", "ArrowUp", "ArrowRight"]) await grid.getByRole("application").press(key);
  await page.goto(await copyFromShare(grid, "Copy link"));
  await expect(grid.locator("[part=bellman]")).toContainText("Row 1, column 2");
});

test("a link keeps the phase of the message chain", async ({ embed, page }) => {
  const car = await embed(createTag("car", 'panels="chain" at="4" site="./"'));
  const summary = getSummary(car);
  const initialText = await summary.textContent();
  for (let press = 0; press < 3; press++) await getButton(car, "Next →").click();
  const link = await copyFromShare(car, "Copy link");
  const expectedText = await summary.textContent();
  expect(expectedText).not.toBe(initialText);
  await page.goto(link);
  await waitUntilSettled(await waitForFigure(page));
  await expect(summary).toHaveText(expectedText);
});

test("a link to a late step sets the Time slider to that step", async ({ host, page }) => {
  const url = await host();
  for (const name of ["car", "bandit", "lane", "maze"]) {
    await page.goto(`${url}/figure.html#figure=${name}&at=1234&v=1`);
    await expect(getSlider(page.locator(`freewheel-${name}`), "Time")).toHaveValue("1234");
  }
});

test("a run that exceeds the link length limit gives an error, and can be exported as HTML", async ({
  embed,
  page,
}) => {
  const formatRates = (step) => [3, 7, 11, 13, 17, 19, 23].map((prime) => 1 / (prime + step)).join();
  const inputs = Array.from({ length: 8000 }, (_, step) => `${step}:rates:${formatRates(step)}`).join(";");
  expect(inputs.length).toBeGreaterThan(1_200_000);
  const bandit = await embed(createTag("bandit", `site="./" rates="${formatRates(0)}" at="5" inputs="${inputs}"`));
  await openDrawer(bandit, "Share");
  for (const label of ["Copy link", "Copy iframe code"]) {
    await getButton(bandit, label).click();
    await expect(bandit.getByText(/too long for a link. Use “Download this figure”/)).toBeVisible();
    await expect(bandit.getByLabel("Copied text")).toHaveCount(0);
  }
  const savedRun = JSON.stringify(await getSavedRun(bandit));
  await page.goto(`file://${(await download(bandit, "Download this figure")).path}`);
  expect(JSON.stringify(await getSavedRun(await waitForFigure(page))) === savedRun).toBe(true);
});

for (const [name, [query, settings, inputs]] of Object.entries(STORED_LINKS)) {
  test(`${name}: a stored link restores its run, as do the exported link, embed code, iframe and HTML file`, async ({
    host,
    page,
  }) => {
    const url = await host();
    await page.goto(`${url}/figure.html#figure=${name}&${query}&v=1`);
    const figure = await waitForFigure(page);
    const observation = await observe(figure);
    await expectSavedRun(figure, { settings, inputs, step: 31 });

    const [link, code, iframe] = [
      await copyFromShare(figure, "Copy link"),
      await copyFromShare(figure, "Copy embed code"),
      await copyFromShare(figure, "Copy iframe code"),
    ];
    expect(link).toBe(page.url());
    expect(code).toMatch(/^<!-- Upload the freewheel\* files/);
    const file = await download(figure, "Download this figure");
    const otherOrigin = await host({ "/code": code, "/iframe": iframe });
    for (const pageUrl of [`${otherOrigin}/code`, `${otherOrigin}/iframe`, `file://${file.path}`]) {
      await page.goto(pageUrl);
      expect(
        await observe(await waitForFigure(pageUrl.endsWith("iframe") ? page.frameLocator("iframe") : page)),
      ).toEqual(observation);
    }
  });
}

test("stored embed code restores its saved run", async ({ embed }) => {
  const car = await embed(`<freewheel-car horizon="20" sensor-noise="0.01" seed="7" compare="naive" at="31"
    inputs="12:position:-1;30:goal:0.7;30:agent:rxinfer" style="display:block;min-height:860px">A car</freewheel-car>`);
  await expectSavedRun(car, { settings: STORED_LINKS.car[1], inputs: STORED_LINKS.car[2], step: 31 });
});

test("an invalid or oversized link displays an error and the default figure", async ({ host, page }) => {
  const url = await host();
  for (const [hash, message] of [
    ["figure=lane&wind=0.0", "the URL fragment is incomplete"],
    ["figure=lane&v=9", "format version “9” is unknown or newer than this page; expected 1"],
    ["figure=lane&onclick=alert(1)&v=1", "has no “onclick”"],
    ["figure=lane&site=https://example.org&v=1", "has no “site”"],
    ["figure=lane&wind=7&v=1", "wind must be a number from 0 to 1"],
    ["figure=lane&wind=0.5&inputs=9:gust:1;2:gust:1&v=1", "must be in order"],
    [`figure=lane&inputs=${"1:gust:0;".repeat(10_001)}&v=1`, "at most 10000"],
    [`figure=lane&caption=${"a".repeat(1e6)}&v=1`, "longer than"],
  ]) {
    await page.goto(`${url}/figure.html#${hash}`);
    await expect(page.getByRole("alert").filter({ hasText: message })).toBeVisible();
    expect(await getSavedRun(await waitForFigure(page))).toMatchObject({ settings: { wind: 0.01 }, inputs: [] });
  }
});

test("a caption from a link is escaped in the page, the embed code and the HTML file", async ({ host, page }) => {
  const caption = `"></freewheel-car><script>throw 1</script><!-- & ' =1+1`;
  await page.goto(`${await host()}/figure.html#figure=car&caption=${encodeURIComponent(caption)}&v=1`);
  const car = await waitForFigure(page);
  const [code, file] = [await copyFromShare(car, "Copy embed code"), await download(car, "Download this figure")];
  for (const pageUrl of [await copyFromShare(car, "Copy link"), await host({ "/": code }), `file://${file.path}`]) {
    await page.goto(pageUrl);
    await expect(page.locator("[part=caption]")).toHaveText(caption);
  }
});

test("links use the `site` attribute, and the host page's URL is unchanged", async ({ embed, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const car = await embed('<freewheel-car horizon="20" at="5"></freewheel-car>');
  const pageUrl = page.url();
  await copyFromShare(car, "Copy embed code");
  await expect(getButton(car, "Copy link")).toHaveCount(0);
  await car.evaluate((element) => element.setAttribute("site", "https://example.org/figures"));
  await expect(getButton(car, "Copy link")).toBeVisible();
  await copyFromShare(car, "Copy link");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    "https://example.org/figures/figure.html#figure=car&horizon=20&at=5&v=1",
  );
  expect(await copyFromShare(car, "Copy embed code")).toMatch(
    /^<script type="module" src="https:\/\/example.org\/figures\/freewheel.js">/,
  );
  expect(page.url()).toBe(pageUrl);
});

test("embed code copied from a playing figure plays", async ({ embed, host, page }) => {
  const code = await copyFromShare(await embed("<freewheel-lane></freewheel-lane>"), "Copy embed code");
  await page.goto(await host({ "/": code }));
  await expect(getButton(await waitForFigure(page), "Pause")).toBeVisible();
});
