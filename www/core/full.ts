// The wasm module with the explorer and the lab. It is compiled once, and workers instantiate it.

import { download } from "./download.ts";
import address from "./generated/full_bg.wasm?url";
import { once } from "./once.ts";

/** Whether this build has no separate player module, so that this one is already loaded. */
export const isOnlyModule: boolean = false;

export const compileFull = once(async () => WebAssembly.compile(await download(address)));
