// The packed package in third-party toolchains, and the manual's samples.

import { spawn } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { ROOT_DIRECTORY } from "../../scripts/shell.mjs";
import {
  copyFromShare,
  download,
  expect,
  expectObservation,
  FIGURE_NAMES,
  getButton,
  getSummary,
  SCRIPT_TAG,
  test,
  waitForFigure,
} from "../browser/fixtures.mjs";
import { PARK_CAR_SOURCE, Project, readSampleFiles, readSamples } from "../consumer/project.mjs";

const samples = readSamples();
const node = process.execPath;

for (const { title, language, code } of samples.filter(({ language, file }) => !file && /html|css/.test(language))) {
  test(title, async ({ host, page }) => {
    const markup = language === "css" ? `<style>${code}</style><freewheel-car></freewheel-car>` : code;
    await page.goto(
      await host({ "/": /<(script(?! type="application)|iframe)/.test(markup) ? markup : SCRIPT_TAG + markup }),
    );
    const figure = await waitForFigure(code.includes("<iframe") ? page.frameLocator("iframe") : page);
    for (const control of await page.locator("[data-figure]").all()) await control.click();
    await expect(getSummary(figure)).toHaveText(/\w/);
    await expect(figure.getByRole("alert")).toHaveCount(0);
    if (language === "css") await expect(getButton(figure, "Share")).toBeHidden();
    if (code.includes("<output")) await expect(page.locator("output")).toHaveText("0.50");
  });
}

test("the engine runs in a page with no bundler", async ({ host, page }) => {
  await page.goto(await host({ "/": readSampleFiles("engine.html")["engine.html"] }, {}, "dist"));
  // One button never pays and the other always does, so nearly every visitor clicks.
  await expect(page.locator("output")).toHaveText(/^(99\d|1000)$/);
});

test("every sample is of a kind that a test runs", () => {
  // Rust samples are doctests, and the README's two commands are how these tests are run.
  const untestedSamples = samples.filter(({ language, file }) => !file && !/^(html|css|js|rust)$/.test(language));
  expect(untestedSamples.map(({ code }) => code.match(/^npm \w+/gm))).toEqual([["npm start", "npm test"]]);
  const testPaths = readdirSync("tests", { recursive: true }).filter((path) => path.endsWith(".mjs"));
  const sampleFileCalls = testPaths
    .flatMap((path) => readFileSync(join("tests", path), "utf8").match(/readSampleFiles\(.*?\)/g) ?? [])
    .join();
  for (const { file } of samples.filter((sample) => sample.file)) expect(sampleFileCalls).toContain(`"${file}"`);
});

/** Starts a Node server, and calls `use` with the URL that it prints. */
async function withServer(args, cwd, use) {
  const server = spawn(node, args, { cwd, env: { ...process.env, PORT: "0" }, stdio: ["pipe", "pipe", "inherit"] });
  let output = "";
  server.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const findUrl = () => /http:\/\/localhost:\d+/.exec(stripVTControlCharacters(output))?.[0];
  try {
    await expect.poll(findUrl).toBeTruthy();
    await use(findUrl());
  } finally {
    server.kill();
  }
}

test("the start script serves the article and prints its url", ({ page }) =>
  withServer(["scripts/start.mjs"], ROOT_DIRECTORY, async (url) => {
    await page.goto(url);
    await expect(getSummary(await waitForFigure(page))).toHaveText(/It parks/);
  }));

test.describe("installed from npm pack", () => {
  test.describe.configure({ mode: "default", timeout: 300_000 });
  let [project, tarball] = [];

  test.beforeAll(() => {
    test.setTimeout(300_000);
    project = new Project();
    for (const file of ["package.json", "package-lock.json"])
      cpSync(`tests/consumer/${file}`, join(project.directory, file));
    // npm runs `prepare` when it packs a directory, which would rebuild dist while other tests read it.
    const { scripts, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
    project.writeFiles({ "packed/package.json": JSON.stringify(manifest) });
    for (const path of ["dist", "README.md", "LICENSE"])
      cpSync(path, join(project.directory, "packed", path), { recursive: true });
    tarball = project.runNpm("pack", "./packed", "--silent");
    project.runNpm("install", "--ignore-scripts", `./${tarball}`);
  });
  test.afterAll(() => project.remove());

  test("it is clean under publint and attw, typed, and has a manifest", () => {
    project.runNpm("exec", "--", "publint", "run", tarball, "--strict");
    const wasm = ["freewheel.wasm", "freewheel-more.wasm"];
    project.runNpm("exec", "--", "attw", tarball, "--profile", "esm-only", "--exclude-entrypoints", ...wasm);
    project.writeFiles({
      "typed.ts": `import "freewheel"; ${PARK_CAR_SOURCE}
        const left: number = document.createElement("freewheel-maze").observe().beliefLeft;
        // @ts-expect-error
        car.configure({ agent: "robot" });`,
    });
    project.runCommand([
      node,
      resolve("node_modules/typescript/bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "typed.ts",
    ]);
    const [{ declarations }] = JSON.parse(readFileSync("dist/custom-elements.json", "utf8")).modules;
    expect(declarations.map(({ tagName }) => tagName)).toEqual(FIGURE_NAMES.map((name) => `freewheel-${name}`));
    expect(declarations[0].attributes).toContainEqual(
      expect.objectContaining({ name: "engine-limit", default: "0.04" }),
    );
    expect(declarations[0].members.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["ready", "play", "observe"]),
    );
  });

  test("it has the license notices of the npm packages and crates that it bundles", () => {
    const notices = readFileSync(join(project.directory, "node_modules/freewheel/dist/freewheel-licenses.txt"), "utf8");
    for (const name of ["lit-html", "gifenc", "d3-shape", "nalgebra", "serde", "wasm-bindgen"]) {
      expect(notices).toMatch(new RegExp(`^${name} \\d`, "m"));
    }
    expect(notices).not.toMatch(/^(esbuild|proptest|serde_derive) \d/m);
  });

  test("every entry imports in plain Node, and the manual's programs print the output in their comments", () => {
    expect(
      project.runNode(`import "freewheel"; import "freewheel/inline"; ${PARK_CAR_SOURCE} console.log(parkedAt)`),
    ).toBe("0.50");
    for (const { code } of samples.filter(({ language, file }) => language === "js" && !file)) {
      expect(stripVTControlCharacters(project.runNode(code)).split("\n")).toEqual(
        [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map((match) => match[1]),
      );
    }
  });

  async function expectBundledPageToWork(page, url) {
    await page.goto(url);
    const car = await waitForFigure(page);
    await expectObservation(car, (observation) => observation.step).toBeGreaterThan(1);
    await expect(page).toHaveTitle("0.50");
    await copyFromShare(car, "Copy embed code");
    await download(car, "PNG");
    await page.goto(`file://${(await download(car, "Download this figure")).path}`);
    await waitForFigure(page);
  }
  const MAIN_SOURCE = `import "freewheel"; ${PARK_CAR_SOURCE} document.title = parkedAt;`;

  for (const vite of ["vite", "vite7"]) {
    test(`${vite} needs no configuration, in development or in a build`, async ({ host, page }) => {
      const bin = `../node_modules/${vite}/bin/vite.js`;
      project.writeFiles({
        [`${vite}/index.html`]: '<script type="module" src="main.js"></script><freewheel-car></freewheel-car>',
        [`${vite}/main.js`]: MAIN_SOURCE,
      });
      await withServer([bin], join(project.directory, vite), (url) => expectBundledPageToWork(page, url));
      project.runCommand([node, bin, "build"], vite);
      await expectBundledPageToWork(page, await host({}, {}, join(project.directory, vite, "dist")));
    });
  }

  test("webpack 5 needs no configuration", async ({ host, page }) => {
    project.writeFiles({ "src/index.js": MAIN_SOURCE });
    project.runNode(`import webpack from "webpack";
      webpack({ mode: "production" }, (error, stats) => { if (error || stats.hasErrors()) throw error ?? new Error(stats); });`);
    const index = '<meta charset="utf-8"><script defer src="main.js"></script><freewheel-car></freewheel-car>';
    await expectBundledPageToWork(page, await host({ "/": index }, {}, join(project.directory, "dist")));
  });

  test("the React recipe", async ({ host, page }) => {
    project.writeFiles({
      "react/index.html": '<div id="root"></div><script type="module" src="main.jsx"></script>',
      "react/main.jsx": readSampleFiles("main.jsx")["main.jsx"],
    });
    project.runCommand([node, "../node_modules/vite/bin/vite.js", "build"], "react");
    await page.goto(await host({}, {}, join(project.directory, "react/dist")));
    await expect(getSummary(await waitForFigure(page))).toHaveText(/It parks/);
    await getButton(page, "Make it short-sighted").click();
    await expect(getSummary(await waitForFigure(page))).toHaveText(/too short-sighted/);
  });

  test("the Eleventy recipe", async ({ host, page }) => {
    project.writeFiles(
      Object.fromEntries(
        Object.entries(readSampleFiles("eleventy.config.js", "index.md")).map(([name, code]) => [`blog/${name}`, code]),
      ),
    );
    cpSync("dist", join(project.directory, "blog/freewheel"), { recursive: true });
    project.runCommand([node, "../node_modules/@11ty/eleventy/cmd.cjs"], "blog");
    await page.goto(await host({}, {}, join(project.directory, "blog/_site")));
    await expect(getSummary(await waitForFigure(page))).toHaveText(/It parks/);
  });
});
