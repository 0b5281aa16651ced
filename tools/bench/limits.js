// The costliest lessons that we know of, each opened or refused in a process of its own.

import { execFileSync, spawnSync } from "node:child_process";
import { row } from "./harness.js";
import { lesson } from "./lessons.js";

const LONG = ['[[step]]\ndo = "step 999000"\n'];
const LOSSY = 'nodes = 64\nrounds = "shuffled"\nloss = 0.3\n';
const forks = (count, keys) =>
  Array.from({ length: count }, (_, fork) => `[[fork]]\n${keys(fork)}\n`);
const reseeded = (count) => forks(count, (fork) => `setup.seed = ${fork + 1}`);
const moves = (...all) => [`[[step]]\ndo = ${JSON.stringify(all.flat())}\n`];

const WORST = {
  "A million quiet events": () => lesson('nodes = 64\nrounds = "shuffled"', LONG),
  "The same in 100 forks": () => lesson('nodes = 64\nrounds = "random"', [LONG, ...reseeded(100)]),
  "A million events under loss": () => lesson(`${LOSSY}rules = "incarnation-first"`, LONG),
  "The same on two sides": () =>
    lesson(`${LOSSY}rules = "incarnation-first"`, [LONG, "[[side]]\n[[side]]\n"]),
  "Full packets and syncs, in forks": () =>
    lesson(
      `${LOSSY}rules = "incarnation-first"\npiggyback_limit = 64\nretransmits = 1000\nsync_every = 1`,
      [LONG, ...reseeded(3)],
    ),
  "Lifeguard under loss": () => lesson(`${LOSSY}rules = "memberlist"\nhelpers = 3`, LONG),
  "Packets that never arrive, in 100 forks": () =>
    lesson(`${LOSSY}latency = 1000000\nsync_every = 1\nsuspicion_timeout = 1000000`, [
      ...moves("step 100000"),
      ...forks(100, () => ""),
    ]),
  "Timers that never fire": () =>
    lesson(
      `${LOSSY}flaws = "suspect-resets-deadline"\nsuspicion_timeout = 1000000\nsync_every = 1\nrefutation_interval = 1000000`,
      LONG,
    ),
  "All-to-all heartbeats under loss": () =>
    lesson('nodes = 64\ndetector = "all-to-all"\nloss = 0.5', [LONG, ...reseeded(9)]),
  "Gossip to everyone": () =>
    lesson('nodes = 64\ndetector = "gossip"\nfanout = 63\nloss = 0.9', [LONG, ...reseeded(9)]),
  "Ring verdicts without end": () =>
    lesson('nodes = 64\ndetector = "ring"\nfanout = 9\nfail_after = 3', [LONG, ...reseeded(9)]),
  "45,000 copies of a packet": () =>
    lesson("", moves("probe A B", Array(45_000).fill("duplicate ping A->B"))),
  "90,000 moves": () => lesson("nodes = 64", moves(Array(90_000).fill("heal all"))),
};

const [name] = process.argv.slice(2);
if (name) {
  const [source, { check }] = [WORST[name](), await import("../../lib/engine.js")];
  const [started, before] = [performance.now(), process.memoryUsage().external];
  const opens = await check(source).then(
    () => "opens",
    (refusal) => (/limit/.test(refusal.message) ? "refused" : Promise.reject(refusal)),
  );
  const taken = performance.now() - started;
  const mebibytes = (process.memoryUsage().external - before) / 2 ** 20;
  console.log(`${opens}: Node ${taken.toFixed()} ms, ${mebibytes.toFixed()} MiB`);
} else {
  for (const [name, source] of Object.entries(WORST)) {
    const inNode = execFileSync("node", [process.argv[1], name], { encoding: "utf8" }).trim();
    const [input, started] = [source(), performance.now()];
    spawnSync("target/release/swimscope", ["check", "-"], { input });
    row(name, `${inNode}; command line ${(performance.now() - started).toFixed()} ms`);
  }
}
