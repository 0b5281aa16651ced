// Joining, leaving, the heartbeat detectors and bytes.

import {
  blemishes,
  button,
  disagreements,
  expect,
  open,
  press,
  row,
  snapshot,
  test,
} from "./screen.js";
import { download, pack, pixelsOf, share } from "./sharing.js";

/** The fragment of a lesson at its last step. */
function lesson(setup, ...steps) {
  const tables = steps.map((moves) => `[[step]]\ndo = ${JSON.stringify(moves.split(", "))}`);
  const source = ["format = 1", "[setup]", "round_offsets = { B = 2, C = 4 }", ...setup, ...tables];
  return `source=${pack(source.join("\n"))}&step=${steps.length}`;
}

const GOSSIP = lesson(["detector = 'gossip'", "fail_after = 24"], "until 9, crash B", "until 16");
const LEAVING = lesson(["nodes = 4", "outside = 'D'"], "leave B", "until 1");
const PAIRED = lesson(
  ["[[side]]", "setup.rounds = 'shuffled'", "[[side]]", "setup.detector = 'all-to-all'"],
  "crash B",
  "until 30",
);

const scope = (page) => page.locator("swim-scope");
const card = (page, node) => page.locator(`.stage .card[data-node="${node}"]`);
const openNode = (page, node) =>
  card(page, node).getByRole("button", { name: "table and actions" }).click();

/** The buttons in a node's dialog that change its status. */
async function offered(page, node) {
  await openNode(page, node);
  const name = /^(Join via|Leave|Crash|Restart|Pause|Resume)/;
  const texts = await page.locator("dialog").getByRole("button", { name }).allTextContents();
  await press(page, "Escape");
  return texts;
}

test("the sandbox gets spare machines, adds one, and comes back after a reload", async ({
  page,
}) => {
  await open(page, "lesson=sandbox");
  await button(page, "Add a machine").click();
  await expect(page.locator('[data-key="outside"] input')).toHaveValue("E F");
  await button(page, "Start again with this setup").click();
  await expect(card(page, "E")).toContainText("outside");
  await button(page, "Add a machine").click();
  await expect(row(page, "A", "E")).toContainText("no row");
  await press(page, "ArrowRight");
  await expect(row(page, "A", "E")).toContainText("Alive(0)");
  await expect(card(page, "F")).toContainText("outside");

  const before = await snapshot(page);
  await expect.poll(() => page.url()).toContain("run=");
  await page.reload();
  await expect(row(page, "A", "E")).toContainText("Alive(0)");
  expect(await snapshot(page)).toEqual(before);
  await open(page, await scope(page).evaluate((scope) => scope.fragment()));
  expect(await snapshot(page)).toEqual(before);
});

test("a node leaves and joins from its dialog, which offers only what fits", async ({ page }) => {
  await open(page, "lesson=sandbox");
  expect(await offered(page, "B")).toEqual(["Crash", "Pause", "Leave the group"]);
  await openNode(page, "B");
  await button(page, "Leave the group").click();
  await press(page, "ArrowRight");
  await expect(row(page, "A", "B")).toContainText("Left(0)");
  expect(await offered(page, "B")).toEqual(["Join via A"]);
  await openNode(page, "B");
  await button(page, "Join via A").click();
  expect((await snapshot(page)).in_flight.at(-1)).toMatchObject({
    kind: "join",
    from: "B",
    bytes: 52,
  });

  await open(page, GOSSIP);
  expect(await offered(page, "A")).toEqual(["Crash", "Pause"]);
  expect(await offered(page, "B")).toEqual(["Join via A", "Restart"]);
  await open(page, PAIRED.replace(/step=\d+/, "step=1"));
  await page.locator(".side").last().getByRole("button", { name: "B: table" }).click();
  await expect(button(page, "Restart")).toBeVisible();
  await expect(button(page, "Join via A")).toBeHidden();
});

test("one node's eyes do not tell who is outside", async ({ page }) => {
  await open(page, `${LEAVING}&eyes=0`);
  await expect(page.locator(".stage")).not.toContainText("outside");
  expect(await offered(page, "D")).toEqual(await offered(page, "C"));
});

for (const detector of ["all-to-all", "ring", "gossip"])
  test(`the sandbox runs ${detector}, with deadlines and no incarnations`, async ({ page }) => {
    await open(page, "lesson=sandbox");
    await page.locator(".rulebook").click();
    await page.locator('[data-key="detector"] select').selectOption(detector);
    await page.locator('[data-key="fail_after"] input').fill("40");
    await expect(page.locator('[data-key="incarnations"]')).toBeHidden();
    await button(page, "Start again with this setup").click();
    await expect(page.locator(".rulebook")).toContainText(detector);
    await expect(row(page, "C", "B").locator(".deadline")).toHaveText("40 in 40");
    await expect(button(page, "Add a machine")).toBeVisible({ visible: detector === "gossip" });
    await openNode(page, "B");
    await button(page, "Crash").click();
    await scope(page).evaluate((scope) => scope.play("until 41"));
    await expect(row(page, "A", "B").locator(".record")).toHaveText("Confirm");
    await expect(page.locator(".screen")).not.toContainText(/(Alive|Confirm)\(/);
    await expect(page.locator(".sends")).toHaveCount(0);
    expect(await scope(page).evaluate(disagreements)).toEqual([]);
  });

test("gossip's counters are on its cards, its packets and the matrix", async ({ page }) => {
  await open(page, GOSSIP);
  const { nodes, in_flight } = await snapshot(page);
  expect(nodes.A.table.A.counter).toBe(3);
  await expect(row(page, "A", "A").locator(".counter")).toHaveText("3");
  const carried = in_flight[0].updates.map((it) => `${it.member}:${it.counter}`).join(" ");
  await expect(page.locator(".plot")).toContainText(carried);
  await press(page, "v");
  const counters = Object.values(nodes).flatMap((it) =>
    Object.values(it.table).map((row) => `${row.counter}`),
  );
  await expect(page.locator(".matrix text:is(.alive, .confirmed).heading")).toHaveText(counters);
});

test("two detectors are named, and their costs are in bytes too", async ({ page }) => {
  await open(page, `${PAIRED}&view=ledger`);
  await expect(page.locator(".rulebook")).toHaveText("SWIM 2002 | all-to-all");
  await expect(page.locator(".side .detector")).toHaveText(["SWIM 2002", "all-to-all"]);
  const right = page.locator(".ledger").last();
  // A and C each beat four times, to two members, at 40 bytes.
  await expect(right.locator("tfoot")).toContainText(/16\s*640/);
  await expect(right).toContainText("Bytes are a model");
  await expect(right).not.toContainText("Piggybacked");
});

test("the merge bench takes a Left", async ({ page }) => {
  await open(page, "lesson=sandbox&view=bench");
  await page.getByLabel("State").selectOption("Left");
  await expect(page.locator(".results")).toHaveText(["Left(1)", "Left(1)", /Left\(1\)/]);
});

test("exports and handouts show Left, counters and bytes", async ({ page }) => {
  await page.addInitScript(() => Object.assign(window, { print() {} }));
  await share(page, LEAVING);
  expect((await download(page, "SVG")).text).toMatch(/>Left\(0\)<.*>outside</s);
  const { data } = await pixelsOf(page, (await download(page, "PNG")).bytes);
  expect(Buffer.from(Object.values(data)).includes(Buffer.from([0x64, 0x37, 0xa8]))).toBe(true);
  expect((await download(page, "Events (CSV)")).text).toContain('"B left 0","",52');

  await share(page, GOSSIP);
  expect((await download(page, "Events (CSV)")).text).toContain("A counter 3");
  await button(page, "Print a handout").click();
  await expect(page.locator("swim-handout section").last()).toContainText("A:3");
});

for (const width of [1280, 360])
  for (const lang of ["en", "zh"])
    test(`joins and heartbeats draw cleanly at ${width} px in ${lang}`, async ({ page }) => {
      test.slow();
      // On a phone the buttons float over the page, so the window is as tall as the page.
      await page.setViewportSize({ width, height: width > 360 ? 720 : 2400 });
      for (const [name, fragment] of Object.entries({ GOSSIP, LEAVING, PAIRED }))
        for (const view of ["lanes", "ring", "ledger"]) {
          await open(page, `${fragment}&view=${view}&lang=${lang}`);
          expect.soft(await scope(page).evaluate(blemishes), `${name} ${view}`).toEqual([]);
        }
    });
