// Every lesson, to every ending, by a clicker's key.

import { readdirSync, readFileSync } from "node:fs";
import { blemishes, disagreements, expect, open, row, test } from "./screen.js";

const lessons = readdirSync("lessons")
  .filter((file) => file.endsWith(".toml") && file !== "sandbox.toml")
  .map((file) => file.replace(".toml", ""));

const ROOMS = [
  ["en", 1280, 720],
  ["en", 1024, 768],
  ["zh", 1280, 720],
  ["zh", 1024, 768],
];

/** In the page: words in the wrong language, and gaps in a sentence. */
function untranslated(scope) {
  const screen = scope.shadowRoot.querySelector(".screen");
  const chinese = screen.closest("[lang]").lang !== "en";
  const sentences = screen.querySelectorAll("h2, h3 > span, .say, .why p, .ask, .verdict");
  const wrong = [...sentences].filter(
    (it) =>
      /\p{Script=Han}/u.test(it.textContent) !== chinese &&
      /[a-z]{3} [a-z]{3}|\p{Script=Han}/u.test(it.textContent),
  );
  return [
    ...wrong.map((it) => it.textContent),
    ...(screen.textContent.match(/undefined|NaN|\{\w+\}/g) ?? []),
  ];
}

for (const lesson of lessons) {
  const tag = lesson === "first-probe" ? "@smoke" : [];
  test(`${lesson} reads cleanly to every ending`, { tag }, async ({ page, wideFont }) => {
    test.slow();
    const forks = readFileSync(`lessons/${lesson}.toml`, "utf8").match(/^\[\[fork\]\]/gm) ?? [];
    const faults = [];
    for (const [lang, width, height] of ROOMS) {
      // The Latin font has little bearing on a Chinese screen.
      if (wideFont && lang === "zh") continue;
      await page.setViewportSize({ width, height });
      await open(page, `lesson=${lesson}&lang=${lang}`);
      await page.evaluate(`{
        const scope = document.querySelector("swim-scope");
        const state = { ending: "", step: 0 };
        scope.addEventListener("swim-change", ({ detail }) => Object.assign(state, detail));
        addEventListener("swim-leave", (event) => { event.stopPropagation(); state.over = true; }, true);
        window.inspect = async () => {
          await scope.ready;
          const checks = [${[blemishes, disagreements, untranslated]}];
          return { ...state, found: checks.flatMap((check) => check(scope)) };
        };
      }`);
      const endings = new Set();
      for (;;) {
        const { ending, step, over, found } = await page.evaluate("inspect()");
        if (over) break;
        if (step > 0) endings.add(ending);
        faults.push(...found.map((fault) => `${lang} ${width} ${ending} ${step}: ${fault}`));
        await page.keyboard.press("PageDown");
      }
      expect(endings.size).toBe(forks.length + 1);
    }
    expect(faults).toEqual([]);
  });
}

test("the check against the core notices a wrong row on either side, and missing rows", async ({
  page,
}) => {
  await open(page, "lesson=timer-skips-check&step=4");
  const found = () => page.locator("swim-scope").evaluate(disagreements);
  expect(await found()).toEqual([]);
  for (const side of [0, 1])
    await row(page, "A", "B", side)
      .locator(".record")
      .evaluate((it) => it.append("?"));
  expect(await found()).toEqual([
    expect.stringMatching(/^left: A shows/),
    expect.stringMatching(/^right: A shows/),
  ]);
  await page.locator(".entry").evaluateAll((rows) => rows.map((it) => it.remove()));
  expect(await found()).toEqual(["left: no row is drawn", "right: no row is drawn"]);
});

test("the home page lists every lesson, and one click starts the first", { tag: "@smoke" }, async ({
  page,
}) => {
  await page.goto("./");
  for (const lesson of lessons)
    await expect(page.locator(`.tiles a[href^="#lesson=${lesson}&"]`)).toHaveCount(1);
  await page.getByRole("link", { name: "Start the first lesson" }).click();
  await expect(page.getByRole("heading", { name: "Everyone tells everyone" })).toBeVisible();
});

test("a clicker runs on from one lesson of the lecture into the next, in full screen", async ({
  page,
}) => {
  await open(page, "lesson=budget&lecture=1");
  await page.keyboard.press("f");
  await expect(async () => {
    await page.keyboard.press("PageDown");
    expect(page.url()).toContain("lesson=suspicion");
  }).toPass({ intervals: [20] });
  await expect(page).toHaveURL(/lecture=1/);
  await expect(page.locator("h2")).not.toHaveText("News that runs out");
  expect(await page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
});

test("Back undoes a click into the next lesson", async ({ page }) => {
  await open(page, "lesson=stale-ack&step=7&lecture=1");
  await expect(page.getByRole("link", { name: "Next lesson" })).toBeVisible();
  await expect(page).toHaveURL(/run=/);
  await page.keyboard.press("PageDown");
  await expect(page.locator(".position")).toHaveText("step 0 of 8");
  await page.keyboard.press("PageUp");
  await expect(page.locator(".position")).toHaveText("step 7 of 7");
});

test("a lesson's last step names what the lab can measure", async ({ page }) => {
  await open(page, "lesson=budget&step=9&lang=zh");
  await page.getByRole("link", { name: "实测：谁始终没收到消息" }).click();
  await expect(page.locator("swim-lab h2")).toContainText("谁始终没有收到消息");
});

test("a step that changes a row is not explained by other traffic", async ({ page }) => {
  await open(page, "lesson=refutation&step=4");
  await expect(page.locator(".why p")).toHaveText([/B hears Suspect\(0\) about itself/]);
});

test("a clicker plays a branch out, and then returns to the lesson", { tag: "@smoke" }, async ({
  page,
}) => {
  await open(page, "lesson=indirect-probe&step=3");
  await page.locator("swim-scope").evaluate((scope) => scope.play("drop ack B->C"));
  await page.keyboard.press("PageDown");
  await expect(page.locator(".say")).toContainText("Suspect(0) replaces Alive(0)");
  await page.keyboard.press("PageDown");
  await expect(page.locator(".next")).toHaveText("To the lesson ›");
  await page.keyboard.press("PageDown");
  await expect(page.locator(".position")).toHaveText("step 3 of 6");
});

test("the queue names the side of an event that only one run has", async ({ page }) => {
  await open(page, "lesson=lifeguard&step=2");
  await expect(page.locator(".queue li")).toHaveText([
    /ack B → A\s*$/,
    /ack C → A\s*$/,
    /20 A: deadline for B Left/,
    /80 A: deadline for B Right/,
  ]);
});
