// The editor's drafts and files, and its verdict on the text.

import { html } from "lit";
import type { Lang } from "../core/engine.ts";
import { address } from "../core/route.ts";
import { select } from "../parts/select.ts";
import type { Preview } from "./preview.ts";
import { WORDS } from "./words.ts";

export interface Listed {
  id: string;
  title: string;
  time: number;
}

export function toolbar(
  lang: Lang,
  drafts: Listed[],
  on: Record<"fresh" | "save" | "remove", () => void> & {
    choose(id: string): void;
    open(file?: File): void;
    record?(): void;
  },
) {
  const say = WORDS[lang];
  const when = new Intl.DateTimeFormat(lang, { dateStyle: "short", timeStyle: "short" });
  const options = drafts.map(({ id, title, time }): [string, string] => [
    id,
    `${title.slice(0, 60) || say.untitled} · ${when.format(time)}`,
  ]);
  const pick = () => {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => on.open(input.files?.[0]);
    input.click();
  };
  return html`<header class="row">
    <a href=${address({ lang })}>${say.home}</a>
    <h1>${say.title}</h1>
    <label><span class="muted">${say.drafts}</span> ${select(say.drafts, options, drafts[0]?.id ?? "", on.choose)}</label>
    <button @click=${on.fresh}>${say.fresh}</button>
    <button @click=${pick}>${say.open}</button>
    <button @click=${on.remove}>${say.remove}</button>
    <button ?disabled=${!on.record} @click=${on.record}>${say.record}</button>
    <button class="primary" @click=${on.save}>${say.save}</button>
  </header>`;
}

export function verdict(
  lang: Lang,
  { error, state }: Preview,
  on: { goToLine(line: number): void; update(): void },
) {
  const say = WORDS[lang];
  const line = error?.line;
  const update = html`${state === "held" ? say.held : say.large} <button @click=${on.update}>${say.update}</button>`;
  return html`<p class="verdict" role="status">
    ${line ? html`<button @click=${() => on.goToLine(line)}>${say.line(line)}</button>` : ""}
    ${error ? html`<span class="error">${error[lang]}</span>` : state === "waiting" || state === "held" ? update : html`<span class=${state}>✓ ${say.good}</span>`}
  </p>`;
}
