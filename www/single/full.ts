// Stands in for core/full.ts.

import { wasm } from "virtual:embedded";
import type * as site from "../core/full.ts";
import { embeddedFile } from "./unpack.ts";

export const isOnlyModule: typeof site.isOnlyModule = true;

let compiled: Promise<WebAssembly.Module> | undefined;

export const compileFull: typeof site.compileFull = () =>
  (compiled ??= WebAssembly.compile(embeddedFile(wasm)));
