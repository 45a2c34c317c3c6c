import { spawn } from "node:child_process";
import { once } from "node:events";
import { test as base, expect, expectToPlay, getButton, openDrawer, waitForFigure } from "../browser/fixtures.mjs";
import { Project } from "../consumer/project.mjs";
import { PYTHON_PATH } from "./install.mjs";

const NOTEBOOK = `import marimo
app = marimo.App()

@app.cell
def _():
    import freewheel
    freewheel.load_example_model("t-maze").show(autoplay=False)
    return
`;
const SETTINGS = '[runtime]\nauto_instantiate = true\n[display]\ntheme = "system"\n';

const test = base.extend({
  /** Serves the notebook on the loopback interface with `marimo COMMAND`, and opens it, blocking other origins. */
  openNotebook: async ({ page }, use) => {
    const project = new Project();
    project.writeFiles({ "lesson.py": NOTEBOOK, ".marimo.toml": SETTINGS });
    let server;
    await use(async (command) => {
      server = spawn(PYTHON_PATH, ["-u", "-m", "marimo", command, "--headless", "--token", "lesson.py"], {
        cwd: project.directory,
        env: { ...process.env, MARIMO_SERVER_SKIP_UPDATE_CHECK: "1", XDG_STATE_HOME: project.directory },
        stdio: ["ignore", "pipe", "inherit"],
      });
      let log = "";
      server.stdout.on("data", (chunk) => {
        log += chunk;
      });
      const findUrl = () => /http:\/\/localhost:\d+\S*access_token=[\w-]+/.exec(log)?.[0];
      await expect.poll(findUrl).toBeTruthy();
      await page.route(
        (url) => url.origin !== new URL(findUrl()).origin,
        (route) => route.abort(),
      );
      await expect(() => page.goto(findUrl())).toPass();
    });
    await page.close();
    if (server?.kill()) await once(server, "exit");
    project.remove();
  },
});

for (const command of ["run", "edit"]) {
  test(`under marimo ${command}, the whole figure shows and follows the theme`, async ({ openNotebook, page }) => {
    await page.setViewportSize({ width: 1280, height: 1400 });
    await openNotebook(command);
    const frame = page.locator("iframe");
    const figure = await waitForFigure(frame.contentFrame());
    const getHeight = async (locator) => (await locator.boundingBox()).height;
    const expectToFit = async () => {
      await expect.poll(async () => Math.abs((await getHeight(frame)) - (await getHeight(figure)))).toBeLessThan(40);
      await expect(frame).toBeInViewport({ ratio: 0.99 });
    };
    await expectToFit();
    const height = await getHeight(frame);
    expect(height).toBeGreaterThan(400);

    await getButton(figure, "Play").click();
    await expectToPlay(figure);
    await getButton(figure, "Pause").click();
    await openDrawer(figure, "More");
    await expectToFit();
    await getButton(figure, "More").click();
    await expectToFit();

    await page.emulateMedia({ colorScheme: "dark" });
    await expect(figure.locator(".card")).toHaveCSS("color-scheme", "dark");
  });
}
