// Stands in for core/engine.ts. The full module plays the lessons too, so there is one instance.

import type * as site from "../core/engine.ts";
import { loadFull } from "../core/worker.ts";

export const loadEngine: typeof site.loadEngine = async () =>
  (await loadFull()) as unknown as site.Engine;
