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

export const fieldsNow = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/**
 * Gives a page a new address, unless the visitor has asked for another page meanwhile: the address
 * changes some time before `hashchange` says so, and longer still before that page is shown.
 */
export function rewrite(route: Route, fields: Record<string, string>, newEntry = false): void {
  if (`${fieldsNow()}` !== `${route.fields}`) return;
  const url = address(fields);
  if (url !== location.hash) history[newEntry ? "pushState" : "replaceState"](null, "", url);
  Object.assign(route, { fields: fieldsNow(), settled: true });
}
