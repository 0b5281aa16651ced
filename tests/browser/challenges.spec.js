// Challenges: played by hand and by hints, and handed in to the command line.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { blemishes, button, drag, expect, middle, open, press, snapshot, test } from "./screen.js";

const challenges = readdirSync("lessons/challenges").map((file) => file.replace(".toml", ""));

const message = (page) => page.locator(".challenge .message");
const tally = (page) => page.locator(".tally");
const refusal = (page) => page.locator(".narration").getByRole("alert");
const pending = (page, name) => page.locator(".queue").getByRole("button", { name });

async function act(page, event, action, how = "click") {
  await pending(page, event)[how]();
  await button(page, action)[how]({ force: true });
}

async function delay(page, event, tick) {
  await act(page, event, "Delay");
  await page.getByLabel("Delay to tick").fill(`${tick}`);
  await press(page, "Enter");
}

function mark(challenge, link) {
  const check = ["check", "--against", `lessons/challenges/${challenge}.toml`, link];
  return spawnSync("cargo", ["run", "--quiet", "--locked", "--", ...check], { encoding: "utf8" });
}

test("Save B is solved from the home page, and the command line accepts the copied link", async ({
  page,
  context,
}) => {
  // The command line may have to be compiled.
  test.setTimeout(600_000);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("./");
  await page.getByRole("link", { name: "Save B" }).click();
  await button(page, "Take over").click();
  await page.evaluate(
    "window.answers = []; addEventListener('swim-answer', ({ detail }) => answers.push(detail))",
  );
  await expect(tally(page)).toContainText("Best possible 3");
  await expect(page.locator(".goal .met")).toHaveCount(1);
  await delay(page, "sync A → C", 4);
  await expect(page.locator(".goal .met")).toHaveCount(2);
  await delay(page, "sync A → D", 3);
  await expect(page.locator(".goal .met")).toHaveCount(3);
  await expect(tally(page)).toContainText("Score 5");
  await button(page, "Run to the end").click();
  await expect(message(page)).toContainText("Solved with a score of 5. A deadline is local.");
  await press(page, "ArrowLeft");
  await press(page, "ArrowRight", 2);
  expect(await page.evaluate("answers")).toMatchObject([{ right: true, score: 5, best: 3 }]);

  await button(page, "Copy my solution link").click();
  await expect(page.locator("dialog")).toContainText("The link is copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.split("#")[1]).toBe(await page.locator("swim-scope").evaluate((it) => it.fragment()));
  const marked = mark("3-save-b", link);
  expect(marked.stdout).toContain("Solved with a score of 5. The best possible is 3.");
  expect(marked.status).toBe(0);
  expect(mark("2-photo-finish", link).stdout).toContain("the setup was changed");

  await page.goto("about:blank");
  await page.goto(link);
  await expect(message(page)).toContainText("Solved with a score of 5.");
  await page.getByRole("link", { name: "Next lesson" }).click();
  await expect(page.locator("h2")).toHaveText("Runaway incarnation");
});

test("a leave is made to look like a crash, by hand", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Gone without a goodbye" }).click();
  await expect(tally(page)).toContainText("Best possible 2");
  for (const to of ["A", "C", "D"]) await act(page, `leave B → ${to}`, "Drop");
  await button(page, "Run to the end").click();
  await expect(message(page)).toContainText("Solved with a score of 3.");
});

test("no way of moving gets round the allowances", async ({ page }) => {
  await open(page, "lesson=3-save-b");
  await act(page, "sync A → C", "Drop");
  await expect(refusal(page)).toContainText("You take over after the lesson’s last step");
  await press(page, "ArrowRight");
  const start = await snapshot(page);

  await act(page, "sync A → C", "Drop");
  await expect(refusal(page)).toContainText("allows 0 drops");
  await pending(page, "sync A → C").click();
  await expect(page.locator(".actions button:not([aria-disabled=true], [aria-label])")).toHaveText([
    "Delay",
  ]);
  await delay(page, "sync A → C", 6);
  await expect(refusal(page)).toContainText("must arrive by tick 5");
  await button(page, "C: table and actions").click();
  await button(page, "Crash").click();
  await expect(page.locator("dialog")).toContainText("you play the network");
  await press(page, "Escape");

  const tip = (to, due) => {
    const { id } = start.in_flight.find((it) => it.to === to && it.due === due);
    return middle(page.locator(`[data-packet="${id}"] .tip`));
  };
  await drag(page, await tip("C", 7), await tip("C", 1));
  await expect(refusal(page)).toContainText("cannot arrive before tick 7");
  const scope = page.locator("swim-scope");
  await expect(scope.evaluate((it) => it.play("until 11"))).rejects.toThrow("ends at tick 10");

  expect(await snapshot(page)).toEqual(start);

  await button(page, "Try every order").click();
  await expect(page.getByLabel("Ticks late")).toHaveValue("4");
  await page.getByLabel("Ticks late").fill("0");
  await page.getByLabel("Drops").fill("1");
  await press(page, "Enter");
  await page.locator(".outcomes button", { hasText: "drop" }).first().click();
  await expect(page.locator(".deciding")).toContainText("drop");
  await expect(message(page)).toContainText("allows 0 drops");
  expect((await snapshot(page)).now).toBe(10);
});

for (const [name, key] of [
  ["Next", "ArrowRight"],
  ["One event", "Shift+ArrowRight"],
  ["Play", "p"],
]) {
  test(`${name} stops at the last tick, and the attempt can be started again`, async ({ page }) => {
    await open(page, "lesson=6-hide-a-crash&step=2");
    const answered = page.evaluate(
      () => new Promise((told) => addEventListener("swim-answer", ({ detail }) => told(detail))),
    );
    await page.getByLabel("Speed").selectOption("16×");
    await page.locator("swim-scope").evaluate((scope) => scope.focus());
    await press(page, key, key === "p" ? 1 : 25);
    expect(await answered).toMatchObject({ right: false, score: 0, best: 3 });
    await expect(message(page)).toContainText("the goal is not met");
    expect((await snapshot(page)).now).toBe(8);
    await button(page, "Start again").click();
    await expect(tally(page)).toContainText("Tick 1 of 8");
  });
}

test("the author's nudge comes first, and a lost position is called lost", async ({ page }) => {
  await open(page, "lesson=2-photo-finish");
  await button(page, "Hint").click();
  await expect(message(page)).toContainText("When does B's refutation reach A?");
  await button(page, "Hint").click();
  await expect(message(page)).toContainText("Go on to tick 2, then play “fire suspicion A B”.");
  await press(page, "ArrowRight", 2);
  await act(page, "ack B → A", "Deliver");
  await button(page, "Hint").click();
  await expect(message(page)).toContainText("The goal cannot be reached from here.");
});

test("a teacher's challenge that cannot be met says so", async ({ page }) => {
  await open(page, "lesson=first-probe");
  const source = "format = 1\n[challenge]\nsay = 'Try.'\nuntil = 5\never = 'A sees B suspect'";
  await page.locator("swim-scope").evaluate((scope, text) => scope.load(text), source);
  await expect(tally(page)).toContainText("No order meets this goal");
});

for (const [place, challenge] of challenges.entries()) {
  for (const [lang, width, height, hint, perfect] of [
    ["en", 1280, 720, "Hint", "the best possible"],
    ["zh", 1024, 768, "提示", "已是最佳"],
  ]) {
    test(`hints lead ${challenge} to its best score, and it fits: ${lang}`, async ({ page }) => {
      test.slow();
      await page.setViewportSize({ width, height });
      await page.emulateMedia({ colorScheme: place % 2 ? "dark" : "light" });
      await open(page, `lesson=${challenge}&lang=${lang}`);
      const scope = page.locator("swim-scope");
      const fits = async () => {
        await scope.evaluate((it) => it.ready);
        expect(await scope.evaluate(blemishes)).toEqual([]);
      };
      await press(page, "End");
      await fits();
      await button(page, hint).click();
      while (await button(page, hint).isVisible()) {
        await button(page, hint).click();
        await message(page).getByRole("button").click();
      }
      await expect(message(page)).toContainText(perfect);
      await fits();
      if (place < 2) expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    });
  }
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a challenge is solved by touch, and its link is shown", async ({ page }) => {
    await open(page, "lesson=1-raise-a-suspicion");
    await act(page, "ping A → B", "Copy", "tap");
    await expect(refusal(page)).toBeInViewport();
    await act(page, "ping A → B", "Drop", "tap");
    await expect(tally(page)).toContainText("Drops left 3");
    while (!(await pending(page, "ping-req A → C").isVisible())) await page.locator(".next").tap();
    await act(page, "ping-req A → C", "Drop", "tap");
    await button(page, "Run to the end").tap();
    await expect(message(page)).toContainText("Solved with a score of 2, the best possible.");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    await button(page, "Copy my solution link").tap();
    await expect(page.getByLabel("Your solution").last()).toHaveValue(/#lesson=1-raise.*&run=/);
  });
});
