// The site that links and snippets point at. It is never the page around an embedded element.

import { scriptAddress } from "../core/script.ts";

/** The name of the `<meta>` with which a page says where the site is. */
export const SITE = "swimscope-site";

/** The name of the `<meta>` that marks a downloaded course. */
export const COURSE = "swimscope-course";

/** Whether this page is a downloaded file, whose script is inline and so has no address. */
export const isDownloaded = scriptAddress === "";

/** A downloaded course has an editor of its own. A downloaded lesson uses the site's. */
export const hasOwnEditor = (): boolean =>
  document.querySelector(`meta[name="${COURSE}"]`) !== null;

/** Where the editor opens a copy of a view. */
export const editorAt = (site: string, fragment: string): string =>
  `${hasOwnEditor() ? "" : site}#write&${fragment}`;

/** An address on the web, as a folder. */
export function folderOf(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, origin, pathname } = new URL(address);
  if (!/^https?:$/.test(protocol)) return undefined;
  return `${origin}${pathname.replace(/\/([^/]*\.(html?|js))?$/, "")}/`;
}

/** What the page declares, or else the script's folder, which may hold nothing but the script. */
export function knownSite(): { site: string; guessed: boolean } {
  const declared = document.querySelector<HTMLMetaElement>(`meta[name="${SITE}"]`)?.content;
  const address =
    declared && URL.canParse(declared, location.href)
      ? new URL(declared, location.href).href
      : scriptAddress;
  return { site: folderOf(address ?? "") ?? "", guessed: !declared };
}

export const isLocal = (site: string): boolean =>
  /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(site).hostname);

/** Three ways to show a view somewhere else. */
export function snippets(site: string, fragment: string) {
  const quoted = (text: string) => `"${text.replaceAll("&", "&amp;")}"`;
  return {
    link: `${site}#${fragment}`,
    script: `<script src=${quoted(`${site}swimscope.js`)}></script>\n<swim-scope link=${quoted(fragment)}></swim-scope>`,
    iframe: `<iframe src=${quoted(`${site}embed.html#${fragment}`)} title="swimscope" width="100%" height="600" allow="fullscreen" style="border: 0"></iframe>`,
  };
}
