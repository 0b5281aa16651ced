// The lab in the page: its first picture, the live cluster, and wasm against native.

import { execFileSync } from "node:child_process";
import { quantile, row, withSite } from "./harness.js";

const EXPERIMENTS = [
  "detection",
  "gap",
  "false-suspicion",
  "false-removal",
  "spread",
  "budget",
  "load",
];
/** As in the native benchmark's row `scale`. */
const SCALE = { sizes: [100_000, 10_000], periods: 70, runs: 3 };

async function openLab(visit, experiment, parameters, prepare) {
  const page = await visit(`#${new URLSearchParams({ experiment, parameters })}`, prepare);
  await page.locator("swim-scope").evaluate((scope) => scope.ready);
  return { page, lab: page.locator("swim-lab") };
}

/** In the page: from new values to the frame that shows their first trial. */
async function firstPicture(lab, [experiment, parameters]) {
  const began = performance.now();
  Object.assign(lab, { experiment, parameters });
  await lab.updateComplete;
  while (!lab.shadowRoot.querySelector("progress").value) await new Promise(requestAnimationFrame);
  const took = performance.now() - began;
  lab.shadowRoot.querySelector(".progress .primary")?.click();
  return took;
}

/** In the page: the pictures that reach the canvas in a second, until the last period. */
async function pictureRate(lab) {
  const { prototype } = ImageBitmapRenderingContext;
  const { transferFromImageBitmap: show } = prototype;
  const shown = [];
  prototype.transferFromImageBitmap = function (picture) {
    shown.push(performance.now());
    show.call(this, picture);
  };
  const bar = () => lab.shadowRoot.querySelector("progress");
  while (bar().value < bar().max) await new Promise((resume) => setTimeout(resume, 200));
  const gaps = shown.slice(1).map((time, place) => time - shown[place]);
  const text = (selector) => lab.shadowRoot.querySelector(selector).textContent;
  return { gaps, memory: text(".memory"), removed: text('[data-name="crashed_removed_by"] b') };
}

/** The main thread's CPU time for each node-period, in ns, at the best of some runs. */
async function inWasm(page, nodes) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const cpu = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find((it) => it.name === "ThreadTime");
  const taken = [];
  while (taken.length < SCALE.runs) {
    const before = await cpu();
    await page.evaluate(async (values) => {
      const full = await import("/generated/full.js");
      await full.default({ module_or_path: "/generated/full_bg.wasm" });
      const lab = new full.Lab("cluster", values);
      lab.run(0, 1);
      lab.free();
    }, ["nodes", nodes, "periods", SCALE.periods].map(String));
    taken.push((await cpu()).value - before.value);
  }
  return (Math.min(...taken) * 1e9) / nodes / SCALE.periods;
}

await withSite(async (visit) => {
  const { page, lab } = await openLab(visit, "detection", "trials=1", (page) =>
    page.route("**/generated/*", (route) =>
      route.fulfill({ path: `www/core${new URL(route.request().url()).pathname}` }),
    ),
  );
  for (const experiment of EXPERIMENTS) {
    const taken = [];
    for (const seed of [1, 2, 3, 4, 5])
      taken.push(await lab.evaluate(firstPicture, [experiment, `seed=${seed}`]));
    row(`First picture of ${experiment} (200 ms)`, `${quantile(taken, 0.5).toFixed()} ms`);
  }

  const bench = ["bench", "--quiet", "--bench", "cluster", "--", "scale"];
  const native = execFileSync("cargo", bench, { encoding: "utf8" }).match(/(\d+) ns.*, (\d+) at/);
  for (const [place, nodes] of SCALE.sizes.entries()) {
    const [wasm, ours] = [await inWasm(page, nodes), Number(native[place + 1])];
    const figure = `${(wasm / ours).toFixed(2)}×: ${wasm.toFixed()} ns a node-period, and ${ours}`;
    row(`wasm against native, ${nodes} nodes (2×, goal 1.3×)`, figure);
  }
  await page.close();

  for (const nodes of [100_000, 1_000_000]) {
    const { page, lab } = await openLab(
      visit,
      "cluster",
      `nodes=${nodes}&crash_after=0&periods=50`,
    );
    const { gaps, memory, removed } = await lab.evaluate(pictureRate);
    const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
    const figure = `${rate.toFixed()} fps, median gap ${quantile(gaps, 0.5).toFixed(1)} ms`;
    row(`Live cluster of ${nodes} nodes`, `${figure}; ${memory}; removed by ${removed}`);
    await page.close();
  }
});
