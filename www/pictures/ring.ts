// The nodes in a circle with packets moving between them, beside the matrices.

import { html, svg } from "lit";
import type { Arrow, SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { showNode } from "../dialogs/node.ts";
import {
  along,
  around,
  Layout,
  label,
  type Placed,
  type Point,
  type Segment,
} from "../drawing/labels.ts";
import { arrowhead, packetLabels, placementsAlong } from "../drawing/packet.ts";
import { cross, drawLabel, polyline } from "../drawing/path-batch.ts";
import { shape } from "../parts/belief.ts";
import { choose, isPending } from "../parts/pending.ts";
import { nameOf, type Scene } from "../parts/scene.ts";
import { isCut } from "../parts/side.ts";
import { hasBeliefs, STATUS } from "../parts/status.ts";
import type { Viewport } from "../parts/viewport.ts";
import { beliefAt, beliefMatrix, reachMatrix, toggleLink } from "./matrix.ts";

const WORDS = words(
  {
    picture: "The nodes in a ring, and who believes what",
    now: (tick: number) => `now ${tick}`,
    colours: (member: string) => `Colours: beliefs about ${member}`,
  },
  {
    picture: "节点环形图，以及各节点的看法",
    now: (tick: number) => `现在 ${tick}`,
    colours: (member: string) => `颜色：对 ${member} 的看法`,
  },
);

/** Up to this many nodes, every link is drawn and packets have labels. */
const SMALL_RING = 8;
const MAX_ARROWS = 40;
const MAX_LABELS = 12;
const CAPTION = 24;

class Circle {
  readonly size: number;
  readonly #radius: number;

  constructor(
    readonly count: number,
    readonly width: number,
    readonly height: number,
  ) {
    const outer = Math.min(width, height - CAPTION) / 2 - 4;
    const sine = Math.sin(Math.PI / count);
    this.size = Math.min(27, (0.96 * outer * sine) / (1 + sine));
    this.#radius = outer - this.size;
  }

  point(node: number): Point {
    const angle = 2 * Math.PI * (node / this.count - 0.25);
    const [x, y] = [this.width / 2, (this.height + CAPTION) / 2];
    return [x + this.#radius * Math.cos(angle), y + this.#radius * Math.sin(angle)];
  }

  /** One direction of a link, from rim to rim. It keeps to its right, so both can be seen. */
  link(from: number, to: number): Segment {
    const [[x1, y1], [x2, y2]] = [this.point(from), this.point(to)];
    const scale = this.size / Math.hypot(x2 - x1, y2 - y1);
    const [dx, dy] = [(x2 - x1) * scale, (y2 - y1) * scale];
    const [right, down] = [-0.3 * dy, 0.3 * dx];
    return [
      [x1 + dx + right, y1 + dy + down],
      [x2 - dx + right, y2 - dy + down],
    ];
  }
}

const at = ([x, y]: Point): string => `transform: translate(${x}px, ${y}px)`;
const crossAt = (point: Point) => svg`<path class="cross" d=${cross(point)} />`;

/** In a large ring, only the links from the watched member are drawn, and those that are cut. */
function links(scene: Scene, side: SideView, circle: Circle) {
  const { nodes, focus } = scene.view;
  const link = (from: number, to: number) => {
    const cut = isCut(side, from, to);
    const drawn = circle.count <= SMALL_RING || from === focus;
    if (from === to || !(drawn || (cut && circle.count <= 2 * SMALL_RING))) return [];
    const line = circle.link(from, to);
    return svg`<g class="link ${cut ? "cut" : ""}" data-link="${nodes[from]}->${nodes[to]}" @click=${() => toggleLink(scene, side, from, to)}>
      <title>${nodes[from]} → ${nodes[to]}</title>
      <path class="reach" d=${polyline(...line)} /><path class="shaft" d=${polyline(...line)} />
      ${circle.count <= SMALL_RING ? svg`<path class="head" d=${arrowhead(line, 8)} />` : ""}${cut ? crossAt(along(line, 0.3)) : ""}
    </g>`;
  };
  return nodes.flatMap((_, from) => nodes.flatMap((_, to) => link(from, to)));
}

/** A node's belief about the watched member, at its rim. */
function beliefLabel(
  scene: Scene,
  side: SideView,
  circle: Circle,
  index: number,
): Placed | undefined {
  const { focus } = scene.view;
  const state = beliefAt(side, index, focus);
  if (!state || circle.count > SMALL_RING || !hasBeliefs(side.cards[index]?.status))
    return undefined;
  const words = label(scene.viewport, [{ shapes: [state], text: nameOf(scene, focus) }], [5, 1.5]);
  const [x, y] = circle.point(index);
  const [left, low] = [x < circle.width / 2 - 1, y > (circle.height + CAPTION) / 2 + 1];
  const aside = Math.abs(x - circle.width / 2) < circle.size;
  const centre: Point = aside
    ? [circle.size + words.width / 2 + 3, 0]
    : [left ? -4 : 4, (low ? 1 : -1) * (circle.size + 11)];
  return { ...words, centre };
}

function node(scene: Scene, side: SideView, circle: Circle, index: number) {
  const { status = "unknown" } = side.cards[index] ?? {};
  const state = beliefAt(side, index, scene.view.focus) ?? "deleted";
  const [name, { size }] = [nameOf(scene, index), circle];
  const fontSize = Math.min(0.9 * size, (25 * size) / scene.viewport.widthOf(name));
  const worded = status !== "running" && status !== "unknown" && size > 20;
  return svg`<g class="member ${status} ${state} ${circle.count <= SMALL_RING ? "labelled" : ""}" .style=${at(circle.point(index))}
    data-node=${name} @click=${() => showNode(scene, side, index)}>
    <circle r=${size} /><text y=${worded ? -1 : 0.35 * fontSize} .style="font-size: ${fontSize}px">${name}</text>
    ${worded ? svg`<text class="status" y=${0.5 * size}>${STATUS[scene.lang][status]}</text>` : ""}
    ${drawLabel(beliefLabel(scene, side, circle, index), scene.viewport)}
  </g>`;
}

/** While the run plays, a packet glides from where it is to where it will be in one tick. */
function packet(scene: Scene, { now }: SideView, line: Segment, arrow: Arrow) {
  const { sent = now, end, updates } = arrow;
  const share = (tick: number) => Math.min(1, (tick - sent) / Math.max(1, end - sent));
  const [x, y] = along(line, share(now + 1));
  const position = along(line, scene.autoplay.playing ? share(now) : 0.15 + 0.7 * share(now));
  const state = (updates.find((it) => it.member === scene.view.focus) ?? updates[0])?.belief?.state;
  return svg`<path class="packet ${state ?? ""}" d=${shape(state ?? "alive", 0, 0, state ? 6 : 4)}
    .style="${at(position)}; --x: ${x}px; --y: ${y}px" @click=${() => choose(scene, arrow)} />`;
}

/** At rest, the packets of the step are drawn whole. In a large ring, only those in flight. */
function packetArrows(scene: Scene, side: SideView, circle: Circle) {
  if (circle.count > SMALL_RING) {
    const lines = side.lanes.arrows
      .filter(isPending)
      .map((it) => polyline(...circle.link(it.from, it.to)));
    return [svg`<g class="arrow"><path class="shaft faint" d=${lines.join("")} /></g>`];
  }
  const layout = new Layout([0, CAPTION, circle.width, circle.height]);
  for (const node of scene.view.nodes.keys())
    layout.reserve(around(circle.point(node), circle.size + 12));
  const arrows = side.lanes.arrows.filter((it) => it.place.fresh || isPending(it)).reverse();
  const drawn = arrows.slice(0, MAX_ARROWS).map((arrow) => {
    const [start, end] = circle.link(arrow.from, arrow.to);
    const line: Segment = [start, arrow.fate === "lost" ? along([start, end], 0.6) : end];
    layout.avoid(line, 0.5);
    if (arrow.fate === "lost") layout.reserve(around(line[1], 8));
    return { arrow, line, classes: `arrow current ${arrow.fate}` };
  });
  const shafts = drawn.map(
    ({ arrow: { fate }, line, classes }) => svg`<g class=${classes}>
    <path class="shaft" d=${polyline(...line)} />
    ${fate === "lost" || fate === "vanished" ? crossAt(line[1]) : svg`<path class="head" d=${arrowhead(line)} />`}
  </g>`,
  );
  const labels = drawn.slice(0, MAX_LABELS).map(({ arrow, line, classes }) => {
    const placed = layout.place(
      placementsAlong(line, packetLabels(scene, arrow).slice(-1)),
      2,
      line,
    );
    const pick = isPending(arrow) ? () => choose(scene, arrow) : undefined;
    return svg`<g class=${classes} @click=${pick}>${drawLabel(placed, scene.viewport)}</g>`;
  });
  return [shafts, labels];
}

/** The matrices stand in a row beside the ring, in a column beside it, or in a row below it. */
function arrange({ width, height }: Viewport, count: number) {
  const [below, inRow] = [height > width, width > 1.9 * height];
  const share = inRow ? 1.15 / (count + 1.15) : 0.54;
  const ring: Point = below ? [width, 0.6 * height] : [share * width, height];
  const [left, top] = below ? [0, ring[1]] : [ring[0], 0];
  const [columns, rows] = below || inRow ? [count, 1] : [1, count];
  const cell: Point = [(width - left) / columns, (height - top) / rows];
  const corner = (index: number): Point => [
    left + (index % columns) * cell[0],
    top + (index % rows) * cell[1],
  ];
  return { ring, corner, cell };
}

function drawing(scene: Scene, side: SideView) {
  const { view, viewport, lang, autoplay } = scene;
  const say = WORDS[lang];
  const matrices = [beliefMatrix];
  if (side.cards.some((card) => card?.cut_from.length)) matrices.push(reachMatrix);
  const { ring, corner, cell } = arrange(viewport, matrices.length);
  const [width] = ring;
  const circle = new Circle(view.nodes.length, ...ring);
  const [shafts, labels] = autoplay.playing ? [] : packetArrows(scene, side, circle);
  const flying = side.lanes.arrows.filter(isPending);
  const moving = (arrow: Arrow) => packet(scene, side, circle.link(arrow.from, arrow.to), arrow);
  return svg`<text class="caption" x="10" y="20">${say.now(side.now)}<tspan class="muted" dx="12">${width > 330 ? say.colours(nameOf(scene, view.focus)) : ""}</tspan></text>
    ${links(scene, side, circle)}${shafts}
    ${view.nodes.map((_, index) => node(scene, side, circle, index))}
    <g class=${side.now % 2 ? "odd" : ""}>${flying.map(moving)}</g>${labels}
    ${matrices.map((matrix, index) => svg`<g transform="translate(${corner(index)})">${matrix(scene, side, cell)}</g>`)}`;
}

export function ring(scene: Scene, side: SideView, measured: unknown) {
  const { width, height } = scene.viewport;
  return html`<div class="panel plot ring" ${measured}>
    <svg role="img" aria-label=${WORDS[scene.lang].picture} viewBox="0 0 ${width} ${height}">${width > 0 ? drawing(scene, side) : ""}</svg>
  </div>`;
}
