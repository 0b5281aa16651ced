// The wasm module that plays lessons. Every element on a page shares one instance.

import { download } from "./download.ts";
import init, * as engine from "./generated/player.js";
import address from "./generated/player_bg.wasm?url";
import { once } from "./once.ts";

export type * from "./generated/player.js";
export type Engine = typeof engine;

export const loadEngine = once(async (): Promise<Engine> => {
  // As bytes, because some hosts serve wasm under a MIME type that streaming refuses.
  await init({ module_or_path: await download(address) });
  return engine;
});
