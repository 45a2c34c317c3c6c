import {
  download,
  expect,
  FIGURE_NAMES,
  getButton,
  getSavedRun,
  getSlider,
  observe,
  waitForFigure,
  waitForFrames,
} from "../browser/fixtures.mjs";
import { runLabCommand, test } from "./jupyter.mjs";

const GRID_SOURCE = "import freewheel\nfreewheel.grid(instruments=True)";

const getCells = (page) => page.locator(".jp-Notebook .jp-Cell");
/** The [type, source] of each cell in the notebook's model. */
const getCellSources = (page) =>
  page.evaluate(() => {
    const { cells } = window.jupyterapp.shell.currentWidget.content.model.toJSON();
    return cells.map(({ cell_type, source }) => [cell_type, source]);
  });

test("in JupyterLab, key events that the figure handles do not propagate, and others do", async ({
  runNotebook,
  page,
}) => {
  await runNotebook([GRID_SOURCE, "1 + 1"]);
  const grid = await waitForFigure(page);
  const before = await getCellSources(page);
  const getMap = async () => (await getSavedRun(grid)).settings.map;

  await test.step("a map is typed", async () => {
    await getButton(grid, "More").click();
    await grid.getByLabel("Map as text").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("s.x.\n..xg\n....dd");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Backspace");
    await getButton(grid, "Use this map").press("Enter");
    await expect.poll(getMap).toBe("S.X./..XG/....");
  });

  await test.step("a wall is painted by key, and undone", async () => {
    await grid.getByRole("application").click();
    for (const key of ["Home", "PageDown", "ArrowRight", "x"]) await page.keyboard.press(key);
    await expect.poll(getMap).toBe("S.X./..XG/.X..");
    await page.keyboard.press("ControlOrMeta+z");
    await expect.poll(getMap).toBe("S.X./..XG/....");
  });

  await test.step("a slider is moved", async () => {
    await getSlider(grid, "Discount").focus();
    for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    await expect(getSlider(grid, "Discount")).toBeFocused();
    expect((await getSavedRun(grid)).settings.discount).toBeLessThan(0.9);
  });
  expect(await getCellSources(page)).toEqual(before);

  await test.step("B, which the slider does not handle, inserts a cell", async () => {
    await page.keyboard.press("b");
    await expect(getCells(page)).toHaveCount(before.length + 1);
  });
});

test("every figure works in a notebook, follows its theme, and is restored after a reload", async ({
  runNotebook,
  page,
}) => {
  const source = `for name in ${JSON.stringify(FIGURE_NAMES)}: display(freewheel.figure(name, at=2))`;
  await runNotebook(["import freewheel", source]);
  const getFigure = (name) => page.locator(`freewheel-${name}[at="2"]`);
  for (const name of FIGURE_NAMES) {
    await getFigure(name).scrollIntoViewIfNeeded();
    await expect(getFigure(name).locator(".card")).toHaveCSS("color-scheme", "light");
    await expect(getFigure(name).getByRole("alert")).toHaveCount(0);
  }

  const car = getFigure("car");
  const { position } = await observe(car);
  await getSlider(car, "Car’s position").press("ArrowUp");
  await waitForFrames(page);
  expect((await observe(car)).position).toBeCloseTo(position + 0.05, 2);
  await getButton(car, "Share").click();
  expect(String((await download(car, "CSV")).bytes)).toMatch(/^step,position/);

  await runLabCommand(page, "docmanager:save");
  await runLabCommand(page, "apputils:change-theme", { theme: "JupyterLab Dark" });
  await expect(car.locator(".card")).toHaveCSS("color-scheme", "dark");
  await page.reload();
  await waitForFigure(page);
});
