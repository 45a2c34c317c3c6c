// Serves the built site.

import { join } from "node:path";
import { serve } from "./server.mjs";
import { ROOT_DIRECTORY } from "./shell.mjs";

const siteDirectory = join(ROOT_DIRECTORY, "site");
// If the port is in use, any free port is selected.
const { url } = await serve(siteDirectory, { port: Number(process.env.PORT ?? 8080) }).catch(() =>
  serve(siteDirectory),
);
console.log(`\nFreewheel is at ${url}/ (Ctrl+C stops it)`);
