// Firefox and WebKit through their WebDriver servers, since Playwright drives only its own builds of them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { findOnPath } from "../../scripts/browser.mjs";
import { serve } from "../../scripts/server.mjs";
import { CACHE_DIRECTORY } from "../../scripts/setup.mjs";
import { captureOutput, exitWithError, logStep, runCommand } from "../../scripts/shell.mjs";

const GECKODRIVER_DIRECTORY = join(CACHE_DIRECTORY, "geckodriver");
const findGeckodriver = () =>
  findOnPath("geckodriver") ?? [join(GECKODRIVER_DIRECTORY, "bin/geckodriver")].find(existsSync);

/** Installs missing browsers and drivers if that needs no prompt, and otherwise exits with instructions. */
export function installBrowsers() {
  if (!(findOnPath("firefox", "firefox-esr") && findOnPath("WebKitWebDriver") && findOnPath("Xvfb"))) {
    if (process.getuid?.() !== 0 || !findOnPath("apt-get"))
      exitWithError("Install Firefox, WebKitWebDriver and Xvfb first.");
    logStep("Installing Firefox and WebKit");
    runCommand(["apt-get", "update"]);
    runCommand(["apt-get", "install", "-y", "firefox-esr", "webkit2gtk-driver", "xvfb"]);
  }
  if (findGeckodriver()) return;
  if (!captureOutput(["micromamba", "--version"])) exitWithError("Install geckodriver or micromamba first.");
  runCommand(["micromamba", "create", "-y", "-p", GECKODRIVER_DIRECTORY, "-c", "conda-forge", "geckodriver"]);
}

/** Spawns a child process that is killed when this process exits. */
function spawnChild(program, args, options) {
  const child = spawn(program, args, { stdio: "ignore", ...options });
  child.unref();
  process.once("exit", () => child.kill());
  return child;
}

/** WebKit has no headless mode, so it needs a virtual display. Returns the value for `DISPLAY`. */
async function startVirtualDisplay() {
  // Without -noreset, Xvfb restarts whenever its last client disconnects, which may be while the browser is connecting.
  const { stdout } = spawnChild("Xvfb", ["-noreset", "-displayfd", "1", "-screen", "0", "1280x1024x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  // Xvfb writes the number and the line break separately, and exits if the pipe closes between them.
  for await (const displayNumber of createInterface(stdout)) return `:${displayNumber}`;
}

async function createSession(program, capabilities, env) {
  // Binding and closing a server finds an unused port.
  const portProbe = await serve("site");
  portProbe.close();
  const { port } = new URL(portProbe.url);
  spawnChild(program, [`--port=${port}`], { env: { ...process.env, ...env } });
  const sendRequest = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  for (let attempt = 0; attempt < 300 && !(await sendRequest("status").catch(() => false)); attempt++) await sleep(100);
  const sessionPath = `session/${(await sendRequest("session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  await sendRequest(`${sessionPath}/window/rect`, { width: 1100, height: 1000 });
  const performActions = (type, actions) =>
    sendRequest(`${sessionPath}/actions`, { actions: [{ type, id: type, actions }] });
  const createMoveAction = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 30 });
  return {
    goto: (url) => sendRequest(`${sessionPath}/url`, { url }),
    /** Calls `script` in the page, and returns its awaited result. */
    evaluate: (script, ...args) =>
      sendRequest(`${sessionPath}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
    /** Presses the mouse button at the first point and releases it at the last. One point is a click. */
    drag: (first, ...rest) =>
      performActions("pointer", [
        createMoveAction(first),
        { type: "pointerDown", button: 0 },
        ...rest.map(createMoveAction),
        { type: "pointerUp", button: 0 },
      ]),
    pressKey: (value) =>
      performActions(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      ),
    screenshot: async () => Buffer.from(await sendRequest(`${sessionPath}/screenshot`), "base64"),
    close: () => sendRequest(sessionPath, undefined, "DELETE"),
  };
}

export const BROWSERS = {
  firefox(downloadDirectory) {
    const prefs = { "browser.download.folderList": 2, "browser.download.dir": downloadDirectory };
    return createSession(findGeckodriver(), { "moz:firefoxOptions": { args: ["-headless"], prefs } });
  },
  webkit: async () => createSession("WebKitWebDriver", {}, { DISPLAY: await startVirtualDisplay() }),
};
