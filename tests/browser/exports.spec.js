// Exported files, and print.

import { button, expect, open, press, snapshot, test } from "./screen.js";
import { branch, download, LATE, MARKUP, pack, pixelsOf, share, WITH_MARKUP } from "./sharing.js";

/** Keeps the handout in the page, as a print preview does. */
const holdPrint = (page) =>
  page.addInitScript(() => {
    window.print = () => Object.assign(window, { printed: true });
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

  for (const view of ["lanes", "ring", "ledger", "bench"])
    test(`the PNG of the ${view} is the SVG as the browser draws it`, async ({ page }) => {
      await share(page, `${LATE}&view=${view}`);
      const { text } = await download(page, "SVG");
      const painted = await pixelsOf(page, (await download(page, "PNG")).bytes);
      await press(page, "Escape");
      await page.setViewportSize({ width: painted.width, height: painted.height });
      await page.evaluate((svg) => {
        document.body.innerHTML = svg;
        document.querySelector("svg").style.cssText =
          "position: fixed; scale: 2; transform-origin: 0 0";
      }, text);
      const drawn = await pixelsOf(page, await page.screenshot());
      const count = (test) => drawn.data.filter(test).length;
      const ink = count((it) => it < 160);
      // Only the smoothed edges may differ.
      expect(count((it, at) => Math.abs(it - painted.data[at]) > 128)).toBeLessThan(0.02 * ink);
    });

  test("the SVG's text keeps its width in another font", async ({ page }) => {
    await share(page, LATE);
    const { text } = await download(page, "SVG");
    const widthsIn = (font) =>
      page.evaluate(
        ([svg, font]) => {
          document.body.innerHTML = svg;
          document.querySelector("svg").setAttribute("font-family", font);
          return Array.from(
            document.querySelectorAll("text"),
            (it) =>
              it.getEndPositionOfChar(it.getNumberOfChars() - 1).x - it.getStartPositionOfChar(0).x,
          );
        },
        [text, font],
      );
    const own = await widthsIn("Lesson Sans");
    expect(await widthsIn("monospace")).toEqual(own.map((it) => expect.closeTo(it, 0)));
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

  test("the lesson file replays the branch", { tag: "@smoke" }, async ({ page }) => {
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
