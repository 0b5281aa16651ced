// Installing swimscope from outside the checkout.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { launchOptions } from "../../tools/chromium.js";
import { wasmToolchain } from "../../tools/setup.js";
import { NPM, packaged } from "../../tools/shell.js";
import { snippets } from "../snippets.js";

const outside = mkdtempSync(join(tmpdir(), "swimscope-"));
const origin = join(outside, "origin");
const address = pathToFileURL(origin).href;
/** npm's clone builds the crate anew, with this checkout's toolchain and compiled dependencies. */
const warm = {
  ...wasmToolchain(),
  CARGO_TARGET_DIR: resolve(process.env.CARGO_TARGET_DIR ?? "target"),
};

async function run(cwd, [program, ...args], env = process.env) {
  const options = { cwd, env, maxBuffer: 1e8 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** A repository with the working tree as it is now, committed or not. */
async function commitWorkingTree() {
  const files = await run(".", [
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]);
  for (const file of files.split("\0").filter(existsSync)) await cp(file, join(origin, file));
  await run(origin, ["git", "init"]);
  await run(origin, ["git", "add", "."]);
  await run(origin, ["git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Test"]);
}

const APP = {
  "package.json": '{ "type": "module" }',
  "engine.js": snippets("js")[0],
  "index.html":
    '<swim-scope lesson="refutation"></swim-scope><script type="module" src="app.ts"></script>',
  "app.ts": `
    import "swimscope/element";
    import type { Session, Snapshot } from "swimscope";

    const scope = document.querySelector("swim-scope")!;
    await scope.ready;
    scope.goto(1);
    const snapshot: Snapshot = scope.snapshot();
    document.title = snapshot.nodes.A!.table.B!.state;

    // @ts-expect-error: a tick is a number, so the types are not \`any\`.
    export const fromElement: string = scope.snapshot().now;
    // @ts-expect-error: nor are the engine's.
    export const fromEngine = (session: Session): string => session.snapshot().now;`,
};

/** Installs the package in a new app, and uses it from Node, TypeScript and Vite. */
async function useInApp(source) {
  const root = mkdtempSync(join(outside, "my app-"));
  for (const [name, text] of Object.entries(APP)) writeFileSync(join(root, name), text);
  await run(root, [...NPM, "install", "--prefer-offline", "--no-audit", source], warm);

  const promised = Array.from(
    APP["engine.js"].matchAll(/^console\.log.*\/\/ (.*)$/gm),
    (it) => it[1],
  );
  assert.deepEqual((await run(root, ["node", "engine.js"])).trim().split("\n"), promised);

  const strictly = ["--strict", "--noEmit", "--target", "esnext", "--module", "nodenext"];
  await run(root, [...packaged("typescript", "tsc"), ...strictly, "app.ts"]);

  const config = { root, configFile: false, logLevel: "error", preview: { port: 0 } };
  await build(config);
  const [server, browser] = [await preview(config), await chromium.launch(launchOptions)];
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await page.locator('[data-node="A"] [data-member="B"]', { hasText: "Suspect(0)" }).waitFor();
    assert.equal(await page.title(), "suspect");
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

before(commitWorkingTree);
after(() => rmSync(outside, { recursive: true }));

test("npm installs the tarball", async () => {
  await run(".", [...NPM, "pack", "--pack-destination", outside]);
  const { name, version } = JSON.parse(readFileSync("package.json"));
  await useInApp(join(outside, `${name}-${version}.tgz`));
});

describe("from a git URL", { concurrency: true }, () => {
  test("npm installs the package", () => useInApp(`git+${address}`));

  test("cargo installs the command line, with its lessons", async () => {
    // In a folder of its own: cargo would take the checkout's build for the clone's.
    const quickly = ["--debug", "--config", "profile.dev.opt-level=0", "--target-dir", "target"];
    await run(outside, [
      "cargo",
      "install",
      "--locked",
      "--git",
      address,
      "--root",
      ".",
      ...quickly,
    ]);
    const said = await run(outside, [
      join(outside, "bin/swimscope"),
      "check",
      "refutation",
      "3-save-b",
    ]);
    assert.match(said, /^refutation: ok\n3-save-b: ok\n/);
  });
});
