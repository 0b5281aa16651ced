// The core of the lecture in Firefox. Playwright drives only its own build, so Puppeteer does it.

import puppeteer from "puppeteer-core";
import { which } from "../../tools/shell.js";
import { blemishes, disagreements, expect, test } from "./screen.js";

const executablePath = process.env.FIREFOX || which("firefox-esr") || which("firefox");

test("Firefox plays every ending, drags a tip, and restores the branch from its link", async ({
  baseURL,
}) => {
  test.skip(!executablePath && !process.env.CI, "Firefox is not on PATH, and FIREFOX is not set");
  test.setTimeout(120_000);
  const extraPrefsFirefox = { "ui.prefersReducedMotion": 1 };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.setViewport({ width: 1280, height: 720 });
    const ask = (question) => page.$eval("swim-scope", question);
    const open = async (url) => {
      await page.goto("about:blank");
      await page.goto(url);
      await ask((scope) => scope.ready);
    };
    const atC = () =>
      page.$eval('>>> [data-node="C"] [data-member="B"] .record', (it) => it.textContent);
    const middle = (selector) =>
      page.$eval(`>>> ${selector}`, (it) => {
        const { x, y, width, height } = it.getBoundingClientRect();
        return [Math.round(x + width / 2), Math.round(y + height / 2)];
      });

    await open(`${baseURL}#lesson=refutation&lang=en`);
    const endings = [];
    while (endings.length < 4) {
      await page.keyboard.press("PageDown");
      expect([...(await ask(blemishes)), ...(await ask(disagreements))]).toEqual([]);
      const position = await page.$eval(">>> .position", (it) => it.textContent);
      if (/step (\d+) of \1$/.test(position)) endings.push(await atC());
    }
    expect(endings).toEqual(["Alive(1)", "Confirm(0)", "Alive(1)", "Confirm(0)"]);

    await open(`${baseURL}#lesson=refutation&ending=late&step=5`);
    const id = await ask((scope) => scope.snapshot().in_flight.find((it) => it.due === 32).id);
    const [[x, y], [sooner]] = [
      await middle(`[data-packet="${id}"] .tip`),
      await middle('[data-tick="30"]'),
    ];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(sooner, y, { steps: 4 });
    await page.mouse.up();
    const linked = await ask((scope) => {
      scope.play("until 31");
      return scope.fragment();
    });
    await open(`${baseURL}#${linked}`);
    expect(await atC()).toBe("Alive(1)");

    // The page's scrollbar takes the element under the width at which it stacks.
    await page.setViewport({ width: 764, height: 600 });
    await page.goto(`${baseURL}embed.html`);
    await page.setContent(`<!doctype html><body style="margin: 0">
      <script src="swimscope.js"></script>
      <swim-scope lesson="refutation" step="5"></swim-scope><p style="height: 100px">`);
    await ask((scope) => scope.ready);
    await expect
      .poll(() => ask((scope) => scope.offsetWidth < 760 === scope.offsetHeight > 560))
      .toBe(true);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
