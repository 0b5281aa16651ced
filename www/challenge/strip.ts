// The challenge on screen: the task, how the attempt stands, and what to do next.

import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Goal } from "../core/worker.ts";
import { colourBeliefs } from "../parts/belief.ts";
import { mount } from "../parts/mount.ts";
import type { Scene } from "../parts/scene.ts";
import css from "./challenge.css?inline";
import type { ChallengeReferee } from "./referee.ts";
import { handIn } from "./solution.ts";
import { WORDS } from "./words.ts";

export function strip(referee: ChallengeReferee) {
  const mounted = mount(css, {
    onMount: () => referee.coach.prove(),
    onUnmount: () => referee.coach.cancel(),
  });
  return (scene: Scene) => {
    const { attempt, goal } = referee.status;
    const ending = attempt?.over ? (attempt.met ? "solved" : "failed") : "";
    referee.coach.redraw = () => scene.set({});
    return html`<section class="panel strip challenge ${ending}" aria-label=${WORDS[scene.lang].title} ${ref(mounted)}>
      <p class="message" aria-live="polite">${message(scene, referee)}</p>
      <div class="facts">
        <ul class="row goal">${goal.map((part) => goalPart(scene, part))}</ul>
        <div class="row tally">${scoreboard(scene, referee)}<slot name="end" ?hidden=${ending !== "solved"}></slot></div>
      </div>
      <div class="row buttons">${buttons(scene, referee)}</div>
    </section>`;
  };
}

function message({ player, lang }: Scene, { status, coach }: ChallengeReferee) {
  const say = WORDS[lang];
  const { attempt, foul, moral } = status;
  const problem = foul ?? coach.error?.[lang];
  if (problem) return html`<span class="error">${problem}</span>`;
  if (attempt?.over && !attempt.met) return say.failed;
  if (attempt?.over) {
    const verdict = attempt.score === coach.proof?.best ? say.perfect : say.solved;
    return html`<b>${verdict(attempt.score)}</b> ${colourBeliefs(moral)}`;
  }
  if (!coach.hintState) return colourBeliefs(status.say);
  const { text = say.thinking, moves = [] } = coach.hintState.hint ?? {};
  return html`<span class="badge">${say.hint}</span> ${colourBeliefs(text)}
    ${moves.length > 0 ? html`<button @click=${() => player.play(...moves)}>${say.follow}</button>` : ""}`;
}

function goalPart({ lang }: Scene, { text, met }: Goal) {
  const state = met ? WORDS[lang].met : WORDS[lang].unmet;
  return html`<li class=${met ? "met" : ""} title=${state}>
    <b role="img" aria-label=${state}>${met ? "✓" : "○"}</b> ${text}
  </li>`;
}

function scoreboard({ view, lang }: Scene, { status, coach: { proof } }: ChallengeReferee) {
  const say = WORDS[lang];
  const { attempt, bounds } = status;
  const figure = (label: string, value: unknown, note = "") =>
    html`<span title=${note}>${label} <b>${value}</b></span>`;
  const best =
    proof && proof.best === undefined
      ? html`<span class="error">${proof.lost ? say.impossible : say.unproved}</span>`
      : figure(say.best, proof?.best ?? "…", say.proved);
  const allowed = (["drops", "copies", "late"] as const).filter((name) => bounds[name] > 0);
  return html`${figure(say.score, attempt?.score ?? 0, say.scoring)}${best}
    ${allowed.map((name) => figure(say[name], (attempt?.left ?? bounds)[name]))}
    <span>${say.tick(view.sides[0]?.now ?? 0, bounds.until)}</span>`;
}

function buttons(scene: Scene, { status, coach }: ChallengeReferee) {
  const { player, autoplay, lang } = scene;
  const say = WORDS[lang];
  const { attempt, foul, step, bounds, hint } = status;
  const button = (text: string, action: () => void, primary = false) =>
    html`<button class=${primary ? "primary" : ""} @click=${() => [autoplay.stop(), action()]}>${text}</button>`;
  const start = () => player.goto(0, step);
  if (!attempt) return button(foul ? say.again : say.begin, start, true);
  if (attempt.over)
    return html`${attempt.met ? button(say.copy, () => handIn(scene), true) : ""}${button(say.again, start, !attempt.met)}`;
  return html`${button(say.hint, () => coach.requestHint(hint))}${button(say.again, start)}
    ${button(say.finish, () => player.play(`until ${bounds.until}`), attempt.met)}`;
}
