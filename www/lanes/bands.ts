// Each node's lane. The line is the truth about it, and the band is what it believed.

import type { Band, Spell } from "../core/engine.ts";
import { shape, spell } from "../screen/belief.ts";
import { nameOf } from "../screen/scene.ts";
import { STATUS } from "../screen/status.ts";
import { through } from "./ink.ts";
import { along, around, label, type Option, type Segment } from "./labels.ts";
import type { Caption, Sheet } from "./sheet.ts";

const SHARES = [0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 1];
/** How far a band reaches past the present, so that one that has just begun can be seen. */
const LIP = 18;

/** One node's stretches that are in sight, each with its left and right ends. */
function stretches<T extends Band | Spell>({ axis }: Sheet, all: T[], node: number, end: number) {
  const own = all.filter((it) => it.node === node);
  const left = (it?: T) => (it ? Math.max(0, it === own[0] ? 0 : axis.x(it.from)) : end);
  return own
    .map((it, place) => ({
      it,
      left: left(it),
      right: left(own[place + 1]),
      last: !own[place + 1],
    }))
    .filter(({ left, right }) => right > left);
}

/** Places for a label within a stretch, the leftmost first. */
function within(sheet: Sheet, text: string, [[left, y], [right]]: Segment): Option[] {
  const words = label(sheet.scene.room, [{ text }], [3, 0]);
  const inset = words.width / 2 + 2;
  const track: Segment = [
    [left + inset, y],
    [right - inset, y],
  ];
  return right - left < 2 * inset ? [] : SHARES.map((it) => [words, along(track, it), it / 4]);
}

export function drawLane(sheet: Sheet, node: number): Caption[] {
  const { scene, side, axis, layout, pitch, figures, words } = sheet;
  const { room, lang, view } = scene;
  const y = sheet.y(node);
  const thick = Math.min(20, 0.36 * pitch);
  const middle = y + 4 + thick / 2;
  const present = axis.x(side.now) + LIP;
  layout.avoid(
    [
      [0, y],
      [room.width, y],
    ],
    1.5,
  );

  // A crashed node believes nothing.
  const awake = stretches(sheet, side.trace.spells, node, present).filter(
    ({ it }) => it.status !== "crashed",
  );
  const held = stretches(sheet, side.trace.bands, node, present).flatMap((band) =>
    awake.map(({ left, right }) => ({
      ...band,
      left: Math.max(left, band.left),
      right: Math.min(right, band.right),
    })),
  );
  const bands = held
    .filter(({ left, right }) => right > left)
    .map(({ it: { belief, from }, left, right, last }): Caption => {
      const state = belief?.state ?? "deleted";
      const changed = belief && left > 0 && left === axis.x(from) && right - left >= LIP - 1;
      const ink = figures.ink("tracks");
      ink.path(
        `band ${state}`,
        `M${left || -room.width} ${y + 4}H${right - 1}v${thick}H${left || -room.width}z`,
      );
      if (changed) {
        ink.path(`shape ${state}`, shape(belief.state, left + 9, middle, 0.25 * thick));
        layout.reserve(around([left + 9, middle], 6));
      }
      return {
        urgency: last ? 4.5 : 3,
        write() {
          const stretch: Segment = [
            [changed ? left + 14 : left, middle],
            [right, middle],
          ];
          const text = spell(belief, lang);
          const options = [`${nameOf(scene, view.focus)} ${text}`, text].flatMap((text, bare) =>
            within(sheet, text, stretch).map(
              ([it, centre, cost]): Option => [it, centre, cost + 0.3 * bare],
            ),
          );
          const placed = thick > 15 ? layout.place(options, last ? 4 : 1.1) : undefined;
          words.ink(`belief ${state}`).label(placed, room);
        },
      };
    });

  // Lanes and bands run on past the edges, so that the diagram can slide.
  const line = (status: string, left: number, right: number) =>
    figures
      .ink("tracks")
      .path(
        `lane ${status}`,
        through([left || -room.width, y], [right < room.width ? right : 2 * right, y]),
      );
  const spells = stretches(sheet, side.trace.spells, node, room.width);
  if (spells.length === 0) line("unknown", 0, room.width);
  const stops = spells.flatMap(({ it: { status }, left, right }): Caption[] => {
    line(status, left, right);
    if (status === "running") return [];
    const options = within(sheet, STATUS[lang][status], [
      [left, y - 12],
      [right, y - 12],
    ]);
    return [
      { urgency: 6.8, write: () => words.ink("status").label(layout.place(options, 4), room) },
    ];
  });
  return [...bands, ...stops];
}
