// A temporary project outside the checkout that consumes the package, and the manual's code samples.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { NPM_COMMAND } from "../../scripts/shell.mjs";

/** Module source that runs the default car for 30 steps and defines `parkedAt`, its position as text. */
export const PARK_CAR_SOURCE = `import { init, MountainCar } from "freewheel/engine";
  await init();
  const car = new MountainCar();
  car.step(30);
  const parkedAt = car.observe().position.toFixed(2);`;

export class Project {
  directory = mkdtempSync(join(tmpdir(), "freewheel-"));

  /** `files` maps relative paths to contents. */
  writeFiles(files) {
    for (const [path, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(this.directory, path)), { recursive: true });
      writeFileSync(join(this.directory, path), contents);
    }
  }

  /** Returns the trimmed stdout. Throws if the exit status is not 0. */
  runCommand([program, ...args], subdirectory = "") {
    const options = { cwd: join(this.directory, subdirectory), encoding: "utf8", stdio: "pipe" };
    try {
      return execFileSync(program, args, options).trim();
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`);
    }
  }

  runNpm = (...args) => this.runCommand([...NPM_COMMAND, ...args]);
  runNode = (source) => this.runCommand([process.execPath, "--input-type=module", "-e", source]);
  remove = () => rmSync(this.directory, { recursive: true });
}

/** Every fenced code block in README.md and docs/. `file` is the optional file name after the block's language. */
export function readSamples() {
  const pages = [
    "README.md",
    ...readdirSync("docs")
      .filter((file) => file.endsWith(".md"))
      .map((file) => `docs/${file}`),
  ];
  return pages.flatMap((page) => {
    const blocks = [...readFileSync(page, "utf8").matchAll(/^```(\w*) ?(.*)\r?\n([\s\S]*?)^```/gm)];
    return blocks.map(([, language, file, code], index) => ({
      title: `${page}, sample ${index + 1}`,
      language,
      file,
      code,
    }));
  });
}

/** The code of the samples with these file names, keyed by file name. */
export function readSampleFiles(...fileNames) {
  const samples = readSamples();
  return Object.fromEntries(fileNames.map((name) => [name, samples.find(({ file }) => file === name).code]));
}
