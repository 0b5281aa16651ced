// examples/embedding, opened as files, on the real reveal.js and mdBook.

import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { mdbook } from "../../tools/setup.js";
import { lessonStep, ready } from "./host.js";
import { drag, expect, middle, press, row, snapshot, test } from "./screen.js";

const example = (name) => pathToFileURL(`examples/embedding/${name}`).href;

test("plain HTML", async ({ page }) => {
  await page.goto(example("plain.html"));
  const [builtIn, inline] = [0, 1].map((place) => page.locator("swim-scope").nth(place));
  await expect(row(builtIn, "A", "B")).toContainText("Suspect(0)");
  await inline.locator("button.next").click();
  await expect(inline.getByText("C asks again on A's behalf.").first()).toBeVisible();
});

test("an iframe takes keys, and grows and shrinks to fit", async ({ page }) => {
  await page.goto(example("iframe.html"));
  const frame = page.frameLocator("iframe");
  await expect(row(frame, "A", "B")).toContainText("Suspect(0)");
  await frame.locator(".top h2").click();
  await press(page, "ArrowRight");
  await expect(lessonStep(frame)).toHaveText(/step 2 of/);

  const heights = () =>
    frame.locator("html").evaluate((it) => ({ shown: innerHeight, needed: it.scrollHeight }));
  for (const [width, least, most] of [
    [360, 700, 2000],
    [900, 560, 560],
  ]) {
    await page.setViewportSize({ width, height: 720 });
    await expect(async () => {
      const { shown, needed } = await heights();
      expect([shown, shown >= least, shown <= most]).toEqual([needed, true, true]);
    }).toPass({ timeout: 10_000 });
  }
});

test.describe("reveal.js", () => {
  const slide = (page) => page.evaluate(() => Reveal.getIndices().h);

  test.beforeEach(async ({ page }) => {
    await page.setViewportSize({ width: 1024, height: 768 });
    await page.goto(example("reveal.html"));
    await ready(page);
    await page.locator(".reveal.ready").waitFor();
    await press(page, "PageDown");
  });

  test("one clicker runs the slides and the lesson", async ({ page }) => {
    await press(page, "PageDown");
    await expect(lessonStep(page)).toHaveText(/step 1 of/);
    expect(await slide(page)).toBe(1);
    for (let left = 40; left > 0 && (await slide(page)) === 1; left--)
      await press(page, "PageDown");
    expect(await slide(page)).toBe(2);
    await expect(lessonStep(page)).toHaveText(/step (\d+) of \1$/);
    await press(page, "PageUp");
    expect(await slide(page)).toBe(1);
  });

  test("a drag lands on its tick, though the slide is scaled", async ({ page }) => {
    await page.locator("swim-scope").evaluate((scope) => {
      scope.link = "lesson=refutation&ending=late&step=5";
      return scope.ready;
    });
    const { id } = (await snapshot(page)).in_flight.find(({ due }) => due === 32);
    const tip = page.locator(`[data-packet="${id}"] .tip`);
    await tip.hover();
    const [from, to] = [await middle(tip), await middle(page.locator('[data-tick="30"]'))];
    await drag(page, from, { ...from, x: to.x - 2 });
    expect((await snapshot(page)).in_flight.find((it) => it.id === id).due).toBe(30);
  });
});

test("mdBook keeps its keys until the lesson is clicked", async ({ page, baseURL }, info) => {
  const book = info.outputPath("book");
  cpSync("examples/embedding/mdbook", book, { recursive: true });
  cpSync("dist/swimscope.js", join(book, "swimscope.js"));
  execFileSync(mdbook(), ["build", book], { stdio: "pipe" });
  await page.route("**/book/**", (route) =>
    route.fulfill({ path: join(book, new URL(route.request().url()).pathname) }),
  );
  await page.goto(new URL("/book/built-in.html", baseURL).href);
  await page.locator(".top h2").click();
  await press(page, "ArrowRight");
  await expect(row(page, "A", "B")).toContainText("Suspect(0)");

  await page.getByText("Click the lesson").click();
  await press(page, "ArrowRight");
  await expect(page.locator(".top h2")).toHaveText("A lost ping");
});
