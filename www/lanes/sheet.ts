// What the parts of one space-time diagram share.

import type { SideView } from "../core/engine.ts";
import type { Scene } from "../screen/scene.ts";
import type { Axis } from "./axis.ts";
import type { Layout } from "./labels.ts";

/** The height of the axis, above the first lane. */
export const HEAD = 30;

export interface Sheet {
  scene: Scene;
  side: SideView;
  axis: Axis;
  layout: Layout;
  /** The distance between two lanes. */
  pitch: number;
  /** Whether the step has too many packets to spell out what each carries. */
  crowded: boolean;
  y(node: number): number;
}

/**
 * Something drawn, in three passes: making it claims its space, `label` finds its words a place,
 * the most urgent first, and then it is drawn, its words above every line.
 */
export interface Mark {
  key: string;
  urgency: number;
  figure: unknown;
  label?(): unknown;
}
