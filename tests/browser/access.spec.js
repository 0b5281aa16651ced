// Everyone in the room: screen readers, keyboards and phones.

import AxeBuilder from "@axe-core/playwright";
import { blemishes, button, expect, middle, open, press, row, snapshot, test } from "./screen.js";

const LATE = "lesson=refutation&ending=late&step=5";

const VIEWS = {
  lanes: [LATE],
  "a chosen packet": [LATE, (page) => page.locator(".queue li button").first().click()],
  question: ["lesson=refutation&step=3&lang=zh"],
  verdict: ["lesson=refutation&step=4"],
  sides: ["lesson=timer-skips-check&step=4"],
  "a crashed node": ["lesson=ack-from-any-round&step=4"],
  eyes: [`${LATE}&eyes=0`],
  ring: [`${LATE}&view=ring`],
  ledger: [`${LATE}&view=ledger`],
  bench: [`${LATE}&view=bench`],
  setup: ["lesson=sandbox", (page) => page.locator(".rulebook").click()],
  node: [LATE, (page) => button(page, "C: table and actions").click()],
  log: [LATE, (page) => button(page, "Why").click()],
  help: [LATE, (page) => press(page, "?")],
};

async function violations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`));
}

for (const colorScheme of ["light", "dark"]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });
    for (const [name, [fragment, act]] of Object.entries(VIEWS)) {
      test(`axe passes ${name}`, async ({ page }) => {
        await open(page, fragment);
        await act?.(page);
        expect(await violations(page)).toEqual([]);
      });
    }
    test("axe passes the home page", async ({ page }) => {
      await page.goto("./");
      await page.locator(".tiles").first().waitFor();
      expect(await violations(page)).toEqual([]);
    });
  });
}

test("a keyboard alone answers, leaves the script and returns, and each step is read out", async ({
  page,
}) => {
  await open(page, "lesson=refutation");
  const tabTo = async (locator) => {
    for (
      let count = 0;
      count < 60 && !(await locator.evaluate((it) => it.matches(":focus")));
      count++
    )
      await press(page, "Tab");
    await press(page, "Enter");
  };
  await press(page, " ", 3);
  await press(page, "2");
  await expect(page.locator(".verdict.right")).toContainText("your choice");
  await press(page, " ");
  await expect(page.locator('[aria-live="polite"]')).toContainText(
    /at 22 A takes Alive\(1\).*higher incarnation wins/s,
  );
  await tabTo(page.getByRole("button", { name: "ack B → C" }));
  await tabTo(button(page, "Drop"));
  while ((await snapshot(page)).now < 31) await press(page, " ");
  await expect(row(page, "C", "B")).toContainText("Confirm(0)");
  await press(page, "r");
  await expect(page.locator(".position")).toHaveText("step 5 of 9");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  for (const lesson of ["first-probe", "timer-skips-check", "some-path"]) {
    test(`${lesson} is done by touch, with nothing cut off`, async ({ page }) => {
      await open(page, `lesson=${lesson}`);
      while (!/step (\d+) of \1$/.test(await page.locator(".position").textContent())) {
        const asked = await page.locator(".ask").isVisible();
        await page
          .locator(asked ? ".question button" : ".next")
          .first()
          .tap();
        await page.locator("swim-scope").evaluate((scope) => scope.ready);
        const found = await page.locator("swim-scope").evaluate(blemishes);
        // The transport stays in reach, over whatever has scrolled beneath it.
        expect(found.filter((it) => !it.includes("overlaps"))).toEqual([]);
      }
    });
  }

  test("a finger drags a tip", async ({ page, context }) => {
    await open(page, LATE);
    const { id } = (await snapshot(page)).in_flight.find((it) => it.due === 32);
    const tip = page.locator(`[data-packet="${id}"] .tip`);
    await tip.evaluate((it) => it.scrollIntoView({ block: "center" }));
    const { x, y } = await middle(tip);
    const finger = await context.newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      finger.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    for (const left of [20, 40, 60]) await touch("touchMove", { x: x - left, y });
    await touch("touchEnd");
    await expect
      .poll(async () => (await snapshot(page)).in_flight.find((it) => it.id === id).due)
      .toBeLessThan(32);
  });
});
