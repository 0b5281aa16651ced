// The run as files: its diagram, its events and its moves.

import { html } from "lit";
import { saveFile } from "../core/save-file.ts";
import { startJob } from "../core/worker.ts";
import type { Scene } from "../parts/scene.ts";
import { flaws } from "../parts/side.ts";
import { stageToSvg } from "./offscreen-stage.ts";
import { rasterize } from "./raster.ts";
import { WORDS } from "./words.ts";

/** Pixels for each unit of the diagram. */
const PNG_SCALE = 2;

const named = ({ view }: Scene) => `${view.title.slice(0, 50)} ${view.step}`;

function diagram(scene: Scene): SVGSVGElement {
  const { view, lang } = scene;
  const [side, other] = view.sides;
  const step = view.step > 0 ? WORDS[lang].step(view.step) : WORDS[lang].start;
  const headline = html`<h3>${view.title}</h3><span class="muted">${step}</span>
    ${side && !other ? flaws(scene, side) : ""}`;
  return stageToSvg(scene, headline);
}

export const saveSvg = (scene: Scene): void =>
  saveFile(named(scene), "svg", new XMLSerializer().serializeToString(diagram(scene)));

export async function savePng(scene: Scene): Promise<void> {
  saveFile(named(scene), "png", await rasterize(diagram(scene), PNG_SCALE).convertToBlob());
}

export async function saveEvents(scene: Scene): Promise<void> {
  const over = new AbortController();
  const pages: Blob[] = [];
  try {
    const run = await startJob(over.signal, "run", scene.player.core.save(false));
    for (;;) {
      const page = await run.call("events", pages.length, scene.lang);
      if (page === undefined) break;
      pages.push(new Blob([page]));
    }
  } finally {
    over.abort();
  }
  saveFile(named(scene), "csv", ...pages);
}

export const saveRun = (scene: Scene): void =>
  saveFile(named(scene), "toml", scene.player.core.save(true));
