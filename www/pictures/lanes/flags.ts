// Timers, as flags on their node's lane.

import { svg } from "lit";
import type { Flag } from "../../core/engine.ts";
import { around, label, type Placement } from "../../drawing/labels.ts";
import { PathBatch } from "../../drawing/path-batch.ts";
import { choose, isKeyDeadline, isPending, keyOf } from "../../parts/pending.ts";
import type { Diagram, LabelRequest } from "./diagram.ts";

/** How far a flag stands from its tick, to show that a packet in that tick runs before or after. */
export const TICK_OFFSET = 13;

function flagX({ axis, side }: Diagram, { node, tick, place }: Flag): number {
  const sameTick = side.lanes.arrows.filter(
    ({ to, end, fate }) => to === node && end === tick && (fate === "flying" || fate === "arrived"),
  );
  const ahead = sameTick.filter((it) => it.place.order < place.order).length;
  const offset = sameTick.length === 0 ? 0 : ahead === sameTick.length ? 1 : ahead === 0 ? -1 : 0;
  const earlier = side.lanes.flags.filter(
    (it) => it.node === node && it.tick === tick && it.place.order < place.order,
  );
  return axis.x(tick) + offset * TICK_OFFSET + 5 * earlier.length;
}

export function drawFlag(diagram: Diagram, flag: Flag): LabelRequest {
  const { scene, layout, laneHeight, figures } = diagram;
  const { node, idle, place } = flag;
  const pending = isPending(flag);
  const current = pending || place.fresh;
  const deadline = isKeyDeadline(scene.view, flag);
  const tall = Math.min(deadline ? 30 : 17, 0.42 * laneHeight);
  const [x, y] = [flagX(diagram, flag), diagram.y(node)];
  if (current || deadline) layout.reserve(around([x + 5, y - tall / 2], 7, tall / 2));

  const chosen = pending && scene.ui.chosen === keyOf(flag);
  const classes = `flag ${deadline ? "expiry" : ""} ${idle ? "idle" : ""} ${current ? "current" : ""} ${pending ? "pending" : ""} ${chosen ? "chosen" : ""}`;
  const text = flag.label;
  const handle = (batch: PathBatch) =>
    svg`<g class=${classes} @click=${() => choose(scene, flag)}><title>${text}</title>${batch.draw()}</g>`;
  const pole = `M${x} ${y}v${-tall}${deadline ? "l13 6-13 6z" : "l8 4-8 4z"}`;
  if (pending) figures.handles.push(handle(new PathBatch().path("pole", pole)));
  else figures.batch(classes).path("pole", pole);
  return {
    priority: deadline && current ? (idle ? 6.5 : 7) : !idle && current ? 4 : 2,
    write() {
      // While a deadline is pending, routine timers get no label until they fire.
      const deadlinePending = diagram.side.lanes.flags.some(
        (it) => isKeyDeadline(scene.view, it) && isPending(it),
      );
      if (!deadline && (!current || (deadlinePending && (pending || idle)))) return;
      const words = label(scene.viewport, [{ text }], [2, 0]);
      const [half, high] = [words.width / 2, y - tall - 10];
      const options: Placement[] = [
        [words, [x, high], 0],
        [words, [x + half + 15, y - 12], 0.1],
        [words, [x + half - 6, high], 0.2],
        [words, [x - half + 12, high], 0.2],
        [words, [x - half - 5, y - 12], 0.3],
        [words, [x, y + 19], 0.5],
        [words, [x + half - 6, y + 19], 0.6],
        [words, [x - half + 6, y + 19], 0.6],
      ];
      const placed = layout.place(options, deadline && current ? Infinity : idle ? 0.9 : 1.9);
      if (pending)
        diagram.words.handles.push(handle(new PathBatch().label(placed, scene.viewport)));
      else diagram.words.batch(classes).label(placed, scene.viewport);
    },
  };
}
