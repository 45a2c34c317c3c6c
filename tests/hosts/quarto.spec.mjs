import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  test as base,
  download,
  expect,
  expectToPlay,
  getButton,
  getSlider,
  observe,
  waitForFigure,
  waitForFrames,
} from "../browser/fixtures.mjs";
import { Project, readSampleFiles } from "../consumer/project.mjs";
import { getQuartoCommand } from "./install.mjs";

const RECIPE = readSampleFiles("lesson.qmd")["lesson.qmd"];

const test = base.extend({
  /** Writes `files` and the inline bundle to a project, runs `quarto render`, and returns the project's directory. */
  render: async ({ page }, use) => {
    const project = new Project();
    await page.route(/^https:/, (route) => route.abort());
    await use((files, ...args) => {
      project.writeFiles({ ...files, "freewheel-inline.js": readFileSync("dist/freewheel-inline.js") });
      project.runCommand([...getQuartoCommand(), "render", ...args]);
      return project.directory;
    });
    project.remove();
  },
});

test("the Quarto recipe, in a website", async ({ render, host, page }) => {
  const directory = render({ "lesson.qmd": RECIPE, "_quarto.yml": "project:\n  type: website\n" });
  await page.goto(`${await host({}, {}, join(directory, "_site"))}/lesson.html`);
  await expectToPlay(await waitForFigure(page));
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the Quarto recipe, as a self-contained page copied to an empty directory", async ({ render, page }) => {
  const directory = render({ "lesson.qmd": RECIPE }, "lesson.qmd", "-M", "embed-resources:true");
  const recipient = new Project();
  recipient.writeFiles({ "lesson.html": readFileSync(join(directory, "lesson.html")) });
  await page.goto(String(pathToFileURL(join(recipient.directory, "lesson.html"))));
  const car = await waitForFigure(page);
  await expectToPlay(car);
  await getButton(car, "Share").click();
  await page.goto(String(pathToFileURL((await download(car, "Download this figure")).path)));
  await waitForFigure(page);
  recipient.remove();
});

test("the Quarto recipe, as slides", async ({ render, host, page }) => {
  const directory = render({ "lesson.qmd": RECIPE }, "lesson.qmd", "--to", "revealjs");
  await page.goto(`${await host({}, {}, directory)}/lesson.html`);
  const car = await waitForFigure(page);
  await waitForFrames(page, 30);
  expect((await observe(car)).step).toBe(0);
  await page.keyboard.press("ArrowRight");
  await expectToPlay(car);
  await getSlider(car, "Time").press("ArrowLeft");
  expect(await page.evaluate(() => Reveal.getIndices().h)).toBe(1);
  await expect(car).toBeInViewport({ ratio: 0.99 });
});
