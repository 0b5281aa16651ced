// The site's addresses.

import type { Lang } from "../core/engine.ts";

export interface Route {
  /** What the fragment holds. */
  fields: URLSearchParams;
  lang: Lang;
  /** Higher for each page that is shown. */
  visit: number;
  /** Whether the page has written its own address yet. */
  settled?: boolean;
}

export const address = (fields: Record<string, string>): string =>
  `#${new URLSearchParams(fields)}`;
