// The downloaded HTML files, opened from disk with no network.

import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { button, expect, open, press, snapshot, test } from "./screen.js";
import { download, MARKUP, pack, WITH_MARKUP } from "./sharing.js";

/** Downloads a file and opens it. Gives its text, and a list of whatever it goes on to request. */
async function takeOffline(page, name, share = "Share") {
  await button(page, share).click();
  const file = await download(page, name);
  const path = test.info().outputPath(file.name);
  writeFileSync(path, file.bytes);
  await page.goto("about:blank");
  await page.context().setOffline(true);
  const requests = [];
  const address = pathToFileURL(path).href;
  page.on(
    "request",
    (it) =>
      /^(blob|data):/.test(it.url()) || it.url().startsWith(address) || requests.push(it.url()),
  );
  await page.goto(address);
  return { text: file.text, requests };
}

/** The engine is the only thing that makes a long run of base64. */
const engines = (text) => text.match(/[\w+/]{100000,}/g).length;

test("a lesson opens where it was, and plays by clicker in both languages", async ({
  page,
  baseURL,
}) => {
  await open(page, "lesson=refutation&ending=late&step=5");
  const before = await snapshot(page);
  const { text, requests } = await takeOffline(page, "This lesson");
  await expect(page.locator("swim-scope")).toBeFocused();
  expect(await snapshot(page)).toEqual(before);
  await press(page, "PageDown");
  await press(page, "l");
  await expect(page.getByText("第 6 / 9 步")).toBeVisible();
  await button(page, "分享").click();
  expect(await page.getByRole("textbox").first().inputValue()).toContain(`${baseURL}#lesson=`);
  expect((await download(page, "事件（CSV）")).text).toContain("B suspect 0");
  expect((await download(page, "PNG")).bytes.subarray(1, 4).toString()).toBe("PNG");
  expect(requests).toEqual([]);
  expect(engines(text)).toBe(1);
  expect(text).not.toContain("cm-editor");
});

test("the course has its home page and every lesson", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Start the first lesson" }).waitFor();
  const tiles = await page.locator(".tiles b").allTextContents();
  await open(page, "lesson=first-probe");
  const { text, requests } = await takeOffline(page, "The whole course");
  await expect(page.locator(".tiles b")).toHaveText(tiles);
  await expect(page.locator(".tiles").first()).toHaveCSS("display", "grid");
  await page.getByRole("link", { name: "中文" }).click();
  await page.getByRole("link", { name: "开始第一课" }).click();
  await button(page, "下一步 ›").click();
  await expect(page).toHaveURL(/run=/);
  await page.reload();
  await expect(page.getByText(/^第 1 \/ \d+ 步/)).toBeVisible();
  expect(requests).toEqual([]);
  expect(engines(text)).toBe(1);
});

test("the course edits a copy in its own editor", async ({ page, context }) => {
  await open(page, "lesson=first-probe");
  await takeOffline(page, "The whole course");
  await page.getByRole("link", { name: "Start the first lesson" }).click();
  const title = await page.locator(".top h2").textContent();
  await button(page, "Share").click();
  const [editor] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Edit a copy", exact: true }).click(),
  ]);
  await expect(editor.locator("swim-editor .top h2")).toHaveText(title);
  expect(editor.url()).toMatch(/^file:/);
});

test("a downloaded lesson says that its editor is online", async ({ page, baseURL }) => {
  await open(page, "lesson=first-probe");
  await takeOffline(page, "This lesson");
  await button(page, "Share").click();
  const link = page.getByRole("link", { name: "Edit a copy online" });
  await expect(link).toHaveAttribute("href", new RegExp(`^${baseURL}#write&`));
});

test("the course opens in the language that it was saved in", async ({ page }) => {
  await open(page, "lesson=first-probe&lang=zh");
  await takeOffline(page, "全部课程", "分享");
  await expect(page.getByRole("link", { name: "开始讲课" })).toBeVisible();
});

for (const name of ["This lesson", "The whole course"])
  test(`“${name}” explores in a worker`, async ({ page }) => {
    const tie = "lesson=refutation&ending=same-tick-packet&step=6";
    await open(page, tie);
    const { requests } = await takeOffline(page, name);
    if (name === "The whole course") await page.goto(`${page.url()}#${tie}`);
    await Promise.all([page.waitForEvent("worker"), button(page, "Try every order").click()]);
    await expect(page.locator(".outcomes button")).toHaveCount(2);
    expect(requests).toEqual([]);
  });

for (const name of ["This experiment", "The whole course"])
  test(`“${name}” runs the lab`, async ({ page }) => {
    const experiment = "experiment=detection&parameters=trials%3D100";
    await open(page, experiment);
    const { requests } = await takeOffline(page, name);
    if (name === "The whole course") await page.goto(`${page.url()}#${experiment}`);
    await expect(page.locator("swim-lab .progress")).toContainText("100 of 100");
    expect(requests).toEqual([]);
  });

test("a lesson's text stays text in the file", async ({ page }) => {
  await open(page, `source=${pack(WITH_MARKUP)}&step=1`);
  const { requests } = await takeOffline(page, "This lesson");
  await expect(page).toHaveTitle(MARKUP);
  await expect(page.locator(".told .say")).toHaveText(MARKUP);
  await expect(page.locator("img")).toHaveCount(0);
  expect(requests).toEqual([]);
});

test("a host that answers with a page instead of the script is named", async ({ page }) => {
  await page.route("**/course.js", (route) => route.fulfill({ body: "<!doctype html>" }));
  await open(page, "lesson=first-probe");
  await button(page, "Share").click();
  await button(page, "The whole course").click();
  await expect(page.getByText(/Cannot fetch .*course\.js/)).toBeVisible();
});
