// The space-time diagram, with each node's card beside its lane.

import { html, svg } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { card } from "../screen/cards.ts";
import { actions, eventText, isPending, keyOf } from "../screen/pending.ts";
import { EM } from "../screen/room.ts";
import { nameOf, type Scene } from "../screen/scene.ts";
import { arrowMark, isWithheld } from "./arrows.ts";
import { fitAxis } from "./axis.ts";
import { laneMarks } from "./bands.ts";
import { flagMark } from "./flags.ts";
import { around, at, Layout } from "./labels.ts";
import { ruler } from "./ruler.ts";
import { HEAD, type Mark, type Sheet } from "./sheet.ts";

const WORDS = words(
  {
    picture: "Packets and timers over time",
    bands: (member: string) => `Bands: beliefs about ${member}`,
  },
  {
    picture: "报文与定时器的时间线",
    bands: (member: string) => `色带：对 ${member} 的看法`,
  },
);

/** What a card needs for its frame and name, and for each further line. */
const CARD_HEAD = 2.15 * EM;
const CARD_LINE = 1.42 * EM;
const ROOM_FOR_A_PACKET = 130 * EM * EM;
const MOST_LABELS = 48;

function linesPerCard({ room, view }: Scene): number {
  const { length } = view.nodes;
  if (room.stacked) return length <= 4 ? length + 1 : 2;
  return Math.max(0, Math.floor(((room.height - HEAD) / length - CARD_HEAD) / CARD_LINE));
}

function sheetOf(scene: Scene, side: SideView): Sheet {
  const { room, view } = scene;
  const current = side.trace.arrows.filter(
    (it) => it.updates > 0 && (it.turn.fresh || isPending(it)),
  );
  const pitch = (room.height - HEAD) / view.nodes.length;
  return {
    scene,
    side,
    pitch,
    crowded: current.length * ROOM_FOR_A_PACKET > room.width * room.height,
    axis: fitAxis(view.sides, room.stacked ? 34 : 22, room.width - 14),
    layout: new Layout([0, HEAD, room.width, room.height]),
    y: (node) => HEAD + (node + 0.5) * pitch,
  };
}

/** Where the cards are elsewhere, a lane starts with its node's name. */
function nameMark({ scene, layout, y }: Sheet, node: number): Mark {
  const name = nameOf(scene, node);
  layout.reserve([0, y(node) - 20, 6 + scene.room.widthOf(name), y(node)]);
  const figure = svg`<text class="node" x="4" y=${y(node) - 5}>${name}</text>`;
  return { key: `name ${node}`, urgency: 0, figure };
}

function differenceMark({ scene, axis, layout, y }: Sheet): Mark[] {
  const { difference } = scene.view;
  if (!difference) return [];
  const centre: [number, number] = [axis.x(difference.tick), y(difference.node)];
  layout.reserve(around(centre, 12));
  const figure = svg`<circle class="difference" r="17" .style=${at(centre)} />`;
  return [{ key: "difference", urgency: 0, figure }];
}

function diagram(sheet: Sheet) {
  const { scene, side, axis } = sheet;
  const inSight = (first: number, last: number) => last >= axis.first && first <= axis.last;
  const backdrop = ruler(sheet);
  const nodes = [...scene.view.nodes.keys()];
  const marks = [
    ...nodes.flatMap((node) => laneMarks(sheet, node)),
    ...(scene.room.stacked ? nodes.map((node) => nameMark(sheet, node)) : []),
    ...differenceMark(sheet),
    ...side.trace.flags
      .filter(
        (it) =>
          inSight(it.tick, it.tick) &&
          (it.kind === "suspicion" || !it.idle || isPending(it) || it.turn.fresh),
      )
      .map((it) => flagMark(sheet, it)),
    ...side.trace.arrows
      .filter((it) => inSight(it.sent ?? it.end, isWithheld(scene, it) ? side.now : it.end))
      .map((it) => arrowMark(sheet, it)),
  ];
  const urgent = marks.toSorted((a, b) => b.urgency - a.urgency).slice(0, MOST_LABELS);
  const labels = new Map(urgent.map((mark) => [mark, mark.label?.()]));
  const key = (mark: Mark) => mark.key;
  return svg`${backdrop}${repeat(marks, key, (mark) => mark.figure)}
    ${repeat(marks, key, (mark) => labels.get(mark))}`;
}

/** The chosen packet's buttons, beside its tip. */
function toolbar({ scene, side, axis, y }: Sheet) {
  const { desk, room } = scene;
  const arrow = side.trace.arrows.find((it) => isPending(it) && keyOf(it) === desk.chosen);
  if (!arrow || !desk.onArrow || desk.landing) return "";
  const across = Math.max(0, Math.min(100, (100 * axis.x(arrow.end)) / room.width));
  const down = Math.min(y(arrow.to) + 14, room.height - 40) / EM;
  return html`<div class="panel toolbar actions" role="group" aria-label=${eventText(scene, arrow)}
    .style="left: ${across}%; top: ${down}em; translate: -${across}%">${actions(scene, arrow)}</div>`;
}

export function lanes(scene: Scene, side: SideView, measured: unknown) {
  const { view, room, lang } = scene;
  const say = WORDS[lang];
  const sheet = room.width > 0 ? sheetOf(scene, side) : undefined;
  const lines = linesPerCard(scene);
  return html`<div class="lanes">
    <div class="cards">
      <p class="muted legend">${say.bands(nameOf(scene, view.focus))}</p>
      ${view.nodes.map((_, node) => card(scene, side, node, lines))}
    </div>
    <div class="panel plot" ${measured}>
      <svg role="img" aria-label=${say.picture} viewBox="0 0 ${room.width} ${room.height}">${sheet && diagram(sheet)}</svg>
      ${sheet && toolbar(sheet)}
    </div>
  </div>`;
}
