// One node's whole table, and everything that can be done to it.

import { html } from "lit";
import type { SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { card } from "../parts/card.ts";
import { onEnter } from "../parts/gestures.ts";
import { closeDialog } from "../parts/modal.ts";
import { type Dialog, nameOf, type Scene } from "../parts/scene.ts";
import { select } from "../parts/select.ts";
import { isCut } from "../parts/side.ts";

const WORDS = words(
  {
    title: (node: string) => `Node ${node}`,
    join: (via: string) => `Join via ${via}`,
    leave: "Leave the group",
    crash: "Crash",
    restart: "Restart",
    pause: "Pause",
    resume: "Resume",
    slow: "Slow by 5",
    prompt: "No longer slow",
    isolate: "Cut off from all",
    healAll: "Heal every link",
    peer: "Toward",
    probe: "Probe",
    sync: "Sync",
    cut: "Cut the link",
    heal: "Heal the link",
    watch: "Watch this member",
    eyes: "See through its eyes",
    typed: "Or type any move",
  },
  {
    title: (node: string) => `节点 ${node}`,
    join: (via: string) => `经 ${via} 加入`,
    leave: "退出集群",
    crash: "崩溃",
    restart: "重启",
    pause: "暂停",
    resume: "恢复",
    slow: "变慢 5 个时刻",
    prompt: "不再变慢",
    isolate: "与所有节点断开",
    healAll: "修复所有链路",
    peer: "对象",
    probe: "探测",
    sync: "同步",
    cut: "断开链路",
    heal: "修复链路",
    watch: "关注这个成员",
    eyes: "切到它的视角",
    typed: "或者输入任意操作",
  },
);

function controls(scene: Scene, side: SideView, node: number) {
  const { view, ui, player, lang } = scene;
  const say = WORDS[lang];
  const name = nameOf(scene, node);
  const peers = [...view.nodes.entries()].filter(([index]) => index !== node);
  const inGroup = (index: number) => index !== node && side.cards[index]?.status !== "outside";
  const usual = [view.focus, ...view.nodes.keys()].find(inGroup) ?? peers[0]?.[0];
  const peer = Number(ui.fields?.peer ?? usual);
  const other = nameOf(scene, peer);
  const { lag = 0 } = side.cards[node] ?? {};
  const done = (action: () => void) => {
    action();
    if (!player.error) closeDialog(scene);
  };
  const play = (move: string) => done(() => player.play(move));
  const button = (text: string, move: string) =>
    html`<button @click=${() => play(move)}>${text}</button>`;
  // The core says which moves the detector and the node's status allow.
  const ifAllowed = (text: string, move: string) =>
    player.core.allows(move, view.sides.indexOf(side) === 1, view.eyes) ? button(text, move) : "";
  return html`<div class="stack">
    <div class="row">
      <label>${say.peer} ${select(say.peer, peers, peer, (peer) => scene.set({ fields: { peer: `${peer}` } }))}</label>
      ${ifAllowed(say.join(other), `join ${name} via ${other}`)}
      ${ifAllowed(say.probe, `probe ${name} ${other}`)}
      ${ifAllowed(say.sync, `sync ${name}->${other}`)}
      ${isCut(side, node, peer) ? button(say.heal, `heal ${name}->${other}`) : button(say.cut, `cut ${name}->${other}`)}
    </div>
    <div class="row">
      ${ifAllowed(say.crash, `crash ${name}`)}${ifAllowed(say.restart, `restart ${name}`)}
      ${ifAllowed(say.pause, `pause ${name}`)}${ifAllowed(say.resume, `resume ${name}`)}
      ${ifAllowed(say.leave, `leave ${name}`)}
      ${lag > 0 ? button(say.prompt, `slow ${name} by 0`) : button(say.slow, `slow ${name} by 5`)}
      ${button(say.isolate, `partition ${name} from ${peers.map(([, name]) => name).join(" ")}`)}
      ${side.cards.some((it) => it?.cut_from.length) ? button(say.healAll, "heal all") : ""}
    </div>
    <div class="row">
      <button @click=${() => done(() => player.updateView({ focus: node }))}>${say.watch}</button>
      <button @click=${() => done(() => player.updateView({ eyes: node }))}>${say.eyes}</button>
    </div>
    <label class="stack">${say.typed}
      <input placeholder="cut ${name}->${other}" autocapitalize="off" spellcheck="false" @keydown=${onEnter(play)} />
    </label>
    ${player.error ? html`<p class="error" role="alert">${player.error.plain[lang]}</p>` : ""}
  </div>`;
}

export function showNode(scene: Scene, shown: SideView, node: number): void {
  const index = scene.view.sides.indexOf(shown);
  const dialog: Dialog = (scene) => {
    const side = scene.view.sides[index] ?? shown;
    return {
      title: WORDS[scene.lang].title(nameOf(scene, node)),
      body: html`<div class="columns node">${card(scene, side, node, Infinity, showNode)}${controls(scene, side, node)}</div>`,
    };
  };
  scene.autoplay.stop();
  scene.set({ dialog });
  scene.player.error = undefined;
  scene.player.updateView({ opened: node });
}
