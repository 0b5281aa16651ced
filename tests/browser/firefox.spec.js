// Each main route through the product, in Firefox.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  ask,
  button,
  click,
  download,
  executablePath,
  expect,
  expectText,
  middle,
  open,
  record,
  snapshot,
  test,
  textOf,
  visit,
  waitFor,
} from "./firefox.js";
import { SCRIPT } from "./host.js";
import { blemishes, disagreements, drag, painted, press } from "./screen.js";
import { fixture } from "./sharing.js";

const LATE = "lesson=refutation&ending=late&step=5&lang=en";
const TIE = "lesson=refutation&ending=same-tick-packet&step=6&lang=en";

test.skip(!executablePath && !process.env.CI, "Firefox is not on PATH, and FIREFOX is not set");
// In order, so that Firefox starts once.
test.describe.configure({ mode: "default", timeout: 180_000 });

const faults = async (page) => [
  ...(await ask(page, blemishes)),
  ...(await ask(page, disagreements)),
];
const acksToC = async (page) =>
  (await snapshot(page)).in_flight.filter(({ kind, to }) => kind === "ack" && to === "C");
const tipOfAck = async (page) => `[data-packet="${(await acksToC(page))[0].id}"] .tip`;

async function expectBothOrders(page) {
  await click(page, "button.explore");
  await expectText(page, ".outcomes button > b").toBe(
    "B stays in the group | B is removed while running",
  );
  expect(await page.evaluate("window.workerSpoke")).toBe(true);
  await click(page, ".outcomes li:last-child button");
  await expectText(page, record("C", "B")).toBe("Confirm(0)");
}

test.describe("the lecture", () => {
  for (const [lang, width, height] of [
    ["en", 1280, 720],
    ["zh", 1024, 768],
  ])
    test(`a clicker plays every ending cleanly: ${lang}, ${width}`, async ({ page }) => {
      await page.setViewport({ width, height });
      await open(page, `lesson=refutation&lang=${lang}`);
      const endings = [];
      while (endings.length < 4) {
        await press(page, "PageDown");
        expect(await faults(page)).toEqual([]);
        const [step, last] = (await textOf(page, ".position")).match(/\d+/g);
        if (step === last) endings.push(await textOf(page, record("C", "B")));
      }
      expect(endings).toEqual(["Alive(1)", "Confirm(0)", "Alive(1)", "Confirm(0)"]);
    });

  test("a dragged tip saves B, and the address restores the branch", async ({ page }) => {
    await open(page, LATE);
    const tip = await middle(page, await tipOfAck(page));
    await drag(page, tip, { ...tip, x: (await middle(page, '[data-tick="30"]')).x });
    expect(await acksToC(page)).toMatchObject([{ due: 30 }]);
    while ((await snapshot(page)).now < 31) await press(page, "ArrowRight");
    const branch = await snapshot(page);
    const run = new URLSearchParams(await ask(page, (scope) => scope.fragment())).get("run");
    await expect.poll(() => page.evaluate("location.hash")).toContain(`run=${run}`);
    await page.reload();
    await expectText(page, record("C", "B")).toBe("Alive(1)");
    expect(await snapshot(page)).toEqual(branch);
  });

  test("the queue reorders by dragging, and an arrow's buttons copy and delay", async ({
    page,
  }) => {
    await open(page, TIE);
    const below = await middle(page, ".queue li:last-child");
    await drag(page, await middle(page, ".queue .grip"), { ...below, y: below.y + 9 });
    await expectText(page, ".queue li").toMatch(/deadline.*\|.*ack/);
    const act = async (name) => {
      await press(page, "r");
      await click(page, await tipOfAck(page));
      await click(page, `.toolbar ${button(name)}`);
    };
    await act("Copy");
    expect(await acksToC(page)).toMatchObject([{ copy: false }, { copy: true }]);
    await act("Delay");
    await page.keyboard.type("40\n");
    expect(await acksToC(page)).toMatchObject([{ due: 40 }]);
  });

  test("Play waits at a question, and the run gives the verdict", async ({ page }) => {
    await open(page, "lesson=refutation&step=2&lang=en");
    await click(page, "button.play");
    await click(page, ".question button");
    await expectText(page, ".verdict.wrong").toContain("old news");
    await expectText(page, record("B", "B")).toBe("Alive(1)");
  });

  test("the other pictures are drawn cleanly", async ({ page }) => {
    for (const [fragment, picture] of [
      ["lesson=timer-skips-check&step=4", ".paired .lane"],
      ...["ring", "ledger", "bench"].map((view) => [`${LATE}&view=${view}`, `.${view}`]),
    ]) {
      await open(page, fragment);
      await waitFor(page, picture);
      expect(await faults(page), fragment).toEqual([]);
    }
  });
});

test("the explorer finds both orders in a worker", async ({ page }) => {
  await open(page, TIE);
  await expectBothOrders(page);
});

test.describe("the lab", () => {
  test("an experiment runs in a worker, and is plotted", async ({ page }) => {
    await open(page, "experiment=gap&parameters=trials%3D1000&lang=en");
    await expectText(page, ".progress label").toContain("1,000 of 1,000");
    await expectText(page, '.figure[data-name="longest_shuffled_gap"] b').toBe("7");
    expect(await page.evaluate("window.workerSpoke")).toBe(true);
    await waitFor(page, ".plot .data :is(.mark, .bar)");
    expect(await page.$eval(">>> swim-lab", blemishes)).toEqual([]);
  });

  test("a crash sweeps through the live cluster's pixels", async ({ page }) => {
    const pixels = () => page.$eval(">>> swim-lab", painted);
    const parameters = "nodes=10000&crash_after=0&periods=15";
    await open(page, new URLSearchParams({ experiment: "cluster", parameters, lang: "en" }));
    await expectText(page, ".shades li:first-child b").toBe("10,000");
    await expect.poll(pixels).toEqual([10_000, 0, 0, 0, 0, 0, 0, 0]);
    await click(page, button("Play"));
    await expectText(page, ".progress label").toBe("Period 15 of 15");
    await expect.poll(pixels).toEqual([0, 9_999, 0, 0, 1, 0, 0, 0]);
  });
});

test("the editor previews what is typed, marks an error, and keeps the draft", async ({ page }) => {
  await visit(page, "#write&lang=en");
  await expectText(page, ".writing > .verdict").toContain("Every move is legal");
  await click(page, ".cm-content");
  await page.keyboard.down("Control");
  await press(page, "End");
  await page.keyboard.up("Control");
  await page.keyboard.type('[[step]]\nsay = "B stops."\n');
  await expectText(page, ".told .say").toBe("B stops.");
  await page.keyboard.type('do = "crash Z"');
  await expectText(page, ".writing > .verdict").toContain("“Z” is not a known node");
  await expectText(page, ".cm-lintRange-error").toBe('do = "crash Z"');
  await page.reload();
  await expectText(page, ".cm-content").toContain('do = "crash Z"');
});

test.describe("sharing", () => {
  test("a link that was saved long ago opens", async ({ page }) => {
    await open(page, fixture("link.txt").trim().split("#")[1]);
    expect((await snapshot(page)).now).toBe(31);
    await expectText(page, record("C", "B")).toBe("Suspect(1)");
  });

  test("the SVG stands alone, and the PNG is twice its size", async ({ page }) => {
    await open(page, LATE);
    await click(page, button("Share"));
    const svg = await download(page, "SVG", "i-am-still-here-5.svg");
    const png = await download(page, "PNG", "i-am-still-here-5.png");
    expect(readFileSync(svg, "utf8")).not.toMatch(/var\(|color\(|currentcolor|NaN|undefined/i);
    await visit(page, pathToFileURL(svg));
    expect((await textOf(page, "text")).split(" | ")).toEqual(
      expect.arrayContaining(["Suspect(0)", "Alive(1)", "ack (C,1,B)", "now 22"]),
    );
    await waitFor(page, 'path[fill="#ffe5b8"]');
    const width = await page.$eval("svg", (it) => it.width.baseVal.value);
    expect(readFileSync(png).readUInt32BE(16)).toBe(2 * width);
  });

  test("the offline file opens where it was, and explores", async ({ page }) => {
    await open(page, TIE);
    const before = await snapshot(page);
    await click(page, button("Share"));
    await visit(page, pathToFileURL(await download(page, "This lesson", "i-am-still-here.html")));
    await expectText(page, ".position").toContain("step 6");
    expect(await snapshot(page)).toEqual(before);
    await expectBothOrders(page);
  });
});

test.describe("in another page", () => {
  async function hostOnDisk(page, body) {
    const file = test.info().outputPath("notes.html");
    copyFileSync("dist/swimscope.js", test.info().outputPath("swimscope.js"));
    writeFileSync(file, `<!doctype html><meta charset="utf-8"><body style="margin: 0">${body}`);
    await visit(page, pathToFileURL(file));
    await ask(page, (scope) => scope.ready);
  }

  test("it steps and explores from a file", async ({ page }) => {
    const element = '<swim-scope lesson="refutation" ending="same-tick-packet" step="5">';
    await hostOnDisk(page, `${SCRIPT}${element}</swim-scope>`);
    await click(page, "button.next");
    await expectText(page, ".position").toContain("step 6");
    await expectBothOrders(page);
  });

  test("it explores in a sandboxed frame", async ({ page }) => {
    await visit(page, "./");
    await waitFor(page, ".home");
    await page.evaluate((src) => {
      document.body.innerHTML = `<iframe sandbox="allow-scripts" width="1100" height="640" src="${src}">`;
      return new Promise((done) => document.body.firstChild.addEventListener("load", () => done()));
    }, `embed.html#${TIE}`);
    const frame = await (await page.$("iframe")).contentFrame();
    await ask(frame, (scope) => scope.ready);
    await expectBothOrders(frame);
  });

  test("it stacks when the page's scrollbar narrows it", async ({ page }) => {
    await page.setViewport({ width: 764, height: 600 });
    const element = '<swim-scope lesson="refutation" step="5"></swim-scope>';
    await hostOnDisk(page, `${SCRIPT}${element}<p style="height: 100px">`);
    await expect
      .poll(() => ask(page, (scope) => scope.offsetWidth < 760 === scope.offsetHeight > 560))
      .toBe(true);
  });
});
