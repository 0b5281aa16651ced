// Every way that four survivors can pick, so that a class can count the hits.

import { svg } from "lit";
import type { FirstTargets } from "../core/worker.ts";
import type { Viewport } from "../parts/viewport.ts";
import type { Words } from "./words.ts";

const NAMES = "ABCDE";

export function picks(all: FirstTargets[], viewport: Viewport, say: Words) {
  const key = [say.picksKey(all.filter(({ hit }) => hit).length, all.length), say.picksSeen];
  const columns = viewport.width < 560 ? 8 : 16;
  const top = 46;
  const [width, height] = [
    viewport.width / columns,
    ((viewport.height - top) * columns) / all.length,
  ];
  const most = Math.max(1, ...all.map(({ seen }) => seen));
  const fitted = (text: string) => Math.min(15, (14 * viewport.width) / viewport.widthOf(text));
  const box = ({ targets, hit, seen }: FirstTargets, index: number) => {
    const [x, y] = [(index % columns) * width, top + Math.floor(index / columns) * height];
    return svg`<g class="pick ${hit ? "hit" : ""}" transform="translate(${x} ${y})">
      <rect width=${width - 2} height=${height - 1.5} rx="2" />
      <path d="M0 ${height - 2.5}h${((width - 2) * seen) / most}" />
      <text class="middle" x=${width / 2 - 1} y=${height * 0.68} font-size=${Math.min(14, height * 0.68)}
        >${targets.map((node) => svg`<tspan class=${node === 0 ? "crashed" : ""}>${NAMES[node]}</tspan>`)}</text>
    </g>`;
  };
  return svg`${key.map((text, row) => svg`<text y=${15 + 20 * row} font-size=${fitted(text)}>${text}</text>`)}
    ${all.map(box)}`;
}
