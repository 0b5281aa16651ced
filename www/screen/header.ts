// The lesson's name, the rules in force, and the ways to look at the run.

import { html } from "lit";
import type { Picture } from "../core/engine.ts";
import { GLOBAL_VIEW, PICTURES } from "../core/player.ts";
import { nextLang, words } from "../core/words.ts";
import { help } from "../dialogs/help.ts";
import { addMachine, reseed, showSetup } from "../dialogs/setup.ts";
import { exploreButton } from "../explore/open.ts";
import type { Scene } from "../parts/scene.ts";
import { select } from "../parts/select.ts";
import { flaws, mixesDetectors, setting } from "../parts/side.ts";

const WORDS = words(
  {
    picture: "Picture",
    lanes: "Lanes",
    ring: "Ring",
    ledger: "Costs",
    bench: "Merge bench",
    eyes: "Point of view",
    truth: "See all",
    through: (node: string) => `${node}’s eyes`,
    setup: "Setup",
    seed: "seed",
    reseed: "New seed",
    add: "Add a machine",
    other: "中文",
    share: "Share",
    full: "Full screen",
    help: "Help",
    lab: "‹ Lab",
  },
  {
    picture: "视图",
    lanes: "时间线",
    ring: "环形图",
    ledger: "开销",
    bench: "合并台",
    eyes: "视角",
    truth: "全局视角",
    through: (node: string) => `${node} 的视角`,
    setup: "设置",
    seed: "种子",
    reseed: "换个种子",
    add: "添加机器",
    other: "English",
    share: "分享",
    full: "全屏",
    help: "帮助",
    lab: "‹ 实验室",
  },
);

const SYMBOLS = {
  T: "period",
  d: "ping_timeout",
  k: "helpers",
  Δ: "suspicion_timeout",
  b: "piggyback_limit",
  R: "retransmits",
  fanout: "fanout",
  fail_after: "fail_after",
  forget_after: "forget_after",
};

/** What the sides have in common. */
function rulesInForce(scene: Scene) {
  const { view, lang } = scene;
  const say = WORDS[lang];
  const [side] = view.sides;
  if (!side) return "";
  const shared = (key: string) => view.sides.every((it) => setting(it, key) === setting(side, key));
  // A script names the numbers that it needs.
  const unscripted = view.sandbox || scene.player.branched;
  const symbols = Object.entries(SYMBOLS).filter(
    ([, key]) => unscripted && shared(key) && setting(side, key),
  );
  const seeded = view.sandbox || !side.scripted;
  const protocols = [...new Set(view.sides.map((it) => it.protocol))];
  const named = protocols.length === 1 || mixesDetectors(view);
  const growable = view.sandbox && view.eyes === undefined && side.commands.includes("join");
  return html`<button class="rulebook" title=${say.setup} @click=${() => showSetup(scene)}>
      ${view.sandbox ? `${say.setup}: ` : ""}${named ? protocols.join(" | ") : say.setup}
    </button>
    ${view.sides.length === 1 ? flaws(scene, side) : ""}
    ${seeded ? html`<span class="muted seed">${say.seed} ${setting(side, "seed")}</span>` : ""}
    ${view.sandbox ? html`<button @click=${() => reseed(scene)}>${say.reseed}</button>` : ""}
    ${growable ? html`<button @click=${() => addMachine(scene)}>${say.add}</button>` : ""}
    <span class="muted symbols">
      <span>${symbols.map(([symbol, key]) => `${symbol} ${setting(side, key)}`).join(" · ")}</span>
    </span>`;
}

export function header(scene: Scene) {
  const { view, player, lang } = scene;
  const say = WORDS[lang];
  const pictures = PICTURES.map((picture): [Picture, string] => [picture, say[picture]]);
  const eyes = view.nodes.map((name, node): [number, string] => [node, say.through(name)]);
  return html`<header class="top">
    <slot name="start"></slot>
    ${scene.toLab ? html`<button @click=${scene.toLab}>${say.lab}</button>` : ""}
    <h2 title=${view.title}>${view.title}</h2>
    ${rulesInForce(scene)}
    <span class="tools">
      ${exploreButton(scene)}
      ${select(say.picture, pictures, player.picture, (picture) => player.updateView({}, picture))}
      ${select(say.eyes, [[GLOBAL_VIEW, say.truth], ...eyes], view.eyes ?? GLOBAL_VIEW, (eyes) => player.updateView({ eyes }))}
      <button @click=${() => scene.share(scene)}>${say.share}</button>
      <button lang=${nextLang(lang)} @click=${() => scene.setLang(nextLang(lang))}>${say.other}</button>
      <button class="full" aria-label=${say.full} title=${say.full} @click=${scene.toggleFullScreen}>
        <svg viewBox="0 0 12 12" aria-hidden="true"><path d="M1 4V1h3M8 1h3v3M11 8v3H8M4 11H1V8" /></svg>
      </button>
      <button aria-label=${say.help} title=${say.help} @click=${() => scene.set({ dialog: help })}>?</button>
    </span>
  </header>`;
}
