// The setup, as the form that the core supplies. Changing it starts a sandbox run.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Field, SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { onEnter, onValue } from "../parts/gestures.ts";
import type { Dialog, Scene } from "../parts/scene.ts";
import { select } from "../parts/select.ts";

const WORDS = words(
  {
    title: "Setup",
    sides: "Show the setup of",
    restart: "Start again with this setup",
    spares: "Add spare machines",
    whySpares:
      "A machine joins from the spare names that start outside the group. Start again with these, and then add one whenever you like.",
    sandbox: "Try this setup in the sandbox",
  },
  {
    title: "设置",
    sides: "显示哪一侧的设置",
    restart: "按此设置重新开始",
    spares: "添加备用机器",
    whySpares: "新机器从起初位于集群外的备用节点中加入。先按此设置重新开始，之后就可以随时添加。",
    sandbox: "在沙盒中试用此设置",
  },
);

/** Setup keys, with their values as they are typed. */
type Texts = Record<string, string>;

const textsOf = (side: SideView): Texts => Object.fromEntries(side.setup);

const formOf = ({ player, lang }: Scene, original: Texts, typed: Texts) =>
  player.engine.setup_form(Object.entries(original).flat(), Object.entries(typed).flat(), lang);

const problem = (field: Field) =>
  field.problem ? html`<span class="error" role="alert">${field.problem}</span>` : "";

/** `ui.fields` holds what has been typed over `original`. */
function setup(scene: Scene, original: Texts, explainSpares: boolean): ReturnType<Dialog> {
  const { view, ui, lang } = scene;
  const say = WORDS[lang];
  const { fields, lesson, spares } = formOf(scene, original, ui.fields ?? {});
  const groups = fields.filter((field) => field.multiple);
  const type = (key: string) => (text: string) =>
    scene.set({ fields: { ...ui.fields, [key]: text } });
  // After another choice, the ticked boxes count as untouched, so those that no longer fit are cleared.
  const choose = (key: string) => (word: string) => {
    const ticked = Object.fromEntries(groups.map((group) => [group.key, group.text]));
    const typed = Object.entries(ui.fields ?? {}).filter(([name]) => !(name in ticked));
    edit(scene, { ...original, ...ticked }, { ...Object.fromEntries(typed), [key]: word });
  };
  const start = () => lesson && scene.open(lesson);

  const single = (field: Field) => {
    const { key, label, text, choices } = field;
    const control =
      choices.length > 0
        ? select(label, choices, text, choose(key))
        : html`<input .value=${live(text)} aria-invalid=${Boolean(field.problem)} spellcheck="false"
            @input=${onValue(type(key))} @keydown=${onEnter(start)} />`;
    return html`<label data-key=${key}><span>${label}</span>${control}${problem(field)}</label>`;
  };
  const group = (field: Field) => {
    const on = field.text.split(" ").filter(Boolean);
    const box = ([word, label]: [string, string]) => {
      const toggled = on.includes(word) ? on.filter((it) => it !== word) : [...on, word];
      return html`<label title=${word}><input type="checkbox" value=${word} .checked=${live(on.includes(word))}
        @change=${() => type(field.key)(toggled.join(" "))} /> ${label}</label>`;
    };
    return html`<fieldset data-key=${field.key}>
      <legend>${field.label}</legend>${field.choices.map(box)}${problem(field)}
    </fieldset>`;
  };
  const side = (side: SideView) =>
    html`<button @click=${() => edit(scene, textsOf(side))}>${side.title || side.protocol}</button>`;

  const addSpares = () => scene.set({ fields: { ...ui.fields, ...Object.fromEntries(spares) } });

  const body = html`${explainSpares ? html`<p class="note">${say.whySpares}</p>` : ""}
    ${view.sides.length > 1 ? html`<div class="row">${say.sides} ${view.sides.map(side)}</div>` : ""}
    <div class="setup">${repeat(
      fields.filter((field) => !field.multiple),
      (field) => field.key,
      single,
    )}</div>
    ${groups.map(group)}
    <div class="row">
      <button class="primary" ?disabled=${!lesson} @click=${start}>${view.sandbox ? say.restart : say.sandbox}</button>
      ${spares.length > 0 ? html`<button @click=${addSpares}>${say.spares}</button>` : ""}
    </div>`;
  return { title: say.title, body };
}

const edit = ({ set }: Scene, original: Texts, typed: Texts = {}, explainSpares = false): void =>
  set({ dialog: (scene) => setup(scene, original, explainSpares), fields: typed });

export function showSetup(scene: Scene): void {
  const side = scene.view.sides.at(-1);
  scene.autoplay.stop();
  if (side) edit(scene, textsOf(side));
}

export function reseed(scene: Scene): void {
  const [side] = scene.view.sides;
  const seed = `${scene.player.engine.fresh_seed()}`;
  const lesson = side && formOf(scene, textsOf(side), { seed }).lesson;
  if (lesson) scene.open(lesson);
}

/** Lets a spare machine join, and watches it. With none left, it offers a setup that has some. */
export function addMachine(scene: Scene): void {
  const [side] = scene.view.sides;
  if (side?.next_join) {
    const [newcomer, move] = side.next_join;
    scene.player.play(move);
    scene.player.updateView({ focus: newcomer });
  } else if (side) {
    const { spares } = formOf(scene, textsOf(side), {});
    scene.autoplay.stop();
    edit(scene, textsOf(side), Object.fromEntries(spares), spares.length > 0);
  }
}
