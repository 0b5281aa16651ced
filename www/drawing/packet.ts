// A packet's label and arrowhead, for the lanes and the ring alike.

import type { Arrow, UpdateView } from "../core/engine.ts";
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
  {
    copy: "copy",
    records: (count: number) => `${count} records`,
    counters: (count: number) => `${count} counters`,
  },
  {
    copy: "副本",
    records: (count: number) => `${count} 条记录`,
    counters: (count: number) => `${count} 个计数`,
  },
);

const FRACTIONS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.14, 0.86];

/** Up to this many counters, a label lists them all. */
const MAX_COUNTERS = 4;

/** Heartbeat counters on one line, as `A:3 B:2`. Of many, only the watched member's is given. */
function counterLines(scene: Scene, { updates, update_count }: Arrow): LabelLine[] {
  const spell = ({ member, counter }: UpdateView) => `${nameOf(scene, member)}:${counter}`;
  if (update_count <= MAX_COUNTERS) return [{ text: updates.map(spell).join(" ") }];
  const watched = updates.filter((it) => it.member === scene.view.focus).map(spell);
  return [...watched, WORDS[scene.lang].counters(update_count)].map((text) => ({ text }));
}

/** A line for each record. Of many, only the watched member's is given. */
function recordLines(scene: Scene, { updates, update_count }: Arrow): LabelLine[] {
  const { lang, view } = scene;
  const line = ({ member, belief }: UpdateView): LabelLine => ({
    shapes: belief && [belief.state],
    text: `${nameOf(scene, member)} ${beliefText(belief, lang)}`,
    state: belief?.state,
  });
  if (update_count <= 2) return updates.map(line);
  const watched = updates.filter((it) => it.member === view.focus).map(line);
  return [...watched, { text: WORDS[lang].records(update_count) }];
}

/** A packet's label, from the fullest form to the barest. */
export function packetLabels(scene: Scene, arrow: Arrow): Label[] {
  const { lang, viewport } = scene;
  const { kind, probe, copy, updates } = arrow;
  const name = [kind, probe, copy && WORDS[lang].copy].filter(Boolean).join(" ");
  const lines = (updates[0]?.counter === undefined ? recordLines : counterLines)(scene, arrow);
  const shapes = lines.flatMap((line) => line.shapes ?? []);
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
