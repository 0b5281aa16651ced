// A question for the class, and the verdict of the run on each choice.

import { html } from "lit";
import type { AnswerView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { colourBeliefs } from "../parts/belief.ts";
import type { Scene } from "../parts/scene.ts";

const WORDS = words(
  { title: "Question", right: "Right", wrong: "Wrong", yours: "your choice" },
  { title: "提问", right: "正确", wrong: "错误", yours: "你的选择" },
);

export function question(scene: Scene) {
  const { view, player, lang } = scene;
  const choice = (text: string, index: number) =>
    html`<button @click=${() => player.answer(index)}><kbd class="number">${index + 1}</kbd> ${colourBeliefs(text)}</button>`;
  return html`<section class="panel question" aria-label=${WORDS[lang].title} tabindex="0">
    ${view.answers.map((it, index) => verdict(scene, it, index === player.choice))}
    ${
      view.question
        ? html`<p class="ask">${colourBeliefs(view.question.text)}</p>
          <div class="row">${view.question.choices.map(choice)}</div>`
        : ""
    }
  </section>`;
}

function verdict({ lang }: Scene, { text, right, why }: AnswerView, yours: boolean) {
  const say = WORDS[lang];
  return html`<p class="verdict ${right ? "right" : "wrong"}">
    <span role="img" aria-label=${right ? say.right : say.wrong}>${right ? "✓" : "×"}</span>
    <span><b>${colourBeliefs(text)}</b>${why && ` — ${why}`} ${yours ? html`<span class="badge">${say.yours}</span>` : ""}</span>
  </p>`;
}
