// `npm test`: every linter, type check and test. It stops at the first that fails.

import { launchOptions } from "./chromium.js";
import { buildModules, FOR_WASM, MODULES } from "./modules.js";
import { installPackages, mdbook, wasmToolchain } from "./setup.js";
import { run } from "./shell.js";

/** One at a time, because packing builds anew what the others read. */
const PACKAGE_TESTS = ["engine", "schema", "install"].map((it) => `tests/package/${it}.test.js`);
const STRICTLY = ["--", "-D", "warnings"];

installPackages();
const wasm = wasmToolchain();

run("rustfmt", ["cargo", "fmt", "--all", "--check"]);
run("Biome", ["biome", "check", "--error-on-warnings"]);
run("Clippy", ["cargo", "clippy", "--locked", "--all-targets", ...STRICTLY]);
run("Rust tests", ["cargo", "test", "--locked"]);

for (const [name, { features }] of Object.entries(MODULES)) {
  run(`Clippy on ${name}.wasm`, ["cargo", "clippy", ...FOR_WASM, ...features, ...STRICTLY], wasm);
}
buildModules(wasm);

run("TypeScript", ["tsc"]);
run("Building the site", ["vite", "build"]);
if (!launchOptions.executablePath)
  run("Installing Playwright's Chromium", ["playwright", "install", "chromium"]);
mdbook();
run("Browser tests", ["playwright", "test"]);
run("Package tests", [
  "node",
  "--test",
  "--test-reporter=spec",
  "--test-concurrency=1",
  ...PACKAGE_TESTS,
]);
console.log("\nEverything passed.");
