// Running other programs, with a line of progress for each.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const windows = process.platform === "win32";

/** Ends the script with a message. */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Where a program is on PATH, if anywhere. */
export function which(program) {
  const file = windows ? `${program}.exe` : program;
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, file));
  return paths.find(existsSync);
}

/** Runs a command in the open, and ends the script if it fails. */
export function run(title, [program, ...args], env = process.env) {
  console.log(`\n▸ ${title}`);
  // On Windows, npm and its programs are batch files.
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env, shell: windows });
  if (status !== 0) fail(`Failed: ${[program, ...args].join(" ")}\n${error?.message ?? ""}`);
}

/** What a command prints, or nothing if it cannot run. */
export function output([program, ...args], env = process.env) {
  return spawnSync(program, args, { encoding: "utf8", env }).stdout?.trim() ?? "";
}
