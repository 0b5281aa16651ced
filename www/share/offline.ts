// One HTML file that needs no network: a single view, or the whole course.

import { downloadText, retryableError } from "../core/download.ts";
import type { Lang } from "../core/engine.ts";
import { saveFile } from "../core/save-file.ts";
import { scriptAddress } from "../core/script.ts";
import { tagOf } from "../core/words.ts";
import { COURSE, isDownloaded, knownSite, SITE } from "./address.ts";

/** The file may run what it carries, and reach nothing. */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src 'unsafe-inline'",
  "worker-src blob:",
  "img-src data:",
].join("; ");

const FULL_WINDOW = "body { margin: 0 } @media (width >= 760px) { swim-scope { height: 100dvh } }";
/** A clicker must work with no click first. */
const FOCUS = `const scope = document.querySelector("swim-scope"); scope.ready.then(() => scope.focus());`;

/** The script has to be fetched, which a page on file:// cannot do, and a downloaded one need not. */
export const canDownload = (): boolean => !isDownloaded && knownSite().site !== "";

async function fetchScript(address: string): Promise<string> {
  const unreachable = retryableError(
    `Cannot fetch ${address}. Check the connection, or open the link and download from there.`,
    `无法获取 ${address}。请检查网络连接，或打开链接从那里下载。`,
  );
  const text = await downloadText(address, unreachable);
  // Some hosts answer every address with a page.
  if (/^\s*</.test(text)) throw unreachable;
  return text;
}

/** The page is built as a document, so that the browser does the quoting. */
function savePage(title: string, lang: Lang, site: string, scripts: string[], fragment?: string) {
  const page = document.implementation.createHTMLDocument(title);
  const make = (
    name: string,
    attributes: Record<string, string>,
    ...children: (Node | string)[]
  ) => {
    const element = page.createElement(name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  };
  page.documentElement.lang = tagOf(lang);
  page.head.prepend(
    make("meta", { charset: "utf-8" }),
    make("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
    make("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    make("meta", { name: SITE, content: site }),
  );
  if (fragment) {
    page.head.append(make("style", {}, FULL_WINDOW));
    page.body.append(make("main", {}, make("swim-scope", { link: fragment })));
  } else {
    page.head.append(make("meta", { name: COURSE, content: "" }));
  }
  // Only these two can end a script early, and both stand only inside its strings and patterns.
  const inline = (script: string) => script.replace(/<(?=\/script|!--)/gi, "\\x3c");
  page.body.append(...scripts.map((script) => make("script", {}, inline(script))));
  saveFile(title, "html", "<!doctype html>\n", page.documentElement.outerHTML);
}

/** `site` is where the file's own Share dialog will point. */
export async function saveView(title: string, lang: Lang, site: string, fragment: string) {
  const script = await fetchScript(scriptAddress ?? `${knownSite().site}swimscope.js`);
  savePage(title, lang, site, [script, FOCUS], fragment);
}

export async function saveCourse(lang: Lang, site: string) {
  savePage("swimscope", lang, site, [await fetchScript(`${knownSite().site}course.js`)]);
}
