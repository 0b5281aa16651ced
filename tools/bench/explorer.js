// `node tools/bench/explorer.js`: from a click on "Try every order" to its outcomes, in the built site.

import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "../chromium.js";

const REPEATS = 7;
/** How long a pointer rests on the button before it clicks. */
const HOVER_MS = 300;

const SCENES = {
  "`refutation`, the same tick": "lesson=refutation&ending=same-tick-packet&step=6",
  "`refutation`, from its start": "lesson=refutation",
};

const button = (page) => page.getByRole("button", { name: "Try every order" });

/** What happens between the lesson's first frame and the timed search. */
const APPROACHES = {
  "Click, after a hover": async (page) => {
    await button(page).hover();
    await page.waitForTimeout(HOVER_MS);
    return () => button(page).click();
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
};

/** In the page: `took` will give the time from the next input to the frame that lists outcomes. */
function startClock(scope) {
  window.took = new Promise((done) => {
    let began;
    for (const type of ["click", "keydown"])
      addEventListener(type, (event) => (began ??= event.timeStamp), true);
    const observer = new MutationObserver(() => {
      if (!scope.shadowRoot.querySelector(".outcomes")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    observer.observe(scope.shadowRoot, { childList: true, subtree: true });
  });
}

async function time(browser, address, approach) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(address);
  await page.locator("swim-scope").evaluate((scope) => scope.ready);
  const ask = await approach(page);
  await page.locator("swim-scope").evaluate(startClock);
  await ask();
  const took = await page.evaluate("took");
  await page.close();
  return took;
}

const server = await preview({ preview: { port: 0 }, logLevel: "silent" });
const browser = await chromium.launch(launchOptions);
try {
  console.log("| Scene | Asked by | Median ms | Best ms |\n|---|---|---|---|");
  for (const [scene, fragment] of Object.entries(SCENES)) {
    for (const [name, approach] of Object.entries(APPROACHES)) {
      const times = [];
      while (times.length < REPEATS)
        times.push(await time(browser, `${server.resolvedUrls.local[0]}#${fragment}`, approach));
      times.sort((a, b) => a - b);
      console.log(
        `| ${scene} | ${name} | ${times[REPEATS >> 1].toFixed()} | ${times[0].toFixed()} |`,
      );
    }
  }
} finally {
  await browser.close();
  await server.close();
}
