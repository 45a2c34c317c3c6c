// Installs HEAD from its git URL as an npm package, and builds a dependent of the packaged crate.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { findBrowser } from "../../scripts/browser.mjs";
import { serve } from "../../scripts/server.mjs";
import { installWasmTarget, WASM_TARGET } from "../../scripts/setup.mjs";
import { ROOT_DIRECTORY } from "../../scripts/shell.mjs";
import { PARK_CAR_SOURCE, Project } from "./project.mjs";

const project = new Project();
after(project.remove);

test("installed from a git URL, it runs the car in Node and in a page", async (context) => {
  const html =
    '<script type="module" src="node_modules/freewheel/dist/freewheel.js"></script><freewheel-car></freewheel-car>';
  project.writeFiles({ "package.json": "{}", "index.html": html });
  project.runNpm("install", `git+${pathToFileURL(ROOT_DIRECTORY)}`);
  assert.equal(project.runNode(`${PARK_CAR_SOURCE} console.log(parkedAt)`), "0.50");

  const [server, browser] = [await serve(project.directory), await chromium.launch({ executablePath: findBrowser() })];
  context.after(() => browser.close().then(server.close));
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.getByText("It parks at step").first().waitFor();
});

test("the packaged crate builds for a dependent, natively and for wasm, with no browser code", () => {
  project.runCommand([
    "cargo",
    "package",
    "--allow-dirty",
    "--manifest-path",
    `${ROOT_DIRECTORY}/Cargo.toml`,
    "--target-dir",
    "built",
  ]);
  const crateDirectory = readdirSync(`${project.directory}/built/package`).find((name) =>
    /^freewheel-[\d.]+$/.test(name),
  );
  project.writeFiles({
    "user/Cargo.toml": `[package]\nname = "user"\nedition = "2024"\n[dependencies]\nfreewheel = { path = "../built/package/${crateDirectory}" }`,
    "user/src/main.rs": `fn main() -> freewheel::Result {
      let mut car = freewheel::Run::<freewheel::car::MountainCar>::new(Default::default())?;
      car.step(30)?;
      Ok(println!("{:.2}", car.observe().position))
    }`,
  });
  assert.equal(project.runCommand(["cargo", "run", "--quiet"], "user"), "0.50");
  installWasmTarget();
  project.runCommand(["cargo", "build", "--target", WASM_TARGET], "user");
  assert.doesNotMatch(project.runCommand(["cargo", "tree", "--target", "all"], "user"), /wasm-bindgen|js-sys|web-sys/);
});
