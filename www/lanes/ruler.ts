// The ticks along the top, and the line of the present.

import { svg } from "lit";
import { words } from "../core/words.ts";
import { drawLabel } from "./ink.ts";
import { Layout, label } from "./labels.ts";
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

  const ticks = axis.marks();
  const numbered = ticks.filter((tick) => {
    const words = label(room, [{ text: `${tick}` }], [3, 0]);
    return strip.place([[words, [axis.x(tick), HEAD / 2], 0]], 1);
  });
  const number = (tick: number) =>
    svg`<text data-tick=${tick} x=${axis.x(tick)} y=${HEAD / 2 + 5}>${tick}</text>`;
  return svg`<path class="future" d="M${now} 0h${2 * width}V${height}H${now}z" />
    <g class="ticks"><path d=${ticks.map((tick) => `M${axis.x(tick)} ${HEAD}V${height}`).join("")} />${numbered.map(number)}</g>
    <g class="now"><path d="M${now} ${HEAD - 5}V${height}" />${drawLabel(present, room)}${drawLabel(landing, room)}</g>`;
}
