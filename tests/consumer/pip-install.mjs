// Installs the Python package from HEAD's git URL. pip builds it in a fresh clone, as it builds `./python`.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT_DIRECTORY } from "../../scripts/shell.mjs";
import { Project } from "./project.mjs";

const project = new Project();
after(project.remove);

test("installed by pip from a git URL, it runs the car and holds the figures' script", () => {
  // The other tests build the optimized module, which takes several times as long.
  process.env.MATURIN_PEP517_ARGS = "--profile dev";
  project.runCommand(["python3", "-m", "venv", "venv"]);
  const pythonPath = `${project.directory}/venv/bin/python`;
  project.runCommand([pythonPath, "-m", "pip", "install", `git+${pathToFileURL(ROOT_DIRECTORY)}#subdirectory=python`]);
  const source = `import freewheel
car = freewheel.MountainCar()
car.step(30)
print(f"{car.observe().position:.2f}", "customElements" in car.show().to_html())`;
  assert.equal(project.runCommand([pythonPath, "-c", source]), "0.50 True");
});
