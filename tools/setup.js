// What a fresh clone lacks: the npm packages, and a Rust toolchain that can build wasm.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { fail, NPM, output, run, which } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const LOCAL_TOOLCHAIN = resolve(".toolchain");
const LOCAL_RUST = "1.96.0";
const MDBOOK = "0.5.2";

/** Installs the npm packages, unless they already match the lock file. */
export function installPackages() {
  const packagesIn = (lock) => (existsSync(lock) ? JSON.parse(readFileSync(lock)).packages : {});
  const installed = packagesIn("node_modules/.package-lock.json");
  const stale = Object.entries(packagesIn("package-lock.json")).some(
    ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
  );
  if (stale)
    run("Installing the npm packages", [...NPM, "ci", "--include=dev", "--ignore-scripts"]);
}

/** The environment in which cargo builds wasm. Installs a toolchain or a target if need be. */
export function wasmToolchain() {
  // On Windows, conda keeps programs in Library.
  const folders = ["bin", "Library/bin"].map((it) => resolve(LOCAL_TOOLCHAIN, it));
  const PATH = [...folders, process.env.PATH].join(delimiter);
  const local = { ...process.env, PATH };
  const ready = [process.env, local].find(buildsWasm);
  if (ready) return ready;

  if (which("micromamba")) {
    const packages = [`rust=${LOCAL_RUST}`, `rust-std-${WASM_TARGET}=${LOCAL_RUST}`];
    const create = ["micromamba", "create", "-y", "-p", LOCAL_TOOLCHAIN, "-c", "conda-forge"];
    run("Installing a wasm toolchain in .toolchain", [...create, ...packages]);
    return local;
  }
  if (which("rustup")) {
    run("Adding Rust's wasm target", ["rustup", "target", "add", WASM_TARGET]);
    return process.env;
  }
  fail(`swimscope needs Rust with the ${WASM_TARGET} target. Install rustup: https://rustup.rs`);
}

/** The mdBook that an embedding example is tested on. Installs it if need be. */
export function mdbook() {
  const prefix = resolve("target/mdbook");
  const local = resolve(prefix, "bin/mdbook");
  const ready = ["mdbook", local].find((program) => output([program, "--version"]));
  if (ready) return ready;

  const install = which("micromamba")
    ? ["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", `mdbook=${MDBOOK}`]
    : ["cargo", "install", "--locked", "--debug", "--root", prefix, `mdbook@${MDBOOK}`];
  run("Installing mdBook in target/mdbook", install);
  return local;
}

function buildsWasm(env) {
  return existsSync(output(["rustc", "--print", "target-libdir", "--target", WASM_TARGET], env));
}
