// Each node's lane. The line is its real status, and the band its belief about the watched member.

import type { Band, StatusSpan } from "../../core/engine.ts";
import { along, around, label, type Placement, type Segment } from "../../drawing/labels.ts";
import { polyline } from "../../drawing/path-batch.ts";
import { beliefText, shape } from "../../parts/belief.ts";
import { nameOf } from "../../parts/scene.ts";
import { hasBeliefs, STATUS } from "../../parts/status.ts";
import type { Diagram, LabelRequest } from "./diagram.ts";

const FRACTIONS = [0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 1];
/** How far a band reaches past the present, so that one that has just begun can be seen. */
const OVERHANG = 18;

/** One node's stretches that are in sight, each with its left and right ends. */
function stretches<T extends Band | StatusSpan>(
  { axis }: Diagram,
  all: T[],
  node: number,
  end: number,
) {
  const own = all.filter((it) => it.node === node);
  const left = (it?: T) => (it ? Math.max(0, it === own[0] ? 0 : axis.x(it.from)) : end);
  return own
    .map((it, index) => ({
      it,
      left: left(it),
      right: left(own[index + 1]),
      last: !own[index + 1],
    }))
    .filter(({ left, right }) => right > left);
}

/** Places for a label within a stretch, the leftmost first. */
function within(diagram: Diagram, text: string, [[left, y], [right]]: Segment): Placement[] {
  const words = label(diagram.scene.viewport, [{ text }], [3, 0]);
  const inset = words.width / 2 + 2;
  const track: Segment = [
    [left + inset, y],
    [right - inset, y],
  ];
  return right - left < 2 * inset ? [] : FRACTIONS.map((it) => [words, along(track, it), it / 4]);
}

export function drawLane(diagram: Diagram, node: number): LabelRequest[] {
  const { scene, side, axis, layout, laneHeight, figures, words } = diagram;
  const { viewport, lang, view } = scene;
  const y = diagram.y(node);
  const thick = Math.min(20, 0.36 * laneHeight);
  const middle = y + 4 + thick / 2;
  const present = axis.x(side.now) + OVERHANG;
  layout.avoid(
    [
      [0, y],
      [viewport.width, y],
    ],
    1.5,
  );

  const believing = stretches(diagram, side.lanes.statuses, node, present).filter(({ it }) =>
    hasBeliefs(it.status),
  );
  const held = stretches(diagram, side.lanes.bands, node, present).flatMap((band) =>
    believing.map(({ left, right }) => ({
      ...band,
      left: Math.max(left, band.left),
      right: Math.min(right, band.right),
    })),
  );
  const bands = held
    .filter(({ left, right }) => right > left)
    .map(({ it: { belief, from }, left, right, last }): LabelRequest => {
      const state = belief?.state ?? "deleted";
      const changed = belief && left > 0 && left === axis.x(from) && right - left >= OVERHANG - 1;
      const batch = figures.batch("tracks");
      batch.path(
        `band ${state}`,
        `M${left || -viewport.width} ${y + 4}H${right - 1}v${thick}H${left || -viewport.width}z`,
      );
      if (changed) {
        batch.path(`shape ${state}`, shape(belief.state, left + 9, middle, 0.25 * thick));
        layout.reserve(around([left + 9, middle], 6));
      }
      return {
        priority: last ? 4.5 : 3,
        write() {
          const stretch: Segment = [
            [changed ? left + 14 : left, middle],
            [right, middle],
          ];
          const text = beliefText(belief, lang);
          const options = [`${nameOf(scene, view.focus)} ${text}`, text].flatMap((text, bare) =>
            within(diagram, text, stretch).map(
              ([it, centre, cost]): Placement => [it, centre, cost + 0.3 * bare],
            ),
          );
          const placed = thick > 15 ? layout.place(options, last ? 4 : 1.1) : undefined;
          words.batch(`belief ${state}`).label(placed, viewport);
        },
      };
    });

  // Lanes and bands run on past the edges, so that the diagram can slide.
  const line = (status: string, left: number, right: number) =>
    figures
      .batch("tracks")
      .path(
        `lane ${status}`,
        polyline([left || -viewport.width, y], [right < viewport.width ? right : 2 * right, y]),
      );
  const statuses = stretches(diagram, side.lanes.statuses, node, viewport.width);
  if (statuses.length === 0) line("unknown", 0, viewport.width);
  const stops = statuses.flatMap(({ it: { status }, left, right }): LabelRequest[] => {
    line(status, left, right);
    if (status === "running") return [];
    const options = within(diagram, STATUS[lang][status], [
      [left, y - 12],
      [right, y - 12],
    ]);
    return [
      {
        priority: 6.8,
        write: () => words.batch("status").label(layout.place(options, 4), viewport),
      },
    ];
  });
  return [...bands, ...stops];
}
