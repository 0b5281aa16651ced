// What a node that is not running is called.

import { words } from "../core/words.ts";

export const STATUS = words(
  { crashed: "crashed", paused: "paused" },
  { crashed: "已崩溃", paused: "已暂停" },
);
