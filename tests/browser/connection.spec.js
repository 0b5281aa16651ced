// The connection drops, and comes back. The browser logs each failed request, so errors are allowed.

import { expect, test } from "@playwright/test";
import { button, open, press, snapshot } from "./screen.js";

const LOST = /^This could not be loaded\. Check the connection/;

/** Cuts the page off from its files, with no word to the browser. Gives the way to mend that. */
async function cut(page, files = /assets\//) {
  await page.route(files, (route) => route.abort("internetdisconnected"));
  return () => page.unroute(files);
}

async function stepOffTheEnd(page) {
  while (!(await page.getByRole("alert").isVisible())) await press(page, "PageDown");
}

test("between two lessons, the clicker goes back, and goes on once it can", async ({ page }) => {
  await open(page, "lesson=first-probe&lecture=1");
  const title = await page.title();
  const mend = await cut(page);
  await stepOffTheEnd(page);
  await expect(page.getByRole("alert")).toHaveText(LOST);
  await press(page, "PageUp");
  await expect(page.locator(".position")).toHaveText(/^step ([1-9]\d*) of \1$/);
  await stepOffTheEnd(page);
  await mend();
  await press(page, "PageDown");
  await expect(page).not.toHaveTitle(title);
  await press(page, "PageDown");
  await expect(page.locator(".position")).toHaveText(/^step 1 of/);
});

const PAGES = {
  "a lesson": ["lesson=refutation", ".position"],
  "a challenge": ["lesson=1-raise-a-suspicion", ".strip"],
  "the lab": ["experiment=detection&parameters=trials%3D5", ".results"],
  "the editor": ["write=", ".cm-content"],
  "the home page": ["", ".tiles"],
};

for (const [name, [fragment, part]] of Object.entries(PAGES))
  test(`${name} opens by itself when the connection returns`, async ({ page, context }) => {
    await open(page, "lesson=first-probe");
    await context.setOffline(true);
    await page.evaluate((hash) => Object.assign(location, { hash }).hash, `${fragment}&lang=zh`);
    await expect(page.getByRole("alert")).toContainText("请检查网络连接");
    await context.setOffline(false);
    await expect(page.locator(part).first()).toBeVisible();
  });

for (const [name, files, fragment, part] of [
  ["the small module", /player_bg/, "lesson=first-probe", ".position"],
  ["a challenge's module", /full_bg/, "lesson=1-raise-a-suspicion", ".strip"],
  ["the lab's module", /full_bg/, "experiment=detection&parameters=trials%3D5", ".results"],
  ["the list of lessons", /assets\/refutation-/, "lang=en", ".tiles"],
])
  test(`Try again fetches ${name}`, async ({ page }) => {
    const mend = await cut(page, files);
    await page.goto(`./#${fragment}`);
    await expect(page.getByRole("alert")).toHaveText(LOST);
    await mend();
    await button(page, "Try again").click();
    await expect(page.locator(part).first()).toBeVisible();
  });

for (const [name, part] of [
  ["Share", "dialog[open]"],
  ["Try every order", ".outcomes li"],
])
  test(`${name} says why it cannot open, keeps the run, and opens later`, async ({ page }) => {
    await open(page, "lesson=refutation&ending=same-tick-packet&step=6");
    const before = await snapshot(page);
    const mend = await cut(page);
    await button(page, name).click();
    await expect(page.getByRole("alert")).toHaveText(LOST);
    await mend();
    await button(page, name).click();
    await expect(page.locator(part).first()).toBeVisible();
    expect(await snapshot(page)).toEqual(before);
  });

test("a download with no connection says what to do", async ({ page }) => {
  await cut(page, "**/course.js");
  await open(page, "lesson=first-probe");
  await button(page, "Share").click();
  await button(page, "The whole course").click();
  await expect(page.getByText(/course\.js\. Check the connection/)).toBeVisible();
});
