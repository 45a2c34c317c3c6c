// Reports the gzipped size of the files that a page loads, and fails if the car's exceed the limit.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { exitWithError, ROOT_DIRECTORY } from "./shell.mjs";

const MAX_CAR_SIZE_KB = 350;

const measureGzippedKb = (file) =>
  gzipSync(readFileSync(join(ROOT_DIRECTORY, "dist", file)), { level: 9 }).length / 1000;

/** Returns the total size in kB. */
function reportSize(label, files) {
  const sizesKb = files.map(measureGzippedKb);
  const totalKb = sizesKb.reduce((sum, size) => sum + size);
  const terms = files.map((file, index) => `${file} ${sizesKb[index].toFixed(1)}`);
  console.log(`${label}, gzipped: ${terms.join(" + ")} = ${totalKb.toFixed(1)} kB`);
  return totalKb;
}

const carSizeKb = reportSize("The car", ["freewheel.js", "freewheel-chunk.js", "freewheel.wasm"]);
reportSize("The other figures, on demand", ["freewheel-more.js", "freewheel-more.wasm"]);
reportSize("German, on demand", ["freewheel-de.js"]);
reportSize("PNG and GIF export, on demand", ["freewheel-images.js"]);
if (carSizeKb > MAX_CAR_SIZE_KB) {
  exitWithError(`The car's files total ${carSizeKb.toFixed(1)} kB gzipped; the limit is ${MAX_CAR_SIZE_KB} kB.`);
}
