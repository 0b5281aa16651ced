// Links, snippets and the QR code.

import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import jsQR from "jsqr";
import { button, expect, open, press, row, snapshot, test } from "./screen.js";
import { branch, download, fixture, LATE, pack, pixelsOf, share, WITH_MARKUP } from "./sharing.js";

const field = (page, name) => page.getByRole("textbox", { name });
const linkIn = (page) => field(page, "Link to this very view").inputValue();
const ready = (page) => page.locator("swim-scope").evaluate((scope) => scope.ready);

/** A page of someone else's, on the same server. */
async function host(page, baseURL, body) {
  const address = new URL("/week-3/notes.html?tab=2#reading", baseURL).href;
  await page.route("**/week-3/notes.html*", (route) =>
    route.fulfill({ contentType: "text/html", body: `<link rel="icon" href="data:,">${body}` }),
  );
  await page.goto(address);
  return address;
}

test.describe("the address", () => {
  test("restores the step, the language, the picture and a branch", async ({ page }) => {
    await open(page, LATE);
    await branch(page);
    await page.locator("swim-scope").focus();
    await press(page, "v");
    await press(page, "l");
    await expect(page).toHaveURL(/lang=zh&view=ring&run=/);
    const before = await snapshot(page);
    await page.reload();
    await ready(page);
    expect(await snapshot(page)).toEqual(before);
    await expect(page.locator(".ring")).toBeVisible();
    await button(page, "← 回到课程").click();
    await expect(page.getByText("第 5 / 9 步")).toBeVisible();
  });

  test("goes back to the view that was left, and forward again", async ({ page }) => {
    await page.goto("./");
    await page.getByRole("link", { name: "Start the first lesson" }).click();
    await button(page, "Next step ›").click();
    await expect(page).toHaveURL(/run=/);
    await page.getByRole("link", { name: "‹ Lessons" }).click();
    await page.getByRole("link", { name: "Sandbox", exact: true }).click();
    await expect(page).toHaveTitle(/Sandbox/);
    await page.goBack();
    await page.goBack();
    await expect(page.getByText(/^step 1 of/)).toBeVisible();
    await page.goForward();
    await expect(page.getByRole("link", { name: "Start the first lesson" })).toBeVisible();
  });

  test("is left alone once the visitor is on the way to another page", async ({ page }) => {
    await page.clock.install();
    await open(page, LATE);
    const home = new Promise((held) => page.route(/assets\/home-/, held));
    await page.clock.pauseAt(Date.now() + 60_000);
    await button(page, "Next step ›").click();
    await page.getByRole("link", { name: "‹ Lessons" }).click();
    await page.clock.runFor(1000);
    await page.locator("swim-scope").evaluate((scope) => scope.fragment());
    await (await home).continue();
    await expect(page.getByRole("link", { name: "Start the first lesson" })).toBeVisible();
    await expect(page).toHaveURL(/#lang=en$/);
  });

  const refused = {
    "cut short": [`source=${pack(WITH_MARKUP).slice(0, -9)}`, "cut short or damaged"],
    "too large": [`source=${pack("#".repeat(2 ** 20 + 1))}`, "more than 1 MB"],
    "too new": [`run=${pack("format = 2")}`, "format 2"],
  };
  for (const [name, [fragment, message]] of Object.entries(refused))
    test(`says so when a link is ${name}`, async ({ page }) => {
      await page.goto(`./#${fragment}`);
      await expect(page.getByRole("alert")).toContainText(message);
      expect(new URL(page.url()).hash).toBe(`#${fragment}`);
    });

  test("carries the largest lesson that the core reads", async ({ page }) => {
    await open(page, `source=${pack('format = 1\ntitle = "Large"\n'.padEnd(2 ** 20, "#"))}`);
    await expect(page).toHaveTitle(/Large/);
  });
});

test.describe("what was saved long ago", () => {
  const link = fixture("link.txt").trim();
  const fragment = link.slice(link.indexOf("#") + 1);

  async function expectTheSavedRun(page) {
    await ready(page);
    expect((await snapshot(page)).now).toBe(31);
    await expect(row(page, "C", "B")).toContainText(/Suspect\(1\)\s+39/);
  }

  test("a link opens", async ({ page }) => {
    await open(page, fragment);
    await expectTheSavedRun(page);
  });

  test("a saved run opens", async ({ page }) => {
    await open(page, `source=${pack(fixture("saved-run.toml"))}`);
    await press(page, "End");
    await expectTheSavedRun(page);
  });

  const edits = {
    setup: 'format = 1\nsetup.suspicion_timeout = 99\n[[step]]\ndo = "probe A B via C"',
    moves: 'format = 1\n[[step]]\ndo = "crash B"\n[[fork]]\nid = "late"',
  };
  for (const [name, edited] of Object.entries(edits))
    test(`a link keeps its meaning when its lesson has other ${name}`, async ({ page }) => {
      await page.route(/assets\/refutation-.{8}\.toml/, (route) => route.fulfill({ body: edited }));
      await open(page, "lesson=refutation");
      await expect(page.getByText("step 0 of 1")).toBeVisible();
      await open(page, fragment);
      await expectTheSavedRun(page);
    });

  test("a link keeps its meaning when its lesson is gone", async ({ page }) => {
    await open(page, fragment.replace("lesson=refutation", "lesson=withdrawn"));
    await expectTheSavedRun(page);
  });
});

test.describe("the dialog", () => {
  test("is fetched only when it is opened", async ({ page }) => {
    const fetched = [];
    page.on(
      "response",
      (response) => response.url().endsWith(".js") && fetched.push(response.text()),
    );
    const has = async (text) => (await Promise.all(fetched)).some((it) => it.includes(text));
    await open(page, LATE);
    expect(await has("swim-share")).toBe(false);
    await button(page, "Share").click();
    await linkIn(page);
    expect(await has("swim-share")).toBe(true);
    expect(await has("cm-editor")).toBe(false);
  });

  test("gives a link and two snippets that all show the branch", async ({ page, baseURL }) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await open(page, LATE);
    await branch(page);
    const shared = await snapshot(page);
    await button(page, "Share").click();
    const copied = async (name) => {
      await button(page, `Copy: ${name}`).click();
      await expect(page.getByRole("status").getByText("Copied.")).toBeVisible();
      return page.evaluate(() => navigator.clipboard.readText());
    };
    const link = await copied("Link to this very view");
    const script = await copied("For a page that allows scripts");
    const iframe = await copied("For a page that allows only frames");
    const shown = (frame) =>
      frame.locator("swim-scope").evaluate((scope) => scope.ready.then(() => scope.snapshot()));
    await host(page, baseURL, script + iframe);
    expect(await shown(page)).toEqual(shared);
    await page.frameLocator("iframe").locator(".stage").waitFor();
    expect(await shown(page.frameLocator("iframe"))).toEqual(shared);
    await page.goto(link);
    expect(await shown(page)).toEqual(shared);
  });

  test("gives the whole lesson's file, at its start and later", async ({ page }) => {
    const file = readFileSync(new URL("../../lessons/refutation.toml", import.meta.url), "utf8");
    await share(page, "lesson=refutation");
    expect((await download(page, "Lesson file")).text).toBe(file);
    await share(page, LATE);
    expect((await download(page, "Whole lesson file")).text).toBe(file);
  });

  test("gives links from the start, with a branch or without", async ({ page }) => {
    await open(page, LATE);
    await branch(page);
    const shared = await snapshot(page);
    await button(page, "Share").click();
    const link = field(page, "Link to the start");
    await page.getByRole("radio", { name: "From the start", exact: true }).check();
    await expect(link).toHaveValue(/#lesson=refutation&lang=en$/);
    await page.getByRole("radio", { name: "with your own moves" }).check();
    await expect(link).toHaveValue(/source=/);
    await open(page, (await link.inputValue()).split("#")[1]);
    await expect(page.getByText("step 0 of 6")).toBeVisible();
    await press(page, "End");
    expect(await snapshot(page)).toEqual(shared);
  });

  test("fills the window with a QR code that scans", async ({ page }) => {
    await share(page, LATE);
    await expect(page.getByText("only on this computer")).toBeVisible();
    await field(page, "Address of the swimscope site").fill("https://example.org/swim");
    const link = await linkIn(page);
    expect(link).toMatch(/^https:\/\/example\.org\/swim\/#lesson=refutation/);
    await button(page, "Show the room").click();
    const code = page.getByRole("img", { name: "QR code of the link" });
    expect((await code.boundingBox()).height).toBe(720);
    const { data, width, height } = await pixelsOf(page, await code.screenshot());
    expect(jsQR(new Uint8ClampedArray(data), width, height).data).toBe(link);
  });

  test("shares an experiment with its values", async ({ page }) => {
    await share(page, "experiment=detection&parameters=nodes%3D5%26trials%3D100");
    expect(await linkIn(page)).toContain("#experiment=detection&parameters=nodes%3D5");
    await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
    await press(page, "Escape");
    await expect(button(page, "Share")).toBeFocused();
  });

  test("says when a link is too long for a QR code", async ({ page }) => {
    await share(page, `source=${pack(`format = 1 # ${randomBytes(2400).toString("hex")}`)}`);
    await expect(page.getByText("too long for a QR code")).toBeVisible();
    expect((await linkIn(page)).length).toBeGreaterThan(2953);
  });

  test("in another page, points at the script's site", async ({ page, baseURL }) => {
    const embed = `<script src="${baseURL}swimscope.js"></script><swim-scope lesson="refutation"></swim-scope>`;
    const address = await host(page, baseURL, embed);
    await button(page, "Next step ›").click();
    await button(page, "Share").click();
    expect(await linkIn(page)).toContain(`${baseURL}#lesson=refutation`);
    await expect(page.getByText("If only the script was copied there")).toBeVisible();
    expect(page.url()).toBe(address);
  });

  test("on file://, offers no link until it has a site", async ({ page }) => {
    const script = new URL("../../dist/swimscope.js", import.meta.url);
    const file = test.info().outputPath("notes.html");
    writeFileSync(file, `<script src="${script}"></script><swim-scope></swim-scope>`);
    await page.goto(`file://${file}`);
    await button(page, "Share").click();
    await field(page, "Address of the swimscope site").fill("javascript:void 0");
    await expect(page.getByText("A link needs a swimscope site")).toBeVisible();
    await field(page, "Address of the swimscope site").fill("https://example.org/index.html");
    expect(await linkIn(page)).toContain("https://example.org/#lesson=first-probe");
  });

  for (const colorScheme of ["light", "dark"])
    test(`passes axe and fits a phone, ${colorScheme}`, async ({ page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width: 360, height: 700 });
      await share(page, LATE);
      await linkIn(page);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      const spill = await page.locator("dialog").evaluate((it) => it.scrollWidth - it.clientWidth);
      expect(spill).toBe(0);
    });
});
