// What moves after a step: the diagram slides to its new place, and a dot runs along each new arrow.

import { svg } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Arrow } from "../../core/engine.ts";
import { momentOf } from "../../core/player.ts";
import type { Segment } from "../../drawing/labels.ts";
import { polyline } from "../../drawing/path-batch.ts";
import { REDUCED_MOTION } from "../../parts/dom.ts";
import type { Axis } from "./axis.ts";
import type { Diagram } from "./diagram.ts";

/** More dots than this could not be followed. */
const MAX_DOTS = 8;

const drawn = new WeakMap<Element, { axis: Axis; now: number }>();

/** Animates the diagram from its previous position. */
export const slide = ({ scene, side: { now }, axis }: Diagram) =>
  ref((group) => {
    if (!group) return;
    const last = drawn.get(group);
    drawn.set(group, { axis, now });
    if (!last || last.now === now || REDUCED_MOTION.matches || scene.autoplay.speed > 2) return;
    const tick = Math.min(now, last.now);
    const shift = last.axis.x(tick) - axis.x(tick);
    if (Math.abs(shift) < scene.viewport.width)
      group.animate(
        { transform: [`translateX(${shift}px)`, "none"] },
        { duration: 220, easing: "ease-out" },
      );
  });

/** Each dot sets out when its packet did. */
export function dots(
  { side: { began, now }, scene: { view } }: Diagram,
  fresh: [Arrow, Segment][],
) {
  const dot = ([{ sent, end }, line]: [Arrow, Segment]) => {
    const leaves = Math.max(0, (sent ?? end) - began) / Math.max(1, now - began);
    return svg`<circle class="dot" r="5" .style=${`offset-path: path("${polyline(...line)}"); --leaves: ${leaves}`} />`;
  };
  return keyed(
    momentOf(view),
    fresh.length > MAX_DOTS || REDUCED_MOTION.matches ? "" : svg`${fresh.map(dot)}`,
  );
}
