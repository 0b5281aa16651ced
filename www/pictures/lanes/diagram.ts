// What the parts of one space-time diagram share.

import type { SideView } from "../../core/engine.ts";
import type { Layout } from "../../drawing/labels.ts";
import type { Layer } from "../../drawing/path-batch.ts";
import type { Scene } from "../../parts/scene.ts";
import type { Axis } from "./axis.ts";

/** The height of the axis, above the first lane. */
export const RULER_HEIGHT = 30;

export interface Diagram {
  scene: Scene;
  side: SideView;
  axis: Axis;
  layout: Layout;
  figures: Layer;
  /** Above every figure. */
  words: Layer;
  /** The distance between two lanes. */
  laneHeight: number;
  /** Whether it is so narrow that the past and the longer labels must give way. */
  narrow: boolean;
  /** Whether the step has too many packets to spell out what each carries. */
  crowded: boolean;
  y(node: number): number;
}

/** A label to be placed. Labels are placed after all shapes, highest priority first. */
export interface LabelRequest {
  priority: number;
  write(): void;
}
