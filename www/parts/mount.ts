// Style sheets and lifecycle callbacks for parts of the screen that are loaded on demand.

import { unsafeCSS } from "lit";
import strip from "./strip.css?inline";

/**
 * For Lit's `ref`: adds a part's style sheet to the element when the part appears. `onMount` and
 * `onUnmount` are called when it appears and disappears.
 */
export function mount(css: string, { onMount = () => {}, onUnmount = () => {} } = {}) {
  return (part?: Element) => {
    if (!part) return onUnmount();
    // It is not yet in the page when Lit hands it over.
    queueMicrotask(() => {
      const root = part.getRootNode();
      if (!(root instanceof ShadowRoot)) return;
      root.adoptedStyleSheets = [
        ...new Set([...root.adoptedStyleSheets, ...[strip, css].map(sheet)]),
      ];
      onMount();
    });
  };
}

const sheets = new Map<string, CSSStyleSheet>();

function sheet(css: string): CSSStyleSheet {
  const made = sheets.get(css) ?? (unsafeCSS(css).styleSheet as CSSStyleSheet);
  sheets.set(css, made);
  return made;
}
