// The two wasm modules: a small one that plays lessons, and one with the explorer and the lab too.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { WASM_TARGET } from "./setup.js";
import { fail, output, packaged, run } from "./shell.js";

export const MODULES = {
  player: { features: [], flags: [] },
  // The profile optimises for size. A little more inlining makes the lab almost as fast as -O3 does.
  full: { features: ["--features", "full"], flags: ["-C", "llvm-args=--inline-threshold=25"] },
};

const TARGET = process.env.CARGO_TARGET_DIR ?? "target";

/** Linting and building share these, so that they share the compiled macros. */
export const FOR_WASM = [
  ...["--package", "swimscope", "--lib", "--locked"],
  ...["--target", WASM_TARGET, "--profile", "wasm", "--target-dir", TARGET],
];

/** It runs in a blink unoptimised, and in the wasm profile's folder it reuses those macros. */
const BINDGEN = [
  ...[
    "cargo",
    "run",
    "--package",
    "bindgen",
    "--example",
    "bindgen",
    "--locked",
    "--profile",
    "wasm",
  ],
  ...["--target-dir", TARGET, "--config", "tools/bindgen/unoptimised.toml", "--"],
];

const GENERATED = "www/core/generated";
const BUILT = `${TARGET}/${WASM_TARGET}/wasm/swimscope`;
const RECIPE = ["Cargo.toml", "Cargo.lock", "crate/Cargo.toml", "tools/bindgen/main.rs"];
const SHRINK = [
  ...["--flatten", "--rereloop", "-Oz", "-Oz"],
  // Low memory is only the far end of Rust's stack.
  "--low-memory-unused",
  // These passes save bytes, but what they leave compresses worse.
  ...["inlining-optimizing", "local-cse", "merge-similar-functions"].map(
    (it) => `--skip-pass=${it}`,
  ),
  // The copies of a generic function compress best side by side.
  "--reorder-functions-by-name",
];

/** Brings the named modules up to date, with their bindings. */
export function buildModules(env, names = Object.keys(MODULES)) {
  const tools = {
    rustc: output(["rustc", "-V"], env),
    opt: JSON.parse(readFileSync("node_modules/binaryen/package.json")).version,
  };
  for (const name of names) {
    if (!Object.hasOwn(MODULES, name)) fail(`The modules are: ${Object.keys(MODULES).join(", ")}`);
    // Both modules leave cargo as one file, so cargo alone would rebuild each after the other.
    const stamp = `${GENERATED}/${name}.stamp.json`;
    const last = existsSync(stamp) && JSON.parse(readFileSync(stamp));
    if (last && last.hash === hash(tools, last.inputs)) {
      console.log(`▸ ${name}.wasm is up to date`);
      continue;
    }
    rmSync(stamp, { force: true });
    const started = Date.now();
    build(name, env);
    const inputs = [...sources(), ...RECIPE, "tools/modules.js"];
    const editedMeanwhile = inputs.some((path) => statSync(path).mtimeMs > started);
    if (!editedMeanwhile)
      writeFileSync(stamp, JSON.stringify({ hash: hash(tools, inputs), inputs }));
  }
}

function build(name, env) {
  const { features, flags } = MODULES[name];
  const cdylib = ["--crate-type", "cdylib", ...features, "--", ...flags];
  run(`Compiling ${name}.wasm`, ["cargo", "rustc", ...FOR_WASM, ...cdylib], env);

  // wasm-opt sorts the functions by their names, and then drops those.
  const bind = [`${BUILT}.wasm`, GENERATED, name];
  run(`Writing the bindings of ${name}.wasm`, [...BINDGEN, ...bind], env);

  const module = `${GENERATED}/${name}_bg.wasm`;
  const wasmOpt = packaged("binaryen", "wasm-opt");
  run(`Shrinking ${name}.wasm`, [...wasmOpt, ...SHRINK, module, "-o", module]);
}

/** The files that the last build read, from the make rule that cargo writes. */
function sources() {
  const [, prerequisites] = readFileSync(`${BUILT}.d`, "utf8").trim().split(": ");
  return prerequisites.split(/(?<!\\) /).map((path) => relative(".", path.replaceAll("\\ ", " ")));
}

function hash(tools, inputs) {
  const hasher = createHash("sha256").update(JSON.stringify(tools));
  for (const path of inputs.filter(existsSync)) hasher.update(readFileSync(path));
  return hasher.digest("hex");
}
