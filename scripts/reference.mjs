// Writes the generated pages of docs. With --check, it fails if one is out of date instead.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { renderMessagesPage } from "./reference/messages.mjs";
import { renderObservationsPage } from "./reference/observations.mjs";
import { renderSettingsPage } from "./reference/settings.mjs";
import { exitWithError } from "./shell.mjs";

const pages = {
  "docs/settings.md": await renderSettingsPage(),
  "docs/observations.md": renderObservationsPage(),
  "docs/messages.md": renderMessagesPage(),
};

for (const [path, markdown] of Object.entries(pages)) {
  if (!process.argv.includes("--check")) writeFileSync(path, markdown);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== markdown) {
    exitWithError(`${path} is out of date: run \`npm run docs\`.`);
  }
}
