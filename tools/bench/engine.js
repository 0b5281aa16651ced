// The same work through Node and through the command line, and a sandbox left playing.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { quantile, row } from "./harness.js";
import { automatic, LARGE, lesson } from "./lessons.js";

const started = performance.now();
const { check, lab, open } = await import("../../lib/engine.js");
row("Importing the engine", `${(performance.now() - started).toFixed()} ms`);

const cli = (...args) =>
  execFileSync("target/release/swimscope", args.map(String), { maxBuffer: 2 ** 30, stdio: "pipe" });

async function median(work) {
  const taken = [];
  while (taken.length < 5) {
    const started = performance.now();
    await work();
    taken.push(performance.now() - started);
  }
  return `${quantile(taken, 0.5).toFixed(1)} ms`;
}

const both = async (name, inNode, ...args) =>
  row(name, `Node ${await median(inNode)}, command line ${await median(() => cli(...args))}`);

const folder = mkdtempSync(join(tmpdir(), "swimscope-"));
const file = join(folder, "lesson.toml");
for (const [name, source, last] of [
  ["refutation", readFileSync("lessons/refutation.toml", "utf8"), 9],
  ...LARGE,
]) {
  writeFileSync(file, source);
  await both(`Checking ${name}`, () => check(source), "check", file);
  const snapshots = async () => {
    const session = await open(source);
    for (let step = 1; step <= last; step++) {
      session.goto(step);
      session.snapshot();
    }
    session.free();
  };
  await both(`Every step's snapshot of ${name}`, snapshots, "run", file, "--json");
}

for (const [name, source, bounds] of [
  ["one period, a drop", lesson('rounds = "shuffled"'), { until: 8, drops: 1 }],
  [
    "two periods, a drop, a late tick",
    lesson('rounds = "shuffled"'),
    { until: 16, drops: 1, late: 1 },
  ],
]) {
  writeFileSync(file, source);
  const session = await open(source);
  const options = Object.entries(bounds).flatMap(([key, value]) => [`--${key}`, value]);
  await both(
    `Exploring ${name}`,
    () => session.explore(bounds),
    "explore",
    file,
    "--json",
    ...options,
  );
}
rmSync(folder, { recursive: true });

for (const nodes of [5, 500]) {
  const values = { nodes, trials: 1000 };
  await both(
    `1,000 trials of detection, ${nodes} nodes`,
    () => lab("detection", values),
    ...["lab", "detection", "--nodes", nodes, "--trials", 1000, "--json"],
  );
}

for (const nodes of [64, 4]) {
  const session = await open(lesson(automatic(nodes)));
  let tick = 0;
  try {
    for (;;) session.play(`until ${++tick}`);
  } catch (refusal) {
    if (!/limit/.test(refusal.message)) throw refusal;
  }
  const mebibytes = (process.memoryUsage().external / 2 ** 20).toFixed();
  row(
    `A sandbox of ${nodes} nodes, played to the limit`,
    `tick ${tick}, ${mebibytes} MiB; a link takes ${await median(() => session.save())}`,
  );
  session.free();
}
