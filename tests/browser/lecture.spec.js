// Giving a lecture: stepping, the four endings of `refutation`, and leaving the script.

import { button, drag, expect, middle, open, press, row, snapshot, test } from "./screen.js";

const LATE = "lesson=refutation&ending=late&step=5";
const TIE = "lesson=refutation&ending=same-tick-packet&step=6";

const pendingRow = (page, text) => page.locator(".queue li", { hasText: text });

async function ackToC(page) {
  const { in_flight } = await snapshot(page);
  return in_flight.filter(({ kind, from, to }) => `${kind} ${from}${to}` === "ack BC");
}

async function tipOfAck(page) {
  const [{ id }] = await ackToC(page);
  return page.locator(`[data-packet="${id}"] .tip`);
}

test("refutation has four endings", async ({ page }) => {
  await open(page, "lesson=refutation");
  await button(page, "Next step ›").click();
  await expect(row(page, "A", "B")).toHaveText(/Suspect\(0\)\s+30 in 12/);
  await button(page, "Next step ›").click();
  await expect(row(page, "C", "B")).toHaveText(/Suspect\(0\)\s+31 in 12/);
  await expect(row(page, "C", "B").getByRole("img")).toHaveAccessibleName("sent 1 of 3 times");

  const endings = [
    ["In time", "Alive(1)", "Alive(1)"],
    ["Too late", "Confirm(0)", "Confirm(0)"],
    ["Same tick: packet first", "Alive(1)", "Alive(1)"],
    ["Same tick: deadline first", "Alive(1)", "Confirm(0)"],
  ];
  for (const [label, atA, atC] of endings) {
    await page.getByLabel("Ending").selectOption({ label });
    while (!/step (\d+) of \1$/.test(await page.locator(".position").textContent()))
      await press(page, "PageDown");
    await expect(row(page, "A", "B")).toContainText(atA);
    await expect(row(page, "C", "B")).toContainText(atC);
    await expect(page.getByText("still running")).toHaveCount(atC === "Confirm(0)" ? 1 : 0);
  }
});

test("dragging the late refutation before the deadline saves B", async ({ page }) => {
  await open(page, LATE);
  const tip = await middle(await tipOfAck(page));
  await drag(page, tip, { ...tip, x: (await middle(page.locator('[data-tick="30"]'))).x - 3 });
  expect((await ackToC(page))[0].due).toBe(30);
  await expect(page.getByText("Your own branch")).toBeVisible();
  await expect(page.locator(".chosen")).toHaveCount(0);
  while ((await snapshot(page)).now < 31) await press(page, "ArrowRight");
  await expect(row(page, "C", "B")).toContainText("Alive(1)");

  await button(page, "← Back to the lesson").click();
  await press(page, "ArrowRight");
  await expect(row(page, "C", "B")).toContainText("Confirm(0)");
});

for (const [side, offset, record] of [
  ["before", -8, "Alive(1)"],
  ["after", 8, "Confirm(0)"],
]) {
  test(`a tip dropped just ${side} a flag runs ${side} it, in the same tick`, async ({ page }) => {
    await open(page, LATE);
    const tip = await middle(await tipOfAck(page));
    await drag(page, tip, {
      ...tip,
      x: (await middle(page.locator('[data-tick="31"]'))).x + offset,
    });
    expect((await ackToC(page))[0].due).toBe(31);
    while ((await snapshot(page)).now < 31) await press(page, "ArrowRight");
    await expect(row(page, "C", "B")).toContainText(record);
  });
}

test("the queue reorders a packet against a timer, by dragging or by its buttons", async ({
  page,
}) => {
  await open(page, TIE);
  const below = await middle(pendingRow(page, "deadline"));
  await drag(page, await middle(pendingRow(page, "ack B → C").locator(".grip")), {
    ...below,
    y: below.y + 9,
  });
  await expect(page.locator(".queue li")).toHaveText([/deadline/, /ack/]);
  await pendingRow(page, "ack B → C").getByRole("button").click();
  await button(page, "Sooner").click();
  await expect(page.locator(".queue li")).toHaveText([/ack/, /deadline/]);
  await press(page, "ArrowLeft");
  await button(page, "One event").click();
  await press(page, "Home");
  await expect(page.locator(".position")).toHaveText(/^step 0/);
});

const PLACES = {
  arrow: async (page) => (await tipOfAck(page)).click(),
  queue: (page) => pendingRow(page, "ack B → C").getByRole("button").click(),
};

for (const [place, choose] of Object.entries(PLACES)) {
  test(`a packet is delivered, dropped, copied and delayed from its ${place}`, async ({ page }) => {
    await open(page, TIE);
    const act = async (name) => {
      await press(page, "r");
      await choose(page);
      await button(page, name).click();
    };
    await act("Deliver");
    await expect(row(page, "C", "B")).toContainText("Alive(1)");
    await act("Drop");
    expect(await ackToC(page)).toEqual([]);
    await expect(page.locator(".say")).toContainText("The network drops the ack");
    await act("Copy");
    expect((await ackToC(page)).map((it) => it.copy)).toEqual([false, true]);
    await act("Delay");
    await page.keyboard.type("40\n");
    expect((await ackToC(page))[0].due).toBe(40);
  });
}

test("a node is probed, crashed, paused, cut and synced by hand", async ({ page }) => {
  await open(page, "lesson=first-probe");
  const act = async (node, name) => {
    await button(page, `${node}: table and actions`).click();
    await button(page, name).click();
  };
  await act("A", "Sync");
  await act("B", "Crash");
  await act("C", "Pause");
  await act("A", "Cut the link");
  await act("A", "Probe");
  const { nodes, cuts, in_flight } = await snapshot(page);
  expect([nodes.B.status, nodes.C.status, cuts]).toEqual(["crashed", "paused", [["A", "B"]]]);
  expect(in_flight.map((it) => it.kind)).toEqual(["sync"]);
  await press(page, "ArrowRight");
  await expect(row(page, "A", "B")).toContainText("Suspect(0)");
  await expect(page.locator(".told")).toContainText("no matching ack");
});

test("an illegal move gives its cause and changes nothing", async ({ page }) => {
  await open(page, LATE);
  const before = await snapshot(page);
  await button(page, "A: table and actions").click();
  await page.getByLabel("Or type any move").fill("restrat B");
  await press(page, "Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("restart");
  await press(page, "Escape");
  expect(await snapshot(page)).toEqual(before);
  await expect(page.getByText("Your own branch")).toHaveCount(0);
});

test("events step one at a time, and back again", async ({ page }) => {
  await open(page, "lesson=refutation");
  const seen = [await snapshot(page)];
  for (let count = 0; count < 6; count++) {
    await press(page, "Shift+ArrowRight");
    seen.push(await snapshot(page));
  }
  expect(new Set(seen.map((it) => JSON.stringify(it))).size).toBe(7);
  while (seen.length > 0) {
    expect(await snapshot(page)).toEqual(seen.pop());
    if (seen.length > 0) await press(page, "Shift+ArrowLeft");
  }
});

test("the scrubber jumps to any step of any ending", async ({ page }) => {
  await open(page, "lesson=refutation");
  const late = page.locator(".scrubber g", { has: page.locator("title", { hasText: "Too late" }) });
  const { x, y } = await middle(late.locator("circle").last());
  await page.mouse.click(x, y);
  await expect(row(page, "A", "B")).toContainText("Confirm(0)");
});

test("Play runs on at the chosen speed, and waits at a question", async ({ page }) => {
  await open(page, "lesson=refutation");
  await page.getByLabel("Speed").selectOption("16×");
  await button(page, "Play").click();
  await expect(page.locator(".ask")).toBeVisible();
  await expect(button(page, "Play")).toBeVisible();
});

test("a question hides the future, and the run gives the verdict", async ({ page }) => {
  await open(page, "lesson=refutation&step=3");
  await expect(page.locator(".arrow.flying, .flag.pending, .queue")).toHaveCount(0);
  await page.evaluate(() =>
    addEventListener("swim-answer", ({ detail }) => Object.assign(window, { detail })),
  );
  await page.locator(".question").getByRole("button", { name: "Alive(0)" }).click();
  await expect(page.locator(".verdict.wrong")).toContainText(/old news.*your choice/s);
  await expect(row(page, "B", "B")).toContainText("Alive(1)");
  expect(await page.evaluate("detail")).toMatchObject({ choice: 0, right: false });
});

test("an idle branch offers to let the nodes probe", async ({ page }) => {
  await open(page, "lesson=first-probe");
  await press(page, "End");
  await button(page, "Let the nodes probe on their own").click();
  await press(page, "ArrowRight");
  expect((await snapshot(page)).in_flight.length).toBeGreaterThan(0);
});

test("F fills the screen, L changes language, and ? lists the keys", async ({ page }) => {
  await open(page, LATE);
  await press(page, "f");
  await expect.poll(() => page.evaluate(() => document.fullscreenElement?.localName)).toBe("html");
  await press(page, "l");
  await expect(page.locator(".why")).toContainText("化身号");
  await press(page, "?");
  await expect(page.getByRole("dialog")).toContainText("Page Down");
});

test("a bad lesson gives its line and cause", async ({ page }) => {
  await page.goto("./");
  await page.evaluate(() => {
    document.body.innerHTML = `<swim-scope><script type="application/toml">format = 1
      [[step]]
      do = ["crash Z"]</script></swim-scope>`;
  });
  await expect(page.getByRole("alert")).toHaveText(/^Line 3: .*“Z” is not a known node/);
});

test("the page says why wasm cannot start", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ body: "not wasm" }));
  await page.goto("./#lesson=first-probe");
  await expect(page.getByRole("alert")).toContainText("WebAssembly cannot start");
});
