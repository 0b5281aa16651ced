// The ticks along the top, and the line of the present.

import { svg } from "lit";
import { words } from "../../core/words.ts";
import { Layout, label } from "../../drawing/labels.ts";
import { drawLabel } from "../../drawing/path-batch.ts";
import { type Diagram, RULER_HEIGHT } from "./diagram.ts";

const NOW = words("now", "现在");

export function ruler({ scene, side, axis, layout }: Diagram) {
  const { viewport, lang, ui } = scene;
  const { width, height } = viewport;
  const strip = new Layout([0, 0, width, RULER_HEIGHT]);
  const pill = (text: string, x: number) => {
    const words = label(viewport, [{ text }], [8, 2.5]);
    const inset = words.width / 2 + 2;
    return strip.place(
      [[words, [Math.max(inset, Math.min(width - inset, x)), RULER_HEIGHT / 2], 0]],
      1,
    );
  };
  const now = axis.x(side.now);
  const landing = ui.landing && pill(ui.landing.text, ui.landing.x);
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
    const words = label(viewport, [{ text: `${tick}` }], [3, 0]);
    return strip.place([[words, [axis.x(tick), RULER_HEIGHT / 2], 0]], 1);
  });
  const number = (tick: number) =>
    svg`<text data-tick=${tick} x=${axis.x(tick)} y=${RULER_HEIGHT / 2 + 5}>${tick}</text>`;
  return svg`<path class="future" d="M${now} 0h${2 * width}V${height}H${now}z" />
    <g class="ticks"><path d=${ticks.map((tick) => `M${axis.x(tick)} ${RULER_HEIGHT}V${height}`).join("")} />${numbered.map(number)}</g>
    <g class="now"><path d="M${now} ${RULER_HEIGHT - 5}V${height}" />${drawLabel(present, viewport)}${drawLabel(landing, viewport)}</g>`;
}
