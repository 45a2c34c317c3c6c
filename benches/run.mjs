// `npm run bench` runs every suite, and `npm run bench -- NAME…` only the named keys of `SUITES`.

import { cpus } from "node:os";
import { exitWithError } from "../scripts/shell.mjs";
import { benchmarkDiscreteAgent } from "./discrete.mjs";
import { launchBrowser } from "./element.mjs";
import { benchmarkExperiments } from "./experiments.mjs";
import { benchmarkFrames } from "./frames.mjs";
import { benchmarkGymnasium } from "./gymnasium.mjs";
import { benchmarkPython } from "./python.mjs";
import { benchmarkScrolling } from "./scrolling.mjs";
import { benchmarkScaling, benchmarkSpeed } from "./speed.mjs";
import { benchmarkSuccessRate } from "./success-rate.mjs";

const SUITES = {
  speed: benchmarkSpeed,
  discrete: benchmarkDiscreteAgent,
  experiments: benchmarkExperiments,
  python: benchmarkPython,
  growth: benchmarkScaling,
  frames: benchmarkFrames,
  scrolling: benchmarkScrolling,
  solving: benchmarkSuccessRate,
  gymnasium: benchmarkGymnasium,
};

const [suiteNames, requestedNames] = [Object.keys(SUITES), process.argv.slice(2)];
const unknownName = requestedNames.find((name) => !suiteNames.includes(name));
if (unknownName) exitWithError(`Unknown suite "${unknownName}"; expected one of ${suiteNames.join(", ")}.`);

const browser = await launchBrowser();
for (const name of requestedNames.length ? requestedNames : suiteNames) await SUITES[name](browser);
await browser.close();
await import("../scripts/size.mjs");
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
