// Seeded random clicks, drags and keys. Nothing throws, and the page agrees with the core.
// MONKEY=5000 makes each run that long.

import { disagreements, drag, expect, open, test } from "./screen.js";

const ACTIONS = Number(process.env.MONKEY ?? 150);
const KEYS = [
  "ArrowRight",
  "ArrowRight",
  "Shift+ArrowRight",
  "Shift+ArrowLeft",
  "ArrowLeft",
  "End",
  "Escape",
  "r",
  "v",
  "l",
  "p",
  "1",
  "Tab",
];

/** In the page: the middles of the things that can be pressed, short of leaving the lesson. */
function targets(scope) {
  const within = scope.shadowRoot.querySelector("dialog[open]") ?? scope.shadowRoot;
  return [
    ...within.querySelectorAll("button, .tip, .grip, .link, .member, .scrubber, [type=checkbox]"),
  ]
    .filter((it) => !it.closest(".tools"))
    .map((it) => it.getBoundingClientRect())
    .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
}

for (const [seed, lesson] of [
  "refutation",
  "timer-skips-check",
  "sandbox",
  "lifeguard",
].entries()) {
  test(`a monkey cannot break ${lesson}`, async ({ page }) => {
    test.setTimeout(30_000 + 400 * ACTIONS);
    let state = seed + 1;
    const below = (count) => {
      state = (state * 48271) % 2147483647;
      return state % count;
    };
    await open(page, `lesson=${lesson}`);
    await page.evaluate(() => {
      addEventListener("swim-leave", (event) => event.stopPropagation(), true);
      addEventListener(
        "click",
        (event) => event.target.closest("a") && event.preventDefault(),
        true,
      );
    });
    const scope = page.locator("swim-scope");
    for (let count = 0; count < ACTIONS; count++) {
      const points = await scope.evaluate(targets);
      const point = points[below(points.length)];
      const choice = below(10);
      if (choice < 4) await page.keyboard.press(KEYS[below(KEYS.length)]);
      else if (choice < 9) await page.mouse.click(point.x, point.y);
      else await drag(page, point, { x: 20 + below(1240), y: 60 + below(640) });
      expect(await scope.evaluate(disagreements)).toEqual([]);
    }
  });
}
