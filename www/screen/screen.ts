// The whole screen: header, stage, narration and transport.

import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import type { SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { dialog } from "../dialogs/dialog.ts";
import { lanes } from "../lanes/lanes.ts";
import { bench } from "../pictures/bench.ts";
import { ledger } from "../pictures/ledger.ts";
import { ring } from "../pictures/ring.ts";
import { flaws, header } from "./header.ts";
import { narration } from "./narration.ts";
import { question } from "./question.ts";
import { queue } from "./queue.ts";
import { type Scene, sideName } from "./scene.ts";
import { transport } from "./transport.ts";

const STAGE = words("The run", "运行过程");

function pictures(scene: Scene) {
  const { view, player, room } = scene;
  const { picture } = player;
  if (picture === "bench") return bench(scene);
  const side = (side: SideView, place: number) => {
    // Both sides are alike in size, so one is measured.
    const measured = ref(place === 0 ? room.watch : undefined);
    const title = html`<h3><b class="badge">${sideName(scene.lang, place)}</b><span>${side.title}</span>${flaws(scene, side)}</h3>`;
    return html`<div class="side">
      ${view.sides.length > 1 ? title : ""}${{ lanes, ring, ledger }[picture](scene, side, measured)}
    </div>`;
  };
  return view.sides.map(side);
}

export function stage(scene: Scene) {
  const { view, autoplay, lang } = scene;
  return html`<section class="stage ${view.sides.length > 1 ? "paired" : ""} ${autoplay.playing ? "playing" : ""}"
    aria-label=${STAGE[lang]} .style="--nodes: ${view.nodes.length}; --tick: ${autoplay.tickMs}ms">
    ${pictures(scene)}
  </section>`;
}

export function screen(scene: Scene) {
  const { view, desk } = scene;
  const asking = view.question || (view.verdicts.length > 0 && !desk.chosen);
  return html`<div class="head">${header(scene)}${scene.player.referee?.strip(scene)}${desk.strip?.(scene)}</div>
    ${stage(scene)}
    ${narration(scene)}${asking ? question(scene) : queue(scene)}${transport(scene)}${dialog(scene)}`;
}
