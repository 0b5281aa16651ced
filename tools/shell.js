// Running other programs, with a line of progress for each. None goes through a shell, so no
// argument needs quoting.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";

const windows = process.platform === "win32";

/** On Windows `npm` is a batch file, which only a shell can start. Its script lies beside Node. */
export const NPM = windows
  ? [process.execPath, join(dirname(process.execPath), "node_modules/npm/bin/npm-cli.js")]
  : ["npm"];

/** The command that starts a program of an installed package. */
export function packaged(name, program = name) {
  const { bin } = JSON.parse(readFileSync(`node_modules/${name}/package.json`));
  return [process.execPath, resolve("node_modules", name, bin[program])];
}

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
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env });
  if (status !== 0) fail(`Failed: ${[program, ...args].join(" ")}\n${error?.message ?? ""}`);
}

/** What a command prints, or nothing if it cannot run. */
export function output([program, ...args], env = process.env) {
  return spawnSync(program, args, { encoding: "utf8", env }).stdout?.trim() ?? "";
}
