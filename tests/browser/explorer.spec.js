// "Try every order": searching from the screen, and playing what it finds.

import AxeBuilder from "@axe-core/playwright";
import { blemishes, button, expect, open, press, row, snapshot, test } from "./screen.js";

const TIE = "lesson=refutation&ending=same-tick-packet&step=6";

const outcomes = (page) => page.locator(".outcomes button");
const verdict = (page) => page.locator(".explorer").getByRole("status");
const answer = (page, text) => page.locator(".answers li", { hasText: text });

async function explore(page, fragment) {
  await open(page, fragment);
  await press(page, "o");
  await outcomes(page).first().waitFor();
}

async function search(page, bounds) {
  for (const [name, value] of Object.entries(bounds))
    await page.locator(`input[name=${name}]`).fill(`${value}`);
  await button(page, "Search").click();
}

test("the same tick has two outcomes, and a click plays each with its deciding choice", async ({
  page,
}) => {
  await open(page, TIE);
  await button(page, "Try every order").click();
  await expect(outcomes(page).locator("> b")).toHaveText([
    "B stays in the group",
    "B is removed while running",
  ]);
  await expect(verdict(page)).toContainText("Tried every order up to tick 31, with 0 drops");

  await outcomes(page).last().click();
  await expect(row(page, "C", "B")).toContainText("Confirm(0)");
  await expect(page.locator(".narration")).toContainText("a Confirm is final");
  await expect(page.locator(".deciding")).toContainText("fire suspicion C B");
  await page.locator(".deciding").click();
  await expect(page.locator(".deciding")).toHaveAttribute("aria-pressed", "true");
  expect((await snapshot(page)).in_flight).toHaveLength(1);

  await button(page, "All outcomes").click();
  await outcomes(page).first().click();
  await expect(row(page, "C", "B")).toContainText("Alive(1)");
  await expect(page.locator(".deciding")).toContainText("deliver ack B->C");
  await button(page, "中文").click();
  await expect(page.locator(".found")).toContainText("B 留在了集群中");
  await press(page, "r");
  await expect(page.locator(".found")).toBeHidden();
  await expect(row(page, "C", "B")).toContainText("Suspect(0)");
});

for (const [use, act] of [
  ["a hover", (page) => button(page, "Try every order").hover()],
  ["a key", (page) => page.keyboard.press("PageDown")],
  ["a click", (page) => button(page, "Next step ›").click()],
])
  test(`a lesson fetches nothing of the explorer until ${use}`, async ({ page }) => {
    const fetched = [];
    page.on("request", (request) => fetched.push(request.url()));
    await open(page, "lesson=first-probe");
    expect(fetched.filter((url) => /full|worker/.test(url))).toEqual([]);
    await act(page);
    await expect.poll(() => fetched.join()).toContain("full");
  });

test("a module that arrived damaged is fetched again", async ({ page }) => {
  await page.route(/full_bg/, (route) => route.fulfill({ body: "cut off" }));
  await open(page, "lesson=refutation&ending=same-tick-packet&step=6");
  await page.keyboard.press("o");
  await expect(page.getByRole("alert")).toContainText("WebAssembly");
  await page.unroute(/full_bg/);
  await button(page, "Search").click();
  await expect(page.locator(".outcomes li")).toHaveCount(2);
});

test("from within a step, wider bounds find more, and every run ends as it says", async ({
  page,
}) => {
  await open(page, "lesson=first-probe");
  await button(page, "One event").click();
  await press(page, "o");
  await expect(outcomes(page)).toHaveCount(1);
  await search(page, { drops: 2 });
  await expect(verdict(page)).toContainText("with 2 drops");
  const summaries = await outcomes(page).locator("> b").allTextContents();
  expect(summaries.join()).toContain("B is under suspicion");
  for (const [place, summary] of summaries.entries()) {
    await outcomes(page).nth(place).click();
    const tables = Object.values((await snapshot(page)).nodes).map((node) => node.table);
    expect(tables.some((table) => table.B.state === "suspect")).toBe(
      summary.includes("B is under suspicion"),
    );
    await button(page, "All outcomes").click();
  }
});

test("either side of a pair can be searched", async ({ page }) => {
  await explore(page, "lesson=late-refutation&step=3");
  await expect(answer(page, "comes back")).toContainText("Never");
  await page.getByLabel("Side", { exact: true }).selectOption({ index: 1 });
  await button(answer(page, "comes back"), "Play it").click();
  await expect(row(page, "C", "B", 1)).toContainText("Alive(1)");
});

test("typed questions are answered, shown and removed, and a bad one loses nothing", async ({
  page,
}) => {
  await explore(page, TIE);
  const ask = async (mode, claim) => {
    await page.getByLabel("How to ask").selectOption({ index: mode });
    await page.getByLabel("A claim").fill(claim);
    await page.getByLabel("A claim").press("Enter");
  };
  await ask(0, "A sees B confirmed");
  await expect(answer(page, "A holds Confirm for B")).toContainText(
    "Never, in any order up to tick 31",
  );
  await ask(1, "A sees <b>Z</b> alive");
  await expect(page.locator(".explorer").getByRole("alert")).toContainText("<b>Z</b>");
  await expect(page.getByLabel("A claim")).toHaveValue("A sees <b>Z</b> alive");
  await ask(2, "C sees B alive 1, B is running");
  await expect(answer(page, "C holds Alive(1) for B")).toContainText("No, as this run shows.");
  await button(answer(page, "A holds Confirm for B"), "Remove this question").click();
  await expect(page.locator(".answers li")).toHaveCount(5);
  await button(answer(page, "C holds Alive(1) for B"), "Play it").click();
  await expect(row(page, "C", "B")).toContainText("Confirm(0)");
});

test("a question's run stops at its moment, and what was typed is kept", async ({ page }) => {
  await explore(page, "lesson=lasting-partition");
  await search(page, { until: 103 });
  await expect(verdict(page)).toContainText("cannot play “deliver sync A->C”");
  await page.getByLabel("A claim").fill("A sees C Suspect(0)");
  await button(page, "Ask").click();
  await button(answer(page, "A holds Suspect(0) for C"), "Play it").click();
  expect((await snapshot(page)).nodes.A.table.C.state).toBe("suspect");
  await expect(page.locator(".found")).toContainText(
    "Can “A holds Suspect(0) for C” ever be true?",
  );

  await press(page, "r");
  await press(page, "ArrowRight");
  await press(page, "o");
  await expect(answer(page, "A holds Suspect(0) for C")).toContainText("Yes");
  await expect(page.getByLabel("Last tick")).toHaveValue("103");
});

test("the verdict says what the lesson's own ending takes, and a click allows it", async ({
  page,
}) => {
  await explore(page, "lesson=indirect-probe");
  await expect(verdict(page)).toContainText("own ending takes more: a search up to tick 8, with 1");
  await button(page, "Search that far").click();
  await expect(verdict(page)).toContainText("Tried every order up to tick 8, with 1 drop");
  await expect(button(page, "Search that far")).toBeHidden();
});

test("bounds that make no sense are refused by name", async ({ page }) => {
  await explore(page, TIE);
  for (const [bounds, cause] of [
    [{ until: 3 }, "until is 3, but the clock already reads 31"],
    [{ drops: -1 }, "drops must be a whole number"],
    [{ copies: "" }, "copies must be a whole number"],
    [{ late: 1001 }, "late is 1001, but here it can be at most 1000"],
    [{ late: 2 ** 32 }, "late must be a whole number"],
  ]) {
    await search(page, { until: 31, drops: 0, copies: 0, late: 0, ...bounds });
    await expect(page.locator(".explorer").getByRole("alert")).toContainText(cause);
    await expect(outcomes(page)).toHaveCount(2);
  }
});

test("a hover starts no long search, and the click after it does", async ({ page }) => {
  await open(page, "lesson=9-remove-a-healthy-node");
  await expect(page.locator(".tally")).toContainText("Best possible 3");
  const started = page.waitForEvent("worker");
  await button(page, "Try every order").hover();
  await started;
  await expect.poll(() => page.workers().length).toBe(0);
  const again = page.waitForEvent("worker");
  await button(page, "Try every order").click();
  await again;
  await expect(verdict(page)).toContainText("Tried every order", { timeout: 20_000 });
  await expect(outcomes(page)).toHaveCount(30);
  await expect(page.locator(".outcomes")).toContainText("48 more");
});

for (const workers of [true, false]) {
  test(`a vast search stops with what it found, ${workers ? "in" : "without"} a worker`, async ({
    page,
  }) => {
    test.slow();
    if (!workers) await page.addInitScript("window.Worker = undefined");
    await explore(page, "lesson=sandbox");
    await search(page, { until: 30, drops: 3, late: 2 });
    await expect(page.locator(".progress")).toContainText(/States: [\d,]{5}/);
    await expect.poll(() => page.workers().length).toBe(Number(workers));
    await button(page, "Stop").click();
    await expect(verdict(page)).toContainText("Incomplete", { timeout: 30_000 });
    await expect(outcomes(page).first()).toBeVisible();
    await expect(answer(page, "comes back")).toContainText("Unknown");
    await expect(page.locator(".answers")).not.toContainText("Never");

    await button(page, "Search").click();
    await expect(page.locator(".progress")).toContainText(/States: [\d,]{5}/);
    await press(page, "Escape");
    await expect.poll(() => page.workers().length).toBe(0);
  });
}

for (const [lang, colorScheme, width, height] of [
  ["en", "light", 1280, 720],
  ["zh", "dark", 1024, 768],
  ["en", "dark", 360, 740],
]) {
  test(`it fits and passes axe: ${lang}, ${colorScheme}, ${width}`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await explore(page, `${TIE}&lang=${lang}`);
    const overflow = (it) => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight];
    const [across, down] = await page.locator("dialog").evaluate(overflow);
    expect([across, width > 360 ? down : 0]).toEqual([0, 0]);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await outcomes(page).last().click();
    await page.locator("swim-scope").evaluate((scope) => scope.ready);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    if (width > 360) expect(await page.locator("swim-scope").evaluate(blemishes)).toEqual([]);
  });
}
