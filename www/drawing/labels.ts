// Labels, and finding each one a place where it covers no other and as few lines as it can.

import type { State } from "../core/engine.ts";
import type { Viewport } from "../parts/viewport.ts";

export type Point = [x: number, y: number];
export type Segment = [Point, Point];
export type Box = [left: number, top: number, right: number, bottom: number];

/** One line of a label: the shapes of some states, then text. */
export interface LabelLine {
  shapes?: State[];
  text: string;
  state?: State;
}

export interface Label {
  lines: LabelLine[];
  width: number;
  height: number;
}

export interface Placed extends Label {
  centre: Point;
}

/** The height of a line of a label, and the width of a shape in it. */
export const LINE_HEIGHT = 16.5;
export const SHAPE_WIDTH = 15;

export function label(viewport: Viewport, lines: LabelLine[], padding: Point = [7, 2.5]): Label {
  const widths = lines.map(
    ({ shapes = [], text }) => shapes.length * SHAPE_WIDTH + viewport.widthOf(text),
  );
  const [width, height] = [
    Math.max(...widths) + 2 * padding[0],
    lines.length * LINE_HEIGHT + 2 * padding[1],
  ];
  return { lines, width, height };
}

export const around = ([x, y]: Point, across: number, down = across): Box => [
  x - across,
  y - down,
  x + across,
  y + down,
];

export const along = ([[x1, y1], [x2, y2]]: Segment, share: number): Point => [
  x1 + (x2 - x1) * share,
  y1 + (y2 - y1) * share,
];

const overlap = (a: Box, b: Box) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

function crosses([[x1, y1], [x2, y2]]: Segment, box: Box): boolean {
  const bounds: Box = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
  if (!overlap(bounds, box)) return false;
  const [dx, dy] = [x2 - x1, y2 - y1];
  const offset = dx * (box[1] + box[3] - 2 * y1) - dy * (box[0] + box[2] - 2 * x1);
  return Math.abs(offset) < Math.abs(dx) * (box[3] - box[1]) + Math.abs(dy) * (box[2] - box[0]);
}

/** A label at a place, with how far that is from the ideal. */
export type Placement = [label: Label, centre: Point, cost: number];

export class Layout {
  #taken: Box[] = [];
  #lines: [Segment, number][] = [];

  constructor(private readonly bounds: Box) {}

  /** No label may cover this. */
  reserve(box: Box): void {
    this.#taken.push(box);
  }

  /** Covering this line costs so much. */
  avoid(line: Segment, cost: number): void {
    this.#lines.push([line, cost]);
  }

  /** Takes the cheapest option that costs less than `most`. A label may sit on its `own` line. */
  place(options: Placement[], maxCost: number, own?: Segment): Placed | undefined {
    const [left, top, right, bottom] = this.bounds;
    let best: Placement | undefined;
    for (const [label, centre, base] of options) {
      const limit = best?.[2] ?? maxCost;
      if (base >= limit) continue;
      const box = around(centre, label.width / 2 + 1, label.height / 2 + 1);
      if (box[0] < left || box[1] < top || box[2] > right || box[3] > bottom) continue;
      if (this.#taken.some((taken) => overlap(taken, box))) continue;
      let cost = base;
      for (const [line, price] of this.#lines)
        if (line !== own && crosses(line, box)) cost += price;
      if (cost < limit) best = [label, centre, cost];
    }
    if (!best) return undefined;
    const [label, centre] = best;
    this.reserve(around(centre, label.width / 2, label.height / 2));
    return { ...label, centre };
  }
}
