// How a record looks. Each state has a word, a shape and a colour.

import { html } from "lit";
import type { Belief, Lang, State } from "../core/engine.ts";
import { words } from "../core/words.ts";

export const STATE_WORDS: Record<State, string> = {
  alive: "Alive",
  suspect: "Suspect",
  confirmed: "Confirm",
};
export const STATES = Object.keys(STATE_WORDS) as State[];

const NO_ROW = words("no row", "无记录");

export const beliefText = (belief: Belief | undefined, lang: Lang): string =>
  belief ? `${STATE_WORDS[belief.state]}(${belief.incarnation})` : NO_ROW[lang];

/** A record, with its shape. */
export const beliefBadge = (belief: Belief | undefined, lang: Lang) =>
  html`<span class="record ${belief?.state ?? "deleted"}">${beliefText(belief, lang)}</span>`;

/** A state's shape as SVG path data: a circle, a triangle or a square. */
export function shape(state: State, x: number, y: number, r: number): string {
  switch (state) {
    case "alive":
      return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
    case "suspect":
      return `M${x} ${y - 1.1 * r}l${1.2 * r} ${2.1 * r}h${-2.4 * r}z`;
    case "confirmed":
      return `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
  }
}

/** Text, with the records that it names in their colours. */
export const colourBeliefs = (text: string) =>
  text.split(/((?:Alive|Suspect|Confirm)\(\d+\))/).map((part, index) => {
    const state = index % 2 === 1 && STATES.find((it) => part.startsWith(STATE_WORDS[it]));
    return state ? html`<span class="named ${state}">${part}</span>` : part;
  });
