// How each lesson of this tab was left. The address holds only the moves that lead to the present.

import { withStorage } from "../core/session-storage.ts";
import type { Bookmark } from "../element/open-lesson.ts";

const PREFIX = "swimscope:bookmark:";

/** Until the next reload, these serve where storage is forbidden or full. */
const held = new Map<string, Bookmark>();

export function keep(key: string, bookmark: Bookmark): void {
  held.set(key, bookmark);
  const text = JSON.stringify(bookmark);
  const store = () => withStorage((storage) => [storage.setItem(PREFIX + key, text)]);
  const older = withStorage(Object.keys)?.filter((it) => it.startsWith(PREFIX)) ?? [];
  // Keys sort by age, and the oldest make room.
  older.sort();
  while (!store() && older.length > 0) sessionStorage.removeItem(older.shift() ?? "");
}

export const kept = (key: string): Bookmark | undefined =>
  held.get(key) ?? withStorage((it) => JSON.parse(it.getItem(PREFIX + key) ?? "null") ?? undefined);

export function forget(key: string): void {
  held.delete(key);
  withStorage((storage) => storage.removeItem(PREFIX + key));
}
