// A Vite plugin for builds that may fetch nothing: dist/swimscope.js and the Node engine. They carry
// the full wasm module and the lessons, and each file in www/single replaces its namesake in www/core.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Zstd } from "@hpcc-js/wasm-zstd";
import { normalizePath } from "vite";

const EMBEDDED = "virtual:embedded";
const fromRoot = (...path) => resolve(import.meta.dirname, "..", ...path);

export const singleFile = () => ({
  name: "single-file",
  enforce: "pre",
  applyToEnvironment: ({ config }) => Boolean(config.build.lib),
  async resolveId(source, importer) {
    if (source === EMBEDDED) return `\0${EMBEDDED}`;
    const found = await this.resolve(source, importer);
    const standIn = found?.id.replace("/www/core/", "/www/single/");
    return standIn && existsSync(standIn) ? standIn : found;
  },
  load: (id) => (id === `\0${EMBEDDED}` ? embeddedFiles() : undefined),
});

/** Zstandard, because it is a sixth smaller here than gzip, and its decoder is small and quick. */
async function embeddedFiles() {
  const files = [];
  let size = 0;
  const carry = (bytes) => {
    files.push(bytes);
    size += bytes.length;
    return [size - bytes.length, size];
  };
  const wasm = carry(readFileSync(fromRoot("www/core/generated/full_bg.wasm")));
  const lessons = readdirSync(fromRoot("lessons"), { recursive: true })
    .filter((path) => path.endsWith(".toml"))
    .sort()
    .map((path) => [
      `lessons/${normalizePath(path)}`,
      carry(readFileSync(fromRoot("lessons", path))),
    ]);
  const zstd = await Zstd.load();
  const packed = Buffer.from(zstd.compress(Buffer.concat(files), 19)).toString("base64");
  return Object.entries({ packed, wasm, lessons: Object.fromEntries(lessons) })
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join("\n");
}
