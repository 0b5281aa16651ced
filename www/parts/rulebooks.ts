// What the rulebooks are called on screen.

import type { Rules } from "../core/engine.ts";

export const RULEBOOKS: Record<Rules, string> = {
  swim2002: "SWIM 2002",
  "incarnation-first": "incarnation-first",
  memberlist: "memberlist",
};
