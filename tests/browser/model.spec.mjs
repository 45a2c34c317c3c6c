// The element `freewheel-model`, and the example models of models.html.

import { MODELS } from "../../scripts/build/models.mjs";
import {
  copyFromShare,
  createTag,
  download,
  expect,
  expectObservation,
  expectToPlay,
  getButton,
  getPanelDataUrl,
  getSavedRun,
  getSlider,
  getSummary,
  observe,
  openDrawer,
  seek,
  selectOption,
  setAttribute,
  test,
  waitForFigure,
  waitForFrames,
} from "./fixtures.mjs";

const T_MAZE_ATTRIBUTES = 'src="models/t-maze.json" at="0"';
const [CENTER, CUE] = [1, 4];
const toScriptJson = (model) => JSON.stringify(model).replaceAll("<", "\\u003c");
const createInlineTag = (model, attributes = 'at="0"') =>
  `<freewheel-model ${attributes}><script type="application/json">${toScriptJson(model)}</script></freewheel-model>`;
const getPanelImage = (figure, name) => figure.getByRole("img", { name });
const forceOutcome = (figure, modality, outcome) =>
  figure.getByRole("combobox", { name: `What ${modality} reports` }).selectOption(String(outcome));
const downloadLines = async (figure, label) => String((await download(figure, label)).bytes).split("\n");

/** Three fully observed states, and one action that cycles through them. */
const CYCLE_MODEL = {
  A: [
    [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
  ],
  B: [
    [
      [[0], [0], [1]],
      [[1], [0], [0]],
      [[0], [1], [0]],
    ],
  ],
  D: [[1, 0, 0]],
  labels: { factors: [{ name: "stone", states: ["first", "second", "third"] }] },
};

test("displays the true state, the observation, the belief and the reason for the action", async ({ embed }) => {
  const figure = await embed(createTag("model", T_MAZE_ATTRIBUTES));
  await expect(getSummary(figure)).toHaveText(/It picks “sign”, to find out more/);
  await expect(getPanelImage(figure, /cheese side: believed 50%/)).toBeVisible();
  await getButton(figure, "Step").click();
  const side = ["left", "right"][(await observe(figure)).states[1]];
  await expect(getPanelImage(figure, `cheese side: believed 100% to be ${side}, and truly ${side}`)).toBeVisible();
  await expect(figure.locator(".observation").last()).toContainText(new RegExp(`sign\\s*${side}\\s*50%`));
  await expect(getSummary(figure)).toHaveText(new RegExp(`It picks “${side} arm”`));
  await seek(figure, 3);
  await expect(getSummary(figure)).toHaveText(/^Trial 1 ended with “(cheese|shock)”/);
});

test("switches to manual mode, overwrites an action, and switches back", async ({ embed }) => {
  const figure = await embed(createTag("model", T_MAZE_ATTRIBUTES));
  await getButton(figure, "Take the controls").click();
  await expect(getSummary(figure)).toHaveText(/^Your move. It would pick “sign”/);
  await getButton(figure, "left arm").click();
  await expectObservation(figure, ({ step, states }) => [step, states[0]]).toEqual([1, 0]);
  await getSlider(figure, "Time").press("Home");
  await getButton(figure, "sign").press("Enter");
  await expectObservation(figure, ({ step, states }) => [step, states[0]]).toEqual([1, CUE]);
  await getButton(figure, "Hand them back").click();
  await expectToPlay(figure);
  expect((await observe(figure)).mover).toBe("agent");
});

test("a forced outcome updates the belief, can be replaced by no observation, and is rejected if impossible", async ({
  embed,
}) => {
  const figure = await embed(createTag("model", 'src="models/t-maze.json" at="1"'));
  const side = (await observe(figure)).states[1];
  await forceOutcome(figure, "sign", 2 - side);
  await expectObservation(figure, ({ beliefs }) => beliefs[1][side]).toBe(0);
  await expect(figure.getByText("forced")).toBeVisible();
  await forceOutcome(figure, "sign", -1);
  await expectObservation(figure, ({ beliefs }) => beliefs[1][side]).toBe(0.5);

  const before = await getSavedRun(figure);
  await forceOutcome(figure, "payoff", 1);
  await expect(figure.getByRole("alert")).toHaveText(/impossible: A\[1\] gives outcome 1 “cheese”/);
  expect(await getSavedRun(figure)).toEqual(before);
  await getButton(figure, "Reset").click();
  await expect(figure.getByRole("alert")).toHaveCount(0);
});

test("the override controls default to the model's values and change the decision", async ({ embed }) => {
  const figure = await embed(createTag("model", T_MAZE_ATTRIBUTES));
  await getButton(figure, "Instruments").click();
  await expect(getSlider(figure, "Precision")).toHaveAttribute("aria-valuetext", "16");
  await getSlider(figure, "Precision").press("End");
  await getSlider(figure, "Moves planned").press("ArrowLeft");
  await figure.getByRole("switch", { name: "Curiosity" }).click();
  await expectObservation(figure, ({ options }) => options).toMatchObject({
    depth: 1,
    precision: 100,
    curiosity: false,
  });
  // An arm has utility (3 − 4) / 2, and (8 − 4) / 2 once the preference for cheese is 8.
  expect([0, 3]).toContain((await observe(figure)).next[0]);
  await getSlider(figure, "Preference").press("End");
  await expect(getSummary(figure)).toHaveText(/It picks “(left|right) arm”/);
  expect((await observe(figure)).verdict.plans[0].utility).toBeCloseTo(2, 9);
  await selectOption(figure, "Outcome of the preference", "shock");
  await expect(getSlider(figure, "Preference")).toHaveAttribute("aria-valuetext", "−4");
});

test("a transposed B is described with its transitions reversed", async ({ embed, page }) => {
  const transposedModel = {
    ...CYCLE_MODEL,
    B: [CYCLE_MODEL.B[0].map((_, next) => CYCLE_MODEL.B[0].map((row) => row[next]))],
  };
  await embed(
    [CYCLE_MODEL, transposedModel].map((model) => createInlineTag(model, 'at="0" instruments array="B"')).join(""),
  );
  const [original, transposed] = await page.locator("freewheel-model").all();
  await expect(original.getByText("From first to second (100%)")).toBeVisible();
  await expect(transposed.getByText("From first to third (100%)")).toBeVisible();

  const columnSlider = original.getByRole("slider", { name: /^Column/ });
  await columnSlider.press("ArrowRight");
  await expect(original.getByText("From second to third (100%)")).toBeVisible();
  const { width, height } = await columnSlider.boundingBox();
  await columnSlider.hover({ position: { x: width - 5, y: height - 5 } });
  await expect(original.getByText("From third to first (100%)")).toBeVisible();
});

test("A is sliced along any axis, and B, C and D have their heatmaps", async ({ embed }) => {
  const figure = await embed(createTag("model", `${T_MAZE_ATTRIBUTES} instruments`));
  await selectOption(figure, /^Sense$/, "payoff");
  await waitForFrames(figure.page());
  await selectOption(figure, "Slice by cheese side", "across each map");
  await waitForFrames(figure.page());
  await selectOption(figure, "Slice by place", "left arm");
  await expect(figure.getByRole("slider", { name: /^Column/ })).toHaveCount(1);
  await expect(figure.getByText("Given left, it expects cheese (98%) or shock (2%)")).toBeVisible();
  for (const [tab, heatmapCount] of Object.entries({ "B: moves": 4, "C: wants": 1, "D: starts": 2 })) {
    await getButton(figure, tab).click();
    await expect(figure.locator(".heatmap")).toHaveCount(heatmapCount);
  }
});

test("the displayed likelihood follows the learned counts forward and backward in time", async ({ embed }) => {
  const learningModel = {
    ...CYCLE_MODEL,
    pA: [CYCLE_MODEL.A[0].map((row) => row.map(() => 1))],
    B: [CYCLE_MODEL.A[0].map((row) => row.map((probability) => [probability]))],
  };
  const figure = await embed(createInlineTag(learningModel, 'at="0" instruments'));
  // The counts start at (1, 1, 1), and each step adds 1 to outcome 0 in the first state.
  await expect(figure.getByText("Given first, it expects 0 (50%)")).toBeVisible();
  const initialImage = await getPanelDataUrl(figure, "arrays");
  await seek(figure, 6);
  await expect(figure.getByText("Given first, it expects 0 (80%)")).toBeVisible();
  expect(await getPanelDataUrl(figure, "arrays")).not.toBe(initialImage);
  await getSlider(figure, "Time").press("Home");
  await expect(figure.getByText("Given first, it expects 0 (50%)")).toBeVisible();
});

test("a log has no true state or manual mode, and the summary reports a differing decision", async ({ embed }) => {
  const log = {
    outcomes: [
      [0, 0, 0],
      [1, 1, null],
    ],
    actions: [[1, 0]],
  };
  const figure = await embed(createInlineTag({ ...MODELS["t-maze"], log, notes: ["A caveat."] }));
  await expect(getSummary(figure)).toHaveText(/^The log has “left arm”. It would pick “sign”/);
  await expect(getPanelImage(figure, /truly/)).toHaveCount(0);
  await expect(getButton(figure, "Take the controls")).toHaveCount(0);
  await expect(figure.getByText("A caveat.")).toBeVisible();
  await getSlider(figure, "Time").press("End");
  await expect(getPanelImage(figure, "cheese side: believed 98% to be left")).toBeVisible();
  await expect(getSummary(figure)).toHaveText(/^The log ends here/);
});

test("an invalid model or URL displays an error and no figure until it is corrected", async ({ embed }) => {
  const figure = await embed(createInlineTag({ ...CYCLE_MODEL, D: [[1, -1, 1]] }), {
    "/ring.json": toScriptJson(CYCLE_MODEL),
  });
  await expect(figure.getByRole("alert")).toHaveText(/model\.D\[0\].*“second”/);
  await expect(figure.locator("canvas")).toHaveCount(0);
  await setAttribute(figure, "src", "missing.json");
  await expect(figure.getByRole("alert")).toHaveText(/src “missing.json” could not be loaded.*404/);
  await setAttribute(figure, "src", "ring.json");
  await expect(getPanelImage(figure, /^stone/)).toBeVisible();
  await expect(figure.getByRole("alert")).toHaveCount(0);
});

test("a new src resets the run, and a stale response is ignored", async ({ embed, page }) => {
  let sendSlowResponse;
  const routes = { "/slow.json": (response) => (sendSlowResponse = () => response.end(toScriptJson(CYCLE_MODEL))) };
  const figure = await embed(createTag("model", 'src="models/berries.json" autoplay="false"'), routes);
  await figure.evaluate((element) => element.act({ move: [3] }));
  await seek(figure, 4);
  await setAttribute(figure, "src", "slow.json");
  await expect.poll(() => sendSlowResponse).toBeDefined();
  await setAttribute(figure, "src", "models/t-maze.json");
  await expectObservation(figure, ({ step, states }) => [step, states[0], states.length]).toEqual([0, CENTER, 2]);
  await Promise.all([page.waitForResponse(/slow/), sendSlowResponse()]);
  await waitForFrames(page, 10);
  expect(JSON.parse((await getSavedRun(figure)).settings.model)).toEqual(MODELS["t-maze"]);
});

test("labels are escaped in the page and in CSV", async ({ embed, page }) => {
  const states = ["=1+1", '</script><img src="x">', "a, b"];
  const labels = { factors: [{ name: "<b>s</b>", states }], senses: [{ name: "<i>o</i>", outcomes: states }] };
  const figure = await embed(createInlineTag({ ...CYCLE_MODEL, labels }, 'at="1" instruments'));
  await expect(figure.locator(".observation b")).toHaveText(states[1]);
  await expect(page.locator("img")).toHaveCount(0);
  await seek(figure, 2);
  await openDrawer(figure, "Share");
  expect((await downloadLines(figure, "Steps CSV")).slice(1, 4)).toEqual([
    "0,1,action 0,'=1+1,'=1+1,1,0,0,1,0,0,0",
    '1,1,action 0,"</script><img src=""x"">","</script><img src=""x"">",0,1,0,1,0,0,0',
    '2,1,,"a, b","a, b",0,0,1,,,,',
  ]);
});

test("links and exports embed the model, and a link with src is rejected", async ({ embed, page }) => {
  const figure = await embed(createTag("model", 'src="models/t-maze.json" at="1" site="./"'));
  await forceOutcome(figure, "sign", -1);
  const [savedRun, link] = [await getSavedRun(figure), await copyFromShare(figure, "Copy link")];
  expect(JSON.parse((await download(figure, "Model JSON")).bytes)).toEqual(MODELS["t-maze"]);
  const policies = await downloadLines(figure, "Policies CSV");
  expect([policies.length, policies[8].split(",").slice(0, 3)]).toEqual([18, ["7", "left arm", "sign"]]);

  await page.goto(link);
  expect(await getSavedRun(await waitForFigure(page))).toEqual(savedRun);
  await page.goto(link.replace("#figure=model", "#figure=model&src=models/berries.json"));
  await expect(page.getByText("the figure has no “src”")).toBeVisible();
});

test("Model JSON has the overrides of the displayed step, which apply when it is opened", async ({ embed }) => {
  const figure = await embed(createTag("model", 'src="models/t-maze.json" at="1" instruments'));
  await getSlider(figure, "Moves planned").press("ArrowLeft");
  await getSlider(figure, "Precision").press("End");
  await getSlider(figure, "Preference").press("End");
  await figure.getByRole("switch", { name: "Curiosity" }).click();
  await expectObservation(figure, ({ options }) => options.curiosity).toBe(false);
  await openDrawer(figure, "Share");
  const downloadModel = async () => JSON.parse((await download(figure, "Model JSON")).bytes);
  const original = MODELS["t-maze"];
  const exported = await downloadModel();
  expect(exported).toEqual({
    ...original,
    depth: 1,
    precision: 100,
    curiosity: false,
    C: original.C.with(1, [0, 8, -4]),
  });

  // The overrides were recorded at step 1.
  await seek(figure, 0);
  expect(await downloadModel()).toEqual(original);

  // At depth 1 without curiosity, an arm has utility (8 − 4) / 2.
  const reopened = await embed(createInlineTag(exported));
  await expect(getSummary(reopened)).toHaveText(/It picks “(left|right) arm”/);
  expect((await observe(reopened)).verdict.plans[0].utility).toBeCloseTo(2, 9);
});

test("a model that exceeds the link limit is downloadable as a page", async ({ embed, page }) => {
  const likelihood = Array.from({ length: 256 }, () => Array(512).fill(1 / 256));
  const staticTransitions = Array.from({ length: 512 }, (_, next) =>
    Array.from({ length: 512 }, (_, state) => [+(next === state)]),
  );
  const figure = await embed(createTag("model", 'src="big.json" at="2" site="./"'), {
    "/big.json": toScriptJson({ A: [likelihood], B: [staticTransitions] }),
  });
  await openDrawer(figure, "Share");
  await getButton(figure, "Copy link").click();
  await expect(figure.getByText(/too long for a link. Use “Download this figure”/)).toBeVisible();
  const { states } = await observe(figure);
  await page.goto(`file://${(await download(figure, "Download this figure")).path}`);
  expect(await observe(await waitForFigure(page))).toMatchObject({ step: 2, states });
});

test.describe("the viewer", () => {
  const openViewer = async (page, host) => {
    await page.goto(`${await host()}/models.html`);
    return waitForFigure(page);
  };

  test("the first three examples behave as their captions state", async ({ page, host }) => {
    const figure = await openViewer(page, host);
    await expect(getPanelImage(figure, /^cheese side/)).toBeVisible();

    await getButton(page, "Chain of cues").click();
    await expect(getPanelImage(figure, /^book with the map/)).toBeVisible();
    for (const step of [12, 24, 36]) {
      await seek(figure, step);
      await expect(getSummary(figure)).toContainText("ended with “gold”");
    }

    await getButton(page, "Learning berries").click();
    await expect(getPanelImage(figure, /^bush/)).toBeVisible();
    await seek(figure, 60);
    await expect(figure.getByText(/Given wood, it expects sweet/)).toBeVisible();
  });

  test.describe("on a phone", () => {
    test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

    test("the page has no horizontal overflow, and a tap records an action", async ({ page, host }) => {
      const figure = await openViewer(page, host);
      await getButton(figure, "Take the controls").tap();
      await getButton(figure, "Reset").tap();
      await getButton(figure, "sign").tap();
      await expectObservation(figure, ({ states }) => states[0]).toBe(CUE);
      await getButton(figure, "Instruments").tap();
      await expect(figure.locator(".heatmap").first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    });
  });
});

test("moving a control and moving it back restores the model's own values", async ({ embed }) => {
  const C = [
    [
      [4.03, 0, 0],
      [-2, 1, 0],
    ],
  ];
  const figure = await embed(
    createInlineTag(
      { ...CYCLE_MODEL, C, D: [[0, 1, 0]], depth: 2, precision: 13, pA: CYCLE_MODEL.A },
      'at="0" instruments',
    ),
  );
  await openDrawer(figure, "More");
  const before = await observe(figure);
  for (const name of ["Preference", "Precision", "Moves planned"]) {
    await getSlider(figure, name).press("ArrowRight");
    await expectObservation(figure, (observation) => observation).not.toEqual(before);
    await getSlider(figure, name).press("ArrowLeft");
    await expectObservation(figure, (observation) => observation).toEqual(before);
  }
  // Novelty follows curiosity again once its own switch is back.
  for (const name of ["Novelty", "Novelty", "Curiosity"]) {
    await figure.getByRole("switch", { name }).click();
    await waitForFrames(figure.page());
  }
  await expectObservation(figure, ({ options }) => options).toMatchObject({ curiosity: false, novelty: false });
});

test("a non-finite number is rejected by its path", async ({ embed }) => {
  const figure = await embed(createInlineTag(CYCLE_MODEL).replace('"D"', '"precision":Infinity,"D"'));
  await expect(figure.getByRole("alert")).toHaveText(/model\.precision must be finite, not Infinity/);
});

test.describe("a log with a recorded agent", () => {
  const LIKELIHOOD = [
    [0.75, 0.25],
    [0.25, 0.75],
  ];
  const TRANSITIONS = [0, 1].map((next) => [0, 1].map((state) => [+(next === state), +(next !== state)]));
  const labels = { factors: [{ name: "coin", states: ["heads", "tails"], actions: ["keep", "flip"] }] };
  const createModel = (log, A = [LIKELIHOOD]) => ({
    A,
    B: [TRANSITIONS],
    C: [[1, 0]],
    precision: 2,
    labels,
    log: { outcomes: [[0], [0], [0]], actions: [[0], [0], [0]], ...log },
  });
  /** The recorded agent ignores all outcomes but the first. The exact belief in heads is 3/4, 9/10 and 27/28. */
  const beliefs = Array(3).fill([[0.75, 0.25]]);
  const keepProbability = 1 / (1 + Math.exp(-0.5));

  test("shows recorded values, seeks to the first difference, and says when a control replaces them", async ({
    embed,
  }) => {
    const figure = await embed(
      createInlineTag(
        createModel({ beliefs, policyProbabilities: Array(3).fill([keepProbability, 1 - keepProbability]) }),
      ),
    );
    const comparison = figure.locator(".comparison");
    await expect(comparison).toContainText("first parts from exact inference at step 1, in its beliefs");
    await getButton(figure, "Go to step 1").click();
    await expect(
      getPanelImage(figure, "coin: believed 75% to be heads, where exact inference gives 90%"),
    ).toBeVisible();
    await expect(getSummary(figure)).toHaveText(/^As in the log, it picks “keep”, since it expects/);

    await getSlider(figure, "Moves planned").press("ArrowRight");
    await expect(getSummary(figure)).toHaveText(/With your changes it would pick/);
    await expect(comparison).toContainText("the plans on show are computed here");
    await getSlider(figure, "Moves planned").press("ArrowLeft");
    await expect(getSummary(figure)).toHaveText(/^As in the log/);
  });

  test("displays an external planner's probabilities and claims no reason for them", async ({ embed }) => {
    const policyProbabilities = Array(3).fill([0.989, 0.011]);
    const figure = await embed(
      createInlineTag(createModel({ beliefs, policyProbabilities, planner: "si_policy_search" })),
    );
    await expect(getSummary(figure)).toHaveText(
      "As in the log, it picks “keep”, to which it gave a probability of 99%.",
    );
    await expect(figure.locator(".comparison")).toContainText("as recorded from si_policy_search");
  });

  test("playback continues past an impossible outcome", async ({ embed }) => {
    const log = { outcomes: [[0], [1], [1]], beliefs: [[[1, 0]], [[0, 1]], [[0, 1]]] };
    const figure = await embed(createInlineTag(createModel(log, [TRANSITIONS[0]])));
    await getButton(figure, "Go to step 1").click();
    await expect(figure.locator(".comparison")).toContainText(/is impossible.*goes on from the recorded belief/);
    await getButton(figure, "Step").click();
    await expectObservation(figure, ({ step, impasse }) => [step, impasse]).toEqual([2, null]);
  });

  /** The cells of a CSV that has no quoted fields, with numbers parsed. */
  async function downloadRows(figure, label) {
    const parseCell = (cell) => (cell === "" || Number.isNaN(Number(cell)) ? cell : Number(cell));
    return (await downloadLines(figure, label)).filter(Boolean).map((line) => line.split(",").map(parseCell));
  }
  const closeTo = (value) => expect.closeTo(value, 6);
  const externalLog = {
    beliefs,
    policyProbabilities: [
      [0.6, 0.4],
      [0.2, 0.8],
      [0.5, 0.5],
    ],
    planner: "si_policy_search",
  };

  test("Steps CSV has the recorded beliefs, and the exact ones at the steps where they differ", async ({ embed }) => {
    const figure = await embed(createInlineTag(createModel(externalLog), 'at="1"'));
    await expect(
      getPanelImage(figure, "coin: believed 75% to be heads, where exact inference gives 90%"),
    ).toBeVisible();
    await openDrawer(figure, "Share");
    const beliefColumns = ["belief", "exact if different"].flatMap((prefix) =>
      ["heads", "tails"].map((state) => `${prefix} coin: ${state}`),
    );
    const rows = await downloadRows(figure, "Steps CSV");
    expect(rows.map((row) => row.slice(0, 11))).toEqual([
      [
        "step",
        "trial",
        "move",
        "true coin",
        "sensed sense 0",
        ...beliefColumns,
        "probability keep",
        "probability flip",
      ],
      [0, 1, "keep", "", 0, 0.75, 0.25, "", "", 0.6, 0.4],
      [1, 1, "keep", "", 0, 0.75, 0.25, closeTo(9 / 10), closeTo(1 / 10), 0.2, 0.8],
      [2, 1, "", "", 0, 0.75, 0.25, closeTo(27 / 28), closeTo(1 / 28), "", ""],
    ]);
  });

  test("Policies CSV has the displayed step's recorded probabilities, or computed ones after an override", async ({
    embed,
  }) => {
    // The planner records one probability for each first action, though the model's policies have two actions.
    const figure = await embed(createInlineTag({ ...createModel(externalLog), depth: 2 }, 'at="1"'));
    await expect(getSummary(figure)).toHaveText(/it picks “keep”, to which it gave a probability of 20%/);
    await openDrawer(figure, "Share");
    // Under the recorded belief, outcome 0 has probability 5/8 after "keep" and 3/8 after "flip".
    const getEntropy = (p) => -p * Math.log(p) - (1 - p) * Math.log(1 - p);
    const informationGain = closeTo(getEntropy(5 / 8) - getEntropy(3 / 4));
    const logNormalizer = Math.log(1 + Math.E);
    const getExpectedRows = (probability) => [
      ["policy", "move 1", "utility", "informationGain", "novelty", "probability"],
      [0, "keep", closeTo(5 / 8 - logNormalizer), informationGain, 0, closeTo(probability)],
      [1, "flip", closeTo(3 / 8 - logNormalizer), informationGain, 0, closeTo(1 - probability)],
    ];
    expect(await downloadRows(figure, "Policies CSV")).toEqual(getExpectedRows(0.2));

    await getSlider(figure, "Moves planned").press("ArrowLeft");
    await expect(getSummary(figure)).toHaveText(/With your changes it would pick “keep”/);
    expect(await downloadRows(figure, "Policies CSV")).toEqual(getExpectedRows(keepProbability));
  });
});
