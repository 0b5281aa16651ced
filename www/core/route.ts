// The site's addresses.

import type { Lang } from "./engine.ts";
import { withStorage } from "./session-storage.ts";

export interface Route {
  /** What the fragment holds. */
  fields: URLSearchParams;
  lang: Lang;
  /** Higher for each page that is shown. */
  visit: number;
  /** Names the page's entry in the browser's history, across reloads. */
  entry: string;
  /** Whether the page has written its own address yet. */
  settled?: boolean;
}

export const address = (fields: Record<string, string>): string =>
  `#${new URLSearchParams(fields)}`;

export const fieldsNow = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

const LAST_ENTRY = "swimscope:last-entry";

/**
 * The name of the entry that was reloaded. Chromium drops `history.state` if the address changes
 * while a reload is under way, so the name is in session storage too.
 */
function reloadedEntry(): string | null {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (load?.type !== "reload") return null;
  return withStorage((storage) => storage.getItem(LAST_ENTRY)) ?? null;
}

const newName = (): string => `${Date.now()}-${Math.random()}`;

/** The name of the present entry in the browser's history. It is given one if it has none. */
export function entryNow(firstPage: boolean): string {
  const entry = history.state?.entry ?? (firstPage ? reloadedEntry() : null) ?? newName();
  write("replaceState", entry, location.href);
  return entry;
}

/**
 * Gives a page a new address, unless the visitor has asked for another page meanwhile: the address
 * changes some time before `hashchange` says so, and longer still before that page is shown.
 */
export function rewrite(route: Route, fields: Record<string, string>, newEntry = false): void {
  if (`${fieldsNow()}` !== `${route.fields}`) return;
  const url = address(fields);
  if (newEntry) route.entry = newName();
  if (newEntry || url !== location.hash)
    write(newEntry ? "pushState" : "replaceState", route.entry, url);
  Object.assign(route, { fields: fieldsNow(), settled: true });
}

function write(how: "pushState" | "replaceState", entry: string, url: string): void {
  withStorage((storage) => storage.setItem(LAST_ENTRY, entry));
  try {
    history[how]({ entry }, "", url);
  } catch {
    // A frame may forbid it. The page then runs under the address that it has.
  }
}
