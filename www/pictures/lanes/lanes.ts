// The space-time diagram, with each node's card beside its lane.

import { html, svg } from "lit";
import type { Arrow, Flag, SideView } from "../../core/engine.ts";
import { words } from "../../core/words.ts";
import { showNode } from "../../dialogs/node.ts";
import { around, Layout, type Segment } from "../../drawing/labels.ts";
import { Layer } from "../../drawing/path-batch.ts";
import { shape } from "../../parts/belief.ts";
import { card } from "../../parts/card.ts";
import {
  actions,
  eventText,
  flagsOf,
  isKeyDeadline,
  isPending,
  keyOf,
} from "../../parts/pending.ts";
import { nameOf, type Scene } from "../../parts/scene.ts";
import { EM } from "../../parts/viewport.ts";
import { drawArrow, isCurrent, isWithheld, segmentOf } from "./arrows.ts";
import { fitAxis } from "./axis.ts";
import { drawLane } from "./bands.ts";
import { type Diagram, RULER_HEIGHT } from "./diagram.ts";
import { drawFlag } from "./flags.ts";
import { dots, slide } from "./motion.ts";
import { ruler } from "./ruler.ts";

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
const AREA_PER_PACKET = 130 * EM * EM;
const MAX_LABELS = 48;

function linesPerCard({ viewport, view }: Scene): number {
  const { length } = view.nodes;
  if (viewport.stacked) return length <= 4 ? length + 1 : 2;
  return Math.max(
    0,
    Math.floor(((viewport.height - RULER_HEIGHT) / length - CARD_HEAD) / CARD_LINE),
  );
}

function diagramOf(scene: Scene, side: SideView): Diagram {
  const { viewport, view } = scene;
  const current = side.lanes.arrows.filter(
    (it) => it.update_count > 0 && (it.place.fresh || isPending(it)),
  );
  const laneHeight = (viewport.height - RULER_HEIGHT) / view.nodes.length;
  const narrow = viewport.width < (viewport.stacked ? 30 : 25) * EM;
  return {
    scene,
    side,
    laneHeight,
    narrow,
    crowded: current.length * AREA_PER_PACKET > viewport.width * viewport.height,
    axis: fitAxis(view, viewport.width, narrow),
    layout: new Layout([0, RULER_HEIGHT, viewport.width, viewport.height]),
    figures: new Layer(),
    words: new Layer(),
    y: (node) => RULER_HEIGHT + (node + 0.5) * laneHeight,
  };
}

function drawDifference({ scene, axis, layout, figures, y }: Diagram): void {
  const { difference } = scene.view;
  if (!difference) return;
  const [across, down] = [axis.x(difference.tick), y(difference.node)];
  layout.reserve(around([across, down], 12));
  figures.batch("tracks").path("difference", shape("alive", across, down, 17));
}

function drawDiagram(diagram: Diagram) {
  const { scene, side, axis, figures, words } = diagram;
  const inSight = (first: number, last: number) => last >= axis.first && first <= axis.last;
  const matters = (flag: Flag) =>
    isKeyDeadline(scene.view, flag) || !flag.idle || isPending(flag) || flag.place.fresh;
  const flags = flagsOf(scene.view, side.lanes).filter(
    (it) => inSight(it.tick, it.tick) && matters(it),
  );
  const arrows = side.lanes.arrows
    .filter((it) => inSight(it.sent ?? it.end, isWithheld(scene, it) ? side.now : it.end))
    .filter((it) => !diagram.narrow || isCurrent(diagram, it) || (it.sent ?? it.end) >= axis.first)
    .map((it): [Arrow, Segment] => [it, segmentOf(diagram, it)]);
  const nodes = [...scene.view.nodes.keys()];

  const backdrop = ruler(diagram);
  const captions = nodes.flatMap((node) => drawLane(diagram, node));
  drawDifference(diagram);
  captions.push(
    ...flags.map((it) => drawFlag(diagram, it)),
    ...arrows.map((it) => drawArrow(diagram, ...it)),
  );
  for (const { write } of captions.sort((a, b) => b.priority - a.priority).slice(0, MAX_LABELS))
    write();
  const fresh = arrows.filter(([arrow]) => arrow.place.fresh);
  return svg`<g ${slide(diagram)}>${backdrop}${figures.draw()}${dots(diagram, fresh)}${words.draw()}</g>`;
}

/** The chosen packet's buttons, beside its tip. */
function toolbar({ scene, side, axis, y }: Diagram) {
  const { ui, viewport } = scene;
  const arrow = side.lanes.arrows.find((it) => isPending(it) && keyOf(it) === ui.chosen);
  if (!arrow || !ui.onArrow || ui.landing) return "";
  const across = Math.max(0, Math.min(100, (100 * axis.x(arrow.end)) / viewport.width));
  const down = Math.min(y(arrow.to) + 14, viewport.height - 40) / EM;
  return html`<div class="panel toolbar actions" role="group" aria-label=${eventText(scene, arrow)}
    .style="left: ${across}%; top: ${down}em; translate: -${across}%">${actions(scene, arrow)}</div>`;
}

export function lanes(scene: Scene, side: SideView, measured: unknown) {
  const { view, viewport, lang } = scene;
  const say = WORDS[lang];
  const diagram = viewport.width > 0 ? diagramOf(scene, side) : undefined;
  const lines = linesPerCard(scene);
  return html`<div class="lanes">
    <div class="cards">
      <p class="muted legend">${say.bands(nameOf(scene, view.focus))}</p>
      ${view.nodes.map((_, node) => card(scene, side, node, lines, showNode))}
    </div>
    <div class="names">${view.nodes.map((_, node) => html`<b>${nameOf(scene, node)}</b>`)}</div>
    <div class="panel plot" ${measured}>
      <svg role="img" aria-label=${say.picture} viewBox="0 0 ${viewport.width} ${viewport.height}">${diagram && drawDiagram(diagram)}</svg>
      ${diagram && toolbar(diagram)}
    </div>
  </div>`;
}
