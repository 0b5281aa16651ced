// Batched SVG drawing. Each element costs rendering time at every step, so strokes that look
// alike share a path.

import { svg } from "lit";
import { shape } from "../parts/belief.ts";
import type { Viewport } from "../parts/viewport.ts";
import { LINE_HEIGHT, type Placed, type Point, SHAPE_WIDTH } from "./labels.ts";

const CORNER = 8;

export const polyline = (...points: Point[]): string => `M${points.join("L")}`;
export const cross = ([x, y]: Point): string => `M${x - 6} ${y - 6}l12 12m0-12-12 12`;

/** Paths and text with the same style. */
export class PathBatch {
  #paths = new Map<string, string>();
  #texts: [classes: string, start: Point, text: string][] = [];

  path(classes: string, data: string): this {
    this.#paths.set(classes, (this.#paths.get(classes) ?? "") + data);
    return this;
  }

  text(classes: string, start: Point, text: string): this {
    this.#texts.push([classes, start, text]);
    return this;
  }

  label(placed: Placed | undefined, viewport: Viewport): this {
    if (!placed) return this;
    const { lines, width, height, centre } = placed;
    const [x, y] = centre;
    const [r, across, down] = [CORNER, width - 2 * CORNER, height - 2 * CORNER];
    const turn = (dx: number, dy: number) => `a${r} ${r} 0 0 1 ${dx * r} ${dy * r}`;
    const sides = `h${across}${turn(1, 1)}v${down}${turn(-1, 1)}h${-across}${turn(-1, -1)}v${-down}${turn(1, -1)}z`;
    this.path("box", `M${x - across / 2} ${y - height / 2}${sides}`);
    for (const [row, { shapes = [], text, state = "" }] of lines.entries()) {
      const left = x - (shapes.length * SHAPE_WIDTH + viewport.widthOf(text)) / 2;
      const middle = y + (row - (lines.length - 1) / 2) * LINE_HEIGHT;
      for (const [index, it] of shapes.entries())
        this.path(`shape ${it}`, shape(it, left + 5.5 + index * SHAPE_WIDTH, middle, 5));
      this.text(state, [left + shapes.length * SHAPE_WIDTH, middle + 5], text);
    }
    return this;
  }

  draw() {
    return [
      [...this.#paths].map(([classes, data]) => svg`<path class=${classes} d=${data} />`),
      this.#texts.map(
        ([classes, [x, y], text]) => svg`<text class=${classes} x=${x} y=${y}>${text}</text>`,
      ),
    ];
  }
}

/** Batches by CSS class, and above them the elements that handle pointer events. */
export class Layer {
  #batches = new Map<string, PathBatch>();
  readonly handles: unknown[] = [];

  batch(classes: string): PathBatch {
    const batch = this.#batches.get(classes) ?? new PathBatch();
    this.#batches.set(classes, batch);
    return batch;
  }

  draw() {
    const groups = [...this.#batches].map(
      ([classes, batch]) => svg`<g class=${classes}>${batch.draw()}</g>`,
    );
    return [groups, this.handles];
  }
}

export const drawLabel = (placed: Placed | undefined, viewport: Viewport) =>
  svg`<g class="label">${new PathBatch().label(placed, viewport).draw()}</g>`;
