// What the tests of sharing, downloads and the editor have in common.

import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { button, expect, open } from "./screen.js";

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

export const LATE = "lesson=refutation&ending=late&step=5";

export async function share(page, fragment) {
  await open(page, fragment);
  await button(page, "Share").click();
}

/** Leaves the script by dropping the first packet in the queue. */
export async function branch(page) {
  await page.locator(".queue li button").first().click();
  await button(page, "Drop").click();
  await expect(page.getByText("Your own branch")).toBeVisible();
}

export const pixelsOf = (page, png) =>
  page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data, width, height } = pen.getImageData(0, 0, image.width, image.height);
    return { data: new Uint8Array(data.buffer), width, height };
  }, png.toString("base64"));
