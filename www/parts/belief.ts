// How a record looks. Each state has a word, a shape and a colour.

import { html } from "lit";
import type { Lang, RecordView, State } from "../core/engine.ts";
import { words } from "../core/words.ts";

export const STATE_WORDS: Record<State, string> = {
  alive: "Alive",
  suspect: "Suspect",
  confirmed: "Confirm",
  left: "Left",
};
export const STATES = Object.keys(STATE_WORDS) as State[];

const NO_ROW = words("no row", "无记录");

/** `Alive(1)`, or only `Alive` under a detector that has no incarnations. */
export function beliefText(belief: RecordView | undefined, lang: Lang): string {
  if (!belief) return NO_ROW[lang];
  const { state, incarnation } = belief;
  return STATE_WORDS[state] + (incarnation === undefined ? "" : `(${incarnation})`);
}

/** A record, with its shape. */
export const beliefBadge = (belief: RecordView | undefined, lang: Lang) =>
  html`<span class="record ${belief?.state ?? "deleted"}">${beliefText(belief, lang)}</span>`;

/** A state's shape as SVG path data: a circle, a triangle, a square or a diamond. */
export function shape(state: State, x: number, y: number, r: number): string {
  switch (state) {
    case "alive":
      return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
    case "suspect":
      return `M${x} ${y - 1.1 * r}l${1.2 * r} ${2.1 * r}h${-2.4 * r}z`;
    case "confirmed":
      return `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
    case "left":
      return `M${x} ${y - 1.25 * r}L${x + 1.25 * r} ${y} ${x} ${y + 1.25 * r} ${x - 1.25 * r} ${y}z`;
  }
}

/** Text, with the records that it names in their colours. */
export const colourBeliefs = (text: string) =>
  text.split(/((?:Alive|Suspect|Confirm|Left)\(\d+\))/).map((part, index) => {
    const state = index % 2 === 1 && STATES.find((it) => part.startsWith(STATE_WORDS[it]));
    return state ? html`<span class="named ${state}">${part}</span>` : part;
  });
