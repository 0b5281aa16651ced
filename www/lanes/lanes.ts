// The space-time diagram, with each node's card beside its lane.

import { html, svg } from "lit";
import type { Arrow, Flag, SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { shape } from "../screen/belief.ts";
import { card } from "../screen/cards.ts";
import { actions, eventText, isPending, keyOf } from "../screen/pending.ts";
import { EM } from "../screen/room.ts";
import { nameOf, type Scene } from "../screen/scene.ts";
import { course, drawArrow, isCurrent, isWithheld } from "./arrows.ts";
import { fitAxis } from "./axis.ts";
import { drawLane } from "./bands.ts";
import { drawFlag } from "./flags.ts";
import { Layer } from "./ink.ts";
import { around, Layout, type Segment } from "./labels.ts";
import { dots, slide } from "./motion.ts";
import { ruler } from "./ruler.ts";
import { HEAD, type Sheet } from "./sheet.ts";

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
  const narrow = room.width < (room.stacked ? 30 : 25) * EM;
  return {
    scene,
    side,
    pitch,
    narrow,
    crowded: current.length * ROOM_FOR_A_PACKET > room.width * room.height,
    axis: fitAxis(view.sides, room.width, narrow),
    layout: new Layout([0, HEAD, room.width, room.height]),
    figures: new Layer(),
    words: new Layer(),
    y: (node) => HEAD + (node + 0.5) * pitch,
  };
}

function drawDifference({ scene, axis, layout, figures, y }: Sheet): void {
  const { difference } = scene.view;
  if (!difference) return;
  const [across, down] = [axis.x(difference.tick), y(difference.node)];
  layout.reserve(around([across, down], 12));
  figures.ink("tracks").path("difference", shape("alive", across, down, 17));
}

function diagram(sheet: Sheet) {
  const { scene, side, axis, figures, words } = sheet;
  const inSight = (first: number, last: number) => last >= axis.first && first <= axis.last;
  const matters = (flag: Flag) =>
    flag.kind === "suspicion" || !flag.idle || isPending(flag) || flag.turn.fresh;
  const flags = side.trace.flags.filter((it) => inSight(it.tick, it.tick) && matters(it));
  const arrows = side.trace.arrows
    .filter((it) => inSight(it.sent ?? it.end, isWithheld(scene, it) ? side.now : it.end))
    .filter((it) => !sheet.narrow || isCurrent(sheet, it) || (it.sent ?? it.end) >= axis.first)
    .map((it): [Arrow, Segment] => [it, course(sheet, it)]);
  const nodes = [...scene.view.nodes.keys()];

  const backdrop = ruler(sheet);
  const captions = nodes.flatMap((node) => drawLane(sheet, node));
  drawDifference(sheet);
  captions.push(
    ...flags.map((it) => drawFlag(sheet, it)),
    ...arrows.map((it) => drawArrow(sheet, ...it)),
  );
  for (const { write } of captions.sort((a, b) => b.urgency - a.urgency).slice(0, MOST_LABELS))
    write();
  const fresh = arrows.filter(([arrow]) => arrow.turn.fresh);
  return svg`<g ${slide(sheet)}>${backdrop}${figures.draw()}${dots(sheet, fresh)}${words.draw()}</g>`;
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
    <div class="names">${view.nodes.map((_, node) => html`<b>${nameOf(scene, node)}</b>`)}</div>
    <div class="panel plot" ${measured}>
      <svg role="img" aria-label=${say.picture} viewBox="0 0 ${room.width} ${room.height}">${sheet && diagram(sheet)}</svg>
      ${sheet && toolbar(sheet)}
    </div>
  </div>`;
}
