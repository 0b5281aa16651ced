// What the viewer does in the preview, as steps that each want a sentence.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Lang } from "../core/engine.ts";
import { readLink, sourceOf } from "../core/link.ts";
import { type Recording, startJob } from "../core/worker.ts";
import { onValue } from "../screen/gestures.ts";
import { WORDS } from "./words.ts";

/** A recording, with the lesson that it was made in. */
export type Recorded = Recording & { source: string };

export async function recordedIn(fragment: string): Promise<Recorded> {
  const link = await readLink(fragment);
  const { source } = await sourceOf(link);
  const over = new AbortController();
  try {
    const run = await startJob(over.signal, "run", link.run ?? source, source);
    return { ...(await run.call("recording")), source };
  } finally {
    over.abort();
  }
}

/** A JSON string is a lesson's string too, once it has no control character and no half of a pair. */
const quoted = (text: string) =>
  JSON.stringify(
    text
      .toWellFormed()
      .replace(/[^\P{Cc}\n\t]/gu, "")
      .trim(),
  );

export const stepsOf = ({ steps }: Recording, sentences: string[]): string =>
  steps.map((moves, at) => `\n[[step]]\nsay = ${quoted(sentences[at] ?? "")}\n${moves}`).join("");

export function recorder(
  lang: Lang,
  steps: string[],
  sentences: string[],
  on: { type(step: number, text: string): void; finish(): void; discard(): void; appends: boolean },
) {
  const say = WORDS[lang];
  const step = (moves: string, at: number) => html`<li>
    <code>${moves}</code>
    <input aria-label=${say.sentence(at + 1)} placeholder=${say.sentence(at + 1)}
      .value=${live(sentences[at] ?? "")} @input=${onValue((text) => on.type(at, text))} />
  </li>`;
  return html`<section class="panel recorder" aria-labelledby="recording">
    <h2 id="recording">${say.recording}</h2>
    <p class="muted">${say.hint}</p>
    <ol>${steps.map(step)}</ol>
    <div class="row">
      <button class="primary" ?disabled=${steps.length === 0} @click=${on.finish}>${on.appends ? say.append : say.create}</button>
      <button @click=${on.discard}>${say.discard}</button>
    </div>
  </section>`;
}
