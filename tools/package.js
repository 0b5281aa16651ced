// npm's `prepare`: builds what the package holds, for `npm pack` and for an install from git.

import { cpSync } from "node:fs";
import { NPM, packaged, run } from "./shell.js";

// npm also calls this when the checkout's own packages are installed.
const { npm_command, INIT_CWD } = process.env;
const settingUp = ["install", "ci"].includes(npm_command) && INIT_CWD === process.cwd();

if (!settingUp) {
  run("Building", [...NPM, "run", "build"]);
  run("Writing the types", [
    ...packaged("typescript", "tsc"),
    "--project",
    "tools/package.tsconfig.json",
  ]);
  for (const types of ["player.d.ts", "full.d.ts"])
    cpSync(`www/core/generated/${types}`, `lib/types/core/generated/${types}`);
}
