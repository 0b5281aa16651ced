// The wasm module with the explorer and the lab. It is compiled once, and workers instantiate it.

import address from "./generated/full_bg.wasm?url";

let compiled: Promise<WebAssembly.Module> | undefined;

const compile = async () => WebAssembly.compile(await (await fetch(address)).arrayBuffer());

export const compileFull = (): Promise<WebAssembly.Module> => (compiled ??= compile());
