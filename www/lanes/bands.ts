// Each node's lane. The line is the truth about it, and the band is what it believed.

import { svg } from "lit";
import type { Band, Spell } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { shape, spell } from "../screen/belief.ts";
import { nameOf } from "../screen/scene.ts";
import {
  along,
  around,
  at,
  drawLabel,
  label,
  type Option,
  type Segment,
  through,
} from "./labels.ts";
import type { Mark, Sheet } from "./sheet.ts";

const STATUS = words(
  { crashed: "crashed", paused: "paused" },
  { crashed: "已崩溃", paused: "已暂停" },
);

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

export function laneMarks(sheet: Sheet, node: number): Mark[] {
  const { scene, side, axis, layout, pitch } = sheet;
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
    .map(({ it: { belief, from }, left, right, last }): Mark => {
      const state = belief?.state ?? "deleted";
      const changed = belief && left > 0 && left === axis.x(from) && right - left >= LIP - 1;
      if (changed) layout.reserve(around([left + 9, middle], 6));
      return {
        key: `band ${node} ${left > 0 ? Math.round(axis.tickAt(left)) : ""} ${spell(belief, lang)}`,
        urgency: last ? 4.5 : 3,
        figure: svg`<path class="band ${state}" d="M${left} ${y + 4}H${right - 1}v${thick}H${left}z" />
          ${changed ? svg`<path class="shape ${state}" .style=${at([left + 9, middle])} d=${shape(belief.state, 0, 0, 0.25 * thick)} />` : ""}`,
        label() {
          const stretch: Segment = [
            [changed ? left + 14 : left, middle],
            [right, middle],
          ];
          const text = spell(belief, lang);
          const options = [`${nameOf(scene, view.focus)} ${text}`, text].flatMap((text, bare) =>
            within(sheet, text, stretch).map(
              ([words, centre, cost]): Option => [words, centre, cost + 0.3 * bare],
            ),
          );
          const placed = thick > 15 ? layout.place(options, last ? 4 : 1.1) : undefined;
          return svg`<g class="belief ${state}">${drawLabel(placed, room)}</g>`;
        },
      };
    });

  const spells = stretches(sheet, side.trace.spells, node, room.width).map(
    ({ it: { status, from }, left, right }): Mark => ({
      key: `spell ${node} ${left > 0 ? from : ""} ${status}`,
      urgency: 6.8,
      figure: svg`<path class="lane ${status}" d=${through([left, y], [right, y])} />`,
      label() {
        if (status === "running") return "";
        const options = within(sheet, STATUS[lang][status], [
          [left, y - 12],
          [right, y - 12],
        ]);
        return svg`<g class="status">${drawLabel(layout.place(options, 4), room)}</g>`;
      },
    }),
  );
  const unseen = svg`<path class="lane unknown" d=${through([0, y], [room.width, y])} />`;
  return spells.length > 0
    ? [...bands, ...spells]
    : [{ key: `unseen ${node}`, urgency: 0, figure: unseen }];
}
