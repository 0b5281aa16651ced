import { readFileSync } from "node:fs";

/** The code blocks of one language in docs/embedding.md. */
export function snippets(language) {
  const page = readFileSync(new URL("../docs/embedding.md", import.meta.url), "utf8");
  const blocks = page.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"));
  return Array.from(blocks, ([, code]) => code);
}
