// Packets, as arrows between lanes. The past is solid and the future is dashed.

import { svg } from "lit";
import type { Arrow } from "../../core/engine.ts";
import { along, around, type Point, type Segment } from "../../drawing/labels.ts";
import { arrowhead, packetLabels, placementsAlong } from "../../drawing/packet.ts";
import { cross, PathBatch, polyline } from "../../drawing/path-batch.ts";
import { choose, isPending, keyOf } from "../../parts/pending.ts";
import type { Scene } from "../../parts/scene.ts";
import type { Diagram, LabelRequest } from "./diagram.ts";
import { dragTip } from "./tip.ts";

/** The distance between the ends of packets that would stop at one spot. */
const FAN_OUT_GAP = 18;
/** A label of the current step is left out if every placement costs more than this. */
const MAX_LABEL_COST = 12;
/** Whether it is in flight, but an open question hides when it is due. */
export const isWithheld = ({ view }: Scene, { fate }: Arrow): boolean =>
  fate === "unknown" && view.eyes === undefined;

/** Whether it belongs to this step or to the future, and not to the past. */
export const isCurrent = ({ scene, side }: Diagram, arrow: Arrow): boolean =>
  isPending(arrow) ||
  arrow.place.fresh ||
  isWithheld(scene, arrow) ||
  (arrow.fate === "unknown" && arrow.end >= side.began);

export function segmentOf({ axis, y, laneHeight, scene, side }: Diagram, arrow: Arrow): Segment {
  const { from, to, sent, end, fate } = arrow;
  const { landing } = scene.ui;
  const way = Math.sign(to - from);
  if (sent === undefined)
    return [
      [axis.x(end) - 26, y(to) - way * 0.62 * laneHeight],
      [axis.x(end), y(to)],
    ];
  const start: Point = [axis.x(sent), y(from)];
  if (fate === "lost" || fate === "unknown") {
    // It stops short of its destination's lane.
    const share = 1 - 0.3 / Math.abs(to - from);
    const aim = isWithheld(scene, arrow) ? side.now + 1 : Math.max(sent + 0.7, end);
    const alike = side.lanes.arrows.filter(
      (it) => it.fate === fate && it.to === to && (it.end === end || isWithheld(scene, it)),
    );
    return [
      start,
      along([start, [axis.x(aim) + FAN_OUT_GAP * alike.indexOf(arrow), y(to)]], share),
    ];
  }
  return [start, [landing?.key === keyOf(arrow) ? landing.x : axis.x(end), y(to)]];
}

export function drawArrow(diagram: Diagram, arrow: Arrow, line: Segment): LabelRequest {
  const { scene, layout, side, figures, words, narrow } = diagram;
  const { fate, place, id } = arrow;
  const [, tip] = line;
  const pending = isPending(arrow);
  const chosen = pending && [scene.ui.chosen, scene.ui.landing?.key].includes(keyOf(arrow));
  const current = isCurrent(diagram, arrow);
  // In a narrow picture, a plain label, or none, is better than one that hides another arrow.
  layout.avoid(line, current ? (narrow ? MAX_LABEL_COST : 1.2) : narrow ? 1.6 : 0.5);
  layout.reserve(around(tip, current ? 9 : 5));

  const classes = `arrow ${fate} ${current ? "current" : ""} ${chosen ? "chosen" : ""}`;
  const pick = () => choose(scene, arrow, true);
  const handle = (content: unknown) =>
    svg`<g class=${classes} data-packet=${id} @click=${pick}>${content}</g>`;
  const batch = (pending ? new PathBatch() : figures.batch(classes)).path(
    "shaft",
    polyline(...line),
  );
  if (fate === "unknown")
    batch.text("unknown", [tip[0], tip[1] + (arrow.to > arrow.from ? 13 : -3)], "?");
  else if (fate === "lost" || fate === "vanished") batch.path("cross", cross(tip));
  else batch.path("head", arrowhead(line));
  if (pending) {
    const grab = (press: PointerEvent) => dragTip(diagram, arrow, press);
    figures.handles.push(handle(batch.path("reach", polyline(...line)).draw()));
    words.handles.push(
      handle(svg`<circle class="tip" r="9" cx=${tip[0]} cy=${tip[1]} @pointerdown=${grab} />`),
    );
  }
  return {
    // Where some must go unnamed, those that can still be changed come first.
    priority: chosen
      ? 9
      : narrow && pending
        ? 6.2
        : place.fresh
          ? 6
          : current
            ? 5
            : arrow.end / (side.now + 1),
    write() {
      const labels = packetLabels(scene, arrow).slice(
        chosen ? 0 : current ? Number(diagram.crowded) : -1,
      );
      const maxCost = chosen ? Infinity : current ? MAX_LABEL_COST : 1.6;
      const placed = layout.place(placementsAlong(line, labels), maxCost, line);
      if (pending) words.handles.push(handle(new PathBatch().label(placed, scene.viewport).draw()));
      else words.batch(current ? "arrow current" : "arrow").label(placed, scene.viewport);
    },
  };
}
