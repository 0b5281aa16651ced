// What the parts of one space-time diagram share.

import type { SideView } from "../core/engine.ts";
import type { Scene } from "../screen/scene.ts";
import type { Axis } from "./axis.ts";
import type { Layer } from "./ink.ts";
import type { Layout } from "./labels.ts";

/** The height of the axis, above the first lane. */
export const HEAD = 30;

export interface Sheet {
  scene: Scene;
  side: SideView;
  axis: Axis;
  layout: Layout;
  figures: Layer;
  /** Above every figure. */
  words: Layer;
  /** The distance between two lanes. */
  pitch: number;
  /** Whether it is so narrow that the past and the longer labels must give way. */
  narrow: boolean;
  /** Whether the step has too many packets to spell out what each carries. */
  crowded: boolean;
  y(node: number): number;
}

/** Words that want a place. They get one after all is drawn, the most urgent first. */
export interface Caption {
  urgency: number;
  write(): void;
}
