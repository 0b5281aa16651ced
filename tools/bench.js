// `npm run bench [-- PART...]`: every row of docs/performance.md.

import { fail, NPM, run } from "./shell.js";

const PARTS = {
  page: [["node", "tools/bench/page.js"]],
  engine: [
    ["cargo", "build", "--locked", "--release"],
    ["node", "tools/bench/engine.js"],
    ["node", "tools/bench/limits.js"],
  ],
  cluster: [
    ["cargo", "bench", "--locked", "--bench", "cluster"],
    ["node", "tools/bench/lab.js"],
  ],
  explorer: [
    ["cargo", "bench", "--locked", "--bench", "explore"],
    ["node", "tools/bench/explorer.js"],
  ],
};

const named = process.argv.slice(2);
if (named.some((part) => !Object.hasOwn(PARTS, part)))
  fail(`The parts are: ${Object.keys(PARTS).join(", ")}`);

run("Building the site", [...NPM, "run", "build"]);
for (const part of named.length > 0 ? named : Object.keys(PARTS)) {
  for (const command of PARTS[part]) run(command.join(" "), command);
}
