// The built-in lessons, by name.

import { files } from "./lesson-files.ts";
import { makeError } from "./words.ts";

const nameOf = (path: string) => path.replace(/^.*\/|\.toml$/g, "");
const byName = new Map(Object.entries(files).map(([path, load]) => [nameOf(path), load]));

/** The challenges' names, from easy to hard. */
export const challenges = Object.keys(files)
  .filter((path) => path.includes("/challenges/"))
  .map(nameOf);

export const names = [...byName.keys()];

export const isBuiltIn = (name: string): boolean => byName.has(name);

export async function builtIn(name: string): Promise<string> {
  const load = byName.get(name);
  if (!load) throw makeError(`There is no lesson named “${name}”.`, `没有名为“${name}”的课程。`);
  return load();
}
