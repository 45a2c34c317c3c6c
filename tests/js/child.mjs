import { execFileSync } from "node:child_process";

/** Runs the ES module `source` in a Node child process and returns its trimmed stdout. Throws if the child fails. */
export function runInChild(source, nodeFlags = []) {
  // The timeout only turns a hang into a failure.
  const options = { timeout: 120_000, encoding: "utf8" };
  return execFileSync(process.execPath, [...nodeFlags, "--input-type=module", "-e", source], options).trim();
}
