// The stage: the chosen picture, once for each side of the run.

import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import type { SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { type Scene, sideName } from "../parts/scene.ts";
import { flaws, mixesDetectors } from "../parts/side.ts";
import { bench } from "./bench.ts";
import { lanes } from "./lanes/lanes.ts";
import { ledger } from "./ledger.ts";
import { ring } from "./ring.ts";

const STAGE = words("The run", "运行过程");

function pictures(scene: Scene) {
  const { view, player, viewport } = scene;
  const { picture } = player;
  if (picture === "bench") return bench(scene);
  const side = (side: SideView, index: number) => {
    // Both sides are alike in size, so one is measured.
    const measured = ref(index === 0 ? viewport.watch : undefined);
    const title = html`<h3><b class="badge">${sideName(scene.lang, index)}</b><span>${side.title}</span>${mixesDetectors(view) ? html`<span class="badge detector">${side.protocol}</span>` : ""}${flaws(scene, side)}</h3>`;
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
