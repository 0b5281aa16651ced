// Packets, as arrows between lanes. The past is solid and the future is dashed.

import { svg } from "lit";
import type { Arrow } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { spell } from "../screen/belief.ts";
import { choose, isPending, keyOf } from "../screen/pending.ts";
import { nameOf, type Scene } from "../screen/scene.ts";
import { cross, Ink, through } from "./ink.ts";
import {
  along,
  around,
  type Label,
  type LabelLine,
  label,
  type Option,
  type Point,
  type Segment,
} from "./labels.ts";
import type { Caption, Sheet } from "./sheet.ts";
import { dragTip } from "./tip.ts";

const WORDS = words(
  { copy: "copy", records: (count: number) => `${count} records` },
  { copy: "副本", records: (count: number) => `${count} 条记录` },
);

/** The distance between the ends of packets that would stop at one spot. */
const FAN = 18;
/** The highest cost that a label of this step is worth. */
const MOST = 12;
const SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.14, 0.86];

/** A packet's label, from the fullest form to the barest. */
export function wordings(scene: Scene, { kind, probe, copy, cargo, updates }: Arrow): Label[] {
  const { lang, view, room } = scene;
  const name = [kind, probe, copy && WORDS[lang].copy].filter(Boolean).join(" ");
  const watched = cargo.filter((it) => it.member === view.focus);
  const listed = updates > 2 ? watched : cargo;
  const lines: LabelLine[] = listed.map(({ member, belief }) => ({
    shapes: [belief.state],
    text: `${nameOf(scene, member)} ${spell(belief, lang)}`,
    state: belief.state,
  }));
  if (updates > 2) lines.push({ text: WORDS[lang].records(updates) });
  const shapes = listed.map((it) => it.belief.state);
  const briefer = [name, ...(copy ? [`${kind} ${WORDS[lang].copy}`] : []), kind];
  const forms = [[{ text: name }, ...lines], ...briefer.map((text) => [{ shapes, text }])];
  return forms.map((form) => label(room, form));
}

/** Where the labels of a line may sit: threaded on it, or hanging from it to one side. */
export function threaded(line: Segment, labels: Label[]): Option[] {
  return labels.flatMap((label, plainness) =>
    SHARES.flatMap((share) =>
      [0, 1, -1].map((lean): Option => {
        const [x, y] = along(line, share);
        const cost = 2.5 * plainness + Math.abs(share - 0.5) + 0.4 * Math.abs(lean);
        return [label, [x + lean * (label.width / 2 - 6), y], cost];
      }),
    ),
  );
}

export function head([[x1, y1], [x2, y2]]: Segment, size = 11): string {
  const angle = Math.atan2(y1 - y2, x1 - x2);
  const barb = (turn: number): Point => [
    x2 + size * Math.cos(angle + turn),
    y2 + size * Math.sin(angle + turn),
  ];
  return `${through(barb(0.4), [x2, y2], barb(-0.4))}z`;
}

/** Whether it is in flight, but an open question hides when it is due. */
export const isWithheld = ({ view }: Scene, { fate }: Arrow): boolean =>
  fate === "unknown" && view.eyes === undefined;

/** Whether it belongs to this step or to the future, and not to the past. */
export const isCurrent = ({ scene, side }: Sheet, arrow: Arrow): boolean =>
  isPending(arrow) ||
  arrow.turn.fresh ||
  isWithheld(scene, arrow) ||
  (arrow.fate === "unknown" && arrow.end >= side.began);

export function course({ axis, y, pitch, scene, side }: Sheet, arrow: Arrow): Segment {
  const { from, to, sent, end, fate } = arrow;
  const { landing } = scene.desk;
  const way = Math.sign(to - from);
  if (sent === undefined)
    return [
      [axis.x(end) - 26, y(to) - way * 0.62 * pitch],
      [axis.x(end), y(to)],
    ];
  const start: Point = [axis.x(sent), y(from)];
  if (fate === "lost" || fate === "unknown") {
    // It stops short of the lane that it was making for.
    const share = 1 - 0.3 / Math.abs(to - from);
    const aim = isWithheld(scene, arrow) ? side.now + 1 : Math.max(sent + 0.7, end);
    const alike = side.trace.arrows.filter(
      (it) => it.fate === fate && it.to === to && (it.end === end || isWithheld(scene, it)),
    );
    return [start, along([start, [axis.x(aim) + FAN * alike.indexOf(arrow), y(to)]], share)];
  }
  return [start, [landing?.key === keyOf(arrow) ? landing.x : axis.x(end), y(to)]];
}

export function drawArrow(sheet: Sheet, arrow: Arrow, line: Segment): Caption {
  const { scene, layout, side, figures, words, narrow } = sheet;
  const { fate, turn, id } = arrow;
  const [, tip] = line;
  const pending = isPending(arrow);
  const chosen = pending && [scene.desk.chosen, scene.desk.landing?.key].includes(keyOf(arrow));
  const current = isCurrent(sheet, arrow);
  // In a narrow picture, a plain label, or none, is better than one that hides another arrow.
  layout.avoid(line, current ? (narrow ? MOST : 1.2) : narrow ? 1.6 : 0.5);
  layout.reserve(around(tip, current ? 9 : 5));

  const classes = `arrow ${fate} ${current ? "current" : ""} ${chosen ? "chosen" : ""}`;
  const pick = () => choose(scene, arrow, true);
  const handle = (content: unknown) =>
    svg`<g class=${classes} data-packet=${id} @click=${pick}>${content}</g>`;
  const ink = (pending ? new Ink() : figures.ink(classes)).path("shaft", through(...line));
  if (fate === "unknown")
    ink.text("unknown", [tip[0], tip[1] + (arrow.to > arrow.from ? 13 : -3)], "?");
  else if (fate === "lost" || fate === "vanished") ink.path("cross", cross(tip));
  else ink.path("head", head(line));
  if (pending) {
    const grab = (press: PointerEvent) => dragTip(sheet, arrow, press);
    figures.handles.push(handle(ink.path("reach", through(...line)).draw()));
    words.handles.push(
      handle(svg`<circle class="tip" r="9" cx=${tip[0]} cy=${tip[1]} @pointerdown=${grab} />`),
    );
  }
  return {
    // Where some must go unnamed, those that can still be changed come first.
    urgency: chosen
      ? 9
      : narrow && pending
        ? 6.2
        : turn.fresh
          ? 6
          : current
            ? 5
            : arrow.end / (side.now + 1),
    write() {
      const labels = wordings(scene, arrow).slice(
        chosen ? 0 : current ? Number(sheet.crowded) : -1,
      );
      const most = chosen ? Infinity : current ? MOST : 1.6;
      const placed = layout.place(threaded(line, labels), most, line);
      if (pending) words.handles.push(handle(new Ink().label(placed, scene.room).draw()));
      else words.ink(current ? "arrow current" : "arrow").label(placed, scene.room);
    },
  };
}
