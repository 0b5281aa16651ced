// The read-only dialogs: a glossary entry, and every Why line of a step.

import { html } from "lit";
import type { SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { glossary } from "../course/glossary.ts";
import { colourBeliefs } from "../parts/belief.ts";
import type { Dialog, Scene } from "../parts/scene.ts";

const WORDS = words(
  {
    log: "Every reason in this step",
    more: (count: number) => `${count} lesser lines are left out.`,
  },
  { log: "这一步的全部原因", more: (count: number) => `另有 ${count} 条次要记录未列出。` },
);

export function termButton(scene: Scene, key: string) {
  const entry = ({ lang }: Scene) => new Map(Object.entries(glossary[lang])).get(key);
  const dialog: Dialog = (scene) => {
    const { term = "", meaning = "" } = entry(scene) ?? {};
    return { title: term, body: html`<p class="say">${colourBeliefs(meaning)}</p>` };
  };
  const { term } = entry(scene) ?? {};
  return term ? html`<button @click=${() => scene.set({ dialog })}>${term} ?</button>` : "";
}

const log: Dialog = ({ view, lang }) => {
  const list = ({ title, why, why_count, skipped }: SideView) => html`<section>
    ${title ? html`<h4>${title}</h4>` : ""}${skipped.map((line) => html`<p class="error">${line}</p>`)}
    <ol class="log">
      ${why
        .toSorted((a, b) => a.order - b.order)
        .map(
          ({ tick, text, weight }) =>
            html`<li class=${weight}><b>${tick}</b><span>${colourBeliefs(text)}</span></li>`,
        )}
    </ol>
    ${why_count > why.length ? html`<p class="muted">${WORDS[lang].more(why_count - why.length)}</p>` : ""}
  </section>`;
  return {
    title: WORDS[lang].log,
    body: html`<div class="columns" tabindex="0">${view.sides.map(list)}</div>`,
  };
};

export function showLog(scene: Scene): void {
  scene.autoplay.stop();
  scene.set({ dialog: log });
  scene.player.updateView({ log: true });
}
