// "Try every order": the bounds, the outcomes, and the questions.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import type { Lang, View } from "../core/engine.ts";
import type { Findings, FoundAnswer, FoundRun } from "../core/worker.ts";
import { colourBeliefs } from "../parts/belief.ts";
import { onEnter, onValue } from "../parts/gestures.ts";
import { mount } from "../parts/mount.ts";
import { type Dialog, nameOf, type Scene } from "../parts/scene.ts";
import { select } from "../parts/select.ts";
import css from "./explore.css?inline";
import { type Found, playFound } from "./found.ts";
import { TITLE } from "./open.ts";
import { BOUNDS } from "./search-form.ts";
import { SearchSession } from "./search-session.ts";
import { WORDS } from "./words.ts";

const MODES = ["ever", "always", "finally"] as const;

/** Plays the run that `pick` finds among the findings. */
type Play = (pick: (findings: Findings) => Found | undefined) => void;

/** A session lasts while its view is on screen. */
const sessions = new WeakMap<View, SearchSession>();

/** Starts a short search before the click: starting a worker takes longer than most searches. */
export function searchAhead({ player, set }: Scene): SearchSession {
  let session = sessions.get(player.view);
  if (!session) {
    session = new SearchSession(player, () => set({}));
    sessions.set(player.view, session);
    session.search();
  }
  return session;
}

export function showExplorer(scene: Scene): void {
  const session = searchAhead(scene);
  const mounted = mount(css, { onUnmount: () => session.abort() });
  const dialog: Dialog = (scene) => {
    const { lang } = scene;
    const { result, progress } = session;
    const findings = result?.findings[lang];
    const play: Play = (pick) => {
      const [en, zh] = [result?.findings.en, result?.findings.zh].map((it) => it && pick(it));
      if (en && zh) playFound(scene, { en, zh }, session.origin, dialog);
    };
    const body = html`<div class="explorer" ${ref(mounted)}>
      ${bounds(scene, session)}${status(session, lang)}
      ${
        findings
          ? html`<div class="columns" aria-busy=${Boolean(progress)}>
            ${outcomes(findings, lang, play)}${questions(scene, session, findings, play)}
          </div>`
          : ""
      }
    </div>`;
    return { title: TITLE[lang], body };
  };
  session.show();
  scene.set({ dialog });
}

function bounds({ view, lang }: Scene, session: SearchSession) {
  const say = WORDS[lang];
  const { form, progress } = session;
  const search = () => session.search();
  const field = (name: (typeof BOUNDS)[number]) =>
    html`<label>${say[name]}
      <input name=${name} title=${name} inputmode="numeric" .value=${live(form.bounds[name] ?? `${session.bounds?.[name] ?? ""}`)}
        @input=${onValue((value) => Object.assign(form.bounds, { [name]: value }))} @keydown=${onEnter(search)} />
    </label>`;
  const sides = view.sides.map(({ title }, index): [boolean, string] => [index > 0, title]);
  const chooseSide = (second: boolean) => {
    form.second = second;
    search();
  };
  return html`<div class="row bounds">
    ${sides.length > 1 ? select(say.side, sides, form.second, chooseSide) : ""}${BOUNDS.map(field)}
    <button class="primary" @click=${search}>${say.search}</button>
    <button ?hidden=${!progress} @click=${() => session.stop()}>${say.stop}</button>
  </div>`;
}

function status(session: SearchSession, lang: Lang) {
  const { progress, result, error } = session;
  const say = WORDS[lang];
  const findings = result?.findings[lang];
  const wider = progress ? undefined : findings?.lesson_bounds;
  const counts = progress && say.searching(progress.states.toLocaleString("en"), progress.outcomes);
  return html`${error ? html`<p class="error" role="alert">${error[lang]}</p>` : ""}
    <div class="status">
      ${counts ? html`<p class="progress"><progress aria-label=${say.search}></progress> ${counts}</p>` : ""}
      <p role="status" class=${findings?.complete ? "" : "suspect"}>${progress ? "" : findings?.verdict}</p>
      ${wider ? html`<button @click=${() => session.searchWithin(wider)}>${say.widen}</button>` : ""}
    </div>`;
}

function outcomes({ outcomes, found }: Findings, lang: Lang, play: Play) {
  const say = WORDS[lang];
  const outcome = ({ summary, details, moves, decided }: FoundRun, index: number) =>
    html`<li><button @click=${() => play((it) => ({ run: it.outcomes[index] }))}>
      <b>${summary}</b>
      ${details.map((detail) => html`<span>${colourBeliefs(detail)}</span>`)}
      <span class="muted">${decided === undefined ? say.undecided : html`<code>${moves[decided]}</code> ${say.decides}`}</span>
    </button></li>`;
  return html`<section class="outcomes">
    <h4>${say.outcomes} <span class="muted">${outcomes.length > 0 ? say.invite : ""}</span></h4>
    <ol>${outcomes.map(outcome)}</ol>
    ${found > outcomes.length ? html`<p class="muted">${say.more(found - outcomes.length)}</p>` : ""}
  </section>`;
}

function questions(scene: Scene, session: SearchSession, { answers }: Findings, play: Play) {
  const { view, lang } = scene;
  const say = WORDS[lang];
  const { draft } = session.form;
  const asked = session.result?.questions ?? [];
  const answer = ({ question, answer, run }: FoundAnswer, index: number) => {
    const own = asked[index - answers.length + asked.length];
    const forget = () => session.search(asked.filter((it) => it !== own));
    return html`<li>
      <p><b>${question}</b> <span class=${run ? "" : "muted"}>${answer}</span></p>
      ${run ? html`<button @click=${() => play((it) => it.answers[index])}>${say.show}</button>` : ""}
      ${own ? html`<button aria-label=${say.forget} title=${say.forget} @click=${forget}>×</button>` : ""}
    </li>`;
  };
  const modes = MODES.map((mode): [typeof draft.mode, string] => [mode, say[mode]]);
  const example = `${nameOf(scene, view.focus ? 0 : 1)} sees ${nameOf(scene, view.focus)} suspect`;
  const editDraft = (change: Partial<typeof draft>) => {
    session.form.draft = { ...session.form.draft, ...change };
  };
  const ask = () => {
    editDraft({ about: session.form.draft.about.trim() || example });
    session.search([...asked, session.form.draft]);
  };
  return html`<section class="answers">
    <h4>${say.questions}</h4>
    <ol>${answers.map(answer)}</ol>
    <div class="row">
      ${select(say.mode, modes, draft.mode, (mode) => editDraft({ mode }))}
      <input aria-label=${say.claim} placeholder=${example} autocapitalize="off" spellcheck="false"
        .value=${live(draft.about)} @input=${onValue((about) => editDraft({ about }))} @keydown=${onEnter(ask)} />
      <button @click=${ask}>${say.ask}</button>
    </div>
  </section>`;
}
