// The recorded steps, each with a field for its sentence.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Lang } from "../core/engine.ts";
import type { RecordedStep } from "../core/worker.ts";
import { onValue } from "../parts/gestures.ts";
import type { Recording } from "./recording.ts";
import { WORDS } from "./words.ts";

/** There is no `recording` while a stored one is being opened, or if it cannot be. */
export function recorder(
  lang: Lang,
  recording: Recording | undefined,
  on: { finish(): void; discard(): void },
) {
  const say = WORDS[lang];
  const steps = recording?.steps ?? [];
  const last = steps.at(-1);
  const step = (
    step: RecordedStep,
    at: number,
  ) => html`<li aria-current=${step.present ? "step" : "false"}>
    <code>${step.keys}</code>
    <input aria-label=${say.sentence(at + 1)} placeholder=${say.sentence(at + 1)}
      .value=${live(step.say)} @input=${onValue((text) => recording?.say(at, text))} />
  </li>`;
  const removeLast = () => (!last?.say || confirm(say.sureRemoveLast)) && recording?.removeLast();
  const discard = () => ((recording && !last) || confirm(say.sureDiscard)) && on.discard();
  return html`<section class="panel recorder" aria-labelledby="recording">
    <h2 id="recording">${say.recording}</h2>
    <p class="muted">${say.hint}</p>
    <ol>${steps.map(step)}</ol>
    <div class="row">
      <button ?disabled=${!last || last.present} @click=${() => recording?.show()}>${say.showLast}</button>
      <button ?disabled=${!last} @click=${removeLast}>${say.removeLast}</button>
    </div>
    <div class="row">
      <button class="primary" ?disabled=${!last} @click=${on.finish}>${recording?.appends ? say.append : say.create}</button>
      <button @click=${discard}>${say.discard}</button>
    </div>
  </section>`;
}
