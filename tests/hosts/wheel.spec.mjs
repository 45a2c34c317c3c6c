// The wheel in a fresh virtual environment outside the checkout, with neither Node nor Rust on the path.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findWheel } from "../../scripts/wheel.mjs";
import { expect, observe, test, waitUntilSettled } from "../browser/fixtures.mjs";
import { Project, readSampleFiles } from "../consumer/project.mjs";

const NOTEBOOK_REQUIREMENTS = ["ipykernel", "matplotlib", "nbconvert", "pandas", "scipy"];
const SAMPLES = readSampleFiles("first-run.py", "agent-loop.py", "first-fit.py", "german.py");
/** Saves a figure of a run of each simulation, and prints the runs' observations. */
const SAVE_RUNS_SOURCE = `
import json, freewheel
car = freewheel.MountainCar(sensor_noise=0.01, hill=[0.125, -1.234, 0, 1], seed=5)
car.step(7)
car.act(position=-1.125, engine_limit=0.05)
bandit = freewheel.Bandit(rates=[0.125, 0.5, 1e-05], seed=20000)
world = freewheel.DiscreteWorld(freewheel.load_example_model("hint-task"), parameters={"win": 2.125}, seed=3)
world.act(move=[0, 1])
runs = [car, bandit, world, *(simulation(seed=9) for simulation in freewheel.Simulation.__subclasses__())]
for index, run in enumerate(runs):
    run.step(40)
    run.show().save(f"{index}.html")
print(json.dumps([run.observe() for run in runs], default=lambda array: array.tolist()))`;

test.describe.configure({ mode: "serial" });
const project = new Project();
const binDirectory = join(project.directory, "venv/bin");
const runPython = (...args) => project.runCommand(["env", `PATH=${binDirectory}`, `${binDirectory}/python`, ...args]);
const openFile = (page, name) => page.goto(String(pathToFileURL(join(project.directory, name))));

test.beforeAll(() => {
  project.runCommand(["python3", "-m", "venv", "venv"]);
  runPython("-m", "pip", "install", findWheel());
});
test.afterAll(project.remove);

test("it is an abi3 wheel with a license and a description, and needs only NumPy", () => {
  expect(findWheel()).toContain("-cp310-abi3-");
  expect(runPython("-m", "pip", "freeze").match(/^\w+/gm)).toEqual(["freewheel", "numpy"]);
  const source =
    "from importlib.metadata import distribution as d; print(*d('freewheel').files, d('freewheel').metadata)";
  expect(runPython("-c", source)).toMatch(
    /licenses\/LICENSE.*freewheel-licenses\.txt[\s\S]*Active inference from Python/,
  );
});

test("the manual's samples print what their comments say", () => {
  for (const code of Object.values(SAMPLES)) {
    const expected = [...code.matchAll(/^print\(.*\) {2}# (.*)$/gm)].map(([, output]) => output);
    expect(runPython("-c", code)).toBe(expected.join("\n"));
  }
});

test("a run's figure has the same observation in the browser, bit for bit", async ({ page }) => {
  const toCamelCase = (json) =>
    json.replace(/"\w+":/g, (key) => key.replace(/_(.)/g, (_, first) => first.toUpperCase()));
  // JSON.stringify normalizes −0 to 0.
  const observations = JSON.parse(JSON.stringify(JSON.parse(toCamelCase(runPython("-c", SAVE_RUNS_SOURCE)))));
  for (const [index, expected] of observations.entries()) {
    await openFile(page, `${index}.html`);
    const figure = page.locator("main > div > :first-child");
    await expect(figure.locator(".card")).toBeAttached();
    await waitUntilSettled(figure);
    const json = JSON.stringify(await observe(figure), (_, value) => (ArrayBuffer.isView(value) ? [...value] : value));
    expect(JSON.parse(json)).toEqual(expected);
  }
});

test("the language and messages of a figure reach the page, as text", async ({ page }) => {
  runPython("-c", SAMPLES["german.py"]);
  await openFile(page, "wagen.html");
  await expect(page.getByRole("button", { name: "Weitergeben", exact: true })).toBeVisible();
  await expect(page.getByRole("button", { name: "Mehr", exact: true })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the example notebook recovers its subjects' parameters, and shows a fit", async ({ page }) => {
  test.slow();
  runPython("-m", "pip", "install", ...NOTEBOOK_REQUIREMENTS);
  project.writeFiles({ "recovery.ipynb": readFileSync("examples/parameter-recovery.ipynb") });
  runPython("-m", "nbconvert", "--execute", "--to", "html", "recovery.ipynb");
  await page.route(/^https?:/, (route) => route.abort());
  await openFile(page, "recovery.html");
  const output = (await page.locator(".jp-RenderedText").allTextContents()).join("\n");
  expect(Number(/^win: r = (\S+),/m.exec(output)[1])).toBeGreaterThan(0.7);
  const [optimum, gridBest] = /optimizer: (\S+).*best point: (\S+)/s.exec(output).slice(1).map(Number);
  expect(optimum).toBeGreaterThanOrEqual(gridBest - 1e-3);
  expect(optimum).toBeLessThan(gridBest + 0.5);

  const figure = page.locator("freewheel-model").last();
  await figure.scrollIntoViewIfNeeded();
  await expect(figure.getByText(/90%/).first()).toBeVisible();
  await expect(page.locator("freewheel-model").getByRole("alert")).toHaveCount(0);
});
