// Links, snippets, the QR code, exports and the handout.

import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import jsQR from "jsqr";
import { button, expect, open, press, row, snapshot, test } from "./screen.js";
import { download, fixture, MARKUP, pack, WITH_MARKUP } from "./sharing.js";

const LATE = "lesson=refutation&ending=late&step=5";

const field = (page, name) => page.getByRole("textbox", { name });
const linkIn = (page) => field(page, "Link to this very view").inputValue();
const ready = (page) => page.locator("swim-scope").evaluate((scope) => scope.ready);

async function share(page, fragment) {
  await open(page, fragment);
  await button(page, "Share").click();
}

/** Leaves the script by dropping the first packet in the queue. */
async function branch(page) {
  await page.locator(".queue li button").first().click();
  await button(page, "Drop").click();
  await expect(page.getByText("Your own branch")).toBeVisible();
}

/** A page of someone else's, on the same server. */
async function host(page, baseURL, body) {
  const address = new URL("/week-3/notes.html?tab=2#reading", baseURL).href;
  await page.route("**/week-3/notes.html*", (route) =>
    route.fulfill({ contentType: "text/html", body: `<link rel="icon" href="data:,">${body}` }),
  );
  await page.goto(address);
  return address;
}

const pixelsOf = (page, png) =>
  page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data, width, height } = pen.getImageData(0, 0, image.width, image.height);
    return { data: new Uint8Array(data.buffer), width, height };
  }, png.toString("base64"));

/** Keeps the handout in the page, as a print preview does. */
const holdPrint = (page) =>
  page.addInitScript(() => {
    window.print = () => Object.assign(window, { printed: true });
  });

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
    await button(page, "↩ 回到课程").click();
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
      const body = `export default ${JSON.stringify(edited)}`;
      await page.route(/assets\/refutation-.{8}\.js$/, (route) =>
        route.fulfill({ contentType: "text/javascript", body }),
      );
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

test.describe("exports", () => {
  /** Reads a file as XML, as a slide program would. */
  const parsed = (page, svg) =>
    page.evaluate((svg) => {
      const parts = [
        ...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("*"),
      ];
      return {
        tags: [...new Set(parts.map((it) => it.localName))],
        attributes: [...new Set(parts.flatMap((it) => it.getAttributeNames()))],
        texts: parts.filter((it) => it.localName === "text").map((it) => it.textContent),
      };
    }, svg);
  const PLAIN = [
    "svg",
    "title",
    "g",
    "clipPath",
    "rect",
    "line",
    "circle",
    "path",
    "text",
    "tspan",
  ];

  const pictures = {
    lanes: [LATE, ["Suspect(0)", "Alive(1)", "31", "ack (C,1,B)", "now 22"]],
    ring: [`${LATE}&view=ring`, ["A", "B", "C", "ack"]],
    "both sides": [
      "lesson=timer-skips-check&step=4",
      ["Confirm(1)", "Alive(1)", "timer-skips-check"],
    ],
  };
  for (const [name, [fragment, expected]] of Object.entries(pictures))
    test(`the SVG of ${name} stands alone`, async ({ page }) => {
      await share(page, fragment);
      const { text } = await download(page, "SVG");
      const { tags, attributes, texts } = await parsed(page, text);
      expect(PLAIN).toEqual(expect.arrayContaining(tags));
      expect(attributes.filter((it) => /^(style|class|on.*|.*href)$/.test(it))).toEqual([]);
      expect(text).not.toMatch(/var\(|color\(|currentcolor|NaN|undefined/i);
      expect(texts).toEqual(expect.arrayContaining(expected));
    });

  for (const view of ["lanes", "ring", "ledger", "bench"])
    test(`no text of the ${view} falls off the SVG`, async ({ page }) => {
      await share(page, `${LATE}&view=${view}`);
      await page.setContent((await download(page, "SVG")).text);
      const { y, height } = await page.locator("svg").boundingBox();
      const bottoms = await page
        .locator("text")
        .evaluateAll((texts) => texts.map((it) => it.getBoundingClientRect().bottom));
      expect(Math.max(...bottoms)).toBeLessThan(y + height - 8);
    });

  test("the SVG is the same from a dark phone", async ({ page }) => {
    await share(page, LATE);
    const { text } = await download(page, "SVG");
    await page.emulateMedia({ colorScheme: "dark", reducedMotion: "no-preference" });
    await page.setViewportSize({ width: 360, height: 700 });
    await share(page, LATE);
    expect((await download(page, "SVG")).text).toBe(text);
  });

  test("the PNG shows the suspicion in its colour", async ({ page }) => {
    const suspect = async (fragment) => {
      await share(page, fragment);
      const { data, width } = await pixelsOf(page, (await download(page, "PNG")).bytes);
      expect(width).toBe(2048);
      return Buffer.from(data).includes(Buffer.from("ffe5b8ff".repeat(50), "hex"));
    };
    expect(await suspect("lesson=refutation")).toBe(false);
    expect(await suspect(LATE)).toBe(true);
  });

  test("the CSV has both sides' events, in Chinese that Excel can read", async ({ page }) => {
    await open(page, "lesson=timer-skips-check&step=4&lang=zh");
    await button(page, "分享").click();
    const { text } = await download(page, "事件（CSV）");
    expect(text).toMatch(/^\ufeffside,step,tick,event,.*\r\n/);
    expect(text).toContain("定时器");
    const rows = text.trimEnd().split("\r\n").slice(1);
    expect(new Set(rows.map((it) => it.split(",")[0])).size).toBe(2);
    expect(rows.filter((it) => /,4,20,"changed","A",.*"B confirmed 1"/.test(it))).toHaveLength(1);
  });

  test("the lesson file replays the branch", async ({ page }) => {
    await open(page, LATE);
    await branch(page);
    const saved = await snapshot(page);
    await button(page, "Share").click();
    const { name, text } = await download(page, "Lesson file");
    expect(name).toBe("i-am-still-here-6.toml");
    await open(page, `source=${pack(text)}`);
    await press(page, "End");
    expect(await snapshot(page)).toEqual(saved);
  });

  test("a lesson's text stays text", async ({ page }) => {
    await holdPrint(page);
    await share(page, `source=${pack(WITH_MARKUP)}&step=1`);
    await expect(page.locator(".told .say")).toHaveText(MARKUP);
    const { tags, texts } = await parsed(page, (await download(page, "SVG")).text);
    expect(PLAIN).toEqual(expect.arrayContaining(tags));
    expect(texts.join(" ")).toContain(MARKUP);
    const { text } = await download(page, "Events (CSV)");
    expect(text).toContain(`"'=1+1"`);
    expect(text).not.toMatch(/(^|,)"?[=+@-]/m);
    await button(page, "Print a handout").click();
    await expect(page.locator("swim-handout h1")).toHaveText(MARKUP);
    await expect(page.locator("img")).toHaveCount(0);
  });
});

test.describe("the handout", () => {
  test.beforeEach(({ page }) => holdPrint(page));

  test("Ctrl+P prints every ending's steps once, and nothing else", async ({ page }) => {
    await open(page, LATE);
    const before = await snapshot(page);
    const endings = await page
      .getByRole("combobox", { name: "Ending" })
      .locator("option")
      .allTextContents();
    await press(page, "Control+p");
    await page.waitForFunction(() => window.printed);
    const handout = page.locator("swim-handout");
    await expect(handout).toBeHidden();
    await page.emulateMedia({ media: "print" });
    await expect(page.locator("swim-scope")).toBeHidden();
    await expect(handout.locator("h2")).toHaveText(endings);
    await expect(handout.locator("section", { hasText: /^\s*Step 1 / })).toHaveCount(1);
    await expect(handout.locator("section").nth(1).locator("svg")).toContainText("Suspect(0)");
    await expect(handout.locator("section").last().locator("svg")).toContainText("Confirm(0)");
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    await expect(handout).toHaveCount(0);
    await expect(page.locator("swim-scope")).toBeVisible();
    expect(await snapshot(page)).toEqual(before);
  });

  test("on a branch, it follows the branch", async ({ page }) => {
    await open(page, LATE);
    await branch(page);
    await button(page, "Share").click();
    await button(page, "Print a handout").click();
    await expect(page.locator("swim-handout section")).toHaveCount(7);
    await expect(page.locator("swim-handout section").last()).toContainText("The network drops");
  });
});

test("the browser's own Print gives the step on one wide sheet, even from a phone", async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, LATE);
  const picture = page.locator(".plot > svg");
  const onScreen = await picture.getAttribute("viewBox");
  await picture.evaluate((svg) =>
    addEventListener("beforeprint", () => {
      const [drawn, given] = [svg.viewBox.baseVal, svg.getBoundingClientRect()];
      window.shapes = [drawn, given].map(({ width, height }) => width / height);
    }),
  );
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  expect(pdf.match(/MediaBox \[.*\]/g)).toEqual(["MediaBox [0 0 792 612]"]);
  const [drawn, given] = await page.evaluate("shapes");
  expect(drawn).toBeCloseTo(given, 1);
  await expect(picture).toHaveAttribute("viewBox", onScreen);
});
