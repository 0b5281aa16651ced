// Stands in for core/full.ts.

import { wasm } from "virtual:cargo";
import type * as site from "../core/full.ts";
import { carried } from "./unpack.ts";

export const playsLessons: typeof site.playsLessons = true;

let compiled: Promise<WebAssembly.Module> | undefined;

export const compileFull: typeof site.compileFull = () =>
  (compiled ??= WebAssembly.compile(carried(wasm)));
