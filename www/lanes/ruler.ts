// The ticks along the top, and the line of the present.

import { svg } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { words } from "../core/words.ts";
import { at, drawLabel, Layout, label } from "./labels.ts";
import { HEAD, type Sheet } from "./sheet.ts";

const NOW = words("now", "现在");

export function ruler({ scene, side, axis, layout }: Sheet) {
  const { room, lang, desk } = scene;
  const { width, height } = room;
  const strip = new Layout([0, 0, width, HEAD]);
  const pill = (text: string, x: number) => {
    const words = label(room, [{ text }], [8, 2.5]);
    const inset = words.width / 2 + 2;
    return strip.place([[words, [Math.max(inset, Math.min(width - inset, x)), HEAD / 2], 0]], 1);
  };
  const now = axis.x(side.now);
  const landing = desk.landing && pill(desk.landing.text, desk.landing.x);
  const present = pill(`${NOW[lang]} ${side.now}`, now);
  layout.avoid(
    [
      [now, 0],
      [now, height],
    ],
    0.6,
  );

  const ticks = axis.marks().map((tick) => {
    const words = label(room, [{ text: `${tick}` }], [3, 0]);
    return { tick, shown: strip.place([[words, [axis.x(tick), HEAD / 2], 0]], 1) };
  });
  ticks.sort((a, b) => a.tick - b.tick);
  const mark = ({ tick, shown }: (typeof ticks)[number]) =>
    svg`<g class="tick" data-tick=${tick} .style=${at([axis.x(tick), 0])}>
      <path d="M0 ${HEAD}V${height}" />${shown ? svg`<text y=${HEAD / 2 + 5}>${tick}</text>` : ""}
    </g>`;
  return svg`<rect class="future" .style=${at([now, 0])} width=${width} height=${height} />
    ${repeat(ticks, ({ tick }) => tick, mark)}
    <g class="now"><path .style=${at([now, 0])} d="M0 ${HEAD - 5}V${height}" />${drawLabel(present, room)}</g>
    <g class="now">${drawLabel(landing, room)}</g>`;
}
