// A packet's label and arrowhead, for the lanes and the ring alike.

import type { Arrow } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { beliefText } from "../parts/belief.ts";
import { nameOf, type Scene } from "../parts/scene.ts";
import {
  along,
  type Label,
  type LabelLine,
  label,
  type Placement,
  type Point,
  type Segment,
} from "./labels.ts";
import { polyline } from "./path-batch.ts";

const WORDS = words(
  { copy: "copy", records: (count: number) => `${count} records` },
  { copy: "副本", records: (count: number) => `${count} 条记录` },
);

const FRACTIONS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.14, 0.86];

/** A packet's label, from the fullest form to the barest. */
export function packetLabels(
  scene: Scene,
  { kind, probe, copy, updates, update_count }: Arrow,
): Label[] {
  const { lang, view, viewport } = scene;
  const name = [kind, probe, copy && WORDS[lang].copy].filter(Boolean).join(" ");
  const watched = updates.filter((it) => it.member === view.focus);
  const listed = update_count > 2 ? watched : updates;
  const lines: LabelLine[] = listed.map(({ member, belief }) => ({
    shapes: [belief.state],
    text: `${nameOf(scene, member)} ${beliefText(belief, lang)}`,
    state: belief.state,
  }));
  if (update_count > 2) lines.push({ text: WORDS[lang].records(update_count) });
  const shapes = listed.map((it) => it.belief.state);
  const briefer = [name, ...(copy ? [`${kind} ${WORDS[lang].copy}`] : []), kind];
  const forms = [[{ text: name }, ...lines], ...briefer.map((text) => [{ shapes, text }])];
  return forms.map((form) => label(viewport, form));
}

/** The candidate placements of a line's label: centred on it, or to one side. */
export function placementsAlong(line: Segment, labels: Label[]): Placement[] {
  return labels.flatMap((label, brevity) =>
    FRACTIONS.flatMap((share) =>
      [0, 1, -1].map((offset): Placement => {
        const [x, y] = along(line, share);
        const cost = 2.5 * brevity + Math.abs(share - 0.5) + 0.4 * Math.abs(offset);
        return [label, [x + offset * (label.width / 2 - 6), y], cost];
      }),
    ),
  );
}

export function arrowhead([[x1, y1], [x2, y2]]: Segment, size = 11): string {
  const angle = Math.atan2(y1 - y2, x1 - x2);
  const barb = (turn: number): Point => [
    x2 + size * Math.cos(angle + turn),
    y2 + size * Math.sin(angle + turn),
  ];
  return `${polyline(barb(0.4), [x2, y2], barb(-0.4))}z`;
}
