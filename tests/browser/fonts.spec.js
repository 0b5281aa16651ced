// The bundled typeface. The `wide-font` project checks the layout without it.

import { copyFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { host, ready, SCRIPT } from "./host.js";
import { expect, open, row, test } from "./screen.js";
import { LATE } from "./sharing.js";
import { useWideFont } from "./wide-font.js";

/** In the page: the bundled typeface's state. */
const status = () => [...document.fonts].find((it) => it.family.includes("Lesson Sans"))?.status;

/** In the page: where every part is. */
const layout = (scope) =>
  Array.from(scope.shadowRoot.querySelectorAll(".screen *"), (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return `${part.localName}.${part.classList} ${[x, y, width, height].map(Math.round)}`;
  });

const layoutOf = (page) => page.locator("swim-scope").evaluate(layout);

test("the layout is the same whatever fonts the machine has", { tag: "@smoke" }, async ({
  page,
}) => {
  await useWideFont(page);
  for (const fragment of [LATE, "lesson=lifeguard&step=5", "lesson=3-save-b"]) {
    await open(page, fragment);
    const layoutIn = async (fonts) => {
      await page.locator("swim-scope").evaluate((scope, fonts) => {
        scope.style.setProperty("--swim-font", fonts);
        return scope.ready;
      }, fonts);
      return layoutOf(page);
    };
    const own = await layoutIn("initial");
    expect(await layoutIn('"Lesson Sans", Wide')).toEqual(own);
    expect(await layoutIn('"Lesson Sans", monospace')).toEqual(own);
    expect(await layoutIn("Wide")).not.toEqual(own);
  }
});

test("the first picture does not wait for the font, and is fitted to it later", async ({
  page,
}) => {
  await open(page, LATE);
  const expected = await layoutOf(page);

  const held = new Promise((hold) => page.route("**/*.woff2", hold));
  await page.goto("about:blank");
  await page.goto(`./#${LATE}`, { waitUntil: "commit" });
  await expect(row(page, "C", "B")).toContainText("Suspect(0)");
  expect(await page.evaluate(status)).toBe("loading");
  await (await held).continue();
  await expect.poll(() => layoutOf(page)).toEqual(expected);
});

test("the script carries the font into a sandboxed frame", async ({ page }) => {
  await host(page, '<iframe sandbox="allow-scripts" src="embed.html#lesson=refutation"></iframe>');
  expect(await page.frames()[1].evaluate(status)).toBe("loaded");
});

test("the script carries the font onto file://", async ({ page }, info) => {
  copyFileSync("dist/swimscope.js", info.outputPath("swimscope.js"));
  writeFileSync(info.outputPath("page.html"), `${SCRIPT}<swim-scope lesson="budget"></swim-scope>`);
  await page.goto(pathToFileURL(info.outputPath("page.html")).href);
  await ready(page);
  expect(await page.evaluate(status)).toBe("loaded");
});
