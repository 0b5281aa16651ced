// The page: its weight, its first frame, its steps and its frame rate, on small and large runs.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { quantile, row, times, withSite } from "./harness.js";
import { automatic, LARGE, lesson } from "./lessons.js";

const kB = (bytes) => `${(bytes / 1000).toFixed(0)} kB`;

/** In the page: from the start of an action to the end of its frame's painting. */
function toPaint(action) {
  return new Promise((done) =>
    requestAnimationFrame(() => {
      const started = performance.now();
      action();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - started);
      port2.postMessage(0);
    }),
  );
}

/** In the page: the time to paint of each key, or of each jump to a step. */
async function stepping(actions) {
  const scope = document.querySelector("swim-scope");
  const frame = scope.shadowRoot.querySelector(".frame");
  const taken = [];
  for (const key of actions) {
    const press = () => frame.dispatchEvent(new KeyboardEvent("keydown", { key }));
    taken.push(await toPaint(typeof key === "number" ? () => scope.goto(key) : press));
    await new Promise((done) => setTimeout(done, 300));
  }
  return taken;
}

/** In the page: frames a second while it plays. */
async function frameRate(seconds) {
  const frame = () => new Promise(requestAnimationFrame);
  const started = await frame();
  let frames = 0;
  while ((await frame()) - started < 1000 * seconds) frames++;
  return Math.round(frames / seconds);
}

await withSite(async (visit) => {
  const opened = async (source) => {
    const page = await visit("#lesson=refutation", (page) =>
      page.addInitScript(`window.toPaint = ${toPaint}`),
    );
    const loading = await page.evaluate(async (source) => {
      const scope = document.querySelector("swim-scope");
      await scope.ready;
      const started = performance.now();
      if (source) await scope.load(source);
      return performance.now() - started;
    }, source);
    return { page, loading };
  };

  const firstFrames = [];
  for (let count = 0; count < 9; count++) {
    const bodies = [];
    const page = await visit("#lesson=first-probe", async (page) => {
      page.on("response", (response) => bodies.push(response));
      await page.addInitScript(`window.drawn = new Promise(function look(done) {
        const lane = document.querySelector("swim-scope")?.shadowRoot?.querySelector(".lane");
        if (lane) setTimeout(() => done(performance.now()));
        else requestAnimationFrame(() => look(done));
      })`);
    });
    firstFrames.push(await page.evaluate("drawn"));
    if (count === 0) {
      const sizes = await Promise.all(
        bodies.map(async (it) => gzipSync(await it.body(), { level: 9 }).length),
      );
      row("Gzipped bytes to show a lesson", kB(sizes.reduce((sum, size) => sum + size)));
      row(
        "dist/swimscope.js, gzipped",
        kB(gzipSync(readFileSync("dist/swimscope.js"), { level: 9 }).length),
      );
    }
    await page.close();
  }
  row("Navigation to first drawn frame, cold", `${quantile(firstFrames, 0.5).toFixed(0)} ms`);

  const keys = (key, count) => Array(count).fill(key);
  const jumps = (last) => Array.from({ length: 30 }, (_, it) => ((it * 7919) % last) + 1);
  for (const [name, source, last] of [["refutation", undefined, 9], ...LARGE]) {
    const { page, loading } = await opened(source);
    if (source) row(`Opening ${name}`, `${loading.toFixed(0)} ms`);
    const count = Math.min(30, last);
    await page.evaluate(stepping, [last]);
    row(`A step back in ${name}`, times(await page.evaluate(stepping, keys("ArrowLeft", count))));
    row(`A step in ${name}`, times(await page.evaluate(stepping, keys("ArrowRight", count))));
    row(`A jump in ${name}`, times(await page.evaluate(stepping, jumps(last))));
    await page.close();
  }

  const { page: branching } = await opened();
  await branching.evaluate(() => {
    const scope = document.querySelector("swim-scope");
    for (let count = 0; count < 100; count++) {
      scope.goto(5);
      scope.play(`until ${40 + count}`);
    }
  });
  row("A jump among 100 branches", times(await branching.evaluate(stepping, jumps(9))));
  await branching.close();

  for (const [nodes, picture] of [
    [64, "ring"],
    [5, "lanes"],
  ]) {
    for (const speed of ["1×", "16×"]) {
      const { page } = await opened(lesson(automatic(nodes)));
      await page.getByLabel("Speed").selectOption(speed);
      await page.getByRole("button", { name: "Play", exact: true }).click();
      row(
        `The ${picture} playing ${nodes} nodes at ${speed}`,
        `${await page.evaluate(frameRate, 4)} fps`,
      );
      await page.close();
    }
  }

  for (const count of [10, 50]) {
    const page = await visit("lesson.schema.json");
    await page.setContent("<!doctype html>");
    const started = performance.now();
    await page.addScriptTag({ url: "swimscope.js" });
    await page.evaluate((count) => {
      document.body.innerHTML = '<swim-scope lesson="refutation" step="5"></swim-scope>'.repeat(
        count,
      );
      return Promise.all([...document.body.children].map((scope) => scope.ready));
    }, count);
    row(
      `swimscope.js and ${count} elements, until all are ready`,
      `${(performance.now() - started).toFixed(0)} ms`,
    );
    await page.close();
  }
});
