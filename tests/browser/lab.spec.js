// The lab in the page: its plots, its workers, its files and the live cluster.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as unguarded } from "@playwright/test";
import { SCRIPT } from "./host.js";
import { blemishes, button, expect, open, painted, snapshot, test } from "./screen.js";

const TRIALS = [
  ...["detection", "gap", "false-suspicion", "false-removal", "spread", "budget", "load"].map(
    (name) => [name, ""],
  ),
  ["compare", "&sweep_every=10"],
  ["detection", "&detector=gossip"],
  ["false-removal", "&detector=ring"],
];
const PATIENTLY = { timeout: 60_000 };

const link = (experiment, parameters = "", lang = "en") =>
  new URLSearchParams({ experiment, parameters, lang });
const progress = (page) => page.locator("swim-lab .progress label");
const figure = (page, name) => page.locator(`.figure[data-name="${name}"] b`);
const box = (page, name) => page.getByRole("textbox", { name });
const shade = (page, name) => page.locator(".shades li", { hasText: name }).locator("b");

async function type(page, name, value) {
  await box(page, name).fill(value);
  await box(page, name).press("Enter");
}

async function finish(page, trials) {
  await expect(progress(page)).toHaveText(
    new RegExp(`^\\s*${trials} (of|/) ${trials} `),
    PATIENTLY,
  );
}

async function saved(page, format) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, format).click()]);
  return readFileSync(await file.path(), "utf8");
}

test.describe.configure({ timeout: 120_000 });

for (const [experiment, values] of TRIALS) {
  test(`${experiment}${values} draws every plot cleanly`, async ({ page }) => {
    for (const [lang, width, height] of [
      ["en", 1280, 720],
      ["zh", 1024, 768],
      ["en", 1024, 768],
      ["en", 360, 740],
    ]) {
      await page.setViewportSize({ width, height });
      await open(page, link(experiment, `trials=20${values}`, lang));
      await finish(page, 20);
      for (const tab of await page.locator(".tabs button").all()) {
        await tab.click();
        await expect(
          page.locator(".plot :is(.data .mark, .data .bar, .line .stroke, .pick), td b"),
        ).not.toHaveCount(0);
        expect(await page.locator(".plot svg").innerHTML()).not.toMatch(/NaN|Infinity/);
        expect(await page.locator("swim-lab").evaluate(blemishes)).toEqual([]);
      }
    }
  });
}

test("a slider starts afresh, and the address restores the view", async ({ page }) => {
  await open(page, link("false-suspicion", "trials=400"));
  await expect(page.locator(".expected")).toHaveText("theory 0.06534");
  await page.getByRole("slider", { name: "Helpers" }).press("ArrowLeft");
  await expect(page.locator(".expected")).toHaveText("theory 0.19");
  await button(page, "Failed rounds, by helpers").click();
  await finish(page, 400);
  const measured = await figure(page, "failed_rounds").textContent();
  expect(Number(measured)).toBeCloseTo(0.19, 1);

  await expect(page).toHaveURL(/helpers%3D0%26plot%3Dfailure-by-helpers/);
  await page.reload();
  await finish(page, 400);
  await expect(figure(page, "failed_rounds")).toHaveText(measured);
  await expect(page.getByRole("img", { name: "Failed rounds, by helpers" })).toBeVisible();
});

unguarded("one worker, five, and none give the same result", async ({ browser }) => {
  const results = [];
  for (const [cores, policy] of [[1], [5], [5, "worker-src 'none'"]]) {
    const page = await browser.newPage();
    await page.addInitScript((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value });
    }, cores);
    await page.route("**/swimscope/", async (route) => {
      const headers = { "content-type": "text/html", "content-security-policy": policy ?? "" };
      await route.fulfill({ response: await route.fetch(), headers });
    });
    let workers = 0;
    page.on("worker", () => workers++);
    await open(page, link("detection", "trials=900&sweep_every=1&seed=7"));
    await finish(page, 900);
    expect(workers > 1).toBe(cores > 1 && !policy);
    results.push(await saved(page, "CSV"));
    if (policy) {
      await type(page, "Nodes", "1000000");
      await expect(page.getByRole("alert")).toContainText("allows no workers", PATIENTLY);
    }
    await page.close();
  }
  expect(results[0]).toContain("first-pick,geometric,theory,1,0.68359375");
  expect(new Set(results).size).toBe(1);
});

test("it stops, goes on, and keeps no worker when idle or removed", async ({ page }) => {
  const workers = () => page.workers().length;
  const done = () => page.locator("progress").evaluate((bar) => bar.value);
  await open(page, link("detection", "trials=10000000"));
  await expect.poll(done, PATIENTLY).toBeGreaterThan(0);
  await button(page, "Stop").click();
  await button(page, "Go on").waitFor();
  await expect.poll(workers, PATIENTLY).toBe(0);
  const [first, stopped] = [await done(), await saved(page, "CSV")];

  await button(page, "Go on").click();
  await expect.poll(done, PATIENTLY).toBeGreaterThan(first);

  // What was on screen at the stop was exactly the first so many trials.
  await type(page, "Trials", String(first));
  await finish(page, first.toLocaleString("en"));
  expect(await saved(page, "CSV")).toBe(stopped);
  await expect.poll(workers, PATIENTLY).toBe(0);

  await type(page, "Trials", "10000000");
  await expect.poll(workers, PATIENTLY).toBeGreaterThan(0);
  await page.locator("swim-scope").evaluate((scope) => scope.remove());
  await expect.poll(workers, PATIENTLY).toBe(0);
});

test("a bad value is refused by name, and the plot stays", async ({ page }) => {
  await open(page, link("detection", "trials=50"));
  await finish(page, 50);
  await type(page, "Nodes", "<b>1</b>");
  await expect(page.getByRole("alert")).toContainText("Nodes, n: “<b>1</b>” is not a whole number");
  await expect(box(page, "Nodes")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator(".data .bar")).toBeVisible();
  await type(page, "Nodes", "3");
  await expect(page.getByRole("alert")).toBeHidden();

  await page.goto(`./#${link("detektion")}`);
  await expect(page.getByRole("alert")).toContainText("detection");
  await page.getByRole("combobox", { name: "Experiment" }).selectOption({ index: 2 });
  await expect(figure(page, "longest_shuffled_gap")).toHaveText("7", PATIENTLY);
});

test("a chance is read as it is typed, and its slider follows", async ({ page }) => {
  await open(page, link("false-suspicion", "trials=5&helpers=0"));
  for (const [typed, theory, place] of [
    [".3", "0.51", "30"],
    ["５０％", "0.75", "50"],
    ["０．２", "0.36", "20"],
  ]) {
    await type(page, "Packet loss", typed);
    await expect(page.locator(".expected")).toHaveText(`theory ${theory}`);
    await expect(page.getByRole("slider", { name: "Packet loss" })).toHaveValue(place);
  }
});

test("the controls show the defaults that go with the period", async ({ page }) => {
  await open(page, link("false-removal", "trials=1&period=1000"));
  await expect(box(page, "Deadline")).toHaveValue("4000");
});

test("the controls follow the detector, which keeps the values that it can take", async ({
  page,
}) => {
  await open(page, link("load", "trials=2&nodes=16&helpers=2"));
  const detector = page.getByRole("combobox", { name: "Detector" });
  await detector.selectOption("gossip");
  await expect(box(page, "Helpers")).toHaveCount(0);
  await type(page, "Heartbeat fanout", "2");
  await expect(figure(page, "bytes_per_second")).toHaveText(String(2 * (40 + 12 * 16)), PATIENTLY);
  await type(page, "Nodes", "5000");
  await expect(page.getByRole("alert")).toContainText("to 1024, the lab’s range for gossip");
  await detector.selectOption("swim");
  await expect(page.locator("swim-lab")).toHaveJSProperty("parameters", "trials=2&nodes=5000");
  await expect(figure(page, "packets_per_period")).toHaveText("2", PATIENTLY);
});

test("compare has a table of every detector's figures", async ({ page }) => {
  await open(page, link("compare", "trials=2&nodes=8&period_ms=500&sweep_every=0"));
  await button(page, "All figures").click();
  const cells = page.getByRole("row", { name: "at rest" }).locator("b");
  await expect(cells).toHaveText(["160", "560", "80", "272"], PATIENTLY);
  await expect(page.locator(".assumed")).toContainText("Bytes are a model");
  expect(await saved(page, "CSV")).toContain(",gossip_bytes_per_second,measured,,272,");
});

test("a missing theory and unfinished trials are explained", async ({ page }) => {
  await open(page, link("spread", "trials=10&nodes=16&retransmits=3&plot=spread-by-size"));
  await finish(page, 10);
  await expect(page.locator(".expected, .data.theory")).toHaveCount(0);
  await expect(page.locator(".figure .caveat")).toContainText("of 10 trials, which never finished");
  await expect(page.locator(".stage .caveat")).toContainText(["1024 (100%)", "budget can run out"]);
  expect(await page.locator("swim-lab").evaluate(blemishes)).toEqual([]);
  expect(await saved(page, "SVG")).toContain("1024 (100%)");
});

test("the slowest detection opens in the lanes, with a way back", async ({ page }) => {
  await open(page, link("detection", "trials=300"));
  await finish(page, 300);
  const rounds = (await saved(page, "CSV")).match(/^first-pick,measured,measured,\d+/gm);
  await button(page, "Step through the slowest detection").click();
  await button(page, "‹ Lab").waitFor();
  await page.locator("swim-scope").evaluate((scope) => scope.goto(2));
  const { now, nodes } = await snapshot(page);
  expect(now).toBe(8 * Number(rounds.at(-1).split(",").at(-1)));
  expect(Object.values(nodes).some(({ table }) => table.A.state === "suspect")).toBe(true);
  await button(page, "‹ Lab").click();
  await finish(page, 300);
});

test("workers run from a file and in a sandboxed frame", async ({ page }, info) => {
  const labs = `${SCRIPT}<swim-scope experiment="gap" parameters="trials=10000000"></swim-scope>
    <swim-scope experiment="cluster" parameters="nodes=500"></swim-scope>`;
  copyFileSync("dist/swimscope.js", info.outputPath("swimscope.js"));
  writeFileSync(info.outputPath("file.html"), `<!doctype html>${labs}`);
  const framed = `<iframe sandbox="allow-scripts" src="inner.html" width="900" height="1200"></iframe>`;
  await page.route("**/*er.html", (route) =>
    route.fulfill({
      contentType: "text/html",
      body: /outer/.test(route.request().url()) ? framed : labs,
    }),
  );
  await page.route("**/swimscope.js", (route) => route.fulfill({ path: "dist/swimscope.js" }));
  for (const address of [pathToFileURL(info.outputPath("file.html")).href, "outer.html"]) {
    await page.goto(address);
    const frame = page.frames().at(-1);
    await expect(figure(frame, "longest_shuffled_gap")).toHaveText("7", PATIENTLY);
    await expect(shade(frame, /^Alive\d/)).toHaveText(/500|499/, PATIENTLY);
    expect(page.workers().length).toBeGreaterThan(1);
  }
});

test("the end of a lesson leads to the experiment that backs it", async ({ page }) => {
  await open(page, "lesson=budget&lang=en");
  const measure = page.locator('a[href*="experiment=budget"]');
  while (!(await measure.isVisible())) await page.keyboard.press("ArrowRight");
  await measure.click();
  await expect(page.locator("swim-lab")).toHaveJSProperty("experiment", "budget");
});

test("the SVG stands alone", async ({ page }) => {
  await open(page, link("load", "trials=3&loss=0.1"));
  await finish(page, 3);
  const file = await saved(page, "SVG");
  expect(file).not.toContain("var(");
  await page.goto(`data:image/svg+xml,${encodeURIComponent(file)}`);
  await expect(page.getByText("load · trials=3 loss=0.1 · 3 of 3 trials")).toBeVisible();
  await expect(page.locator(".data.heartbeats path")).toHaveCSS("stroke-dasharray", "8px, 5px");
  await expect(page.locator(".data.mean-node .mark")).toHaveCSS("fill", "rgb(26, 86, 207)");
});

test("the SVG's text keeps its width in another font", async ({ page }) => {
  await open(page, link("load", "trials=3&loss=0.1"));
  await finish(page, 3);
  const widths = (texts) => texts.map((text) => text.getBBox().width);
  const onScreen = await page.locator(".plot text").evaluateAll(widths);
  const file = await saved(page, "SVG");
  const widthsIn = async (font) => {
    const changed = file.replace(/font-family="[^"]*"/, `font-family="${font}"`);
    await page.goto(`data:image/svg+xml,${encodeURIComponent(changed)}`);
    return page.locator("text").evaluateAll(widths);
  };
  const [serif, monospace] = [await widthsIn("serif"), await widthsIn("monospace")];
  const near = (width) => expect.closeTo(width, -0.7);
  expect(monospace).toEqual(serif.map(near));
  expect(monospace.slice(-onScreen.length)).toEqual(onScreen.map(near));
});

test("a crash sweeps through 100,000 pixels", async ({ page }) => {
  await open(page, link("cluster", "crash_after=0&periods=15"));
  await expect(shade(page, /^Alive\d/)).toHaveText("100,000", PATIENTLY);
  expect(await page.locator("swim-lab").evaluate(painted)).toEqual([100_000, 0, 0, 0, 0, 0, 0, 0]);
  await button(page, "Play").click();
  await expect(progress(page)).toHaveText("Period 15 of 15", PATIENTLY);
  await expect(shade(page, "Suspect")).toHaveText("99,999");
  expect(await page.locator("swim-lab").evaluate(painted)).toEqual([0, 99_999, 0, 0, 1, 0, 0, 0]);
  expect(await page.locator("swim-lab").evaluate(blemishes)).toEqual([]);
});

test("a running cluster can be slowed, crashed and cut", async ({ page }) => {
  await open(page, link("cluster", "nodes=200&periods=100000&crash_after=100000"));
  await page.getByRole("combobox", { name: "Speed" }).selectOption("50 periods/s");
  await button(page, "Play").click();
  await type(page, "Watch node", "200");
  await expect(page.getByRole("alert")).toContainText("from 0 to 199");

  await type(page, "Watch node", "9");
  await button(page, "Slow it").click();
  await type(page, "Watch node", "50");
  await expect(shade(page, "Alive again")).not.toHaveText("0", PATIENTLY);
  await button(page, "Crash it").click();
  await expect(shade(page, "Confirm")).toHaveText("199", PATIENTLY);

  await page.locator("canvas").click({ position: { x: 1, y: 1 } });
  await expect(box(page, "Watch node")).toHaveValue("0");
  await button(page, "Cut it off").click();
  await expect(shade(page, "Confirm")).toHaveText("198", PATIENTLY);
  await expect(figure(page, "false_removals")).not.toHaveText("0");
});

test("a node can be added to a running cluster, and can leave", async ({ page }) => {
  await open(page, link("cluster", "nodes=200&outside=1&periods=100000&crash_after=100000"));
  await page.getByRole("combobox", { name: "Speed" }).selectOption("50 periods/s");
  await expect(shade(page, "Outside")).toHaveText("1", PATIENTLY);
  await button(page, "Add a node").click();
  await expect(box(page, "Watch node")).toHaveValue("199");
  await expect(shade(page, "Unknown")).toHaveText("199");
  await button(page, "Play").click();
  await expect(shade(page, /^Alive\d/)).toHaveText("200", PATIENTLY);
  await button(page, "Leave").click();
  await expect(shade(page, "Left")).toHaveText("199", PATIENTLY);
  expect(await page.locator("swim-lab").evaluate(painted)).toEqual([0, 0, 0, 0, 0, 199, 0, 1]);
  await button(page, "Add a node").click();
  await expect(page.getByRole("alert")).toContainText("no spare node");
  await button(page, "Join").click();
  await expect(shade(page, "Outside")).toHaveText("0");
});

test("the default cluster is cut at a clicked pixel, within 256 MiB", async ({ page }) => {
  await open(page, link("cluster", "periods=46"));
  await expect(shade(page, /^Alive\d/)).toHaveText("100,000", PATIENTLY);
  await page.locator("canvas").click();
  await expect(box(page, "Watch node")).not.toHaveValue("0");
  await button(page, "Cut it off").click();
  await button(page, "Play").click();
  await expect(progress(page)).toHaveText("Period 46 of 46", PATIENTLY);
  await expect(shade(page, "Confirm")).toHaveText("99,998");
  await expect(page.getByRole("alert")).toBeHidden();
  expect(Number.parseInt(await page.locator(".memory").textContent(), 10)).toBeLessThan(256);
});

test("watching another node and coming back keeps the plot", async ({ page }) => {
  await open(page, link("cluster", "nodes=50&periods=4&crash_after=0"));
  await button(page, "Play").click();
  await expect(progress(page)).toHaveText("Period 4 of 4", PATIENTLY);
  const first = await saved(page, "CSV");
  await type(page, "Watch node", "7");
  await expect.poll(() => saved(page, "CSV")).toContain("beliefs,alive,measured,3,1,");
  await type(page, "Watch node", "0");
  await expect.poll(() => saved(page, "CSV")).toBe(first);
});

test("a cluster that cannot fit stops at its limit, or is refused", async ({ page }) => {
  await open(page, link("cluster", "loss=0.4&memory=64"));
  await button(page, "Play").click();
  await expect(page.getByRole("alert")).toContainText("memory limit of 64 MiB", PATIENTLY);
  await expect(figure(page, "packets_per_period")).toHaveText(/\d/);
  await type(page, "Nodes, n", "1000000");
  await expect(page.getByRole("alert")).toContainText("1000000 nodes need at least");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe passes the lab, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    for (const fragment of [
      link("false-removal", "trials=2", "zh"),
      link("compare", "trials=2&plot=table"),
      link("cluster", "nodes=50"),
    ]) {
      await open(page, fragment);
      await expect(button(page, "CSV")).toBeEnabled(PATIENTLY);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].target}`)).toEqual([]);
    }
  });
}
