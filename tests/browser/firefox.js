// Firefox as it is installed, driven by Puppeteer. Playwright needs a build of its own: its
// `moz-firefox` channel sends `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 refuses.

import { existsSync, mkdirSync, statSync } from "node:fs";
import { test as base } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { which } from "../../tools/shell.js";

/** Only a failure waits this long. */
const timeout = 60_000;

export const executablePath = process.env.FIREFOX || which("firefox-esr") || which("firefox");

export const expect = base.expect.configure({ timeout });

/** Before a page's own scripts. Long work goes on without a worker, so a result proves nothing. */
function hearWorkers() {
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", () => Object.assign(window, { workerSpoke: true }));
    }
  };
}

/** `page` is Puppeteer's. Every test fails on an exception or an error in the console. */
export const test = base.extend({
  firefox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from it
    async ({}, use) => {
      const firefox = await puppeteer.launch({
        browser: "firefox",
        executablePath,
        extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
        defaultViewport: { width: 1280, height: 720 },
        timeout,
      });
      await use(firefox);
      await firefox.close();
    },
    { scope: "worker", timeout: 2 * timeout },
  ],
  page: async ({ firefox }, use, info) => {
    const downloadPath = info.outputPath();
    mkdirSync(downloadPath, { recursive: true });
    const context = await firefox.createBrowserContext({
      downloadBehavior: { policy: "allow", downloadPath },
    });
    const page = await context.newPage();
    page.setDefaultTimeout(timeout);
    await page.evaluateOnNewDocument(hearWorkers);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    await context.close();
    expect(errors).toEqual([]);
  },
});

/** Runs a function on the page's <swim-scope>. */
export const ask = (page, question) => page.$eval("swim-scope", question);

export const snapshot = (page) => ask(page, (scope) => scope.snapshot());

export async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(new URL(address, test.info().project.use.baseURL).href);
}

export async function open(page, fragment) {
  await visit(page, `#${fragment}`);
  await waitFor(page, "swim-scope");
  await ask(page, (scope) => scope.ready);
}

/** The text of all that a selector finds, in any shadow root. */
export const textOf = (page, selector) =>
  page.$$eval(`>>> ${selector}`, (all) =>
    all.map((it) => it.textContent.trim().replace(/\s+/g, " ")).join(" | "),
  );

export const expectText = (page, selector) => expect.poll(() => textOf(page, selector));

/** Puppeteer's own wait watches the document for changes, and misses those in a shadow root. */
export const waitFor = (page, selector) =>
  expect.poll(() => page.$$eval(`>>> ${selector}`, (all) => all.length), selector).not.toBe(0);

export async function click(page, selector) {
  await waitFor(page, selector);
  await page.locator(`>>> ${selector}`).click();
}

export const button = (text) => `button::-p-text(${text})`;

export const record = (node, member) => `[data-node="${node}"] [data-member="${member}"] .record`;

export const middle = (page, selector) =>
  page.$eval(`>>> ${selector}`, (it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  });

/** Clicks a button, and gives the path of the file that it saves. */
export async function download(page, text, name) {
  const path = test.info().outputPath(name);
  await click(page, button(text));
  // An empty file holds the name until the whole one replaces it.
  await expect.poll(() => existsSync(path) && statSync(path).size > 0).toBe(true);
  return path;
}
