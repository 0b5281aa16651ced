// The wasm module with the explorer and the lab. It is compiled once, and workers instantiate it.

import address from "./generated/full_bg.wasm?url";
import { once } from "./once.ts";

export const compileFull = once(async () =>
  WebAssembly.compile(await (await fetch(address)).arrayBuffer()),
);
