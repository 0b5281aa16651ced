// The built-in lessons, each fetched when it is first wanted.

import { refusal } from "./words.ts";

const files = import.meta.glob<string>("../../lessons/**/*.toml", {
  query: "?raw",
  import: "default",
});

const nameOf = (path: string) => path.replace(/^.*\/|\.toml$/g, "");
const byName = new Map(Object.entries(files).map(([path, load]) => [nameOf(path), load]));

/** The challenges' names, from easy to hard. */
export const challenges = Object.keys(files)
  .filter((path) => path.includes("/challenges/"))
  .map(nameOf);

export const isBuiltIn = (name: string): boolean => byName.has(name);

export async function builtIn(name: string): Promise<string> {
  const load = byName.get(name);
  if (!load) throw refusal(`There is no lesson named “${name}”.`, `没有名为“${name}”的课程。`);
  return load();
}
