// What a node that is not running is called.

import type { Status } from "../core/engine.ts";
import { words } from "../core/words.ts";

export const STATUS = words(
  { crashed: "crashed", paused: "paused", outside: "outside" },
  { crashed: "已崩溃", paused: "已暂停", outside: "集群外" },
);

/** A node that has crashed, or is outside the group, believes nothing. */
export const hasBeliefs = (status?: Status): boolean =>
  status !== "crashed" && status !== "outside";
