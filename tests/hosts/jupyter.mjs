// A fixture that starts a JupyterLab server on the loopback interface for each test.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { test as base, expect } from "../browser/fixtures.mjs";
import { Project } from "../consumer/project.mjs";
import { PYTHON_PATH } from "./install.mjs";

const OFFLINE_OPTIONS = [
  "--LabApp.news_url=None",
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  "--LabApp.extension_manager=readonly",
];

function createNotebookJson(sources) {
  const createCell = (source) => ({
    id: randomUUID(),
    cell_type: "code",
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  });
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  return JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: { kernelspec }, cells: sources.map(createCell) });
}

function startServer(directory, token) {
  const getHiddenPath = (name) => join(directory, `.${name}`);
  const directoryEnv = {
    JUPYTER_CONFIG_DIR: getHiddenPath("config"),
    JUPYTER_DATA_DIR: getHiddenPath("data"),
    IPYTHONDIR: getHiddenPath("ipython"),
  };
  const options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--LabApp.expose_app_in_browser=True"];
  const server = spawn(PYTHON_PATH, ["-m", "jupyterlab", ...options, ...OFFLINE_OPTIONS], {
    cwd: directory,
    env: { ...process.env, ...directoryEnv, JUPYTER_TOKEN: token },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  server.stderr.on("data", (chunk) => {
    log += chunk;
  });
  return { server, getOrigin: () => /http:\/\/127\.0\.0\.1:[1-9]\d*/.exec(log)?.[0] };
}

/** Executes a command from JupyterLab's command registry. */
export const runLabCommand = (page, name, options = {}) =>
  page.evaluate((args) => window.jupyterapp.commands.execute(...args).then(() => {}), [name, options]);

export const test = base.extend({
  /** Opens and runs a notebook with the code cells `sources`, blocking other origins. */
  runNotebook: async ({ page }, use) => {
    const project = new Project();
    const servers = [];
    await use(async (sources) => {
      project.writeFiles({ "lesson.ipynb": createNotebookJson(sources) });
      const token = randomUUID();
      const { server, getOrigin } = startServer(project.directory, token);
      servers.push(server);
      await expect.poll(getOrigin).toBeTruthy();
      await page.route(
        (url) => url.origin !== getOrigin(),
        (route) => route.abort(),
      );
      await page.goto(`${getOrigin()}/lab/tree/lesson.ipynb?token=${token}`);
      await expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).toBeVisible();
      // An execute request sent before the kernel's first reply can be dropped.
      await page.evaluate(async () => {
        const { sessionContext } = window.jupyterapp.shell.currentWidget;
        await sessionContext.ready;
        await sessionContext.session.kernel.info;
      });
      await runLabCommand(page, "notebook:run-all-cells");
    });
    await page.close();
    await Promise.all(servers.map((server) => server.kill() && once(server, "exit")));
    project.remove();
  },
});
