// The explorer in the page: from a click on "Try every order" to its outcomes.

import { quantile, row, withSite } from "./harness.js";

const REPEATS = 7;
/** How long a pointer rests on the button before it clicks. */
const HOVER_MS = 300;

const SAME_TICK = "#lesson=refutation&ending=same-tick-packet&step=6";

const button = (page) => page.getByRole("button", { name: "Try every order" });

/** What happens between the lesson's first frame and the timed search. */
const APPROACHES = {
  "Click, after a hover": async (page) => {
    await button(page).hover();
    await page.waitForTimeout(HOVER_MS);
    return () => button(page).click();
  },
  "Key, after a step": async (page) => {
    for (const key of ["ArrowLeft", "ArrowRight"]) {
      await page.keyboard.press(key);
      await page.waitForTimeout(HOVER_MS);
    }
    return () => page.keyboard.press("o");
  },
  "Key, with nothing fetched": async (page) => () => page.keyboard.press("o"),
  "Key, a second time": async (page) => {
    await page.keyboard.press("o");
    await page.locator(".outcomes").waitFor();
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "hidden" });
    // Findings are kept until the view changes.
    for (const key of ["ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    return () => page.keyboard.press("o");
  },
  "For scale, opening Help": async (page) => () => page.keyboard.press("?"),
};

/** In the page: `took` will give the time from the next input to the frame with a dialog's columns. */
function startClock(scope) {
  window.took = new Promise((done) => {
    let began;
    for (const type of ["click", "keydown"])
      addEventListener(type, (event) => (began ??= event.timeStamp), true);
    const observer = new MutationObserver(() => {
      if (!scope.shadowRoot.querySelector("dialog .columns")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    observer.observe(scope.shadowRoot, { childList: true, subtree: true });
  });
}

async function time(page, approach) {
  await page.locator("swim-scope").evaluate((scope) => scope.ready);
  const ask = await approach(page);
  await page.locator("swim-scope").evaluate(startClock);
  await ask();
  const took = await page.evaluate("took");
  await page.close();
  return took;
}

await withSite(async (visit) => {
  const rows = Object.entries(APPROACHES).map(([name, approach]) => ({ name, approach, took: [] }));
  for (let repeat = 0; repeat < REPEATS; repeat++)
    for (const { approach, took } of rows) took.push(await time(await visit(SAME_TICK), approach));
  for (const { name, took } of rows)
    row(name, `${quantile(took, 0.5).toFixed()} ms, best ${quantile(took, 0).toFixed()}`);
});
