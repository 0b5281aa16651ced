// Where an element's lesson comes from: a link, a built-in name, a file, or a script inside it.

import { downloadText, retryableError } from "../core/download.ts";
import { type Engine, loadEngine } from "../core/engine.ts";
import { type Link, readLink } from "../core/link.ts";
import { isLocalizedError, makeError, toLocalizedError } from "../core/words.ts";
import type { SwimScope } from "./swim-scope.ts";

export async function linkOf(element: SwimScope): Promise<Link> {
  const { link, lesson, src, step, ending, experiment, parameters } = element;
  if (link) return readLink(link);
  if (experiment) return { experiment, parameters };
  const position = { step: step ?? undefined, ending: ending ?? undefined };
  if (lesson) return { ...position, lesson };
  if (src) return { ...position, source: await readFile(src) };
  // The parser may not have reached the element's children yet.
  if (document.readyState === "loading")
    await new Promise((done) =>
      document.addEventListener("readystatechange", done, { once: true }),
    );
  const source = element.querySelector('script[type="application/toml"]')?.textContent;
  return source ? { ...position, source } : { ...position, lesson: "first-probe" };
}

function readFile(src: string): Promise<string> {
  const unreachable = retryableError(
    `Cannot load “${src}”. Check the connection, and that its server lets this page read it.`,
    `无法加载“${src}”。请检查网络连接，以及它所在的服务器是否允许本页面读取。`,
  );
  return downloadText(src, unreachable);
}

export const startEngine = (): Promise<Engine> =>
  loadEngine().catch((error: unknown) => {
    if (isLocalizedError(error)) throw error;
    const cause = toLocalizedError(error).en;
    throw makeError(
      `WebAssembly cannot start here. A page with a Content Security Policy must allow 'wasm-unsafe-eval'.\n${cause}`,
      `WebAssembly 无法在此启动。设有内容安全策略（CSP）的页面必须允许 'wasm-unsafe-eval'。\n${cause}`,
    );
  });
