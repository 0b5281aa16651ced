// A reload, the browser's Back, and a spell out of the page give back all that was there.

import { host, ready, SCRIPT } from "./host.js";
import { button, expect, open, press, snapshot, test } from "./screen.js";

const scope = (page) => page.locator("swim-scope");
const play = (page, ...moves) =>
  scope(page).evaluate((scope, moves) => moves.map((move) => scope.play(move)), moves);

/** The state, every word on screen, the choice in each list, and each step on the scrubber. */
const seen = (page) =>
  scope(page).evaluate(async (scope) => {
    await scope.ready;
    const all = (selector) => [...scope.shadowRoot.querySelectorAll(selector)];
    return {
      state: scope.snapshot(),
      text: all(".screen")[0].textContent.replace(/\s+/g, " "),
      chosen: all("select").map((it) => it.selectedIndex),
      steps: all(".scrubber circle").length,
    };
  });

async function reload(page) {
  await page.reload();
  await ready(page);
}

async function leaveAndReturn(page) {
  await page.getByRole("link", { name: /^‹ (Lessons|课程)$/ }).click();
  await expect(page.locator(".home")).toBeVisible();
  await page.goBack();
  await ready(page);
}

const KEYS = [
  ...["ArrowRight", "ArrowRight", "ArrowRight", "Shift+ArrowRight", "ArrowLeft"],
  ...["Shift+ArrowLeft", "1", "v", "l", "r"],
];
const MOVES = ["crash B", "restart B", "probe C A", "rounds shuffled", "cut A->C", "step 2"];

for (const lesson of ["sandbox", "refutation&step=2", "timer-skips-check&step=1"])
  test(`${lesson} comes back as it was, whatever was done`, async ({ page }) => {
    let seed = 2002;
    const pick = (list) => {
      seed = (seed * 48271) % 2147483647;
      return list[seed % list.length];
    };
    await open(page, `lesson=${lesson}`);
    for (const comeBack of [reload, leaveAndReturn, reload]) {
      for (let count = 0; count < 12; count++) {
        const action = pick([...KEYS, ...MOVES]);
        // Back from the very start would leave the lesson.
        if (action.endsWith("Left")) await press(page, "Shift+ArrowRight");
        if (KEYS.includes(action)) await press(page, action);
        else await play(page, action).catch(() => {});
      }
      await play(page, "heal all", "heal all");
      await press(page, "ArrowLeft");
      const before = await seen(page);
      await comeBack(page);
      expect(await seen(page)).toEqual(before);
    }
  });

test("Play at 8× keeps the address up, and a reload keeps every tick as a step", async ({
  page,
}) => {
  await open(page, "lesson=sandbox");
  await page.getByLabel("Speed").selectOption("8×");
  await button(page, "Play").click();
  await expect(page).toHaveURL(/run=/);
  await expect.poll(async () => (await snapshot(page)).now).toBeGreaterThan(20);
  await page.evaluate(() => {
    const scope = document.querySelector("swim-scope");
    addEventListener("pagehide", () => sessionStorage.setItem("now", scope.snapshot().now));
  });
  await reload(page);
  const now = Number(await page.evaluate("sessionStorage.now"));
  expect((await snapshot(page)).now).toBe(now);
  await expect(page.locator(".position")).toHaveText(`step ${now} of ${now}`);
});

test("a move that is made while a slow reload is under way survives it", async ({ page }) => {
  await open(page, "lesson=refutation");
  await page.evaluate(() =>
    addEventListener("beforeunload", () => document.querySelector("swim-scope").play("crash B")),
  );
  await page.route("**/swimscope/", (route) => setTimeout(() => route.continue(), 500));
  await reload(page);
  await expect(page.locator('.card[data-node="B"]')).toContainText("crashed");
});

test("the chosen answer survives a reload", async ({ page }) => {
  await open(page, "lesson=refutation&step=3");
  await page.locator(".question").getByRole("button", { name: "Alive(0)" }).click();
  await reload(page);
  await expect(page.locator(".verdict.wrong")).toContainText(/old news.*your choice/s);
});

test("the bench's cards survive a change of language and a reload, but not a step", async ({
  page,
}) => {
  await open(page, "lesson=merge-bench&step=1");
  const cards = page.locator(".update");
  const set = await cards.allTextContents();
  await button(page, "Repeat").click();
  const laid = [...set, set.at(-1)];
  await button(page, "中文").click();
  await expect(cards).toHaveText(laid);
  await reload(page);
  await expect(cards).toHaveText(laid);
  await press(page, "ArrowLeft");
  await press(page, "ArrowRight");
  await expect(cards).toHaveText(set);
});

test("Back returns from a new start with the same setup, and Forward goes on again", async ({
  page,
}) => {
  await open(page, "lesson=sandbox");
  const restart = async () => {
    const entries = await page.evaluate("history.length");
    await page.locator(".rulebook").click();
    await button(page, "Start again with this setup").click();
    await expect.poll(() => page.evaluate("history.length")).toBe(entries + 1);
  };
  await restart();
  await play(page, "until 5", "crash A");
  await press(page, "ArrowLeft", 2);
  const first = await seen(page);
  await restart();
  const second = await seen(page);
  await page.goBack();
  await expect.poll(() => seen(page)).toEqual(first);
  await page.goForward();
  await expect.poll(() => seen(page)).toEqual(second);
});

test("the clicker's Back returns to the lesson before with its branches, after a reload too", async ({
  page,
}) => {
  await open(page, "lesson=first-probe&lecture=1");
  await play(page, "crash C");
  await press(page, "r");
  await press(page, "End");
  while (await button(page, "Next ending ›").isVisible()) {
    await press(page, "PageDown");
    await press(page, "End");
  }
  const [before, title] = [await seen(page), await page.title()];
  await press(page, "PageDown");
  await expect(page).not.toHaveTitle(title);
  await reload(page);
  await press(page, "PageUp");
  await expect(page).toHaveTitle(title);
  expect(await seen(page)).toEqual(before);
});

test("a run that has outgrown a link survives a reload", async ({ page }) => {
  await open(page, "lesson=sandbox");
  await scope(page).evaluate(async (scope) => {
    const names = Array.from({ length: 64 }, (_, node) => `n${node}`.padEnd(253, "n"));
    await scope.load(`format = 1\nsetup.nodes = ${JSON.stringify(names)}`);
    await new Promise((resume) => setTimeout(resume, 100));
    for (let move = 0; move < 70; move++)
      scope.play(`partition ${names[0]} from ${names.slice(1).join(" ")}`);
  });
  await expect(scope(page).evaluate((scope) => scope.fragment())).rejects.toThrow();
  await reload(page);
  await expect(page.locator(".position")).toHaveText("step 70 of 70");
});

test("an element that was out of the page keeps its later steps and its branches", async ({
  page,
}) => {
  await host(page, `${SCRIPT}<swim-scope lesson="refutation"></swim-scope>`);
  await play(page, "crash B");
  await scope(page).evaluate((scope) => scope.goto(1, "main"));
  await play(page, "pause C", "crash A");
  await button(page, "‹ Back").click();
  const before = await seen(page);
  await scope(page).evaluate(async (scope) => {
    scope.remove();
    await new Promise((resume) => setTimeout(resume));
    document.body.append(scope);
  });
  expect(await seen(page)).toEqual(before);
});

test("with no storage, a reload follows the address", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Forbidden", "SecurityError");
      },
    }),
  );
  await open(page, "lesson=sandbox");
  await play(page, "until 9", "crash A");
  await press(page, "ArrowLeft");
  const before = await seen(page);
  await leaveAndReturn(page);
  expect(await seen(page)).toEqual(before);
  await expect(page).toHaveURL(/run=/);
  await reload(page);
  expect(await snapshot(page)).toEqual(before.state);
});

test("the site runs where it may not write its address", async ({ page }) => {
  await page.addInitScript(() => {
    history.replaceState = history.pushState = () => {
      window.refusals = (window.refusals ?? 0) + 1;
      throw new DOMException("Forbidden", "SecurityError");
    };
  });
  await open(page, "lesson=sandbox");
  await button(page, "New seed").click();
  await expect(page.locator(".seed")).not.toHaveText("seed 1");
  await expect.poll(() => page.evaluate("refusals")).toBeGreaterThan(1);
  await press(page, "ArrowRight");
  await expect(page.locator(".position")).toHaveText("step 1 of 1");
});
