// The Python package, in the hosts that its manual names.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  expect,
  expectObservation,
  expectToPlay,
  getButton,
  getSummary,
  observe,
  seek,
  waitForFigure,
} from "../browser/fixtures.mjs";
import { Project, readSampleFiles } from "../consumer/project.mjs";
import { getQuartoCommand, PYTHON_PATH } from "./install.mjs";
import { test } from "./jupyter.mjs";

const EXAMPLE_NOTEBOOK = JSON.parse(readFileSync("examples/cue-chaining.ipynb", "utf8"));
const CELL_SOURCES = EXAMPLE_NOTEBOOK.cells
  .filter(({ cell_type }) => cell_type === "code")
  .map(({ source }) => source.join(""));
const REWARD_OUTCOME = 1;

test("the example notebook shows pymdp's cue-chaining agent, both simulated and replayed from its log", async ({
  runNotebook,
  page,
}) => {
  test.slow();
  await runNotebook(CELL_SOURCES);
  const [live, logged] = [0, 1].map((index) => page.locator("freewheel-model").nth(index));
  await expect(logged.locator(".card")).toBeAttached({ timeout: 400_000 });

  await live.scrollIntoViewIfNeeded();
  await seek(live, 12);
  expect((await observe(live)).outcomes[3]).toBe(REWARD_OUTCOME);
  await expect(live.getByRole("img", { name: "place of reward: believed 100% to be BOTTOM" })).toBeVisible();

  await getButton(live, "Reset").click();
  await getButton(live, "Take the controls").click();
  for (const step of [1, 2]) {
    await getButton(live, "down").click();
    await expectObservation(live, (observation) => observation.step).toBe(step);
  }
  await expect(live.getByRole("img", { name: "place of cue 2: believed 100% to be L4" })).toBeVisible();

  await logged.scrollIntoViewIfNeeded();
  await expect(getSummary(logged)).toContainText("As in the log");
  await expect(logged.getByText(/recorded beliefs and plans match exact inference/)).toBeVisible();
  await expect(page.locator("freewheel-model").getByRole("alert")).toHaveCount(0);
});

const LAMP_SOURCE = readSampleFiles("lamp.py")["lamp.py"];
const LABEL_WITH_MARKUP = "</script><b>$x$ & *y* [@z]";
const SOURCE = `${LAMP_SOURCE}\nfreewheel.show(A, B, C, labels={"senses": [{"name": "${LABEL_WITH_MARKUP}"}]})`;
const EXPORTS = {
  "an exported notebook": {
    files: {
      "page.ipynb": JSON.stringify({ ...EXAMPLE_NOTEBOOK, cells: [{ ...EXAMPLE_NOTEBOOK.cells[1], source: SOURCE }] }),
    },
    getCommand: () => [PYTHON_PATH, "-m", "nbconvert", "--execute", "--to", "html", "page.ipynb"],
  },
  "a Quarto page": {
    files: { "page.qmd": `\`\`\`{python}\n${SOURCE}\n\`\`\`\n` },
    getCommand: () => [...getQuartoCommand(), "render", "page.qmd", "-M", "embed-resources:true"],
  },
};

for (const [name, { files, getCommand }] of Object.entries(EXPORTS)) {
  test(`a figure is live in ${name} with no network, and its labels are escaped`, async ({ page }) => {
    const project = new Project();
    project.writeFiles(files);
    process.env.QUARTO_PYTHON = PYTHON_PATH;
    project.runCommand(getCommand());
    await page.route(/^https?:/, (route) => route.abort());
    // Quarto's own markup calls RequireJS, which it loads from the network.
    await page.addInitScript("window.define = () => {}");
    await page.goto(String(pathToFileURL(join(project.directory, "page.html"))));
    const figure = await waitForFigure(page);
    await figure.scrollIntoViewIfNeeded();
    await expectToPlay(figure);
    await expect(figure.locator(".observation").getByText(LABEL_WITH_MARKUP, { exact: true })).toBeVisible();
    project.remove();
  });
}
