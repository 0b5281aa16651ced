// Where an element's lesson comes from: a link, a built-in name, a file, or a script inside it.

import { type Engine, loadEngine } from "../core/engine.ts";
import { type Link, readLink } from "../core/link.ts";
import { faultOf, refusal } from "../core/words.ts";
import type { SwimScope } from "./swim-scope.ts";

export async function linkOf(element: SwimScope): Promise<Link> {
  const { link, lesson, src, step, ending, experiment, parameters } = element;
  if (link) return readLink(link);
  if (experiment) return { experiment, parameters };
  const place = { step: step ?? undefined, ending: ending ?? undefined };
  if (lesson) return { ...place, lesson };
  if (src) return { ...place, source: await download(src) };
  // The parser may not have reached the element's children yet.
  if (document.readyState === "loading")
    await new Promise((done) =>
      document.addEventListener("readystatechange", done, { once: true }),
    );
  const source = element.querySelector('script[type="application/toml"]')?.textContent;
  return source ? { ...place, source } : { ...place, lesson: "first-probe" };
}

async function download(src: string): Promise<string> {
  try {
    const response = await fetch(src);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await response.text();
  } catch (error) {
    const cause = faultOf(error).en;
    throw refusal(`Cannot load “${src}”: ${cause}`, `无法加载“${src}”：${cause}`);
  }
}

export const startEngine = (): Promise<Engine> =>
  loadEngine().catch((error: unknown) => {
    const cause = faultOf(error).en;
    throw refusal(
      `WebAssembly cannot start here. A page with a Content Security Policy must allow 'wasm-unsafe-eval'.\n${cause}`,
      `WebAssembly 无法在此启动。设有内容安全策略（CSP）的页面必须允许 'wasm-unsafe-eval'。\n${cause}`,
    );
  });
