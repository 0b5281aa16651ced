// The live cluster's picture, its legend, and what can be done to it.

import { html } from "lit";
import { select } from "../parts/select.ts";
import type { LiveCluster } from "./live.ts";
import { digits, type Words } from "./words.ts";

const SPEEDS = [1, 2, 5, 10, 50];

/** The colours of the legend, as the theme has them now. */
export function coloursOf(root: ParentNode): number[] {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  return [...root.querySelectorAll(".shades i")].map((swatch) => {
    if (!context) return 0;
    context.fillStyle = getComputedStyle(swatch).backgroundColor;
    context.fillRect(0, 0, 1, 1);
    return new DataView(context.getImageData(0, 0, 1, 1).data.buffer).getUint32(0) >>> 8;
  });
}

export function actions(cluster: LiveCluster, say: Words) {
  const { frame, watched } = cluster;
  const over = !frame || frame.over;
  const speeds = SPEEDS.map((speed): [number, string] => [speed, say.rate(speed)]);
  const setSpeed = (speed: number) => {
    cluster.speed = speed;
  };
  return html`<div class="row actions">
    <label>${say.watch} <input inputmode="numeric" autocomplete="off" .value=${String(watched)}
      @change=${({ target }: Event) => cluster.watch((target as HTMLInputElement).value)}></label>
    <button ?disabled=${over || !frame.running} @click=${() => cluster.crash()}>${say.crash}</button>
    <button ?hidden=${!frame?.joins} ?disabled=${over || (frame.running && !frame.leaves)}
      @click=${() => (frame?.running ? cluster.leave() : cluster.join())}
      >${frame?.running && frame.leaves ? say.leave : say.join}</button>
    <button ?disabled=${over} aria-pressed=${frame?.slow ?? false} title=${say.slowHint}
      @click=${() => cluster.slow(!frame?.slow)}>${say.slow}</button>
    <button ?disabled=${over} @click=${() => cluster.cut(!frame?.island)}
      >${frame?.island ? say.mend : say.cut(Math.min(frame?.cut_from ?? watched, watched), watched)}</button>
    <button ?hidden=${!frame?.joins} ?disabled=${over} @click=${() => cluster.addNode()}>${say.add}</button>
    <span class="memory muted">${frame ? `${frame.mebibytes} MiB` : ""}</span>
    ${select(say.speed, speeds, cluster.speed, setSpeed)}
  </div>`;
}

export function pixels(cluster: LiveCluster, say: Words) {
  const { width, height, watched, frame } = cluster;
  const point = ({ clientX, clientY }: MouseEvent) => {
    const box = cluster.canvas.getBoundingClientRect();
    const column = Math.floor(((clientX - box.left) / box.width) * width);
    const row = Math.floor(((clientY - box.top) / box.height) * height);
    cluster.watch(String(Math.max(0, Math.min(cluster.nodes - 1, row * width + column))));
  };
  const [x, y] = [((watched % width) + 0.5) / width, (Math.floor(watched / width) + 0.5) / height];
  return html`<div class="pixels">
    <div class="field">
      <div role="img" aria-label=${say.pixels(watched)} @click=${point}
        .style=${`--shape:${width / height};--x:${x};--y:${y}`}>${cluster.canvas}</div>
    </div>
    <ul class="shades">
      ${say.legend.map((name, index) => html`<li><span><i></i>${name}</span><b>${digits(frame?.counts[index] ?? 0)}</b></li>`)}
    </ul>
  </div>`;
}
