// The sandbox, and the other ways to look at a run.

import { button, drag, expect, middle, open, press, row, snapshot, test } from "./screen.js";

const field = (page, key) => page.locator(`[data-key="${key}"]`);
const play = (page, ...moves) =>
  page
    .locator("swim-scope")
    .evaluate((scope, moves) => moves.map((move) => scope.play(move)), moves);

async function setUp(page, fields) {
  await page.locator(".rulebook").click();
  for (const [key, text] of Object.entries(fields))
    await field(page, key).locator("input").fill(text);
}

test("the sandbox takes a setup as people type it, plays, and rewinds", async ({ page }) => {
  await open(page, "lesson=sandbox");
  await setUp(page, {
    nodes: "北京，上海 Ｘ",
    round_offsets: "上海：２",
    latency: "1 - 3",
    loss: ".1",
  });
  await page.getByLabel("Timers skip their check").check();
  await button(page, "Start again with this setup").click();
  await expect(page.getByText("Flaw on: timer-skips-check")).toBeVisible();
  expect(Object.keys((await snapshot(page)).nodes)).toEqual(["北京", "上海", "Ｘ"]);

  await page.getByLabel("Speed").selectOption("16×");
  await button(page, "Play").click();
  await expect.poll(async () => (await snapshot(page)).now).toBeGreaterThan(8);
  await button(page, "Pause").click();
  const { now } = await snapshot(page);
  await press(page, "ArrowLeft", 3);
  expect((await snapshot(page)).now).toBe(now - 3);
});

test("a setup that makes no sense is explained beside its field, and the run is kept", async ({
  page,
}) => {
  await open(page, "lesson=sandbox");
  await play(page, "until 20");
  const before = await snapshot(page);
  await setUp(page, { ping_timeout: "9" });
  await expect(field(page, "ping_timeout").getByRole("alert")).toContainText("8");
  await expect(button(page, "Start again with this setup")).toBeDisabled();
  await field(page, "ping_timeout").locator("input").fill("two");
  await expect(field(page, "ping_timeout").getByRole("alert")).toBeVisible();
  await field(page, "ping_timeout").locator("input").fill("2");
  await page.getByLabel("Alive wins ties").check();
  await expect(field(page, "flaws").getByRole("alert")).toContainText("incarnation-first");
  await press(page, "Escape");
  expect(await snapshot(page)).toEqual(before);
});

test("fields that nobody touched follow the nodes and the rulebook", async ({ page }) => {
  await open(page, "lesson=sandbox");
  const offsets = field(page, "round_offsets").locator("input");
  await setUp(page, { nodes: "2" });
  await expect(offsets).toHaveValue("B = 2");
  await field(page, "nodes").locator("input").fill("3");
  await expect(offsets).toHaveValue("B = 2, C = 4");

  await field(page, "rules").locator("select").selectOption("incarnation-first");
  await page.getByLabel("Alive wins ties").check();
  await page.getByLabel("Timers skip their check").check();
  await field(page, "rules").locator("select").selectOption("memberlist");
  await expect(page.getByLabel("Alive wins ties")).not.toBeChecked();
  await button(page, "Start again with this setup").click();
  await expect(page.locator(".flaw")).toHaveText("Flaw on: timer-skips-check");
  expect(Object.keys((await snapshot(page)).nodes)).toEqual(["A", "B", "C"]);
});

test("a refusal on screen has no key and no move in it", async ({ page }) => {
  await open(page, "lesson=sandbox");
  await setUp(page, { period: "2" });
  await expect(page.getByRole("alert")).toHaveText(/^the ping timeout d \(2\) must be less than/);
  await field(page, "period").locator("input").fill("8");
  await field(page, "round_offsets").locator("input").fill("Z = 1");
  await expect(page.getByRole("alert")).toHaveText(/^“Z” is not a known node/);
  await press(page, "Escape");
  await play(page, "crash A");
  await button(page, "A: table and actions").click();
  await page.getByPlaceholder("cut A->").fill("sync A->B");
  await press(page, "Enter");
  await expect(page.getByRole("alert")).toHaveText(["A has crashed", "A has crashed"]);
});

test("a fresh seed is shown, and Back returns to the run before it", async ({ page }) => {
  await open(page, "lesson=sandbox");
  await play(page, "until 20");
  await expect(page).toHaveURL(/run=/);
  await button(page, "New seed").click();
  await expect(page.locator(".seed")).not.toHaveText("seed 1");
  await expect(page).toHaveURL(/source=/);
  await page.goBack();
  await expect(page.locator(".seed")).toHaveText("seed 1");
  expect((await snapshot(page)).now).toBe(20);
});

test("a cluster that has all crashed just idles", async ({ page }) => {
  await open(page, "lesson=sandbox");
  await play(page, "crash A", "crash B", "crash C", "crash D");
  await press(page, "ArrowRight", 2);
  await button(page, "Play").click();
  await expect(page.getByText("Nothing is pending.")).toBeVisible();
  await expect(button(page, "Play")).toBeVisible();
});

test("the ring shows the same run, and a click cuts one direction of a link", async ({ page }) => {
  await open(page, "lesson=refutation&step=2");
  await page.getByLabel("Picture").selectOption("Ring");
  await expect(page.locator(".member.suspect > text")).toHaveText(["A", "C"]);
  await expect(page.locator(".packet")).toHaveCount((await snapshot(page)).in_flight.length);
  const { x, y } = await middle(page.locator('[data-link="A->B"] .shaft'));
  await page.mouse.click(x, y);
  expect((await snapshot(page)).cuts).toEqual([["A", "B"]]);
  await expect(page.getByText("Who (row) reaches whom")).toBeVisible();
});

test("the ring holds 64 nodes", async ({ page }) => {
  await open(page, "lesson=sandbox");
  await setUp(page, { nodes: "64", retransmits: "12" });
  await button(page, "Start again with this setup").click();
  await expect(page.locator(".member")).toHaveCount(64);
  await play(page, "crash B", "until 120");
  await expect(page.locator(".member.confirmed")).toHaveCount(63);
});

test("two sides step together, and the first difference is marked and explained", async ({
  page,
}) => {
  await open(page, "lesson=timer-skips-check");
  while (!(await page.getByText("First difference").isVisible())) await press(page, "ArrowRight");
  await expect(page.locator(".differs")).toHaveText([/Confirm\(1\)/, /Alive\(1\)/]);
  await expect(page.locator(".why p")).toHaveText([/without checking/, /does nothing/]);
  await play(page, "probe A B");
  await expect(page.locator(".why p").first()).toContainText("Not played: A ");
});

test("one node's eyes hide the other tables, the truth and the packets in flight", async ({
  page,
}) => {
  await open(page, "lesson=first-probe");
  await play(page, "crash B", "probe A B");
  await expect(page.locator(".card.crashed")).toHaveCount(1);
  await page.getByLabel("Point of view").selectOption("A’s eyes");
  await expect(page.locator(".card.unknown")).toHaveCount(2);
  await expect(page.locator(".crashed, .arrow.flying")).toHaveCount(0);
  await expect(row(page, "A", "B")).toContainText("Alive(0)");
});

test("the ledger counts by kind and by node, copies apart", async ({ page }) => {
  await open(page, "lesson=first-probe&view=ledger");
  await play(page, "probe A B via C", "drop ping A->B", "until 5", "duplicate ack C->A", "until 8");
  await expect(page.locator("tfoot td")).toHaveText(["2", "1", "2", "5", "200", "5", "1"]);
  await expect(page.locator("tbody .bar")).toHaveText(["2", "1", "2"]);
});

test("the merge bench reorders and repeats updates under each rulebook", async ({ page }) => {
  await open(page, "lesson=first-probe&view=bench");
  const results = [/Confirm\(0\)/, /Alive\(1\)/, /Alive\(1\)/];
  await expect(page.locator(".results")).toHaveText(results);
  const first = await middle(page.locator(".update").first());
  await drag(page, await middle(page.locator(".update").last()), { ...first, x: first.x - 30 });
  await button(page, "Repeat").click();
  await expect(page.locator(".update")).toHaveText([
    "Alive(1)",
    "Suspect(0)",
    "Confirm(0)",
    "Alive(1)",
  ]);
  await expect(page.locator(".results")).toHaveText(results);
  await expect(page.locator(".bench dd").first()).toContainText("a Confirm is final");
});
