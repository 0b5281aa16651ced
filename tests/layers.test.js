// The folders of www are layers: a file imports only from its own folder and from lower layers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { test } from "node:test";

/** Lowest first, as in docs/architecture.md. Folders in one layer do not import each other. */
const LAYERS = [
  ["styles"],
  ["core"],
  ["single", "node", "course"],
  ["parts"],
  ["drawing", "dialogs", "explore"],
  ["pictures"],
  ["screen"],
  ["share"],
  ["challenge", "lab"],
  ["element"],
  ["editor"],
  ["site"],
];

const WWW = join(import.meta.dirname, "../www");
/** Any quoted relative path, which covers static, dynamic, type and CSS imports. */
const RELATIVE_PATH = /["'`](\.\.?\/[^"'`]+)/g;

const folderOf = (path) => path.split(sep)[0];
const layerOf = (path) => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));
const files = readdirSync(WWW, { recursive: true }).filter((path) => /\.(ts|css)$/.test(path));

test("every folder of www is in a layer", () => {
  assert.deepEqual(new Set(files.map(folderOf)), new Set(LAYERS.flat()));
});

test("no file imports from another folder of its own layer, or from a higher one", () => {
  const offences = files.flatMap((file) =>
    [...readFileSync(join(WWW, file), "utf8").matchAll(RELATIVE_PATH)]
      .map(([, path]) => join(dirname(file), path))
      .filter((target) => folderOf(target) !== folderOf(file) && layerOf(target) >= layerOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  assert.deepEqual(offences, []);
});
