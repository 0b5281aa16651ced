// `npm test`: every linter, type check and test. It stops at the first that fails.
// `npm run test:quick` leaves out the package tests, and the browser tests that lack `@smoke`.

import { parseArgs } from "node:util";
import { launchOptions } from "./chromium.js";
import { buildModules, FOR_WASM, MODULES } from "./modules.js";
import { installPackages, mdbook, wasmToolchain } from "./setup.js";
import { packaged, run } from "./shell.js";

/** One at a time, because packing builds anew what the others read. */
const PACKAGE_TESTS = ["engine", "schema", "install"].map((it) => `tests/package/${it}.test.js`);
const STRICTLY = ["--", "-D", "warnings"];

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;

installPackages();
const wasm = wasmToolchain();
const playwright = packaged("@playwright/test", "playwright");

run("rustfmt", ["cargo", "fmt", "--all", "--check"]);
run("Biome", [...packaged("@biomejs/biome", "biome"), "check", "--error-on-warnings"]);
run("Import order in www", ["node", "--test", "tests/layers.test.js"]);
run("Clippy", ["cargo", "clippy", "--locked", "--all-targets", ...STRICTLY]);
run("Rust tests", ["cargo", "test", "--locked"]);

for (const [name, { features }] of Object.entries(MODULES)) {
  run(`Clippy on ${name}.wasm`, ["cargo", "clippy", ...FOR_WASM, ...features, ...STRICTLY], wasm);
}
buildModules(wasm);

run("TypeScript", packaged("typescript", "tsc"));
run("Building the site", [...packaged("vite"), "build"]);
if (!launchOptions.executablePath)
  run("Installing Playwright's Chromium", [...playwright, "install", "chromium"]);

if (quick) {
  run("Smoke tests", [...playwright, "test", "--project=all", "--grep=@smoke"]);
  console.log("\nThe quick tests passed. `npm test` runs the rest.");
} else {
  mdbook();
  run("Browser tests", [...playwright, "test"]);
  const inTurn = ["--test", "--test-reporter=spec", "--test-concurrency=1"];
  run("Package tests", ["node", ...inTurn, ...PACKAGE_TESTS]);
  console.log("\nEverything passed.");
}
