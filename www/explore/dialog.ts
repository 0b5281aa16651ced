// "Try every order": the bounds, the outcomes, and the questions.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import type { Lang, View } from "../core/engine.ts";
import type { Findings, FoundAnswer, FoundRun } from "../core/worker.ts";
import { prose } from "../screen/belief.ts";
import { select } from "../screen/fields.ts";
import { onEnter, onValue } from "../screen/gestures.ts";
import { type Dialog, nameOf, type Scene } from "../screen/scene.ts";
import css from "./explore.css?inline";
import { type Found, playFound } from "./found.ts";
import { Inquiry } from "./inquiry.ts";
import { mount } from "./mount.ts";
import { TITLE } from "./open.ts";
import { BOUNDS } from "./typed.ts";
import { WORDS } from "./words.ts";

const MODES = ["ever", "always", "finally"] as const;

/** Plays the run that `pick` finds among the findings. */
type Play = (pick: (findings: Findings) => Found | undefined) => void;

/** An inquiry lasts while its moment is on screen. */
const inquiries = new WeakMap<View, Inquiry>();

/** Takes a first look before the click, since starting a worker takes longer than most searches. */
export function anticipate({ player, set }: Scene): Inquiry {
  let inquiry = inquiries.get(player.view);
  if (!inquiry) {
    inquiry = new Inquiry(player, () => set({}));
    inquiries.set(player.view, inquiry);
    inquiry.search();
  }
  return inquiry;
}

export function showExplorer(scene: Scene): void {
  const inquiry = anticipate(scene);
  const mounted = mount(css, { leave: () => inquiry.abandon() });
  const dialog: Dialog = (scene) => {
    const { lang } = scene;
    const { result, progress } = inquiry;
    const findings = result?.findings[lang];
    const play: Play = (pick) => {
      const [en, zh] = [result?.findings.en, result?.findings.zh].map((it) => it && pick(it));
      if (en && zh) playFound(scene, { en, zh }, inquiry.origin, dialog);
    };
    const body = html`<div class="explorer" ${ref(mounted)}>
      ${bounds(scene, inquiry)}${status(inquiry, lang)}
      ${
        findings
          ? html`<div class="columns" aria-busy=${Boolean(progress)}>
            ${outcomes(findings, lang, play)}${questions(scene, inquiry, findings, play)}
          </div>`
          : ""
      }
    </div>`;
    return { title: TITLE[lang], body };
  };
  inquiry.watch();
  scene.set({ dialog });
}

function bounds({ view, lang }: Scene, inquiry: Inquiry) {
  const say = WORDS[lang];
  const { typed, progress } = inquiry;
  const search = () => inquiry.search();
  const field = (name: (typeof BOUNDS)[number]) =>
    html`<label>${say[name]}
      <input name=${name} title=${name} inputmode="numeric" .value=${live(typed.bounds[name] ?? `${inquiry.bounds?.[name] ?? ""}`)}
        @input=${onValue((value) => Object.assign(typed.bounds, { [name]: value }))} @keydown=${onEnter(search)} />
    </label>`;
  const sides = view.sides.map(({ title }, place): [boolean, string] => [place > 0, title]);
  const turn = (second: boolean) => {
    typed.second = second;
    search();
  };
  return html`<div class="row bounds">
    ${sides.length > 1 ? select(say.side, sides, typed.second, turn) : ""}${BOUNDS.map(field)}
    <button class="primary" @click=${search}>${say.search}</button>
    <button ?hidden=${!progress} @click=${() => inquiry.stop()}>${say.stop}</button>
  </div>`;
}

function status(inquiry: Inquiry, lang: Lang) {
  const { progress, result, fault } = inquiry;
  const say = WORDS[lang];
  const findings = result?.findings[lang];
  const wider = progress ? undefined : findings?.lesson_bounds;
  const counts = progress && say.searching(progress.states.toLocaleString("en"), progress.outcomes);
  return html`${fault ? html`<p class="error" role="alert">${fault[lang]}</p>` : ""}
    <div class="status">
      ${counts ? html`<p class="progress"><progress aria-label=${say.search}></progress> ${counts}</p>` : ""}
      <p role="status" class=${findings?.complete ? "" : "suspect"}>${progress ? "" : findings?.verdict}</p>
      ${wider ? html`<button @click=${() => inquiry.searchWithin(wider)}>${say.widen}</button>` : ""}
    </div>`;
}

function outcomes({ outcomes, found }: Findings, lang: Lang, play: Play) {
  const say = WORDS[lang];
  const outcome = ({ summary, details, moves, decided }: FoundRun, place: number) =>
    html`<li><button @click=${() => play((it) => ({ run: it.outcomes[place] }))}>
      <b>${summary}</b>
      ${details.map((detail) => html`<span>${prose(detail)}</span>`)}
      <span class="muted">${decided === undefined ? say.undecided : html`<code>${moves[decided]}</code> ${say.decides}`}</span>
    </button></li>`;
  return html`<section class="outcomes">
    <h4>${say.outcomes} <span class="muted">${outcomes.length > 0 ? say.invite : ""}</span></h4>
    <ol>${outcomes.map(outcome)}</ol>
    ${found > outcomes.length ? html`<p class="muted">${say.more(found - outcomes.length)}</p>` : ""}
  </section>`;
}

function questions(scene: Scene, inquiry: Inquiry, { answers }: Findings, play: Play) {
  const { view, lang } = scene;
  const say = WORDS[lang];
  const { draft } = inquiry.typed;
  const typed = inquiry.result?.questions ?? [];
  const answer = ({ question, answer, run }: FoundAnswer, place: number) => {
    const own = typed[place - answers.length + typed.length];
    const forget = () => inquiry.search(typed.filter((it) => it !== own));
    return html`<li>
      <p><b>${question}</b> <span class=${run ? "" : "muted"}>${answer}</span></p>
      ${run ? html`<button @click=${() => play((it) => it.answers[place])}>${say.show}</button>` : ""}
      ${own ? html`<button aria-label=${say.forget} title=${say.forget} @click=${forget}>✕</button>` : ""}
    </li>`;
  };
  const modes = MODES.map((mode): [typeof draft.mode, string] => [mode, say[mode]]);
  const example = `${nameOf(scene, view.focus ? 0 : 1)} sees ${nameOf(scene, view.focus)} suspect`;
  const amend = (change: Partial<typeof draft>) => {
    inquiry.typed.draft = { ...inquiry.typed.draft, ...change };
  };
  const ask = () => {
    amend({ about: inquiry.typed.draft.about.trim() || example });
    inquiry.search([...typed, inquiry.typed.draft]);
  };
  return html`<section class="answers">
    <h4>${say.questions}</h4>
    <ol>${answers.map(answer)}</ol>
    <div class="row">
      ${select(say.mode, modes, draft.mode, (mode) => amend({ mode }))}
      <input aria-label=${say.claim} placeholder=${example} autocapitalize="off" spellcheck="false"
        .value=${live(draft.about)} @input=${onValue((about) => amend({ about }))} @keydown=${onEnter(ask)} />
      <button @click=${ask}>${say.ask}</button>
    </div>
  </section>`;
}
