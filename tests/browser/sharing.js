// What the tests of sharing, downloads and the editor have in common.

import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { button } from "./screen.js";

export const pack = (text) => deflateRawSync(text).toString("base64url");

export const fixture = (name) =>
  readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** Clicks a button, and gives the file that it saves. */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const bytes = readFileSync(await file.path());
  return { name: file.suggestedFilename(), bytes, text: bytes.toString() };
}

/** Text that would load something, run something or end its container, were it not kept as text. */
export const MARKUP = `</title></script><!--<img src="missing.png" onerror="window.ran = 1"> & ]]>`;

export const WITH_MARKUP = `format = 1
title = '${MARKUP}'
setup.nodes = ["=1+1", "<b>", "节点"]

[[step]]
say = '${MARKUP}'
do = ["probe =1+1 节点", "until 8"]
`;
