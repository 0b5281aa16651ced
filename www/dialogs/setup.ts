// The setup: every key as a field. Changing it starts a sandbox run.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Fault, SideView } from "../core/engine.ts";
import { faultOf } from "../core/words.ts";
import { onEnter, onValue } from "../parts/gestures.ts";
import type { Dialog, Scene } from "../parts/scene.ts";
import { select } from "../parts/select.ts";
import {
  CHOICES,
  type Fields,
  fieldsOf,
  keyOnLine,
  sandboxWith,
  withTyped,
} from "./setup-fields.ts";
import { FLAWS, KEYS, WORDS } from "./setup-words.ts";

/** Why the core would refuse these fields, if it would. */
function whyRefused({ player }: Scene, fields: Fields): Fault | undefined {
  const source = sandboxWith(fields);
  try {
    new player.engine.Core(source).free();
    return undefined;
  } catch (error) {
    const fault = faultOf(error);
    return { ...fault, key: fault.key ?? keyOnLine(source, fault.line) };
  }
}

/** `ui.fields` holds what has been typed over `original`. */
function setup(scene: Scene, original: Fields): ReturnType<Dialog> {
  const { view, ui, player, lang } = scene;
  const say = WORDS[lang];
  const fields = withTyped(player.engine, original, ui.fields ?? {});
  const fault = whyRefused(scene, fields);
  const change = (key: string) => (value: string) => {
    const { flaws = original.flaws ?? "", ...others } = ui.fields ?? {};
    // Flaws that were ticked under one rulebook are only carried over to the next.
    if (key === "rules") edit(scene, { ...original, flaws }, { ...others, rules: value });
    else scene.set({ fields: { ...ui.fields, [key]: value } });
  };
  const start = () => !fault && scene.open(sandboxWith(fields));
  const cause = html`<span class="error" role="alert">${fault?.plain[lang]}</span>`;

  const field = ([key, meaning]: [string, string]) => {
    const [value = "", choices] = [fields[key], CHOICES[key]];
    const control = choices
      ? select(
          meaning,
          choices.map((it) => [it, it]),
          value,
          change(key),
        )
      : html`<input .value=${live(value)} aria-invalid=${fault?.key === key} spellcheck="false"
          @input=${onValue(change(key))} @keydown=${onEnter(start)} />`;
    return html`<label data-key=${key}><span>${meaning}</span>${control}${fault?.key === key ? cause : ""}</label>`;
  };
  const on = fields.flaws?.split(" ").filter(Boolean) ?? [];
  const flaw = ([flaw, effect]: [string, string]) => {
    const toggled = on.includes(flaw) ? on.filter((it) => it !== flaw) : [...on, flaw];
    return html`<label title=${flaw}><input type="checkbox" value=${flaw} .checked=${live(on.includes(flaw))}
      @change=${() => change("flaws")(toggled.join(" "))} /> ${effect}</label>`;
  };
  const side = (side: SideView) =>
    html`<button @click=${() => edit(scene, fieldsOf(side))}>${side.title}</button>`;

  const body = html`${view.sides.length > 1 ? html`<div class="row">${say.sides} ${view.sides.map(side)}</div>` : ""}
    <div class="setup">${Object.entries(KEYS[lang]).map(field)}</div>
    <fieldset data-key="flaws">
      <legend>${say.flaws}</legend>${Object.entries(FLAWS[lang]).map(flaw)}${fault?.key === "flaws" ? cause : ""}
    </fieldset>
    <div class="row">
      <button class="primary" ?disabled=${Boolean(fault)} @click=${start}>${view.sandbox ? say.restart : say.sandbox}</button>
      ${fault && !Object.hasOwn(fields, fault.key ?? "") ? cause : ""}
    </div>`;
  return { title: say.title, body };
}

const edit = ({ set }: Scene, original: Fields, typed: Fields = {}): void =>
  set({ dialog: (scene) => setup(scene, original), fields: typed });

export function showSetup(scene: Scene): void {
  const side = scene.view.sides.at(-1);
  scene.autoplay.stop();
  if (side) edit(scene, fieldsOf(side));
}

export function reseed({ view, player, open }: Scene): void {
  const [side] = view.sides;
  if (side) open(sandboxWith({ ...fieldsOf(side), seed: `${player.engine.fresh_seed()}` }));
}
