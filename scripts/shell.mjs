// Child processes and progress output. This module imports no installed package.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";

export const ROOT_DIRECTORY = dirname(import.meta.dirname);

/** npm is a batch file on Windows, so its script is run directly when `npm_execpath` is set. */
export const NPM_COMMAND = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ["npm"];

/** Progress goes to stderr, because `npm pack --json` writes its result to stdout. */
const DEFAULT_OPTIONS = { cwd: ROOT_DIRECTORY, stdio: ["ignore", 2, 2] };

export function logStep(description) {
  console.error(`▸ ${description}`);
}

export function exitWithError(message) {
  console.error(message);
  process.exit(1);
}

/** Returns the command's trimmed stdout, or `undefined` if the program is missing or fails. */
export function captureOutput([program, ...args], options) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT_DIRECTORY, encoding: "utf8", ...options });
  return status === 0 ? (stdout ?? "").trim() : undefined;
}

/** Runs `command` with its output on stderr, and exits this process if it fails. */
export function runCommand(command, options) {
  const { status, error } = spawnSync(command[0], command.slice(1), { ...DEFAULT_OPTIONS, ...options });
  if (status !== 0) exitWithError(`${command.join(" ")} failed${error ? `: ${error.message}` : "."}`);
}

/** Like `runCommand`, for commands that run concurrently. Rejects if the command fails. */
export async function runCommandAsync(command, options) {
  const [status, signal] = await once(spawn(command[0], command.slice(1), { ...DEFAULT_OPTIONS, ...options }), "close");
  if (status !== 0) throw new Error(`${command.join(" ")} failed with ${signal ?? `exit code ${status}`}.`);
}
