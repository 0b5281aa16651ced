// A run that the explorer found, played as a branch with a step for each move.

import { html } from "lit";
import type { Lang, View } from "../core/engine.ts";
import type { FoundAnswer } from "../core/worker.ts";
import type { Dialog, Scene } from "../parts/scene.ts";
import { WORDS } from "./words.ts";

/** A longer run shows the moves up to the one that matters, and one after. */
const MAX_MOVES = 7;

/** A run, with the question that it answers if it was found for one. */
export type Found = Partial<FoundAnswer>;

/**
 * Plays the run from `origin`, which is on screen, and stops where it settles its question. Its
 * strip leads back there, and to `list`.
 */
export function playFound(
  { player, set }: Scene,
  found: Record<Lang, Found>,
  origin: View,
  list: Dialog,
): void {
  const { run, settled_after } = found.en;
  if (!run) return;
  const { moves, decided } = run;
  set({ dialog: undefined });
  // Not through a challenge's referee: a run beyond its allowances plays too, but is no attempt.
  player.act((core) => {
    for (const move of moves) core.play(move);
  });
  if (player.error) return;
  const { branch, step: last } = player.view;
  const first = last - moves.length + 1;
  const stop = settled_after ?? moves.length;
  if (stop < moves.length) player.goto(branch, first + stop - 1);
  const shown = settled_after ?? (decided ?? moves.length) + 1;
  const end = Math.min(moves.length, Math.max(MAX_MOVES, shown + 1));
  const start = Math.max(0, end - MAX_MOVES);

  const strip = ({ view, lang, autoplay }: Scene) => {
    if (view.branch !== branch || view.step < Math.min(first, first + stop - 1)) return "";
    const say = WORDS[lang];
    const { question, answer, run } = found[lang];
    const chip = (move: string, index: number) => {
      const go = () => [autoplay.stop(), player.goto(branch, first + index)];
      return html`<button class=${index === decided ? "deciding" : ""} aria-pressed=${view.step === first + index} @click=${go}>
        ${index === decided ? html`● <code>${move}</code> ${say.decides}` : html`<code>${move}</code>`}
      </button>`;
    };
    const back = () => {
      autoplay.stop();
      player.act((core) => {
        core.goto(origin.branch, origin.step);
        for (let event = 0; event < origin.events; event++) core.forward("event");
      });
      set({ dialog: list });
    };
    return html`<section class="panel strip found" aria-label=${say.run}>
      <p class="message"><b>${question ?? run?.summary}</b> ${answer}</p>
      <div class="row buttons">
        <button @click=${back}>${say.all}</button>
        <button aria-label=${say.close} title=${say.close} @click=${() => set({ strip: undefined })}>×</button>
      </div>
      <div class="row facts">
        ${start > 0 ? "…" : ""}${moves.map(chip).slice(start, end)}${end < moves.length ? "…" : ""}
      </div>
    </section>`;
  };
  set({ strip });
}
