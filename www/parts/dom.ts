// What the custom elements ask of the page around them.

import type { Lang } from "../core/engine.ts";
import { langOf } from "../core/words.ts";

export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** An element's own language, or else the one that it inherits. */
export const langOfElement = (element: HTMLElement): Lang =>
  langOf(element.lang || (element.closest<HTMLElement>("[lang]")?.lang ?? ""));

/** Dispatches an event that bubbles out of shadow roots. */
export function emit(element: HTMLElement, type: string, detail: unknown): void {
  element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}
